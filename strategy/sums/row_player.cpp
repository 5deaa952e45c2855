// The player sorts the rows onto tables, each of which the other loses if he moves there first, and answers each move
// on its own table.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kernel/proofs/require.hpp"
#include "strategy/sums/players.hpp"

namespace synth::sums {
namespace {

class RowPlayer final : public Player {
 public:
  RowPlayer(Rows& rows, const LostSums& lost, int player) : rows_(rows), lost_(lost), me_(player) { begin(); }

  void restart() override { begin(); }

  void observe(const Referee& referee, Move move) override {
    const auto& moves = rows_.rules().moves[1 - me_];
    const auto made = moves.find(referee.spell(move));
    for (active_ = 0; made != moves.end() && active_ < tables_.size(); ++active_) {
      for (std::size_t index = 0; index < tables_[active_].size(); ++index) {
        const Rows::Piece piece = tables_[active_][index];
        for (const Rows::Option& option : rows_.options(piece.row, 1 - me_)) {
          if (real_move(piece, option, 1 - me_) == made->second) return play(index, option);
        }
      }
    }
    throw Refusal("the compiled rules lack a move that the literal rules have");
  }

 private:
  using Table = std::vector<Rows::Piece>;

  void begin() {
    tables_ = {rows_.pieces_of(rows_.rules().start)};
    active_ = 0;
    tidy();
  }

  /// A row that stands with its negative is answered before anything is put aside. A lemma's reply is made after that.
  Move suggest(const Referee& referee) override {
    for (int tries = 0; tries < 2; ++tries, tidy()) {
      if (const auto name = answer()) {
        tidy();
        return referee.parse(*name);
      }
    }
    throw Refusal("the strategy has no move there");
  }

  std::optional<std::string> answer() {
    RowSum sum;
    for (const Rows::Piece& piece : tables_[active_]) sum.push_back(piece.row);
    for (std::size_t index = 0; index < sum.size(); ++index) {
      const Rows::Piece piece = tables_[active_][index];
      for (const Rows::Option& option : rows_.options(piece.row, me_)) {
        if (!lost_.contains(rows_.after(sum, piece.row, option), 1 - me_)) continue;
        const auto move = real_move(piece, option, me_);
        play(index, option);
        return std::ranges::find_if(rows_.rules().moves[me_], [&](const auto& one) { return one.second == move; })
            ->first;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::pair<RowRules::Pattern, int> real_move(Rows::Piece piece, const Rows::Option& option,
                                                            int player) const {
    const RowRules::Pattern& pattern = rows_.rules().patterns[player][option.pattern];
    if (piece.direction > 0) return {pattern, piece.first + option.first};
    return {{pattern.rbegin(), pattern.rend()}, piece.first - option.first - static_cast<int>(pattern.size()) + 1};
  }

  void play(std::size_t index, const Rows::Option& option) {
    Table& table = tables_[active_];
    const Rows::Piece whole = table[index];
    table.erase(table.begin() + static_cast<std::ptrdiff_t>(index));
    for (const Rows::Piece& piece : option.pieces)
      table.push_back({piece.row, whole.first + (whole.direction * piece.first), whole.direction * piece.direction});
  }

  /// Gives all that `Rows::reduce` would take out a table of its own.
  void tidy() {
    Table unpaired;
    for (const Rows::Piece& piece : std::exchange(tables_[active_], {})) {
      const auto twin = std::ranges::find(unpaired, rows_.negative(piece.row), &Rows::Piece::row);
      if (twin == unpaired.end()) {
        unpaired.push_back(piece);
      } else {
        tables_.push_back({piece, *twin});
        unpaired.erase(twin);
      }
    }
    for (const Rows::Piece& piece : unpaired)
      rows_.is_zero(piece.row) ? tables_.push_back({piece}) : tables_[active_].push_back(piece);
  }

  Rows& rows_;
  const LostSums& lost_;
  int me_;
  std::vector<Table> tables_;
  /// Where the last move was made.
  std::size_t active_ = 0;
};

}  // namespace

std::unique_ptr<Player> row_player(Rows& rows, const LostSums& lost, int player) {
  return std::make_unique<RowPlayer>(rows, lost, player);
}

}  // namespace synth::sums
