#include "synth/qbf.hpp"

#include "base/budget.hpp"
#include "synth/ply_solver.hpp"
#include "synth/symmetry_list.hpp"
#include "synth/template_solver.hpp"

namespace synth {
namespace {

class QbfEngine {
 public:
  QbfEngine(const Plies& plies, Guide& guide, const SymmetryGroup& group, SatSolvers& solvers)
      : plies_(plies),
        guide_(guide),
        arena_(guide.arena()),
        group_(group),
        solvers_(solvers),
        levels_(arena_.plies()) {}

  Proof prove() {
    const int root = solve(arena_.start());
    found_[root].facts = arena_.start().facts;
    Proof proof{.winner = found_[root].winner};
    SymmetryList symmetries(group_.members(), proof.lemmas.symmetries);
    announce("collecting the proof");
    collect(root, proof.lemmas, symmetries);
    return proof;
  }

 private:
  struct Found {
    int ply;
    Side winner;
    Bits facts;
    /// At the winner's turn, the move. At the loser's, how many clauses his solver had.
    Link link;
    std::size_t clauses = 0;
    LemmaId number = kSettled;
  };
  /// A lemma of the next ply that became a clause.
  struct Clause {
    int lemma;
    int symmetry;
    Bits facts;
  };
  struct Level {
    std::unique_ptr<PlySolver> solver;
    std::vector<Clause> clauses;
  };

  int keep(Found lemma) {
    found_.push_back(std::move(lemma));
    return static_cast<int>(found_.size()) - 1;
  }

  /// Returns a lemma that covers the position.
  int solve(const Position& position) {
    const int ply = position.ply;
    if (ply == arena_.plies()) {
      const Side winner = arena_.winner_at_end();
      return keep({ply, winner, winner == Side::kHero ? Bits(arena_.fact_bits()) : arena_.all_facts()});
    }
    if (!levels_[ply].solver)
      levels_[ply].solver = std::make_unique<PlySolver>(plies_, ply, solvers_.make(Workload::kManyEasyCalls));
    PlySolver& solver = *levels_[ply].solver;
    const Side mover = arena_.mover(ply);
    std::vector<Cell> preferred = preferred_moves(position);
    while (const auto move = solver.propose(position.facts, preferred)) {
      const Valuation values = solver.evaluate(position.facts, *move);
      if (solver.wins_at_once(values)) return keep({ply, mover, solver.pull_back(values, nullptr), {*move, kSettled}});
      const int next = solve(arena_.play(position, *move));
      if (found_[next].winner == mover)
        return keep({ply, mover, solver.pull_back(values, &found_[next].facts), {*move, next}});
      learn(levels_[ply], next);
    }
    return keep({ply, other(mover), solver.refutation(position.facts), {}, levels_[ply].clauses.size()});
  }

  /// The best is last.
  std::vector<Cell> preferred_moves(const Position& position) {
    constexpr std::size_t kMostPreferred = 32;
    Bits moves(arena_.cells());
    for (const Cell move : plies_.moves(position.ply)) {
      if (arena_.legal(position, move) && arena_.play(position, move).facts != position.facts) moves.set(move);
    }
    std::vector<Cell> list;
    guide_.order(position, moves, list);
    list.resize(std::min(list.size(), kMostPreferred));
    std::ranges::reverse(list);
    return list;
  }

  void learn(Level& level, int lemma) {
    const auto first = std::ssize(level.clauses);
    for (int symmetry = 0; symmetry < group_.size(); ++symmetry) {
      Bits image = arena_.image(found_[lemma].facts.words(), group_.members()[symmetry]);
      if (std::ranges::count(level.clauses.begin() + first, level.clauses.end(), image, &Clause::facts) > 0) continue;
      level.solver->escape(image);
      level.clauses.push_back({lemma, symmetry, std::move(image)});
    }
  }

  /// The solver showed that each move of the loser leads into one of its clauses. This finds which.
  std::vector<Link> answers(const Found& lemma) {
    const Position position{lemma.ply, lemma.facts};
    const auto clauses = std::span(levels_[lemma.ply].clauses).first(lemma.clauses);
    std::vector<Link> links;
    for (Bits left = arena_.survey(position).moves; left.any();) {
      poll();
      const Cell move = left.first();
      left.reset(move);
      const Position next = arena_.play(position, move);
      if (arena_.survey(next).winner == lemma.winner) continue;
      const auto clause = std::find_if(clauses.rbegin(), clauses.rend(), [&](const Clause& candidate) {
        return at_least(next.facts.words(), candidate.facts.words(), lemma.winner);
      });
      if (clause == clauses.rend()) throw Refusal("the solver's refutation leaves a move unanswered");
      const Bits zone = arena_.zone(clause->facts, lemma.winner);
      const bool as_pass = arena_.legal(position, kPass) && !zone.test(move);
      if (as_pass) left &= zone;
      links.push_back({as_pass ? kPass : move, clause->lemma, clause->symmetry});
    }
    return links;
  }

  LemmaId collect(int index, Lemmas& lemmas, SymmetryList& symmetries) {
    Found& lemma = found_[index];
    if (lemma.number != kSettled) return lemma.number;
    std::vector<Link> links;
    if (arena_.survey({lemma.ply, lemma.facts}).winner != lemma.winner) {
      links = arena_.mover(lemma.ply) == lemma.winner ? std::vector{lemma.link} : answers(lemma);
    }
    for (Link& link : links) {
      if (link.lemma != kSettled) link.lemma = collect(link.lemma, lemmas, symmetries);
      link.symmetry = symmetries.number(link.symmetry);
    }
    return lemma.number = lemmas.add(lemma.ply, lemma.facts.words(), links);
  }

  const Plies& plies_;
  Guide& guide_;
  Arena& arena_;
  const SymmetryGroup& group_;
  SatSolvers& solvers_;
  std::vector<Level> levels_;
  std::vector<Found> found_;
};

}  // namespace

Proof solve_qbf(const Plies& plies, Guide& guide, const SymmetryGroup& group, SatSolvers& solvers) {
  require_room_to_solve(plies.gates, "the unrolled formula");
  return QbfEngine(plies, guide, group, solvers).prove();
}

}  // namespace synth
