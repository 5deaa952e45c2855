#include "kernel/sums/heaps.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "kernel/rules/multiset.hpp"

namespace synth::sums {
namespace {

constexpr const char* kNotHeaps = "a move does more than replace one member of a multiset";

/// Takes the multiset out of the rules, given how many copies it has of the picked member.
class HeapReader {
 public:
  HeapReader(Exprs& exprs, int set, const Pick& pick, Expr copies)
      : exprs_(exprs), set_(exprs.read(set)), heap_(exprs.read(pick.variable)), copies_(copies) {}

  /// Takes for granted that no member of `set` fails the test of its type. Returns where the picked one would.
  Expr assume_typed(Expr set, Expr expr) {
    std::vector<Expr> failures;
    const std::vector<Expr>& operands = exprs_.operands(expr);
    if (exprs_.op(expr) != Op::kSum) {
      const Op op = exprs_.op(expr);
      for (const Expr operand : operands) {
        if (op == Op::kAnd || op == Op::kOr || op == Op::kNot || op == Op::kEqual)
          failures.push_back(assume_typed(set, operand));
      }
      return exprs_.any(std::move(failures));
    }
    // The rules count the members that fail.
    const Expr last = exprs_.minus(exprs_.make(Op::kLength, {set}), kOne);
    require_form(operands[1] == kZero && operands[2] == last && exprs_.range(operands[3]).is_truth(), kNotHeaps);
    images_[exprs_.make(Op::kMember, {set, operands[0]})] = heap_;
    const Expr fails = (*this)(operands[3]);
    require_form(std::ranges::count(exprs_.variables_in({fails}), exprs_.newest(operands[0])) == 0, kNotHeaps);
    images_[expr] = kZero;
    return fails;
  }

  Expr operator()(Expr expr) {
    if (expr == kNoExpr || exprs_.operands(expr).empty()) return expr;
    if (!images_.contains(expr)) images_[expr] = rebuilt(expr);
    return images_[expr];
  }

  /// Lists what the new value of the multiset has more than the old, and when it has the picked member less.
  void compare(Expr set, Expr when, std::vector<HeapRules::Member>& added, std::vector<Expr>& removals) {
    constexpr std::size_t kMostMembers = 64;
    if (set == set_) return;
    const Op op = exprs_.op(set);
    const std::vector<Expr>& operands = exprs_.operands(set);
    if (op == Op::kSelect && operands.size() == 3 && exprs_.range(operands[0]).is_truth()) {
      const Expr test = (*this)(operands[0]);
      compare(operands[1], exprs_.all({when, exprs_.negation(test)}), added, removals);
      return compare(operands[2], exprs_.all({when, test}), added, removals);
    }
    require_form(op == Op::kWith || (op == Op::kWithout && operands[1] == heap_), kNotHeaps);
    require_form(added.size() + removals.size() < kMostMembers, kNotHeaps);
    op == Op::kWith ? added.push_back({when, (*this)(operands[1])}) : removals.push_back(when);
    compare(operands[0], when, added, removals);
  }

 private:
  Expr rebuilt(Expr expr) {
    std::vector<Expr> operands = exprs_.operands(expr);
    if (exprs_.op(expr) == Op::kCopies && operands[1] == heap_) {
      if (operands[0] == set_) return copies_;
      if (exprs_.op(operands[0]) == Op::kWith) {
        const std::vector<Expr>& inner = exprs_.operands(operands[0]);
        return (*this)(exprs_.plus(exprs_.make(Op::kCopies, {inner[0], heap_}), exprs_.equal(inner[1], heap_)));
      }
    }
    for (Expr& operand : operands) operand = (*this)(operand);
    return exprs_.make(exprs_.op(expr), std::move(operands));
  }

  Exprs& exprs_;
  Expr set_;
  Expr heap_;
  Expr copies_;
  std::map<Expr, Expr> images_;
};

std::vector<Expr> first_members(Exprs& exprs, Expr set) {
  std::vector<Expr> members;
  for (; exprs.op(set) == Op::kWith; set = exprs.operands(set)[0]) members.push_back(exprs.operands(set)[1]);
  require_form(exprs.is_constant(set), "the start is not a list of heaps");
  for (const Rational& member : members_of(exprs.value(set))) members.push_back(exprs.constant(member));
  return members;
}

HeapRules rules_of_multiset(Exprs& exprs, const Moves& moves, int set, Expr start) {
  const auto pick = std::ranges::find(moves.picks, exprs.read(set), &Pick::among);
  require_form(pick != moves.picks.end() && moves.updates.contains(set), kNotHeaps);
  HeapReader absent(exprs, set, *pick, kZero);
  require_form(absent(moves.legal) == kZero && absent(moves.faulty) == kZero, kNotHeaps);

  const int copies = exprs.add_variable({"copies", {1, {}}});
  HeapReader present(exprs, set, *pick, exprs.read(copies));
  const Expr ill_typed = present.assume_typed(moves.updates.at(set), moves.faulty);
  const auto is_ill_typed = [&](Expr size) { return substitution_of(exprs, {{pick->variable, size}})(ill_typed); };
  HeapRules rules{pick->variable, {{}, present(moves.legal)}, {}, first_members(exprs, start)};
  std::vector<Expr> removals;
  present.compare(moves.updates.at(set), kOne, rules.members, removals);
  // A move that does not take out exactly one copy is refused as a fault is. So is one that breaks what was assumed.
  Expr strays = exprs.negation(exprs.equal(exprs.make(Op::kAdd, removals), kOne));
  for (const auto& [when, size] : rules.members) strays = exprs.any({strays, exprs.all({when, is_ill_typed(size)})});
  for (const Expr size : rules.start) require_form(is_ill_typed(size) == kZero, "the start can meet a fault");
  rules.moves.faulty = exprs.any({present(moves.faulty), exprs.all({rules.moves.legal, strays})});

  std::vector<Expr> used = {rules.moves.legal, rules.moves.faulty};
  for (Pick another : moves.picks) {
    if (another.variable == pick->variable) continue;
    for (Expr* end : {&another.low, &another.high, &another.among}) used.push_back(*end = present(*end));
    rules.moves.picks.push_back(another);
  }
  for (const auto& [when, size] : rules.members) used.insert(used.end(), {when, size});
  for (const int variable : exprs.variables_in({ill_typed})) require_form(variable == pick->variable, kNotHeaps);
  for (const int variable : exprs.variables_in(used)) require_form(variable != set && variable != copies, kNotHeaps);
  return rules;
}

}  // namespace

HeapRules heap_rules_of(Alternation& game) {
  Exprs& exprs = game.exprs;
  Moves moves = game.turns[0];
  require_form(same_moves(exprs, moves, game.turns[1]), "the players' moves differ");
  require_form(ending_with_moves_left(game) == kZero, "play can end while there are moves left");
  require_form(game.start.size() == 1, "the state is neither one number nor one multiset");
  const auto [state, start] = *game.start.begin();
  require_form(moves.updates.size() == 1 && moves.updates.contains(state), "no move changes the state");
  if (const Labels labels = exprs.variable(state).labels) {
    require_form(labels->of_multiset && labels->empty(), "the heaps are not numbers");
    return rules_of_multiset(exprs, moves, state, start);
  }
  const Expr size = moves.updates.extract(state).mapped();
  return {state, std::move(moves), {{kOne, size}}, {start}};
}

void Heaps::add_heap(Expr size, Sums& out) const {
  require_form(exprs_.is_constant(size) && exprs_.value(size).count().has_value(), "a heap is not a whole number");
  require_form(exprs_.variable(rules_.heap).range.contains(exprs_.value(size)), "a heap is out of range");
  out.add(part_of(exprs_.value(size).count().value()));
}

void Heaps::start(Sums& out) {
  require_form(game_.start_faulty == kZero, "the start meets a fault");
  for (const Expr size : rules_.start) add_heap(size, out);
  out.close();
}

void Heaps::for_each_move(Part part, const std::function<void(const Bindings&, Substitution&)>& visit) {
  const int nodes = exprs_.size();
  const Expr size = exprs_.constant(Rational::of(static_cast<Count>(part[0])));
  const Moves moves = moves_at(exprs_, rules_.moves, {{rules_.heap, size}});
  for_each_choice(exprs_, moves.picks, [&](Bindings picked) {
    picked[rules_.heap] = size;
    Substitution now = substitution_of(exprs_, picked);
    require_form(now(moves.faulty) == kZero, "a move can meet a fault");
    const Expr legal = now(moves.legal);
    require_form(exprs_.is_constant(legal), "a move depends on more than its heap");
    if (legal == kOne) visit(picked, now);
  });
  exprs_.shrink_to(nodes);
}

void Heaps::options(Part part, Sums& out) {
  for_each_move(part, [&](const Bindings& /*picked*/, Substitution& now) {
    for (const auto& [when, size] : rules_.members) {
      require_form(exprs_.is_constant(now(when)), "a move depends on more than its heap");
      if (now(when) == kOne) add_heap(now(size), out);
    }
    out.close();
  });
}

std::vector<std::string> Heaps::names(Part part) {
  std::vector<std::string> all;
  for_each_move(part, [&](const Bindings& picked, Substitution& /*now*/) {
    all.push_back(move_name(exprs_, game_.turns[0].picks, picked));
  });
  return all;
}

std::string Heaps::describe(Part part) { return "a heap of " + std::to_string(static_cast<Count>(part[0])); }

}  // namespace synth::sums
