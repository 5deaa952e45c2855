#include "synth/rules/graph.hpp"

#include <numeric>
#include <queue>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "base/stats.hpp"
#include "synth/rules/naming.hpp"

namespace synth {
namespace {

constexpr Count kUnreached = std::numeric_limits<Count>::max();

}  // namespace

StateGraph::StateGraph(const Machine& machine, const Bits& start, FaultLog& faults, const std::optional<Path>& folder)
    : machine_(machine), faults_(faults), states_(machine.words()) {
  add(start, {-1, 0});
  if (folder) journal_.emplace(*folder, [&](VarintReader& record) { read_record(record); });
}

int StateGraph::add(const Bits& state, std::pair<int, int> parent) {
  const int number = states_.add(state.words());
  if (number == size()) parents_.push_back(parent);
  return number;
}

void StateGraph::note_fault(int index, int action) {
  if (faults_.trail()) return;
  Trail trail;
  for (; index >= 0; std::tie(index, action) = parents_[index]) {
    if (action >= 0) trail.emplace_back(&stage(index), action);
  }
  std::ranges::reverse(trail);
  faults_.note(trail);
}

void StateGraph::explore(double states) {
  std::optional<Budget::Reprieve> reprieve;
  if (journal_) reprieve.emplace();
  try {
    for (Evaluator truth; !complete() && explored() < states;) explore_next(truth);
  } catch (const Stopped&) {
    if (journal_) journal_->save();
    throw;
  }
  if (journal_) journal_->save();
}

void StateGraph::explore_next(Evaluator& truth) {
  poll();
  const int index = explored();
  const int known = size();
  const Bits from(state(index));
  const End ending = machine_.ending(from.words().data(), truth);
  std::vector<Step> found;
  for (const int action : ending == End::kNone ? machine_.moves(from.words().data(), truth) : std::vector<int>()) {
    truth.look_at(stage(index).gates, from.words().data());
    const bool faulty = truth(stage(index).actions[action].faulty);
    Bits next = from;
    const End end = machine_.play(next, action, truth);
    found.push_back({action, end == End::kNone ? add(next, {index, action}) : -1, end, faulty});
  }
  enter(ending, found);
  ++stats().positions;
  if (journal_) write_record(index, known);
}

void StateGraph::enter(End ending, const std::vector<Step>& found) {
  if (ending == End::kFault) note_fault(explored(), -1);
  for (const Step& step : found) {
    if (step.end == End::kFault) note_fault(explored(), step.action);
  }
  steps_.insert(steps_.end(), found.begin(), found.end());
  first_steps_.push_back(steps_.size());
  endings_.push_back(ending);
}

StateGraph::Attraction StateGraph::attract(Side attacker, bool generous) const {
  const auto wins = [&](End end) { return end == win_of(attacker) || (generous && end == End::kFault); };
  std::vector<std::size_t> first(size() + 2);
  for (const Step& step : steps_) first[step.target + 2] += step.target >= 0 ? 1 : 0;
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<int> sources(first.back());
  // How many more of its moves must be won before a state is, and the states that are won, by their picks.
  std::vector<int> wanting(size());
  std::priority_queue<std::pair<Count, int>, std::vector<std::pair<Count, int>>, std::greater<>> won;
  for (int index = 0; index < size(); ++index) {
    poll();
    if (index >= explored() || endings_[index] != End::kNone) {
      if (index >= explored() ? generous : wins(endings_[index])) won.emplace(0, index);
      continue;
    }
    const Stage& at = stage(index);
    wanting[index] = at.mover == attacker ? 1 : static_cast<int>(steps(index).size());
    for (const Step& step : steps(index)) {
      if (step.target >= 0) sources[first[step.target + 1]++] = index;
      if (wins(step.end)) --wanting[index];
    }
    const bool stuck = at.mover != attacker && std::ranges::all_of(steps(index), &Step::faulty);
    if (wanting[index] <= 0) won.emplace(stuck ? (machine_.rules().stuck_counts ? at.needs : 0) : at.cost, index);
  }
  Attraction found{std::vector<Count>(size(), kUnreached), {}};
  for (; !won.empty(); poll()) {
    const auto [picks, index] = won.top();
    won.pop();
    found.picks[index] = picks;
    found.order.push_back(index);
    for (const int source : std::span(sources.data() + first[index], sources.data() + first[index + 1])) {
      if (--wanting[source] == 0)
        won.emplace(
            std::max<Count>(picks + stage(source).cost, stage(source).mover == Side::kHero ? stage(source).needs : 0),
            source);
    }
  }
  return found;
}

std::optional<Count> StateGraph::hero_picks() const {
  const Count picks = attract(Side::kHero, false).picks[0];
  return picks == kUnreached ? std::nullopt : std::optional(picks);
}

/// The links name states. The attacker goes to the state that was won first, and the defender to the one won last.
std::vector<Link> StateGraph::links_of(int index, Side side, const Attraction& found, const std::vector<int>& ranks,
                                       bool attacks) const {
  const auto worth = [&](const Step& step) {
    if (step.target < 0) return step.end == win_of(side) ? kUnreached : -kUnreached + (step.faulty ? 0 : 1);
    return attacks ? -Count{ranks[step.target]} : Count{ranks[step.target]};
  };
  std::span<const Step> moves = steps(index);
  if (stage(index).mover == side && !moves.empty()) moves = {&*std::ranges::max_element(moves, {}, worth), 1};
  std::vector<Link> links;
  for (const Step& step : moves) {
    const bool has_lemma = step.target >= 0 && (attacks || found.picks[step.target] > 0);
    links.push_back({step.action, has_lemma ? LemmaId{step.target} : kSettled});
  }
  return links;
}

std::optional<Proof> StateGraph::prove(Side side, Count bound) const {
  const Side attacker = other(machine_.rules().endless_at(bound));
  const bool attacks = side == attacker;
  const Attraction found = attract(attacker, !attacks);
  if ((found.picks[0] <= bound) != attacks) return std::nullopt;
  std::vector<int> ranks(size(), size());
  for (int rank = 0; const int index : found.order) ranks[index] = rank++;
  std::vector<int> needed = {0};
  std::vector<LemmaId> numbers(size(), kSettled);
  numbers[0] = kFirstLemma;
  for (std::size_t done = 0; done < needed.size(); ++done) {
    poll();
    for (const Link& link : links_of(needed[done], side, found, ranks, attacks)) {
      if (link.lemma != kSettled && std::exchange(numbers[link.lemma], kFirstLemma) == kSettled)
        needed.push_back(link.lemma);
    }
  }
  std::ranges::reverse(needed);
  if (attacks) std::ranges::sort(needed, {}, [&](int index) { return ranks[index]; });
  for (int number = 0; const int index : needed) numbers[index] = LemmaId{number++};
  Proof proof{bound, side};
  for (const int index : needed) {
    poll();
    std::vector<Link> links = links_of(index, side, found, ranks, attacks);
    for (Link& link : links) link.lemma = link.lemma == kSettled ? kSettled : numbers[link.lemma];
    proof.lemmas.add(static_cast<int>(std::min(kEver, found.picks[index] - (attacks ? 0 : 1))), state(index), links);
  }
  return named(std::move(proof), machine_);
}

}  // namespace synth
