#include "synth/boards/fitting.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/boards/matching.hpp"
#include "kernel/boards/polynomial.hpp"
#include "kernel/regions/regions.hpp"

namespace synth::boards {
namespace {

using Examples = std::vector<Example*>;
using Replies = std::vector<Reply>;

/// The terms and tests that a reply may be made of, the simplest first.
class Phrasebook {
 public:
  Phrasebook(Workshop& shop, const Idea& idea, PlaceId place, const std::vector<int>& picked)
      : shop_(shop), exprs_(shop.exprs), idea_(idea), picked_(reads_of(exprs_, picked)) {
    for (const int variable : shop.rules.places[place].live) {
      if (shop.rules.arrays.contains(variable)) {
        arrays_.push_back(variable);
      } else if (std::ranges::count(shop.rules.parameters, variable) == 0) {
        picked_.push_back(exprs_.read(variable));
      }
    }
    list_sums();
  }

  /// For a pick that comes after these.
  std::vector<Expr> terms(const std::vector<Expr>& earlier) {
    std::vector<Expr> entries;
    for (const int array : arrays_) {
      if (exprs_.variable(array).labels == truth_labels()) continue;
      for (const Point& cell : joined(cells_of(array, earlier), cells_of(array, picked_)))
        entries.push_back(entry_of(exprs_, array, cell));
    }
    std::vector<Expr> list = joined(joined(plain_, far_ends_), entries);
    // A pick may be counted from an earlier one.
    for (const Expr from : earlier) {
      for (const Expr term : joined(plain_, far_ends_))
        list = joined(std::move(list), {exprs_.minus(term, from), exprs_.plus(from, term)});
    }
    entries.resize(std::min<std::size_t>(entries.size(), 12));
    for (const Expr a : entries) {
      for (const Expr b : entries) {
        for (const Expr c :
             a == b ? std::vector<Expr>() : joined(joined({kZero, kOne, exprs_.constant(-1)}, picked_), entries))
          list.push_back(exprs_.plus(c, exprs_.minus(a, b)));
      }
      for (const Expr c : joined({kOne}, picked_))
        list = joined(std::move(list), {exprs_.minus(a, c), exprs_.plus(a, c)});
    }
    return joined(std::move(list), sums_);
  }

  std::vector<Expr> tests() {
    constexpr std::size_t kFewValues = 8;
    std::vector<Expr> list;
    for (const Expr measure : idea_.measures) {
      const BoardMap& map = idea_.maps.at(0);
      const std::vector<int>& indices = shop_.rules.arrays.at(map.array).indices;
      for (const Point& cell : cells_named(indices.size(), picked_)) {
        const Expr here = with_values(shop_.rules, measure, indices, cell);
        const Expr there = with_values(shop_.rules, measure, indices, image_of(map, cell));
        list = joined(list, {exprs_.less(here, there), exprs_.less(here, kZero), exprs_.equal(here, there)});
      }
    }
    for (const Expr pick : picked_) {
      const std::vector<Rational> values = exprs_.variable(exprs_.newest(pick)).values;
      for (const Rational& value : values.size() <= kFewValues ? values : std::vector<Rational>())
        list.push_back(exprs_.equal(pick, exprs_.constant(value)));
    }
    for (const Expr pick : picked_) {
      for (const Expr other : plain_) list = joined(list, {exprs_.equal(pick, other), exprs_.less(pick, other)});
      list.push_back(exprs_.equal(exprs_.make(Op::kModulo, {pick, exprs_.constant(2)}), kZero));
    }
    return list;
  }

 private:
  Point image_of(const BoardMap& map, const Point& cell) {
    Point image = map.image;
    for (Expr& index : image)
      index = normal(exprs_, with_values(shop_.rules, index, shop_.rules.arrays.at(map.array).indices, cell));
    return image;
  }

  /// Each run of so many terms.
  static std::vector<Point> cells_named(std::size_t axes, const std::vector<Expr>& terms) {
    std::vector<Point> cells;
    for (auto first = terms.begin(); terms.end() - first >= static_cast<int>(axes); ++first)
      cells.emplace_back(first, first + static_cast<int>(axes));
    return cells;
  }

  /// Those, and their images.
  std::vector<Point> cells_of(int array, const std::vector<Expr>& terms) {
    std::vector<Point> cells;
    for (const Point& cell : cells_named(shop_.rules.arrays.at(array).indices.size(), terms)) {
      cells.push_back(cell);
      if (idea_.maps.size() == 1 && idea_.maps[0].image.size() == cell.size())
        cells.push_back(image_of(idea_.maps[0], cell));
    }
    return cells;
  }

  /// Two picks on a row may be a cell and a distance or a length. These are the images of the other end.
  void list_far_ends() {
    if (idea_.maps.size() != 1 || idea_.maps[0].image.size() != 1) return;
    for (const Point& two : cells_named(2, picked_)) {
      for (const int less : {0, -1})
        far_ends_.push_back(image_of(idea_.maps[0], {exprs_.make(Op::kAdd, joined(two, {exprs_.constant(less)}))})[0]);
    }
  }

  void list_plain_terms() {
    for (const BoardMap& map : idea_.maps) {
      for (const Expr pick : picked_) plain_ = joined(plain_, image_of(map, Point(map.image.size(), pick)));
    }
    list_far_ends();
    plain_ = joined(joined(picked_, plain_), {kZero, kOne, exprs_.constant(2), exprs_.constant(3)});
    std::vector<Expr> lengths = reads_of(exprs_, shop_.rules.parameters);
    for (const int array : arrays_) lengths = joined(lengths, shop_.rules.arrays.at(array).highs);
    for (const Expr length : lengths) {
      amounts_.push_back(length);
      for (const Expr top : {exprs_.plus(length, kOne), length})
        amounts_.push_back(
            normal(exprs_, exprs_.make(Op::kFloor, {exprs_.make(Op::kDivide, {top, exprs_.constant(2)})})));
    }
    plain_ = distinct(joined(plain_, amounts_));
    amounts_ = distinct(joined(picked_, amounts_));
  }

  void list_sums() {
    list_plain_terms();
    std::vector<Expr> bases = plain_;
    for (const Expr base : plain_) {
      for (const Expr amount : exprs_.is_constant(base) && base != kZero ? std::vector<Expr>() : amounts_)
        bases = joined(std::move(bases), {exprs_.plus(base, amount), exprs_.minus(base, amount)});
    }
    for (const Expr base : bases) {
      for (const int step : {0, 1, -1, 2, -2}) sums_.push_back(exprs_.plus(base, exprs_.constant(step)));
    }
    const auto ring = std::ranges::find_if(idea_.maps, &BoardMap::is_cyclic);
    if (ring == idea_.maps.end() || ring->image.size() > 1) return;
    for (const Expr sum : std::vector(sums_))
      sums_.push_back(wrapped(exprs_, shop_.rules.arrays.at(ring->array), 0, sum));
  }

  static std::vector<Expr> distinct(std::vector<Expr> terms) {
    std::set<Expr> seen;
    std::erase_if(terms, [&](Expr term) { return !seen.insert(term).second; });
    return terms;
  }

  Workshop& shop_;
  Exprs& exprs_;
  const Idea& idea_;
  /// The round's picks, and the variables that are no arrays.
  std::vector<Expr> picked_;
  std::vector<int> arrays_;
  std::vector<Expr> plain_;
  std::vector<Expr> far_ends_;
  std::vector<Expr> amounts_;
  std::vector<Expr> sums_;
};

class Fitter {
 public:
  Fitter(Workshop& shop, const Idea& idea, Side winner, PlaceId place, const std::vector<int>& picked)
      : shop_(shop),
        exprs_(shop.exprs),
        winner_(winner),
        index_(place),
        place_(shop.rules.places[place]),
        book_(shop, idea, place, picked) {}

  std::optional<Replies> fit(Examples examples) {
    if (auto replies = as_hinted(examples)) return replies;
    if (auto replies = with_free_moves(examples)) return replies;
    const auto can_win = [](const Example* example) { return example->can_win_at_once; };
    if (std::erase_if(examples, can_win) == 0) return std::nullopt;
    const auto goes_on = [](const Exit&) { return kZero; };
    const Reply winning{index_, kOne, {}, wins_by(exprs_, place_.exits, winner_, false, goes_on, kZero)};
    const auto rest = with_free_moves(examples);
    return rest ? std::optional(joined({winning}, *rest)) : std::nullopt;
  }

 private:
  std::optional<Replies> as_hinted(const Examples& examples) {
    for (const Hint& hint : place_.hints) {
      if (hint.kind != Hint::Kind::kPlays) continue;
      const auto agrees = [&](Example* example) {
        Numbers move;
        for (const Expr term : hint.terms) move.push_back(shop_.calculator.value(example->at, term));
        return std::ranges::count(example->good, move) > 0;
      };
      if (std::ranges::all_of(examples, agrees)) return Replies{{index_, kOne, hint.terms}};
    }
    return std::nullopt;
  }

  /// Terms, unless they fail. A reply may then be any move, or any move where the terms are illegal.
  std::optional<Replies> with_free_moves(Examples examples) {
    constexpr int kMostCases = 4;
    const auto is_easy = [](const Example* example) { return example->any_move_will_do; };
    if (auto replies = in_cases(examples, std::ranges::all_of(examples, is_easy) ? 1 : kMostCases)) return replies;
    if (std::erase_if(examples, is_easy) == 0) return std::nullopt;
    Replies replies;
    if (const auto picks = examples.empty() ? std::nullopt : one_move(examples))
      replies.push_back({index_, is_legal(*picks), *picks});
    if (replies.empty() && !examples.empty()) return std::nullopt;
    return joined(replies, {{index_}});
  }

  /// The guard leaves out what the picks' own ranges settle.
  Expr is_legal(const std::vector<Expr>& picks) {
    const std::vector<int> variables = picked_variables(place_);
    std::vector<Expr> needs = {with_values(shop_.rules, place_.legal, variables, picks)};
    for (std::size_t i = 0; i < picks.size(); ++i) needs.push_back(in_range(exprs_, variables[i], picks[i]));
    return exprs_.all(std::move(needs));
  }

  /// Each case but the last is the test that leaves the fewest examples, among those that one move suits.
  std::optional<Replies> in_cases(const Examples& examples, int most) {
    if (const auto picks = one_move(examples)) return Replies{{index_, kOne, *picks}};
    if (most == 1) return std::nullopt;
    std::optional<Reply> best;
    Examples fewest_left = examples;
    std::set<Examples> tried;
    for (const Expr test : book_.tests()) {
      for (const Expr when : {test, exprs_.negation(test)}) {
        Examples inside;
        Examples left;
        for (Example* example : examples)
          (shop_.calculator.holds(example->at, when) ? inside : left).push_back(example);
        if (left.empty() || inside.empty() || !tried.insert(inside).second) continue;
        const auto picks = one_move(inside);
        if (const auto last = picks ? one_move(left) : std::nullopt)
          return Replies{{index_, when, *picks}, {index_, kOne, *last}};
        if (!picks || left.size() >= fewest_left.size()) continue;
        best = {index_, when, *picks};
        fewest_left = left;
      }
    }
    const auto rest = best && most > 2 ? in_cases(fewest_left, most - 1) : std::nullopt;
    return rest ? std::optional(joined({*best}, *rest)) : std::nullopt;
  }

  std::optional<std::vector<Expr>> one_move(const Examples& examples) {
    constexpr int kMostTries = 24;
    std::vector<Expr> picks;
    std::vector<Numbers> so_far(examples.size());
    int tries = kMostTries;
    if (!extend(examples, picks, so_far, tries)) return std::nullopt;
    for (Expr& pick : picks) pick = normal(exprs_, pick);
    return picks;
  }

  /// Finds terms for the remaining picks. `so_far` has the values of the earlier ones in each example.
  bool extend(const Examples& examples, std::vector<Expr>& picks, std::vector<Numbers>& so_far, int& tries) {
    if (picks.size() == place_.picks.size()) return true;
    if (!terms_.contains(picks)) terms_[picks] = book_.terms(picks);
    std::set<Numbers> tried;
    for (const Expr term : terms_.at(picks)) {
      Numbers values;
      for (std::size_t i = 0; i < examples.size() && values.size() == i; ++i) {
        const double value = shop_.calculator.value(examples[i]->at, term);
        const auto starts_so = [&](const Numbers& move) {
          return move[picks.size()] == value && std::equal(so_far[i].begin(), so_far[i].end(), move.begin());
        };
        if (std::ranges::any_of(examples[i]->good, starts_so)) values.push_back(value);
      }
      if (values.size() < examples.size() || !tried.insert(values).second) continue;
      if (--tries < 0) return false;
      picks.push_back(term);
      for (std::size_t i = 0; i < examples.size(); ++i) so_far[i].push_back(values[i]);
      if (extend(examples, picks, so_far, tries)) return true;
      picks.pop_back();
      for (Numbers& move : so_far) move.pop_back();
    }
    return false;
  }

  Workshop& shop_;
  Exprs& exprs_;
  Side winner_;
  PlaceId index_;
  const Place& place_;
  Phrasebook book_;
  std::map<std::vector<Expr>, std::vector<Expr>> terms_;
};

}  // namespace

std::optional<std::vector<Reply>> fitted(Workshop& shop, const Idea& idea, Side winner,
                                         std::vector<Example>& examples) {
  Examples all;
  std::vector<int> picked = examples.at(0).picked;
  for (Example& example : examples) {
    all.push_back(&example);
    std::erase_if(picked, [&](int variable) { return std::ranges::count(example.picked, variable) == 0; });
  }
  // Those with few good moves rule out a term soonest.
  std::ranges::stable_sort(all, {}, [](const Example* example) { return example->good.size(); });
  return Fitter(shop, idea, winner, examples[0].at.place, picked).fit(all);
}

}  // namespace synth::boards
