// The player keeps the position as a list of parts, and always moves to a sum that is known to have the nimber 0.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kernel/proofs/require.hpp"
#include "strategy/sums/players.hpp"

namespace synth::sums {
namespace {

class NimberPlayer final : public Player {
 public:
  NimberPlayer(Parts& game, const Sums& start, std::function<int(Part)> nimber_of)
      : game_(game), placement_(dynamic_cast<Placement*>(&game)), nimber_of_(std::move(nimber_of)) {
    Piece whole;
    for (int slot = 0; placement_ != nullptr && slot < std::ssize(placement_->slots().moves); ++slot)
      whole.real_slots.push_back(slot);
    add_pieces(start, 0, whole);
    start_ = pieces_;
  }

  void restart() override { pieces_ = start_; }

  void observe(const Referee& referee, Move move) override {
    const std::string name = referee.spell(move);
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
      for (int option = 0; option < pieces_[piece].size(); ++option) {
        if (name_of(pieces_[piece], option) == name) return play(piece, option);
      }
    }
    throw Refusal("the compiled rules lack a move that the literal rules have");
  }

  /// Each move after which the nimber is known, and whether that is 0.
  SettledMoves settled_moves() {
    const Tally now = tally();
    SettledMoves settled;
    for (const Piece& piece : pieces_) {
      for (int option = 0; const std::optional<int> nimber : nimbers_after(piece, now)) {
        if (nimber) settled.emplace(name_of(piece, option), nimber == 0);
        ++option;
      }
    }
    return settled;
  }

 private:
  struct Piece {
    std::vector<Word> part;
    int nimber = Nimbers::kUnknown;
    /// In a placement game: the slot of each option, and by slot, where that move is on the real board.
    std::vector<int> slots;
    std::vector<int> real_slots;
    /// In any other: the name of each option.
    std::vector<std::string> names;

    [[nodiscard]] int size() const { return static_cast<int>(slots.size() + names.size()); }
  };

  [[nodiscard]] Tally tally() const {
    Tally now;
    for (const Piece& piece : pieces_) now.add(piece.part, piece.nimber);
    return now;
  }

  Move suggest(const Referee& referee) override {
    const Tally now = tally();
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const Piece& piece = pieces_[index];
      // Where all is known, a part can surely go to a smaller nimber. Elsewhere the answer is in a part that has none.
      const bool is_known = piece.nimber != Nimbers::kUnknown;
      if (now.unknown.empty() ? !is_known || (piece.nimber ^ now.nimber) > piece.nimber : is_known) continue;
      const std::vector<std::optional<int>> nimbers = nimbers_after(piece, now);
      const auto option = static_cast<int>(std::ranges::find(nimbers, std::optional(0)) - nimbers.begin());
      if (option == std::ssize(nimbers)) continue;
      const Move move = referee.parse(name_of(piece, option));
      play(index, option);
      return move;
    }
    throw Refusal("the strategy has no move there");
  }

  /// By option of the piece, the nimber of the whole sum after it, where that is known.
  std::vector<std::optional<int>> nimbers_after(const Piece& piece, Tally rest) {
    rest.add(piece.part, piece.nimber);
    Sums options;
    game_.options(piece.part, options);
    std::vector<std::optional<int>> nimbers(options.size());
    for (int option = 0; option < options.size(); ++option) {
      Tally after = rest;
      for (const Sums::Term& term : options[option]) after.add(options.part(term), nimber_of_(options.part(term)));
      if (after.unknown.empty()) nimbers[option] = after.nimber;
    }
    return nimbers;
  }

  [[nodiscard]] const std::string& name_of(const Piece& piece, int option) const {
    return placement_ != nullptr ? placement_->name(piece.real_slots[piece.slots[option]]) : piece.names[option];
  }

  void play(std::size_t index, int option) {
    const Piece piece = std::move(pieces_[index]);
    pieces_.erase(pieces_.begin() + static_cast<std::ptrdiff_t>(index));
    Sums after;
    placement_ != nullptr ? placement_->play(piece.part, piece.slots[option], after) : game_.options(piece.part, after);
    add_pieces(after, placement_ != nullptr ? 0 : option, piece);
  }

  void add_pieces(const Sums& sums, int which, const Piece& parent) {
    for (const Sums::Term& term : sums[which]) {
      const Part part = sums.part(term);
      Piece piece{{part.begin(), part.end()}, nimber_of_(part)};
      if (placement_ == nullptr) {
        piece.names = game_.names(part);
      } else {
        for_each_bit(part, [&](int slot) { piece.slots.push_back(slot); });
        piece.real_slots.resize(piece.slots.back() + 1);
        for (const int slot : piece.slots)
          piece.real_slots[slot] = parent.real_slots[placement_->slot_before(slot, term.frame)];
      }
      if (piece.size() > 0) pieces_.push_back(std::move(piece));
    }
  }

  Parts& game_;
  Placement* placement_;
  std::function<int(Part)> nimber_of_;
  std::vector<Piece> pieces_;
  std::vector<Piece> start_;
};

}  // namespace

std::unique_ptr<Player> nimber_player(Parts& game, const Sums& start, std::function<int(Part)> nimber_of) {
  return std::make_unique<NimberPlayer>(game, start, std::move(nimber_of));
}

SettledMoves first_moves_by_nimbers(Parts& game, const Nimbers& nimbers) {
  Sums start;
  game.start(start);
  return NimberPlayer(game, start, [&](Part part) { return nimbers.of(part); }).settled_moves();
}

}  // namespace synth::sums
