// A GDL game, played by applying its rules, variables and all, to each state.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "kernel/games/gdl/game.hpp"
#include "referees/scripts.hpp"
#include "referees/text_referee.hpp"

namespace synth {
namespace gdl {
namespace {

/// The same for two spellings of a move.
std::string loosely(std::string_view text) {
  const std::string lower = lower_case(text);
  return fmt::format("{}", fmt::join(split_words(lower, "(),"), " "));
}

/// Numbers in their order, and then other names.
std::vector<std::string> sorted_labels(const std::set<std::string>& labels) {
  std::vector<std::string> sorted(labels.begin(), labels.end());
  std::ranges::stable_sort(sorted, {},
                           [](const std::string& label) { return parse_integer(label).value_or(kMostCount); });
  return sorted;
}

class MatchReferee final : public TextReferee {
 public:
  MatchReferee(std::shared_ptr<const Match> match, int hero, Count bound)
      : match_(std::move(match)), known_(match_->constants), hero_(hero), bound_(bound) {
    known_.most_work = std::numeric_limits<Count>::max();
    enter(kInit);
  }

  [[nodiscard]] std::optional<Side> winner() const override {
    if (fault_) return Side::kFoe;
    if (is_terminal()) return winner_if(is_rewarded());
    return std::ssize(steps_) >= bound_ || legal_[0].empty() || legal_[1].empty() ? std::optional(Side::kFoe)
                                                                                  : std::nullopt;
  }
  [[nodiscard]] Side mover() const override { return winner_if(role_to_move() == hero_); }
  [[nodiscard]] std::optional<std::string> ending() const override {
    if (fault_) return fault_;
    if (!is_terminal()) return std::ssize(steps_) >= bound_ ? "The steps have run out." : "A role has no legal move.";
    std::vector<std::string> scores;
    for (const Ground goal : known_.atoms(kGoal))
      scores.push_back(printable(text_of(goal, 0) + " scores " + text_of(goal, 1)));
    return winner() == Side::kHero ? std::nullopt
                                   : std::optional(fmt::format("The game is over: {}.", fmt::join(scores, ", and ")));
  }
  [[nodiscard]] std::optional<std::string> fault() const override { return fault_; }
  [[nodiscard]] bool in_mid_step() const override { return committed_.has_value(); }
  [[nodiscard]] std::vector<Both<Side, std::string>> steps() const override {
    std::vector<Both<Side, std::string>> texts;
    texts.reserve(steps_.size());
    for (const auto& step : steps_) texts.push_back({{text_of(step[hero_], 1), text_of(step[1 - hero_], 1)}});
    return texts;
  }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override {
    return std::ranges::count(moves(), move) > 0 ? std::nullopt : std::optional("the rules do not make it legal now");
  }

  void play(Move move) override {
    const int role = role_to_move();
    const Ground chosen =
        *std::ranges::find(legal_[role], spell(move), [&](Ground legal) { return text_of(legal, 1); });
    if (!committed_ && !is_idle(1 - role)) {
      committed_ = chosen;
      return;
    }
    std::array<Ground, 2>& step = steps_.emplace_back();
    step[role] = chosen;
    step[1 - role] = std::exchange(committed_, std::nullopt).value_or(legal_[1 - role][0]);
    for (const Ground next : known_.next_after({chosen, step[1 - role]})) {
      if (!match_->grounding.fits(known_.terms, next))
        fault_ = match_->description.message(0, fmt::format("the fact {} passes the limit of {} levels of brackets",
                                                            quote(text_of(next, 0)), match_->grounding.most_depth - 1));
    }
    if (!fault_) enter(kNext);
  }

  [[nodiscard]] Move some_move(Random& random, bool /*greedy*/) const override { return random.pick(moves()); }
  [[nodiscard]] std::vector<Move> moves() const override {
    std::vector<Move> all;
    for (const Ground legal : legal_[role_to_move()]) all.push_back(move_named(text_of(legal, 1)));
    return all;
  }
  [[nodiscard]] Count effort() const override { return 4 * known_.work; }

  [[nodiscard]] Move parse(std::string_view text) const override {
    const std::vector<Move> all = moves();
    if (std::ranges::count(all, move_named(text)) > 0) return move_named(text);
    for (const Move move : all) {
      if (loosely(spell(move)) == loosely(text)) return move;
    }
    throw InputError(fmt::format("{} is not a legal move. One that is: {}", quote(text),
                                 all.empty() ? "none" : printable(spell(all[0]))));
  }

  /// The commonest fact with three arguments is drawn: the first is the column, the second the row, and the third the
  /// mark.
  [[nodiscard]] std::vector<Board> boards() const override {
    const Database& possible = match_->grounding.possible;
    std::map<int, std::array<std::set<std::string>, 2>> axes;
    for (const Ground atom : possible.atoms(kTrue)) {
      const Ground fact = possible.terms.arguments(atom)[0];
      for (int i = 0; i < 2 && possible.terms.arguments(fact).size() == 3; ++i)
        axes[possible.terms.symbol_of(fact)][i].insert(possible.terms.text(possible.terms.arguments(fact)[i]));
    }
    const auto drawn = std::ranges::max_element(
        axes, {}, [](const auto& entry) { return entry.second[0].size() * entry.second[1].size(); });
    Board board =
        drawn == axes.end() ? Board() : grid_board(sorted_labels(drawn->second[0]), sorted_labels(drawn->second[1]));
    std::ranges::fill(board.squares, Square{Square::Look::kFree, '.'});
    for (const Ground atom : known_.atoms(kTrue)) {
      const Ground fact = known_.terms.arguments(atom)[0];
      if (drawn == axes.end() || known_.terms.symbol_of(fact) != drawn->first ||
          known_.terms.arguments(fact).size() != 3) {
        board.caption += (board.caption.empty() ? "" : " ") + printable(known_.terms.text(fact));
        continue;
      }
      const auto row = std::ranges::find(board.rows, text_of(fact, 1)) - board.rows.begin();
      board.squares[(row * board.width) + (std::ranges::find(board.columns, text_of(fact, 0)) - board.columns.begin())]
          .label += printable(text_of(fact, 2));
    }
    for (const Move move : winner() ? std::vector<Move>() : moves()) {
      const std::string text = spell(move);
      const auto words = split_words(text, "()");
      if (words.size() != 3) continue;
      const auto column = std::ranges::find(board.columns, words[1]) - board.columns.begin();
      const auto row = std::ranges::find(board.rows, words[2]) - board.rows.begin();
      if (column < board.width && row < board.height())
        board.place[move] = static_cast<int>((row * board.width) + column);
    }
    return {board};
  }

 private:
  [[nodiscard]] std::string text_of(Ground term, int argument) const {
    return known_.terms.text(known_.terms.arguments(term)[argument]);
  }
  [[nodiscard]] bool is_terminal() const { return !known_.atoms(kTerminal).empty(); }
  [[nodiscard]] bool is_idle(int role) const {
    return legal_[role].size() == 1 && known_.terms.arguments(known_.terms.arguments(legal_[role][0])[1]).empty();
  }
  [[nodiscard]] int role_to_move() const {
    if (is_idle(1 - hero_)) return hero_;
    if (is_idle(hero_)) return 1 - hero_;
    const Side first = match_->task.commits_first;
    return (committed_ ? other(first) : first) == Side::kHero ? hero_ : 1 - hero_;
  }
  /// Of several goal values, the greatest counts.
  [[nodiscard]] bool is_rewarded() const {
    const auto own = match_->goals_of(known_, hero_);
    if (own.empty()) return false;
    const Count best = own.rbegin()->first;
    if (match_->task.score) return best >= match_->task.score;
    const auto others = match_->goals_of(known_, 1 - hero_);
    return others.empty() || best > others.rbegin()->first;
  }

  /// The state becomes what `init` or `next` says.
  void enter(Keyword keyword) {
    known_.enter(std::vector(known_.atoms(keyword)));
    for (const int role : {0, 1}) legal_[role] = match_->atoms_of(known_, kLegal, role);
  }

  std::shared_ptr<const Match> match_;
  Database known_;
  int hero_;
  Count bound_;
  std::optional<std::string> fault_;
  /// Moves are by role, as atoms of `legal`.
  std::vector<std::array<Ground, 2>> steps_;
  std::array<std::vector<Ground>, 2> legal_;
  std::optional<Ground> committed_;
};

}  // namespace
}  // namespace gdl

std::unique_ptr<Referee> script_referee(std::shared_ptr<const gdl::Match> source, int hero, Count bound,
                                        const Values& /*parameters*/) {
  return std::make_unique<gdl::MatchReferee>(std::move(source), hero, bound);
}

}  // namespace synth
