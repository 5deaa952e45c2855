#include "present/page/saved.hpp"

#include <ctime>
#include <deque>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/poll.hpp"
#include "present/board_drawing.hpp"

namespace synth {
namespace {

/// The positions of a page. Each item of their lists is stored once, and a list is runs of those parts.
class PageStore {
 public:
  /// The share of its room or of its processor time that the page has used, whichever is greater.
  [[nodiscard]] double fullness() const {
    constexpr double kMostBytes = 4e6;
    constexpr double kMostSeconds = 5;
    const double seconds = static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
    return std::max(static_cast<double>(bytes_) / kMostBytes, seconds / kMostSeconds);
  }

  std::size_t add_node(const Json& position) {
    Json packed = Json::object();
    Json rest = Json::object();
    for (const auto& [key, value] : position.items()) {
      if (key == "picture" || key == "text" || key == "areas" || key == "moves") {
        packed[key] = runs(value);
      } else {
        rest[key] = value;
      }
    }
    packed["rest"] = runs(Json::array({rest}));
    nodes_.push_back({{"position", packed}, {"edges", Json::array()}});
    bytes_ += dump(nodes_.back()).size();
    return nodes_.size() - 1;
  }

  /// The node that it leads to, and then the runs of the moves that are played on the way.
  Json edge(std::size_t to, const Json& played) {
    Json numbers = runs(played);
    numbers.insert(numbers.begin(), to);
    bytes_ += dump(numbers).size();
    return numbers;
  }

  void add_edge(std::size_t from, std::size_t to, const Json& played) {
    nodes_[from]["edges"].push_back(edge(to, played));
  }

  Json finish(Json starts) && {
    return {{"parts", std::move(parts_)}, {"starts", std::move(starts)}, {"nodes", std::move(nodes_)}};
  }

 private:
  std::vector<std::size_t> runs(const Json& items) {
    std::vector<std::size_t> pairs;
    for (const Json& item : items) {
      const auto [entry, is_new] = numbers_.try_emplace(dump(item), parts_.size());
      if (is_new) {
        parts_.push_back(item);
        bytes_ += entry->first.size();
      }
      if (!pairs.empty() && pairs[pairs.size() - 2] + pairs.back() == entry->second) {
        ++pairs.back();
      } else {
        pairs.insert(pairs.end(), {entry->second, 1});
      }
    }
    return pairs;
  }

  std::clock_t start_ = std::clock();
  Json parts_ = Json::array();
  Json nodes_ = Json::array();
  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t bytes_ = 0;
};

/// The plays from one setup.
class PlayGraph {
 public:
  PlayGraph(const Certificate& certificate, const Setup& setup, PageStore& store)
      : bout_(certificate, setup), store_(store), start_(bout_.heading()) {
    Json played = Json::array();
    bout_.restart(&played);
    start_["parameters"] = setup.parameters;
    start_["side"] = setup.user ? Json(certificate.question->player(*setup.user)) : Json();
    start_["edge"] = store_.edge(visit({}).node, played);
  }

  [[nodiscard]] const Json& start() const { return start_; }

  /// Follows each hint, which comes first among its position's moves.
  void follow_hints(double most_fullness) {
    const Strategy& strategy = bout_.strategy();
    const std::size_t most_turns = strategy.game->served_by_endless_play(strategy.side) ? 30 : 300;
    for (Visited* at = &visited_.front(); at->line.size() < most_turns && store_.fullness() < most_fullness;) {
      if (at->moves.empty()) return;
      at = &try_next_move(*at);
    }
  }

  void widen(double most_fullness) {
    while (widened_ < visited_.size() && store_.fullness() < most_fullness) {
      if (visited_[widened_].moves.empty()) {
        ++widened_;
      } else {
        try_next_move(visited_[widened_]);
      }
    }
  }

 private:
  struct Visited {
    std::size_t node = 0;
    /// The user's moves that lead here.
    std::vector<std::string> line;
    /// Those that have no edge yet.
    std::deque<std::string> moves;
    std::unique_ptr<Referee> referee;
  };

  Visited& try_next_move(Visited& from) {
    poll();
    std::vector<std::string> line = from.line;
    bout_.restart(nullptr);
    for (const std::string& move : line) bout_.play(move, nullptr);
    Json played = Json::array();
    bout_.play(line.emplace_back(from.moves.front()), &played);
    from.moves.pop_front();
    Visited& to = visit(std::move(line));
    store_.add_edge(from.node, to.node, played);
    return to;
  }

  /// A program's memory keeps the values that were last picked or judged. Listing the moves leaves there what depends
  /// on the position alone, so that more positions compare equal.
  void forget_last_pick() const {
    if (!bout_.is_over()) listed_moves(bout_.referee());
  }

  /// Two lines that reach one position share a node, as the strategy wins from there after either. They must be
  /// equally long, so that the bound leaves the same number of moves and the page's play cannot go round in a circle.
  Visited& visit(std::vector<std::string> line) {
    std::string look = std::to_string(bout_.line().size());
    for (const Board& board : bout_.referee().boards()) look += board_text(board, false);
    forget_last_pick();
    for (auto [one, end] = by_look_.equal_range(look); one != end; ++one) {
      if (one->second->referee->same_position(bout_.referee())) return *one->second;
    }
    const Json position = bout_.position();
    Visited& fresh = visited_.emplace_back(Visited{store_.add_node(position), std::move(line)});
    for (const Json& move : position["moves"])
      fresh.moves.insert(move["move"] == position["hint"] ? fresh.moves.begin() : fresh.moves.end(), move["move"]);
    forget_last_pick();
    fresh.referee = bout_.release_referee();
    by_look_.emplace(std::move(look), &fresh);
    return fresh;
  }

  Bout bout_;
  PageStore& store_;
  Json start_;
  std::deque<Visited> visited_;
  std::unordered_multimap<std::string, Visited*> by_look_;
  std::size_t widened_ = 0;
};

}  // namespace

Json saved_plays(const Certificate& certificate, const std::vector<Setup>& setups) {
  constexpr double kForTheFirstLine = 3;
  constexpr double kForStarts = 0.4;
  constexpr double kForTheFirstSetup = 0.7;
  PageStore store;
  std::deque<PlayGraph> graphs;
  const Setup& first = first_setup(setups);
  graphs.emplace_back(certificate, first, store).follow_hints(kForTheFirstLine);
  for (const Setup& setup : setups) {
    if (setup != first && (setup.parameters.empty() || store.fullness() < kForStarts))
      graphs.emplace_back(certificate, setup, store).follow_hints(setup.parameters.empty() ? kForTheFirstLine : 1);
  }
  graphs.front().widen(kForTheFirstSetup);
  for (std::size_t i = 1; i <= graphs.size(); ++i) graphs[i % graphs.size()].widen(1);

  Json starts = Json::array();
  for (const PlayGraph& graph : graphs) starts.push_back(graph.start());
  return std::move(store).finish(std::move(starts));
}

}  // namespace synth
