#include "synth/compiler/machine.hpp"

#include <set>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

std::vector<int> narrow_variables(const Rules& rules, std::uint64_t shuffle) {
  std::set<int> variables;
  for (const Place& place : rules.places) {
    variables.insert(place.live.begin(), place.live.end());
    for (std::size_t i = 0; i + 1 < place.picks.size() && is_phased(rules.exprs, place); ++i)
      variables.insert(place.picks[i].variable);
  }
  std::erase_if(variables, [&](int variable) { return rules.exprs.variable(variable).values.empty(); });
  std::vector<int> listed(variables.begin(), variables.end());
  if (shuffle != 0) Random(shuffle).shuffle(listed);
  return listed;
}

std::uint32_t hash_of(const StageKey& key) {
  Word hash = scramble((static_cast<Word>(key.place) << 32) + key.phase);
  for (const Rational& value : key.values) hash = scramble(hash + value.hash());
  return static_cast<std::uint32_t>(hash);
}

}  // namespace

Machine::Machine(std::shared_ptr<const Rules> rules, bool narrow, std::uint64_t shuffle)
    : rules_(std::move(rules)),
      shuffle_(shuffle),
      layout_(rules_->exprs, narrow ? narrow_variables(*rules_, shuffle_) : std::vector<int>()),
      exprs_(rules_->exprs),
      pages_(kPage) {
  require_finite(*rules_);
}

bool Machine::all_narrow() const {
  return std::ranges::all_of(rules_->places, [&](const Place& place) {
    const int last_phase = is_phased(rules_->exprs, place) ? static_cast<int>(place.picks.size()) - 1 : 0;
    return keyed_variables(place, last_phase, layout_).empty();
  });
}

Bits Machine::origin() const {
  Bits state(words() * kWordBits);
  state.words()[0] = stage({}).number;
  for (const int variable : layout_.variables()) state.words()[layout_[variable].word] |= layout_[variable].fact(0);
  return state;
}

const Stage& Machine::stage(const StageKey& key) const {
  const std::uint32_t hash = hash_of(key);
  const std::scoped_lock lock(mutex_);
  for (auto [entry, end] = by_key_.equal_range(hash); entry != end; ++entry) {
    if (entry->second->key == key) return *entry->second;
  }
  if (key.place < 0 || key.place >= std::ssize(rules_->places)) throw InputError("the rules have no such place");
  const Place& place = rules_->places[key.place];
  const auto phases = is_phased(rules_->exprs, place) ? std::ssize(place.picks) : 1;
  if (key.phase < 0 || key.phase >= phases || key.values.size() != keyed_variables(place, key.phase, layout_).size())
    throw InputError("the rules have no such stage");
  const std::size_t number = by_key_.size();
  if (number == kPage * kPage) throw Stopped(Reason::kMemory, "the wide variables take too many values");
  auto built = std::make_unique<Stage>(build_stage(*rules_, exprs_, layout_, key, allowance_));
  built->number = static_cast<int>(number);
  built->key_hash = hash;
  if (shuffle_ != 0) Random(shuffle_ + hash).shuffle(built->actions);
  if (number % kPage == 0) pages_[number / kPage] = std::make_unique<Page>();
  by_key_.emplace(hash, built.get());
  return *((*pages_[number / kPage])[number % kPage] = std::move(built));
}

const Stage* Machine::target_of(const Branch& branch, Evaluator& truth) const {
  StageKey key = branch.target;
  for (const auto& [index, cases] : branch.open_values) {
    const auto sure = std::ranges::find_if(cases, [&](const auto& one) { return truth(one.first); });
    invariant(sure != cases.end(), "a variable has a value");
    key.values[index] = sure->second;
  }
  const Stage* target = &stage(key);
  if (branch.open_values.empty()) std::atomic_ref(branch.found).store(target, std::memory_order_release);
  return target;
}

End Machine::play(Bits& state, int action, Evaluator& truth) const {
  const Bits before = state;
  const Stage& from = stage_of(before.words().data());
  truth.look_at(from.gates, before.words().data());
  const Branch& taken = taken_branch(from.actions[action].branches.data(), truth);
  if (taken.end == End::kNone) follow(taken, before.words().data(), truth, state.words().data());
  return taken.end;
}

End Machine::ending(const Word* state, Evaluator& truth) const {
  truth.look_at(stage_of(state).gates, state);
  for (const auto& [when, end] : stage_of(state).endings) {
    if (truth(when)) return end;
  }
  return End::kNone;
}

std::vector<int> Machine::moves(const Word* state, Evaluator& truth) const {
  const Stage& from = stage_of(state);
  truth.look_at(from.gates, state);
  std::vector<int> enabled;
  for (int action = 0; action < std::ssize(from.actions); ++action) {
    if (truth(from.actions[action].enabled)) enabled.push_back(action);
  }
  return enabled;
}

std::string Machine::spell(const Stage& stage, int action) const {
  const std::string text = spell_move(rules_->places[stage.key.place], stage.key.phase, stage.actions[action].picked);
  return stage.key.phase == 0 ? text : "," + text;
}

}  // namespace synth
