#include "export/c/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/poll.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/rules/names.hpp"
#include "strategy/states.hpp"

namespace synth::c {
namespace {

constexpr std::string_view kTableDriver = R"(
static synth_status synth_go_to(synth_state *state, int32_t position) {
  state->position = position;
  return synth_positions[position].status;
}

synth_status synth_start(synth_state *state, const synth_number *parameters) {
  (void)parameters;
  return synth_go_to(state, 1);
}

int synth_picks(const synth_state *state) { return synth_positions[state->position].picks; }

synth_status synth_move(synth_state *state, synth_number *picks) {
  const int32_t edge = synth_positions[state->position].first_edge;
  int i;
  if (synth_positions[state->position].status != SYNTH_MY_TURN) return SYNTH_WRONG_TURN;
  for (i = 0; i < synth_picks(state); ++i) picks[i] = synth_moves[synth_edges[edge].move][i];
  return synth_go_to(state, synth_edges[edge].position);
}

synth_status synth_observe(synth_state *state, const synth_number *picks) {
  const int32_t first = synth_positions[state->position].first_edge;
  int32_t edge;
  if (synth_positions[state->position].status != SYNTH_THEIR_TURN) return SYNTH_WRONG_TURN;
  for (edge = first; edge < first + synth_positions[state->position].edges; ++edge) {
    int fits = 1, i;
    for (i = 0; fits && i < synth_picks(state); ++i) {
      const synth_number given = synth_fraction(picks[i].num, picks[i].den);
      const synth_number listed = synth_moves[synth_edges[edge].move][i];
      fits = given.num == listed.num && given.den == listed.den;
    }
    if (fits) return synth_go_to(state, synth_edges[edge].position);
  }
  return SYNTH_ILLEGAL;
}

synth_status synth_resume(synth_state *state) {
  (void)state;
  return SYNTH_WRONG_TURN;
}
)";

/// Plays the strategy against every reply on the literal rules. A position that comes again shares the row that it has,
/// once that is complete. Only where endless play serves the winner may it share one that is not.
class TableWriter {
 public:
  explicit TableWriter(const Strategy& strategy)
      : strategy_(strategy), compiled_(only<CompiledGame>(*strategy.game)), rows_(1) {}

  Controller write() {
    Position start;
    if (compiled_ != nullptr) start.state = settled({});
    visit(start);
    std::string positions;
    std::string edges = "    {0, 0},\n";
    for (Count first = 1; const Row& row : rows_) {
      positions += fmt::format("    {{{}, {}, {}, {}}},\n", row.status, row.picks, first, row.edges.size());
      for (const auto& [move, next] : row.edges) edges += fmt::format("    {{{}, {}}},\n", move, next);
      first += std::ssize(row.edges);
    }
    const std::string code = fmt::format(
        "\nstatic const synth_number synth_moves[][SYNTH_MOST_PICKS] = {{\n    {{{{0, 1}}}},\n{}}};\n\n"
        "static const struct {{\n  int32_t move, position;\n}} synth_edges[] = {{\n{}}};\n\n"
        "static const struct {{\n  synth_status status;\n  int32_t picks, first_edge, edges;\n"
        "}} synth_positions[] = {{\n{}}};\n{}",
        moves_, edges, positions, kTableDriver);
    return {compiled_ != nullptr ? move_notes(compiled_->rules()) : notes_,
            compiled_ != nullptr ? most_picks(compiled_->rules()) : 1, "  int32_t position;\n", code};
  }

 private:
  /// In compiled rules it is a state, and on a board it is what each side has taken.
  struct Position {
    PlayState state;
    std::multiset<std::pair<Side, std::string>> taken;
    /// Under a bound.
    std::size_t moves = 0;

    friend bool operator<(const Position& a, const Position& b) {
      return std::tie(a.state, a.taken, a.moves) < std::tie(b.state, b.taken, b.moves);
    }
  };

  /// The start is row 1, so that a state which is all zeros has no move.
  struct Row {
    std::string_view status = "SYNTH_OVER";
    std::size_t picks = 0;
    /// The number of each move, and of the row that it leads to.
    std::vector<std::pair<int, int>> edges;
    bool complete = false;
  };

  void count_work() {
    constexpr Count kMostSteps = 5'000'000;
    poll();
    if (++work_ > kMostSteps) refuse_as_too_large(fmt::format("{} steps to list", kMostSteps));
  }

  /// After the forced moves, or where those come round.
  PlayState settled(PlayState state) {
    const Rules& rules = compiled_->rules();
    for (std::set<PlayState> seen;
         state.end == End::kNone && rules.places[state.place].picks.empty() && seen.insert(state).second;
         count_work()) {
      At at = values_in(rules, state);
      state = state_after(rules, state, at);
    }
    return state;
  }

  /// The referee and the player, after the moves that lead here. A player's choices depend on those alone.
  std::unique_ptr<Referee> replay() {
    auto referee = strategy_.new_referee();
    strategy_.player->restart();
    for (const std::string& text : history_) {
      count_work();
      const Move move = referee->parse(text);
      if (referee->mover() == strategy_.side) {
        invariant(referee->spell(strategy_.player->choose(*referee)) == text, "a strategy repeats itself");
      } else {
        strategy_.player->observe(*referee, move);
      }
      referee->play(move);
    }
    return referee;
  }

  Values values_of(const Position& position, const std::string& move) {
    if (compiled_ != nullptr) return read_move(compiled_->rules().places[position.state.place], move);
    const auto [entry, fresh] = cells_.try_emplace(move, cells_.size());
    if (fresh) notes_.push_back(fmt::format("The move {} has the value {}.", move, entry->second));
    return {entry->second};
  }

  int number_of(const Values& move) {
    const auto [entry, fresh] = move_numbers_.try_emplace(move, move_numbers_.size() + 1);
    if (!fresh) return entry->second;
    std::vector<std::string> values;
    for (const Rational& value : move) {
      if (values.emplace_back(number_text(value)) == kOverflowText) refuse_as_too_large("64 bits for a pick");
    }
    moves_ += fmt::format("    {{{}}},\n", fmt::join(values, ", "));
    return entry->second;
  }

  Position after(Position position, Side mover, const std::string& move, const Values& picked) {
    if (compiled_ == nullptr) {
      position.taken.emplace(mover, move);
      return position;
    }
    if (compiled_->bound < kEver) position.moves += compiled_->rules().places[position.state.place].cost();
    At at = values_in(compiled_->rules(), position.state, picked);
    position.state = settled(state_after(compiled_->rules(), position.state, at));
    return position;
  }

  int visit(const Position& position) {
    constexpr std::size_t kMostPositions = 100'000;
    const auto known = numbers_.find(position);
    if (known != numbers_.end() &&
        (rows_[known->second].complete || strategy_.game->served_by_endless_play(strategy_.side)))
      return known->second;
    if (rows_.size() > kMostPositions) refuse_as_too_large(fmt::format("{} positions", kMostPositions));
    const int number = numbers_[position] = static_cast<int>(rows_.size());
    rows_.emplace_back();
    Row row = filled(position);
    row.complete = true;
    rows_[number] = std::move(row);
    return number;
  }

  Row filled(const Position& position) {
    auto referee = replay();
    if (referee->winner()) {
      invariant(referee->winner() == strategy_.side, "a checked strategy does not lose");
      return {};
    }
    const Side mover = referee->mover();
    std::vector<std::string> moves;
    for (const Move move : mover == strategy_.side ? std::vector{strategy_.player->choose(*referee)} : referee->moves())
      moves.push_back(referee->spell(move));
    referee.reset();
    Row row{mover == strategy_.side ? "SYNTH_MY_TURN" : "SYNTH_THEIR_TURN"};
    for (const std::string& move : moves) {
      count_work();
      const Values picked = values_of(position, move);
      row.picks = picked.size();
      history_.push_back(move);
      const int next = visit(after(position, mover, move, picked));
      row.edges.emplace_back(number_of(picked), next);
      history_.pop_back();
    }
    return row;
  }

  const Strategy& strategy_;
  const CompiledGame* compiled_;
  std::vector<Row> rows_;
  std::map<Position, int> numbers_;
  std::vector<std::string> history_;
  std::map<Values, int> move_numbers_;
  std::string moves_;
  /// On a board, a move is one value.
  std::map<std::string, int> cells_;
  std::vector<std::string> notes_;
  Count work_ = 0;
};

}  // namespace

Controller controller_with_table(const Strategy& strategy) { return TableWriter(strategy).write(); }

}  // namespace synth::c
