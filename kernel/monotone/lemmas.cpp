#include "kernel/monotone/lemmas.hpp"

#include "kernel/proofs/each_lemma.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

class LemmaChecker {
 public:
  LemmaChecker(const Arena& arena, const Lemmas& lemmas, Side winner)
      : arena_(arena.clone()),
        lemmas_(lemmas),
        winner_(winner),
        all_facts_(arena.all_facts()),
        all_cells_(Bits::full(arena.cells())) {}

  /// Everything that must be in range before any lemma is read as a position.
  void check_form(LemmaId lemma) const {
    require(lemmas_.label(lemma) >= 0 && lemmas_.label(lemma) <= arena_->plies() + 1, "the game has no such ply");
    require(
        lemmas_.facts(lemma).size() == all_facts_.words().size() && is_subset(lemmas_.facts(lemma), all_facts_.words()),
        "the game has no such facts");
    for (const Link& link : lemmas_.links(lemma)) {
      require(link.move >= kPass && link.move < arena_->cells(), "a link's move is not a cell");
      require(link.lemma >= kSettled && link.lemma < lemma, "a link does not point to an earlier lemma");
      require(link.symmetry >= 0 && link.symmetry <= std::ssize(lemmas_.symmetries), "a link's symmetry is not listed");
    }
  }

  void check_root() const {
    const Position start = arena_->start();
    require(covers(start, lemmas_.label(lemmas_.root()), Bits(lemmas_.facts(lemmas_.root()))),
            "the last lemma does not cover the start of the game");
  }

  void check(LemmaId lemma) {
    const Position position = position_of(lemmas_, lemma);
    const auto links = lemmas_.links(lemma);
    if (lemmas_.has_leaf(lemma)) {
      check_template(*arena_, position, lemmas_.leaf(lemma), winner_);
    } else if (position.ply >= arena_->plies() || (links.empty() && arena_->mover(position.ply) == winner_)) {
      require(links.empty() && settled(position), "it has no move, and counting does not settle it");
    } else if (arena_->mover(position.ply) == winner_) {
      require(links.size() == 1, "the winner has more than one move");
      follow(position, links[0]);
    } else {
      check_every_move(position, links);
    }
  }

 private:
  bool settled(const Position& position) { return arena_->survey(position).winner == winner_; }

  [[nodiscard]] bool covers(const Position& position, int ply, const Bits& facts) const {
    if (position.ply != ply) return false;
    return arena_->exact(ply) ? position.facts == facts : at_least(position.facts.words(), facts.words(), winner_);
  }

  void follow(const Position& position, const Link& link) {
    require(arena_->legal(position, link.move), "a link's move is illegal");
    Position next = arena_->play(position, link.move);
    if (link.lemma == kSettled) {
      require(settled(next), "counting does not settle the position after a link's move");
      return;
    }
    arena_->discard_useless(next, other(winner_));
    require(covers(next, lemmas_.label(link.lemma), linked_facts(*arena_, lemmas_, link)),
            "a link's move does not lead into its lemma");
  }

  /// If a lemma answers the loser's pass, it answers each of his moves outside its zone too.
  Bits answered_by_pass(const Position& position, const Link& link) {
    require(arena_->legal(position, kPass) && link.lemma != kSettled, "a pass is illegal there, or has no lemma");
    const Bits facts = linked_facts(*arena_, lemmas_, link);
    require(covers(arena_->play(position, kPass), lemmas_.label(link.lemma), facts),
            "a pass does not lead into its lemma");
    return all_cells_ - arena_->zone(facts, winner_);
  }

  void check_every_move(const Position& position, std::span<const Link> links) {
    Bits answered(arena_->cells());
    std::vector<Link>& moves = moves_;
    moves.clear();
    for (const Link& link : links) {
      if (link.move == kPass) {
        answered |= answered_by_pass(position, link);
      } else {
        answered.set(link.move);
        moves.push_back(link);
      }
    }
    const Survey survey = arena_->survey(position, answered);
    require(survey.winner != other(winner_), "the other player wins there");
    for (const Link& link : moves) follow(position, link);
    survey.moves.for_each([&](Cell move) {
      poll();
      require(settled(arena_->play(position, move)), "a move of the loser has no answer");
    });
  }

  std::unique_ptr<Arena> arena_;
  const Lemmas& lemmas_;
  Side winner_;
  Bits all_facts_;
  Bits all_cells_;
  std::vector<Link> moves_;
};

}  // namespace

void check_lemmas(const Arena& arena, const Lemmas& lemmas, Side winner, int threads) {
  require(lemmas.size() > 0, "there are no lemmas");
  for (const Symmetry& symmetry : lemmas.symmetries) {
    poll();
    require(is_permutation(symmetry, arena.cells()) && arena.keeps_rules(symmetry),
            "a listed symmetry does not keep the rules");
  }
  const auto new_checker = [&] { return LemmaChecker(arena, lemmas, winner); };
  for_each_lemma(lemmas, 1, new_checker, &LemmaChecker::check_form);
  new_checker().check_root();
  for_each_lemma(lemmas, threads, new_checker, &LemmaChecker::check);
}

}  // namespace synth
