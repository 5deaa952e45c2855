// The player keeps an imagined position: the one that its current lemma names, which is no better for
// it than the real one. A frame takes imagined cells to real ones, and follows each symmetry used.
#include "strategy/player.hpp"

#include "kernel/games/kinds.hpp"
#include "kernel/monotone/lemmas.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/templates/templates.hpp"
#include "strategy/tactics.hpp"

namespace synth {
namespace {

class ArenaPlayer final : public Player {
 public:
  ArenaPlayer(const ArenaGame& game, const Proof& proof)
      : tactics_(tactics_of(game)), arena_(&tactics_->arena()), proof_(proof) {
    restart();
  }

  void restart() override {
    frame_ = identity(arena_->cells());
    position_ = arena_->start();
    last_ = kPass;
    closed_ = proof_.whole;
    if (!closed_) enter({kPass, proof_.lemmas.root(), 0});
  }

  void observe(const Referee& referee, Move move) override {
    if (position_.ply >= arena_->plies()) return;
    const Cell real = tactics_->cell_of(move, referee.anchor());
    const Cell cell = real == kPass ? kPass : static_cast<Cell>(std::ranges::find(frame_, real) - frame_.begin());
    if (closed_) {
      advance(cell);
    } else if (!answer(cell)) {
      require(answer(stand_in(cell)), "the strategy has no answer to a move");
    }
  }

  LemmaId foresee(const Referee& referee, Move move) override {
    const auto before = std::tuple(frame_, position_, links_, closed_, last_);
    entered_ = kSettled;
    observe(referee, move);
    std::tie(frame_, position_, links_, closed_, last_) = before;
    return entered_;
  }

  std::string reason() override {
    if (!closed_) return "This reaches a position that lemma " + std::to_string(entered_) + " proves to be won.";
    if (closed_->kind == kCounting) return "From here, counting the cells and the moves that are left shows the win.";
    if (closed_->kind == kPairing) return "The cells are paired, and a move in a pair is answered in that pair.";
    if (closed_->kind == kPartition) return "The cells are split into groups, and a move is answered in its own group.";
    if (closed_->kind == kLayers) return "This goes on to the next layer of safe squares.";
    return "This draws on a reserve of cells, which the opponent cannot use up in time.";
  }

 private:
  Move suggest(const Referee& referee) override {
    if (position_.ply >= arena_->plies()) return kNoMove;
    const Cell cell = closed_ ? tactics_->template_move(position_, *closed_, last_) : links_[0].move;
    Move move = cell == kPass ? kNoMove : tactics_->move_of(frame_[cell], referee.anchor());
    // Where a pass is allowed, the real position may have the move made already, and then any other will do.
    const bool may_pass = arena_->legal(position_, kPass);
    require(may_pass || cell != kPass, "the strategy passes where it must move");
    if (may_pass && move != kNoMove && referee.objection(move)) move = kNoMove;
    if (closed_) {
      advance(cell);
    } else {
      enter(links_[0]);
    }
    last_ = kPass;
    return move;
  }

  void advance(Cell cell) {
    position_ = arena_->play(position_, cell);
    last_ = cell;
  }

  void enter(const Link& link) {
    const Lemmas& lemmas = proof_.lemmas;
    entered_ = link.lemma;
    const Template counting{std::string(kCounting), {}};
    if (link.lemma == kSettled) {
      advance(link.move);
      closed_ = counting;
      return;
    }
    if (link.symmetry != 0) frame_ = compose(frame_, lemmas.symmetries[link.symmetry - 1]);
    position_ = position_of(lemmas, link.lemma);
    links_ = lemmas.links(link.lemma);
    if (lemmas.has_leaf(link.lemma)) {
      closed_ = lemmas.leaf(link.lemma);
    } else if (arena_->survey(position_).winner == proof_.winner) {
      closed_ = counting;
    }
  }

  [[nodiscard]] Bits answered_by(const Link& link) const {
    Bits cells(arena_->cells());
    if (link.move != kPass) {
      cells.set(link.move);
      return cells;
    }
    return Bits::full(arena_->cells()) - arena_->zone(linked_facts(*arena_, proof_.lemmas, link), proof_.winner);
  }

  /// Moves on from a lemma at the opponent's turn, if it deals with the move directly.
  bool answer(Cell cell) {
    for (const Link& link : links_) {
      if (cell == kPass ? link.move == kPass : answered_by(link).test(cell)) {
        enter(link);
        return true;
      }
    }
    if (arena_->survey(arena_->play(position_, cell)).winner != proof_.winner) return false;
    enter({cell, kSettled, 0});
    return true;
  }

  /// A move that the lemma deals with, and that is at least as good for the opponent as `cell`.
  Cell stand_in(Cell cell) {
    Bits answered(arena_->cells());
    for (const Link& link : links_) answered |= answered_by(link);
    answered |= arena_->survey(position_, answered).moves;
    const std::optional<Cell> better = cell == kPass ? std::nullopt : tactics_->stand_in(position_, cell, answered);
    if (!better) return answered.first();
    std::swap(frame_[cell], frame_[*better]);
    return *better;
  }

  std::unique_ptr<Tactics> tactics_;
  Arena* arena_;
  const Proof& proof_;
  Symmetry frame_;
  Position position_;
  std::span<const Link> links_;
  /// Set once the lemmas have led to a closed form.
  std::optional<Template> closed_;
  Cell last_ = kPass;
  LemmaId entered_ = kSettled;
};

}  // namespace

Move Player::choose(const Referee& referee) {
  const Move move = suggest(referee);
  if (Random random(0); move == kNoMove) return referee.some_move(random, false);
  if (const auto objection = referee.objection(move)) throw Refusal("the strategy's move is illegal: " + *objection);
  return move;
}

std::unique_ptr<Player> arena_player(const ArenaGame& game, const Proof& proof) {
  return std::make_unique<ArenaPlayer>(game, proof);
}

std::unique_ptr<Player> make_player(const Game& game, const Proof& proof) {
  const auto on_arena = [&](const ArenaGame& monotone) { return arena_player(monotone, proof); };
  return match(
      *at_bound(game, proof.bound),
      [&](const CompiledGame& compiled) {
        return proof.legend ? rules_player(compiled, proof) : form_player(compiled, proof);
      },
      [&](const Positional& sets) { return proof.connections ? connection_player(sets, proof) : on_arena(sets); },
      [&](const Angel& angel) { return proof.whole ? angel_player(angel, *proof.whole) : on_arena(angel); }, on_arena);
}

}  // namespace synth
