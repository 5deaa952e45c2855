// A BDDL game, played on its literals as they stand.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernel/games/bddl/reader.hpp"
#include "referees/scripts.hpp"
#include "referees/text_referee.hpp"

namespace synth {
namespace bddl {
namespace {

class BoardReferee final : public TextReferee {
 public:
  BoardReferee(std::shared_ptr<const Problem> problem, int hero, Count bound)
      : problem_(std::move(problem)), points_(problem_->points()), board_(problem_->start), hero_(hero), bound_(bound) {
    list_moves();
  }

  [[nodiscard]] std::optional<Side> winner() const override {
    if (won_) return winner_if(won_ == hero_);
    if (plies_ >= bound_) return Side::kFoe;
    return legal_.empty() && !is_dummy() ? std::optional(other(mover())) : std::nullopt;
  }
  [[nodiscard]] Side mover() const override { return winner_if(player() == hero_); }
  [[nodiscard]] std::optional<std::string> ending() const override {
    return !won_ && plies_ >= bound_ ? std::optional("The moves have run out.") : std::nullopt;
  }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override {
    if (std::ranges::count(moves(), move) > 0) return std::nullopt;
    return is_dummy() ? "Black is second, so he must pass"
                      : "the action's precondition fails there, or it names a cell off the board";
  }

  void play(Move move) override {
    for (const auto& [action, at] : legal_) {
      if (action->spell(at) != spell(move)) continue;
      for (const Literal& atom : action->effect) board_[problem_->cell(atom, at).value()] = atom.colour;
      if (has_goal()) won_ = player();
      break;
    }
    ++plies_;
    list_moves();
  }

  [[nodiscard]] Move some_move(Random& random, bool /*greedy*/) const override { return random.pick(moves()); }
  [[nodiscard]] std::vector<Move> moves() const override {
    if (is_dummy()) return {move_named(kDummy)};
    std::vector<Move> all;
    for (const auto& [action, at] : legal_) {
      if (action->plain(at) == at) all.push_back(move_named(action->spell(at)));
    }
    return all;
  }
  [[nodiscard]] Count effort() const override { return effort_; }

  [[nodiscard]] Move parse(std::string_view text) const override {
    const auto words = split_words(text, "(),");
    if (words.size() == 1 && lower_case(words[0]) == kDummy) return move_named(kDummy);
    std::vector<std::string> names;
    for (const Operator& action : problem_->actions[player()]) {
      names.push_back(printable(action.name));
      if (words.size() != 3 || words[0] != action.name) continue;
      const auto at = std::ranges::find_if(points_, [&](Point point) {
        return parse_integer(words[1]) == point[0] && parse_integer(words[2]) == point[1];
      });
      if (at != points_.end()) return move_named(action.spell(*at));
    }
    throw InputError(fmt::format("{} is not a move: write one of {} with a cell of the board, as in (1,2)", quote(text),
                                 fmt::join(names, ", ")));
  }

  [[nodiscard]] std::vector<Board> boards() const override {
    Board board = grid_board(number_labels(1, problem_->size[0]), number_labels(1, problem_->size[1]));
    const std::array<Square, 3> looks = {
        {{Square::Look::kDarkStone, 'B'}, {Square::Look::kLightStone, 'W'}, {Square::Look::kFree, '.'}}};
    for (std::size_t cell = 0; cell < board_.size(); ++cell)
      board.squares[cell] = looks[static_cast<int>(board_[cell])];
    for (const auto& [action, at] : legal_)
      board.place[move_named(action->spell(at))] = problem_->cell(action->effect.back(), at).value();
    return {board};
  }

 private:
  [[nodiscard]] int player() const { return static_cast<int>(plies_ % 2); }
  [[nodiscard]] bool is_dummy() const { return plies_ == 0 && problem_->black_second; }

  [[nodiscard]] bool holds(const Literals& literals, Point at) const {
    return std::ranges::all_of(literals, [&](const Literal& literal) {
      const auto cell = problem_->cell(literal, at);
      return cell && literal.accepts(board_[*cell]);
    });
  }

  [[nodiscard]] bool has_goal() const {
    return std::ranges::any_of(problem_->goals[player()], [&](const Literals& line) {
      return std::ranges::any_of(points_, [&](Point at) { return holds(line, at); });
    });
  }

  void list_moves() {
    legal_.clear();
    if (is_dummy()) return;
    for (const Operator& action : problem_->actions[player()]) {
      effort_ += std::ssize(points_);
      for (const Point at : points_) {
        if (holds(action.precondition, at) && problem_->fits(action.effect, at)) legal_.emplace_back(&action, at);
      }
    }
  }

  std::shared_ptr<const Problem> problem_;
  std::vector<Point> points_;
  std::vector<Colour> board_;
  int hero_;
  Count bound_;
  Count plies_ = 0;
  Count effort_ = 0;
  std::optional<int> won_;
  std::vector<std::pair<const Operator*, Point>> legal_;
};

}  // namespace
}  // namespace bddl

std::unique_ptr<Referee> script_referee(std::shared_ptr<const bddl::Problem> source, int hero, Count bound,
                                        const Values& /*parameters*/) {
  return std::make_unique<bddl::BoardReferee>(std::move(source), hero, bound);
}

}  // namespace synth
