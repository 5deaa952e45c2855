#include "kernel/lemmas/symmetry.hpp"

#include <numeric>
#include <set>

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

constexpr const char* kNoSymmetry = "a listed symmetry does not keep the rules";

int first_fact(const FactField& field) { return (field.word * kWordBits) + std::countr_zero(field.bits); }

/// The stages, by their place and the values that have been picked there.
using StagesByPlace = std::map<std::pair<int, int>, int>;

int stage_after(const StagesByPlace& stages, const Turns::Turn& turn, const Turns::Way& way) {
  const auto found = stages.find({way.exit->place, turn.picked_after()});
  require(found != stages.end(), "a symmetry needs a stage for each place");
  return found->second;
}

/// The stages that play can lead to. No move may lead from the listed values to others, of which a symmetry says
/// nothing. Play never returns to the start, which is left out.
std::vector<int> later_stages(const Binding& binding, const StagesByPlace& stages, Turns& turns) {
  require(stages.contains({0, 0}), "the start has no stage");
  std::vector<int> found = {stages.at({0, 0})};
  for (std::size_t done = 0; done < found.size(); ++done) {
    Turns::Turn& turn = turns.at(found[done], true);
    turns.conditions.look_at(binding.sites[turn.site].facts.words());
    for (Turns::Step& step : turns.steps(turn)) {
      for (Turns::Way& way : turns.ways(turn, step)) {
        if (way.exit->end != End::kNone) continue;
        const int next = stage_after(stages, turn, way);
        if (std::ranges::count(found, next) == 0) found.push_back(next);
        const std::array escapes = {turn.goes_on, step.legal, way.unless, way.when,
                                    turns.transfer(turn, step, way, next).escapes};
        require(!turns.conditions.hold_somewhere(escapes), "a symmetry needs all the values of each variable");
      }
    }
  }
  return {found.begin() + 1, found.end()};
}

/// The rules, with each variable replaced by its image.
class Mirror {
 public:
  Mirror(const Binding& binding, const StagesByPlace& stages, Turns& turns, const std::vector<std::int32_t>& images)
      : facts(static_cast<std::size_t>(binding.words) * kWordBits), stages_(stages), turns_(turns) {
    for (std::size_t i = 0; i < images.size(); ++i) {
      const FactField& from = binding.fields[i];
      const FactField& to = fields_[from] = binding.fields[images[i]];
      require(std::popcount(from.bits) == std::popcount(to.bits), kNoSymmetry);
      std::iota(&facts[first_fact(from)], &facts[first_fact(from)] + std::popcount(from.bits), first_fact(to));
    }
  }

  Condition image(Condition condition) {
    if (const auto known = images_.find(condition); known != images_.end()) return known->second;
    Conditions::Node node = turns_.conditions[condition];
    for (Conditions::Vote& vote : node.votes) vote.first = image(vote.first);
    if (node.field.bits == 0) return images_[condition] = turns_.conditions.at_least(node.votes, node.needed);
    const FactField& to = fields_.at(node.field);
    const Word values = node.facts >> std::countr_zero(node.field.bits);
    return images_[condition] = turns_.conditions.atom(to, values << std::countr_zero(to.bits));
  }

  /// All that the step does, as numbers.
  std::vector<int> signature(Turns::Turn& turn, Turns::Step& step) {
    const auto number = [&](Condition condition) { return static_cast<int>(image(condition)); };
    std::vector<int> numbers = {number(step.enabled), number(step.faulty)};
    for (Turns::Way& way : turns_.ways(turn, step)) {
      numbers.insert(numbers.end(), {number(way.when), static_cast<int>(way.exit->end)});
      if (way.exit->end != End::kNone) continue;
      const int stage = stage_after(stages_, turn, way);
      const Turns::Transfer& transfer = turns_.transfer(turn, step, way, stage);
      std::map<int, int> effects;
      for (const auto& [fact, when] : transfer.gives) effects[facts[fact]] = number(when);
      numbers.insert(numbers.end(), {stage, static_cast<int>(effects.size())});
      for (const auto& [fact, when] : effects) numbers.insert(numbers.end(), {fact, when});
    }
    return numbers;
  }

  std::vector<int> facts;

 private:
  const StagesByPlace& stages_;
  Turns& turns_;
  std::map<FactField, FactField> fields_;
  std::unordered_map<Condition, Condition> images_;
};

/// For each step, the one that its image is.
std::vector<int> match_steps(Turns& turns, Turns::Turn& turn, Mirror& same, Mirror& mirror) {
  for (const Condition ending : {turn.goes_on, turn.ends_against[Side::kHero], turn.ends_against[Side::kFoe]})
    require(mirror.image(ending) == ending, kNoSymmetry);
  std::multimap<std::vector<int>, int> unmatched;
  for (Turns::Step& step : turns.steps(turn)) unmatched.emplace(same.signature(turn, step), unmatched.size());
  std::vector<int> matches;
  for (Turns::Step& step : turns.steps(turn)) {
    poll();
    const auto match = unmatched.extract(mirror.signature(turn, step));
    require(!match.empty(), kNoSymmetry);
    matches.push_back(match.mapped());
  }
  return matches;
}

}  // namespace

RulesSymmetry check_symmetry(const Binding& binding, Turns& turns, const std::vector<std::int32_t>& images) {
  std::vector<std::int32_t> unmoved(binding.fields.size());
  std::iota(unmoved.begin(), unmoved.end(), 0);
  require(std::multiset(images.begin(), images.end()) == std::multiset(unmoved.begin(), unmoved.end()), kNoSymmetry);
  StagesByPlace stages;
  for (int stage = 0; stage < std::ssize(binding.stages); ++stage) {
    const Binding::Site& site = binding.sites[binding.stages[stage].site];
    require(site.exact.empty() && stages.try_emplace({site.place, site.picked}, stage).second,
            "a symmetry needs just one stage for each place");
  }
  Mirror same(binding, stages, turns, unmoved);
  Mirror mirror(binding, stages, turns, images);
  RulesSymmetry symmetry{same.facts, std::vector<std::vector<int>>(binding.stages.size())};
  for (const int stage : later_stages(binding, stages, turns)) {
    const Bits& facts = binding.sites[binding.stages[stage].site].facts;
    facts.for_each([&](int fact) {
      require(facts.test(mirror.facts[fact]), kNoSymmetry);
      symmetry.sources[mirror.facts[fact]] = fact;
    });
    symmetry.steps[stage] = match_steps(turns, turns.at(stage, true), same, mirror);
  }
  return symmetry;
}

}  // namespace synth
