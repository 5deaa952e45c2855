#include "kernel/connections/connections.hpp"

#include "kernel/proofs/each_lemma.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

class ConnectionChecker {
 public:
  using Rule = Connection::Rule;
  ConnectionChecker(const PathGame& game, const Lemmas& lemmas, Colour winner)
      : game_(game),
        graph_(game.neighbours[winner]),
        lemmas_(lemmas),
        winner_(winner),
        cells_(game.cells),
        borders_{cells_, cells_ + 1} {}

  void check_form(LemmaId lemma) const {
    require(std::ssize(lemmas_.facts(lemma)) == 2 * words_for(cells_) && !lemmas_.has_leaf(lemma),
            "its facts are not two sets of cells");
    const auto [rule, ends, owned, carrier] = at(lemma);
    require(ends[0] <= borders_[1] && (owned | carrier).subset_of(Bits::full(cells_)),
            "it names a cell that does not exist");
    require(!(owned & carrier).any(), "its carrier holds a cell that it owns");
    require(rule < Rule::kOpening || (rule == Rule::kOpening && lemma == lemmas_.root()), "it has no such rule");
    const auto [pairs, parts] = pairs_and_parts(lemmas_.links(lemma));
    require(pairs.size() % 2 == 0 && (pairs.empty() || ends == borders_),
            "its pairs are not whole, or its ends are not the borders");
    for (const Link& link : pairs)
      require(link.move >= 0 && link.move < cells_ && carrier.test(link.move), "a pair is not in its carrier");
    for (const Link& link : parts) {
      require(link.lemma >= 0 && link.lemma < lemma, "a link does not point to an earlier lemma");
      require(link.move == kPass || (link.move >= 0 && link.move < cells_ && carrier.test(link.move)),
              "a link's move is not in its carrier");
    }
  }

  void check_root() const {
    const Connection root = at(lemmas_.root());
    require(root.ends == borders_ && (root.rule != Rule::kOpening || game_.first == winner_),
            "the last lemma is not for the whole game");
    Bits stones(cells_);
    for (const Cell cell : game_.stones[winner_]) stones.set(cell);
    require(root.owned.subset_of(stones), "the last lemma needs a stone that the winner lacks");
    for (const Cell cell : game_.stones[other(winner_)])
      require(!root.carrier.test(cell), "the loser has a stone in the last carrier");
  }

  void check(LemmaId lemma) const {
    const Connection whole = at(lemma);
    const auto [pairs, parts] = pairs_and_parts(lemmas_.links(lemma));
    require(!graph_.empty() || (pairs.empty() && whole.rule != Rule::kSum), "White has paths only on a Hex board");
    if (whole.rule == Rule::kSum) {
      check_sum(whole, parts);
    } else if (whole.rule == Rule::kCut) {
      const Bits reached = reach(game_.neighbours[Colour::kBlack], borders_[0], Bits::full(cells_) - whole.owned, {});
      require(winner_ == Colour::kWhite && whole.ends == borders_ && !reached.test(borders_[1]),
              "its cells are no cut");
    } else if (whole.rule == Rule::kCapture) {
      require(pairs.size() == 2 && parts.size() == 1, "it has not one pair and one link");
      require_bypass(whole, pairs[0].move, pairs[1].move);
      require_bypass(whole, pairs[1].move, pairs[0].move);
      require_inside(whole, parts[0], {pairs[0].move, pairs[1].move});
    } else {
      check_answers(whole, pairs, parts);
    }
  }

 private:
  using Ends = std::array<Cell, 2>;

  [[nodiscard]] Connection at(LemmaId lemma) const { return Connection::of(lemmas_, lemma, cells_); }

  /// The vertices at the end of a path from `from` whose inner vertices are in `through`, or are borders if asked.
  [[nodiscard]] Bits reach(const std::vector<std::vector<Cell>>& graph, Cell from, const Bits& through,
                           std::span<const Ends> more_edges, bool through_borders = true) const {
    Bits reached(cells_ + 2);
    std::vector<Cell> todo = {from};
    reached.set(from);
    const auto visit = [&](Cell vertex) {
      if (!reached.test(vertex) && (vertex >= cells_ ? through_borders : through.test(vertex))) todo.push_back(vertex);
      reached.set(vertex);
    };
    while (!todo.empty()) {
      const Cell vertex = todo.back();
      todo.pop_back();
      std::ranges::for_each(graph[vertex], visit);
      for (const auto& [a, b] : more_edges) {
        if (a == vertex || b == vertex) visit(a == vertex ? b : a);
      }
    }
    return reached;
  }

  /// The link needs no more than the whole has, once the winner has gained these cells. Returns its carrier.
  Bits require_inside(const Connection& whole, const Link& link, std::initializer_list<Cell> gained,
                      bool same_ends = true) const {
    Connection part = at(link.lemma);
    for (const Cell cell : gained) {
      if (cell == kPass) continue;
      part.owned.reset(cell);
      require(!part.carrier.test(cell), "a link's carrier holds a cell that is gained");
    }
    require(part.owned.subset_of(whole.owned) && part.carrier.subset_of(whole.carrier),
            "a link needs more cells than the lemma has");
    require(!same_ends || part.ends == whole.ends, "a link has other ends");
    return part.carrier;
  }

  void check_sum(const Connection& whole, std::span<const Link> parts) const {
    Bits used(cells_);
    std::vector<Ends> edges;
    for (const Link& link : parts) {
      const Bits carrier = require_inside(whole, link, {}, false);
      require(!(used & carrier).any(), "two parts of a sum share a cell");
      used |= carrier;
      edges.push_back(at(link.lemma).ends);
    }
    require(reach(graph_, whole.ends[0], whole.owned, edges).test(whole.ends[1]),
            "the parts of a sum do not join its ends");
  }

  /// A move that is undone counts as the winner's stone from then on, and the lemma holds again.
  void check_answers(const Connection& whole, std::span<const Link> pairs, std::span<const Link> parts) const {
    require(!parts.empty() && (whole.rule != Rule::kOpening || parts.size() == 1), "it has the wrong number of links");
    Bits unanswered = whole.carrier;
    for (const Link& link : parts) {
      Bits needed = require_inside(whole, link, {link.move});
      if (link.move != kPass) needed.set(link.move);
      unanswered &= needed;
    }
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      require_bypass(whole, pairs[i].move, pairs[i + 1].move);
      unanswered.reset(pairs[i].move);
    }
    require(whole.rule == Rule::kOpening || !unanswered.any(), "a move of the loser has no answer");
  }

  /// Once the winner has `answer`, any path between the borders can go round `cell`. For a path comes to it from a
  /// border or a cell of the carrier, and leaves for another, and any two of those are joined by owned cells.
  void require_bypass(const Connection& whole, Cell cell, Cell answer) const {
    require(cell != answer, "a pair has one cell twice");
    Bits owned = whole.owned;
    owned.set(answer);
    std::vector<Cell> around = reach(graph_, cell, owned, {}, false).members();
    std::erase_if(around, [&](Cell vertex) {
      return vertex == cell || vertex == answer || (vertex < cells_ && !whole.carrier.test(vertex));
    });
    for (const Cell from : around) {
      const Bits reached = reach(graph_, from, owned, {});
      require(std::ranges::all_of(around, [&](Cell to) { return reached.test(to); }),
              "the answer in a pair leaves the other cell of use");
    }
  }

  const PathGame& game_;
  const std::vector<std::vector<Cell>>& graph_;
  const Lemmas& lemmas_;
  Colour winner_;
  int cells_;
  Ends borders_;
};

}  // namespace

Connection Connection::of(const Lemmas& lemmas, LemmaId lemma, int cells) {
  const int ends = lemmas.label(lemma) / kRules;
  const auto facts = lemmas.facts(lemma);
  return {static_cast<Rule>(lemmas.label(lemma) % kRules),
          {ends / (cells + 2), ends % (cells + 2)},
          Bits(facts.first(facts.size() / 2)),
          Bits(facts.last(facts.size() / 2))};
}

LemmaId Connection::add_to(Lemmas& lemmas, int cells, std::span<const Link> links) const {
  std::vector<Word> facts(owned.words().begin(), owned.words().end());
  facts.insert(facts.end(), carrier.words().begin(), carrier.words().end());
  return lemmas.add((((ends[0] * (cells + 2)) + ends[1]) * kRules) + static_cast<int>(rule), facts, links);
}

std::pair<std::span<const Link>, std::span<const Link>> pairs_and_parts(std::span<const Link> links) {
  const auto first_part = std::ranges::find_if(links, [](const Link& link) { return link.lemma != kSettled; });
  return {{links.begin(), first_part}, {first_part, links.end()}};
}

void check_connections(const Positional& game, const Proof& proof, int threads) {
  const auto paths = PathGame::of(game);
  if (!paths) throw Refusal("connections need a game of Black's path alone, played in turn to the end");
  require(!proof.whole && proof.lemmas.size() > 0, "there are no lemmas");
  const auto new_checker = [&] { return ConnectionChecker(*paths, proof.lemmas, game.colour(proof.winner)); };
  for_each_lemma(proof.lemmas, threads, new_checker, &ConnectionChecker::check_form);
  new_checker().check_root();
  for_each_lemma(proof.lemmas, threads, new_checker, &ConnectionChecker::check);
}

}  // namespace synth
