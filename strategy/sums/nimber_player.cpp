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

  Move suggest(const Referee& referee) override {
    Tally now;
    for (const Piece& piece : pieces_) now.add(piece.part, piece.nimber);
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const Piece& piece = pieces_[index];
      // Where all is known, a part can surely go to a smaller nimber. Elsewhere the answer is in a part that has none.
      const bool is_known = piece.nimber != Nimbers::kUnknown;
      if (now.unknown.empty() ? !is_known || (piece.nimber ^ now.nimber) > piece.nimber : is_known) continue;
      if (const auto option = balancing_option(piece, now)) {
        const Move move = referee.parse(name_of(piece, *option));
        play(index, *option);
        return move;
      }
    }
    throw Refusal("the strategy has no move there");
  }

  std::optional<int> balancing_option(const Piece& piece, Tally rest) {
    rest.add(piece.part, piece.nimber);
    Sums options;
    game_.options(piece.part, options);
    for (int option = 0; option < options.size(); ++option) {
      Tally after = rest;
      for (const Sums::Term& term : options[option]) after.add(options.part(term), nimber_of_(options.part(term)));
      if (after.nimber == 0 && after.unknown.empty()) return option;
    }
    return std::nullopt;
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

}  // namespace synth::sums
