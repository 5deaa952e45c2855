#include "kernel/lemmas/conditions.hpp"

#include "base/poll.hpp"

namespace synth {

Condition Conditions::number(Node node) {
  poll();
  const auto [entry, fresh] = numbers_.try_emplace(node, static_cast<Condition>(nodes_.size()));
  if (fresh) {
    nodes_.push_back(std::move(node));
    memos_.emplace_back();
  }
  return entry->second;
}

Condition Conditions::atom(const FactField& field, Word facts) {
  if (facts == 0) return Condition::kNever;
  return facts == field.bits ? Condition::kAlways : number({field, facts});
}

Condition Conditions::at_least(std::vector<Vote> votes, Count needed) {
  Count total = 0;
  for (const auto& [condition, weight] : votes) {
    if (condition == Condition::kAlways) needed -= weight;
    if (condition > Condition::kAlways) total += weight;
  }
  if (needed <= 0 || needed > total) return needed <= 0 ? Condition::kAlways : Condition::kNever;
  std::erase_if(votes, [](const Vote& vote) { return vote.first <= Condition::kAlways; });
  std::ranges::sort(votes);
  return votes.size() == 1 ? votes[0].first : number({.votes = std::move(votes), .needed = needed, .total = total});
}

/// Nested lists of the same kind are flattened, and the atoms about one variable become one.
Condition Conditions::joined(const std::vector<Condition>& parts, bool needs_all) {
  constexpr std::size_t kMostFlattened = 256;
  std::vector<Condition> todo = parts;
  std::map<FactField, Word> atoms;
  std::vector<Vote> votes;
  while (!todo.empty()) {
    const Condition part = todo.back();
    todo.pop_back();
    const Node& node = (*this)[part];
    const bool same_kind = !node.votes.empty() && node.needed == (needs_all ? node.total : 1);
    if (node.field.bits != 0) {
      Word& facts = atoms.try_emplace(node.field, node.facts).first->second;
      facts = needs_all ? facts & node.facts : facts | node.facts;
    } else if (same_kind && node.votes.size() <= kMostFlattened) {
      for (const Vote& vote : node.votes) todo.push_back(vote.first);
    } else {
      votes.emplace_back(part, 1);
    }
  }
  for (const auto& [field, facts] : atoms) votes.emplace_back(atom(field, facts), 1);
  std::ranges::sort(votes);
  votes.erase(std::unique(votes.begin(), votes.end()), votes.end());
  const Count needed = needs_all ? std::ssize(votes) : 1;
  return at_least(std::move(votes), needed);
}

void Conditions::look_at(std::span<const Word> facts) {
  facts_.assign(facts.begin(), facts.end());
  looks_ = {++last_look_};
}

bool Conditions::may_get_votes(Condition condition) {
  Memo& memo = memos_[static_cast<int>(condition)];
  // What holds nowhere in a set, or everywhere, does so in each piece of it.
  const bool of_a_superset = memo.depth < looks_.size() && looks_[memo.depth] == memo.look;
  if (memo.look == looks_.back() || (of_a_superset && (!memo.may_hold || memo.surely_holds))) return memo.may_hold;
  const Node& node = (*this)[condition];
  Count gained = 0;
  Count left = node.total;
  for (const auto& [part, weight] : node.votes) {
    if (may_hold(part)) gained += weight;
    left -= weight;
    if (gained >= node.needed || gained + left < node.needed) break;
  }
  memo = {looks_.back(), static_cast<std::uint32_t>(looks_.size() - 1), gained >= node.needed};
  return memo.may_hold;
}

bool Conditions::may_all_hold(std::span<const Condition> conditions) {
  return std::all_of(conditions.rbegin(), conditions.rend(), [&](Condition part) { return may_hold(part); });
}

/// Of a condition that may hold: an atom that it counts on, and that fails in some states. Null where it holds in all.
const Conditions::Node* Conditions::undecided_atom(Condition condition) {
  const Node& node = (*this)[condition];
  if (node.field.bits != 0) return (facts_[node.field.word] & node.field.bits & ~node.facts) != 0 ? &node : nullptr;
  Memo& memo = memos_[static_cast<int>(condition)];
  Count gained = 0;
  for (const auto& [part, weight] : node.votes) {
    if (memo.surely_holds || gained >= node.needed) break;
    if (!may_hold(part)) continue;
    if (const Node* found = undecided_atom(part)) return found;
    gained += weight;
  }
  memo.surely_holds = true;
  return nullptr;
}

/// A set on which the answer is undecided is split in two, by the values of one variable.
bool Conditions::hold_somewhere(std::span<const Condition> conditions) {
  if (!may_all_hold(conditions)) return false;
  poll();
  const Node* split = nullptr;
  for (auto part = conditions.rbegin(); split == nullptr && part != conditions.rend(); ++part)
    split = undecided_atom(*part);
  if (split == nullptr) return true;
  Word& word = facts_[split->field.word];
  const Word whole = word;
  for (const Word left_out : {split->field.bits & ~split->facts, split->facts}) {
    word = whole & ~left_out;
    looks_.push_back(++last_look_);
    const bool found = hold_somewhere(conditions);
    looks_.pop_back();
    word = whole;
    if (found) return true;
  }
  return false;
}

}  // namespace synth
