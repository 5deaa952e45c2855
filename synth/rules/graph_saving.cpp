// The graph of states in a checkpoint. A record has the number of an explored state, its ending and its steps. A state
// is written out where a step first leads to it, and a stage where a state first has it. None of it is believed until
// the proof has passed the checker.
#include "base/budget.hpp"
#include "synth/rules/graph.hpp"

namespace synth {
namespace {

constexpr Word kEnds = static_cast<Word>(End::kNone) + 1;
constexpr Word kMostInKey = std::numeric_limits<int>::max();

void append_stage_key(std::string& record, const StageKey& key) {
  append_varint(record, key.place);
  append_varint(record, key.phase);
  append_varint(record, key.values.size());
  for (const Rational& value : key.values) {
    for (const char letter : value.text()) append_varint(record, static_cast<unsigned char>(letter));
    append_varint(record, 0);
  }
}

StageKey read_saved_key(VarintReader& record) {
  StageKey key{static_cast<PlaceId>(record.below(kMostInKey)), static_cast<int>(record.below(kMostInKey))};
  for (Word left = record.any(); left > 0; --left) {
    std::string text;
    for (auto letter = record.below(128); letter != 0; letter = record.below(128)) text += static_cast<char>(letter);
    const auto value = Rational::parse(text);
    if (!value) throw InputError("it is damaged: a value is no number");
    key.values.push_back(*value);
  }
  return key;
}

}  // namespace

void StateGraph::write_state(int index) {
  std::string& record = journal_.value().pending();
  const auto [entry, fresh] = journal_numbers_.try_emplace(state(index)[0], journal_numbers_.size());
  append_varint(record, entry->second);
  if (fresh) append_stage_key(record, stage(index).key);
  for (const Word word : state(index).subspan(1)) append_varint(record, word);
}

Bits StateGraph::read_state(VarintReader& record) {
  const auto number = record.below(stage_numbers_.size() + 1);
  if (number == std::ssize(stage_numbers_)) {
    stage_numbers_.push_back(machine_.stage(read_saved_key(record)).number);
    journal_numbers_[stage_numbers_.back()] = number;
  }
  Bits state(machine_.words() * kWordBits);
  state.words()[0] = stage_numbers_[number];
  for (Word& word : state.words().subspan(1)) word = record.any();
  return state;
}

void StateGraph::write_record(int index, int known) {
  std::string& record = journal_.value().pending();
  append_varint(record, index);
  append_varint(record, static_cast<Word>(endings_[index]));
  append_varint(record, steps(index).size());
  for (const Step& step : steps(index)) {
    append_varint(record, step.action);
    append_varint(record, (2 * static_cast<Word>(step.end)) + (step.faulty ? 1 : 0));
    if (step.end != End::kNone) continue;
    // Counted back from the next new state, as most steps lead to recent ones.
    append_varint(record, known - step.target);
    if (step.target == known) write_state(known++);
  }
  journal_.value().save_if_due();
}

void StateGraph::read_record(VarintReader& record) {
  poll();
  const int index = explored();
  if (complete() || std::cmp_not_equal(record.any(), index))
    throw InputError("it does not follow from the files before it");
  const auto ending = static_cast<End>(record.below(kEnds));
  const std::size_t actions = stage(index).actions.size();
  std::vector<Step> found(record.below(actions + 1));
  for (Step& step : found) {
    const int action = static_cast<int>(record.below(actions));
    const auto kind = record.below(2 * kEnds);
    step = {action, -1, static_cast<End>(kind / 2), kind % 2 == 1};
    if (step.end != End::kNone) continue;
    step.target = size() - static_cast<int>(record.below(size() + 1));
    if (step.target == size()) step.target = add(read_state(record), {index, action});
  }
  enter(ending, found);
}

}  // namespace synth
