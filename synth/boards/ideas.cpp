#include "synth/boards/ideas.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "kernel/arithmetic/simplify.hpp"
#include "kernel/boards/matching.hpp"
#include "kernel/boards/polynomial.hpp"

namespace synth::boards {
namespace {

std::vector<int> live_arrays(const Rules& rules) {
  std::vector<int> arrays;
  for (const auto& [variable, box] : rules.arrays) arrays.push_back(variable);
  return arrays;
}

std::set<int> live_scalars(const Rules& rules) {
  std::set<int> scalars;
  for (const Place& place : rules.places) scalars.insert(place.live.begin(), place.live.end());
  std::erase_if(scalars,
                [&](int one) { return rules.arrays.contains(one) || std::ranges::count(rules.parameters, one) > 0; });
  return scalars;
}

/// Short ways to write terms about one array.
struct ArrayTerms {
  ArrayTerms(Workshop& shop, int variable)
      : exprs(shop.exprs), array(variable), box(shop.rules.arrays.at(variable)), cell(reads_of(exprs, box.indices)) {}

  [[nodiscard]] Expr at(const std::vector<Expr>& indices) const { return entry_of(exprs, array, indices); }
  [[nodiscard]] Expr here() const { return at(cell); }
  [[nodiscard]] bool is_numeric() const { return !exprs.variable(array).labels; }
  [[nodiscard]] bool is_truth() const { return exprs.variable(array).labels == truth_labels(); }
  [[nodiscard]] bool has_the_box_of(const ArrayTerms& other) const {
    return box.lows == other.box.lows && box.highs == other.box.highs;
  }

  /// Where they are few.
  [[nodiscard]] std::vector<Expr> values() const {
    constexpr std::size_t kFewValues = 4;
    std::vector<Expr> found;
    for (const Rational& value : exprs.variable(array).values) found.push_back(exprs.constant(value));
    return found.size() <= kFewValues ? found : std::vector<Expr>();
  }

  /// The terms that may be summed over the board.
  [[nodiscard]] std::vector<Expr> countable() const {
    std::vector<Expr> terms;
    if (is_numeric()) terms.push_back(here());
    for (const Expr value : values()) terms.push_back(exprs.equal(here(), value));
    return terms;
  }

  [[nodiscard]] Expr is_on_board(const std::vector<Expr>& indices) const {
    std::vector<Expr> inside;
    for (std::size_t i = 0; i < cell.size(); ++i) {
      if (indices[i] != cell[i]) inside.push_back(exprs.between(box.lows[i], indices[i], box.highs[i]));
    }
    return exprs.all(std::move(inside));
  }

  [[nodiscard]] Expr is_here(const std::vector<Expr>& indices) const {
    std::vector<Expr> same;
    for (std::size_t i = 0; i < cell.size(); ++i) same.push_back(exprs.equal(indices[i], cell[i]));
    return exprs.all(std::move(same));
  }

  /// At each cell that meets the premise.
  [[nodiscard]] Expr always(Expr premise, Expr conclusion) const {
    return everywhere(exprs, box, exprs.any({exprs.negation(premise), conclusion}));
  }

  [[nodiscard]] Expr reflected(std::size_t axis, Expr index, int shift = 0) const {
    return normal(exprs,
                  exprs.minus(exprs.make(Op::kAdd, {box.lows[axis], box.highs[axis], exprs.constant(shift)}), index));
  }

  [[nodiscard]] std::vector<Expr> turned() const {
    std::vector<Expr> image;
    for (std::size_t axis = 0; axis < cell.size(); ++axis) image.push_back(reflected(axis, cell[axis]));
    return image;
  }

  [[nodiscard]] std::vector<Expr> with(std::size_t axis, Expr index) const {
    std::vector<Expr> image = cell;
    image[axis] = index;
    return image;
  }

  Exprs& exprs;
  int array;
  const Box& box;
  std::vector<Expr> cell;
};

std::vector<BoardMap> maps_of(const ArrayTerms& terms) {
  Exprs& exprs = terms.exprs;
  const Box& box = terms.box;
  std::vector<BoardMap> maps = {{terms.array, terms.turned()}};
  const std::size_t axes = terms.cell.size();
  for (std::size_t axis = 0; axes > 1 && axis < axes; ++axis)
    maps.push_back({terms.array, terms.with(axis, terms.reflected(axis, terms.cell[axis]))});
  if (axes == 2) {
    const bool may_leave = box.lows[0] != box.lows[1] || box.highs[0] != box.highs[1];
    maps.push_back({terms.array, {terms.cell[1], terms.cell[0]}, false, may_leave});
    maps.push_back({terms.array, {terms.turned()[1], terms.turned()[0]}, false, may_leave});
  }
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const Expr index = terms.cell[axis];
    const Expr parity = exprs.make(Op::kModulo, {index, exprs.constant(2)});
    for (const Expr first : {kOne, kZero}) {
      const Expr partner = exprs.choice(exprs.equal(parity, first), exprs.plus(index, kOne), exprs.minus(index, kOne));
      maps.push_back({terms.array, terms.with(axis, partner), false, true});
    }
    const Expr length = exprs.plus(exprs.minus(box.highs[axis], box.lows[axis]), kOne);
    const Expr half = normal(exprs, exprs.make(Op::kFloor, {exprs.make(Op::kDivide, {length, exprs.constant(2)})}));
    const Expr is_early = exprs.less(index, exprs.plus(box.lows[axis], half));
    maps.push_back({terms.array,
                    terms.with(axis, exprs.choice(is_early, exprs.plus(index, half), exprs.minus(index, half))), true});
    for (const int shift : {-1, 1})
      maps.push_back({terms.array, terms.with(axis, terms.reflected(axis, index, shift)), false, true});
  }
  return maps;
}

/// Reflections of a ring about the first move, which may be given by a cell, by its two ends, or by an end and a
/// length.
std::vector<BoardMap> maps_about(const ArrayTerms& terms, const Replacements& memory) {
  Exprs& exprs = terms.exprs;
  if (terms.cell.size() > 1 || memory.empty() || memory.size() > 2) return {};
  const Expr first = exprs.read(memory.front().first);
  const Expr last = exprs.read(memory.back().first);
  std::vector<Expr> centres = {exprs.plus(first, last)};
  for (const int less : memory.size() == 2 ? std::vector{0, -1} : std::vector<int>()) {
    centres.push_back(exprs.make(Op::kAdd, {first, first, last, exprs.constant(less)}));
    centres.push_back(exprs.make(Op::kAdd, {first, last, last, exprs.constant(less)}));
  }
  std::vector<BoardMap> maps;
  for (const Expr centre : centres)
    maps.push_back({terms.array, {wrapped(exprs, terms.box, 0, exprs.minus(centre, terms.cell[0]))}, true});
  return maps;
}

/// A cell and its image are alike, or alike but for the exchange of two values, or one value calls for another.
void add_relations(const ArrayTerms& terms, const BoardMap& map, bool is_plain, std::vector<Idea>& ideas) {
  Exprs& exprs = terms.exprs;
  const Expr here = terms.here();
  const Expr there = terms.at(map.image);
  const Expr has_image = map.is_partial ? terms.is_on_board(map.image) : kOne;
  const Expr has_other = exprs.all({has_image, exprs.negation(terms.is_here(map.image))});
  const auto add = [&](Expr premise, Expr relation) {
    ideas.push_back({{terms.always(premise, relation)}, {map}, {here}});
  };
  if (is_plain) return add(has_image, exprs.equal(here, there));
  for (const Expr a : terms.values()) {
    for (const Expr b : terms.values()) {
      if (a == b) continue;
      const Expr exchanged = exprs.choice(exprs.equal(here, a), b, exprs.choice(exprs.equal(here, b), a, here));
      if (a < b) add(has_other, exprs.equal(there, exchanged));
      add(exprs.all({has_other, exprs.equal(here, a)}), exprs.equal(there, b));
    }
  }
}

/// One array is the image of another, or their difference is its own image.
void add_relations(const ArrayTerms& terms, const ArrayTerms& other, std::vector<Idea>& ideas) {
  Exprs& exprs = terms.exprs;
  for (const BoardMap& map : joined({{terms.array, terms.cell}}, maps_of(terms))) {
    const Expr has_image = map.is_partial ? terms.is_on_board(map.image) : kOne;
    const Expr gap = exprs.minus(other.at(terms.cell), terms.here());
    ideas.push_back({{terms.always(has_image, exprs.equal(terms.here(), other.at(map.image)))}, {map}, {gap}});
    if (map.image == terms.cell) continue;
    const Expr alike = exprs.all(
        {exprs.equal(terms.here(), terms.at(map.image)), exprs.equal(other.at(terms.cell), other.at(map.image))});
    ideas.push_back({{terms.always(has_image, alike)}, {map}, {terms.here()}});
    if (!terms.is_numeric() || !other.is_numeric()) continue;
    const Expr gap_there = exprs.minus(other.at(map.image), terms.at(map.image));
    ideas.push_back({{terms.always(has_image, exprs.equal(gap, gap_there))}, {map}, {gap}});
  }
}

void add_parities(const ArrayTerms& terms, std::vector<Idea>& ideas) {
  Exprs& exprs = terms.exprs;
  for (const Expr term : terms.countable()) {
    const Expr parity = exprs.make(Op::kModulo, {sum_over(exprs, terms.box, term), exprs.constant(2)});
    for (const Expr value : {kZero, kOne}) ideas.push_back({{exprs.equal(parity, value)}});
  }
}

/// The cells that the map fixes have some value. One value calls for another, but where the opening broke that.
std::vector<Expr> map_facts(const ArrayTerms& terms, const BoardMap& map, Frame& opened) {
  Exprs& exprs = terms.exprs;
  const Expr has_image = map.is_partial ? terms.is_on_board(map.image) : kOne;
  std::vector<Expr> facts;
  for (const Expr a : terms.values()) {
    const Expr has_it = exprs.equal(terms.here(), a);
    facts.push_back(terms.always(terms.is_here(map.image), has_it));
    for (const Expr b : terms.values()) {
      const Expr is_answered = exprs.any({exprs.negation(has_it), exprs.equal(terms.at(map.image), b)});
      if (a != b) facts.push_back(terms.always(exprs.all({has_image, opened(is_answered)}), is_answered));
    }
  }
  return facts;
}

}  // namespace

std::vector<Expr> hinted_facts(const Exprs& exprs, const Place& place, Side winner) {
  std::vector<Expr> facts;
  for (const Hint& hint : place.hints) {
    if (hint.kind != Hint::Kind::kKeeps || hint.side != winner || place.mover == winner) continue;
    facts = joined(facts, exprs.op(hint.terms[0]) == Op::kAnd ? exprs.operands(hint.terms[0]) : hint.terms);
  }
  return facts;
}

Expr wrapped(Exprs& exprs, const Box& box, std::size_t axis, Expr index) {
  const Expr length = normal(exprs, exprs.plus(exprs.minus(box.highs[axis], box.lows[axis]), kOne));
  // A part that is wrapped already need not be.
  std::vector<Expr> parts;
  for (auto [product, factor] : expanded(exprs, exprs.minus(index, box.lows[axis]))) {
    Polynomial part = {{product, factor}};
    if (product.size() == 1 && exprs.op(product[0]) == Op::kModulo && exprs.operands(product[0])[1] == length)
      part = {{{exprs.operands(product[0])[0]}, factor}};
    parts.push_back(term_of(exprs, part));
  }
  return exprs.plus(box.lows[axis], exprs.make(Op::kModulo, {normal(exprs, exprs.make(Op::kAdd, parts)), length}));
}

std::vector<Idea> ideas_for(Workshop& shop, Side winner, int first) {
  Exprs& exprs = shop.exprs;
  Replacements memory;
  for (const Pick& pick :
       shop.rules.places[first].mover == winner ? std::vector<Pick>() : shop.rules.places[first].picks)
    memory.emplace_back(new_index(exprs, "first " + exprs.variable(pick.variable).name), exprs.read(pick.variable));
  const std::vector<int> arrays = live_arrays(shop.rules);
  std::vector<Idea> likely;
  std::vector<Idea> others;
  Idea hinted;
  for (const Place& place : shop.rules.places) {
    if (hinted.facts.empty()) hinted.facts = hinted_facts(exprs, place, winner);
  }
  for (const int array : arrays) {
    const ArrayTerms terms(shop, array);
    hinted.maps = joined(hinted.maps, maps_of(terms));
    for (const BoardMap& map : maps_of(terms)) {
      add_relations(terms, map, true, likely);
      add_relations(terms, map, false, others);
    }
    for (const BoardMap& map : maps_about(terms, memory)) {
      add_relations(terms, map, true, likely);
      likely.back().memory = memory;
    }
    for (const int second : arrays) {
      if (const ArrayTerms other(shop, second); array < second && terms.has_the_box_of(other))
        add_relations(terms, other, likely);
    }
    add_parities(terms, others);
  }
  // The winner may need no invariant at all.
  others.push_back({{}, hinted.maps});
  for (Idea& idea : others) idea.is_loose = true;
  if (!hinted.facts.empty()) likely.insert(likely.begin(), hinted);
  return joined(likely, others);
}

std::vector<Rank> ranks_for(Workshop& shop, Side winner) {
  Exprs& exprs = shop.exprs;
  if (shop.rules.endless == winner) return {{}};
  std::vector<Rank> ranks;
  for (const Place& place : shop.rules.places) {
    for (const Hint& hint : place.hints) {
      if (hint.kind != Hint::Kind::kFalls) continue;
      Rank& rank = ranks.emplace_back(Rank{{}, hint.terms[0]});
      if (hint.terms.size() == 1) continue;
      rank.box.add(new_index(exprs, "entry"), kZero, exprs.constant(static_cast<int>(hint.terms.size()) - 1));
      rank.term = exprs.make(Op::kSelect, joined({exprs.read(rank.box.indices[0])}, hint.terms));
    }
  }
  const auto add_both_ways = [&](const Box& box, Expr term) {
    ranks.push_back({box, term});
    for (const int limit : shop.rules.parameters) ranks.push_back({box, exprs.minus(exprs.read(limit), term)});
  };
  for (const int array : live_arrays(shop.rules)) {
    const ArrayTerms terms(shop, array);
    for (const Expr value : terms.values()) ranks.push_back({terms.box, exprs.equal(terms.here(), value)});
    if (terms.is_truth()) continue;
    add_both_ways(terms.box, terms.here());
    ranks.push_back({terms.box, terms.at(terms.turned())});
  }
  for (const int scalar : live_scalars(shop.rules)) add_both_ways({}, exprs.read(scalar));
  return ranks;
}

std::vector<Expr> opening_facts(Workshop& shop, Frame& first, Frame& opened, Expr sizes) {
  Exprs& exprs = shop.exprs;
  std::vector<Expr> facts;
  for (const int array : live_arrays(shop.rules)) {
    const ArrayTerms terms(shop, array);
    const Expr here = terms.here();
    if (terms.values().empty())
      facts.push_back(
          terms.always(exprs.negation(exprs.equal(first(here), opened(here))), exprs.equal(here, opened(here))));
    std::vector<Expr> care = {shop.rules.assumption, sizes};
    for (std::size_t i = 0; i < terms.cell.size(); ++i)
      care.push_back(exprs.between(terms.box.lows[i], terms.cell[i], terms.box.highs[i]));
    const auto plainly = [&](Expr cells) {
      const auto is_linear = [&](Expr node) {
        return exprs.op(node) != Op::kEntry && by_cases(exprs, node) != kNoExpr;
      };
      const bool can_simplify = std::ranges::all_of(nodes_of(exprs, exprs.all(joined(care, {cells}))), is_linear);
      return can_simplify ? simplified(exprs, cells, exprs.all(care)) : cells;
    };
    for (const Expr value : terms.values()) {
      const Expr has_it = exprs.equal(here, value);
      facts.push_back(terms.always(plainly(exprs.all({opened(has_it), exprs.negation(first(has_it))})), has_it));
      facts.push_back(terms.always(exprs.all({opened(has_it), first(has_it)}), has_it));
    }
  }
  return facts;
}

std::vector<Expr> tally_facts(Workshop& shop, Frame& first) {
  Exprs& exprs = shop.exprs;
  std::vector<Expr> facts;
  for (const int array : live_arrays(shop.rules)) {
    const ArrayTerms terms(shop, array);
    for (const Expr term : terms.countable()) {
      const Expr count = sum_over(exprs, terms.box, term);
      for (const int scalar : live_scalars(shop.rules)) {
        const Expr change = exprs.minus(exprs.read(scalar), first(exprs.read(scalar)));
        for (const int factor : {1, -1, 2, -2, 3, -3, 4, -4}) {
          const Expr expected = exprs.plus(first(count), exprs.times(exprs.constant(factor), change));
          for (const int offset : {0, 1, -1})
            facts.push_back(exprs.equal(count, normal(exprs, exprs.plus(expected, exprs.constant(offset)))));
        }
      }
    }
  }
  return facts;
}

std::vector<Expr> shape_facts(Workshop& shop, const Idea& idea, Frame& opened) {
  Exprs& exprs = shop.exprs;
  const std::vector<int> arrays = live_arrays(shop.rules);
  const std::vector<Expr> limits = joined({kZero, kOne}, reads_of(exprs, shop.rules.parameters));
  std::vector<Expr> facts;
  const auto comparisons = [&](Expr a, Expr b) {
    return std::vector{exprs.less(a, b), exprs.at_most(a, b), exprs.less(b, a), exprs.at_most(b, a)};
  };
  for (const int array : arrays) {
    const ArrayTerms terms(shop, array);
    const Expr here = terms.here();
    const auto compare = [&](Expr premise, Expr other) {
      for (const Expr relation : comparisons(here, other)) facts.push_back(terms.always(premise, relation));
    };
    if (idea.maps.size() == 1 && idea.maps[0].array == array)
      facts = joined(facts, map_facts(terms, idea.maps[0], opened));
    std::vector<Expr> has_a_value;
    for (const Expr value : terms.values()) has_a_value.push_back(exprs.equal(here, value));
    if (has_a_value.size() > 1) facts.push_back(terms.always(kOne, exprs.any(has_a_value)));
    for (const int second : arrays) {
      if (const ArrayTerms other(shop, second); array < second && terms.has_the_box_of(other))
        compare(kOne, other.at(terms.cell));
    }
    for (const Expr limit : terms.is_numeric() ? joined(limits, {opened(here)}) : std::vector<Expr>())
      compare(kOne, limit);
    for (std::size_t axis = 0; axis < terms.cell.size(); ++axis) {
      const std::vector<Expr> next = terms.with(axis, exprs.plus(terms.cell[axis], kOne));
      compare(terms.is_on_board(next), terms.at(next));
    }
  }
  for (const int scalar : live_scalars(shop.rules)) {
    const Expr now = exprs.read(scalar);
    for (const Expr limit : joined(limits, {opened(now)})) facts = joined(facts, comparisons(now, limit));
    facts.push_back(exprs.equal(exprs.make(Op::kModulo, {exprs.minus(now, opened(now)), exprs.constant(2)}), kZero));
  }
  return facts;
}

}  // namespace synth::boards
