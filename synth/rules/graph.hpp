// Where positions repeat, a depth-first search with a table is wrong. This lists the states, and solves backwards
// from the ends. A state that is not listed yet, like a fault, counts against the side being proved.
#pragma once

#include <unordered_map>

#include "synth/best_first/journal.hpp"
#include "synth/compiler/state_set.hpp"
#include "synth/rules/query.hpp"

namespace synth {

class StateGraph {
 public:
  /// The machine and the log must outlive it. With a folder, it saves the states that it explores there, and starts
  /// from those that are there.
  StateGraph(const Machine& machine, const Bits& start, FaultLog& faults,
             const std::optional<Path>& folder = std::nullopt);
  StateGraph(const StateGraph&) = delete;
  StateGraph& operator=(const StateGraph&) = delete;
  ~StateGraph() = default;

  /// Lists the moves of the nearest states, up to so many in all.
  void explore(double states);
  [[nodiscard]] int explored() const { return static_cast<int>(endings_.size()); }
  [[nodiscard]] bool complete() const { return explored() == size(); }

  /// The side's proof at the bound, if the states so far give one.
  [[nodiscard]] std::optional<Proof> prove(Side side, Count bound) const;
  /// The fewest picks in which the states so far let the hero win.
  [[nodiscard]] std::optional<Count> hero_picks() const;

 private:
  struct Step {
    int action;
    /// A state, or else -1 where the move has an end.
    int target;
    End end;
    bool faulty;
  };
  /// For each state, the picks in which the attacker forces a win, and the order in which they were found.
  struct Attraction {
    std::vector<Count> picks;
    std::vector<int> order;
  };
  [[nodiscard]] int size() const { return static_cast<int>(parents_.size()); }
  [[nodiscard]] std::span<const Word> state(int index) const { return states_[index]; }
  [[nodiscard]] const Stage& stage(int index) const { return machine_.stage_of(state(index).data()); }
  [[nodiscard]] std::span<const Step> steps(int index) const {
    return {steps_.data() + first_steps_[index], steps_.data() + first_steps_[index + 1]};
  }
  int add(const Bits& state, std::pair<int, int> parent);
  void note_fault(int index, int action);
  void explore_next(Evaluator& truth);
  /// The next state is explored.
  void enter(End ending, const std::vector<Step>& found);
  /// A record of the journal is one explored state. `known` states had been met before it.
  void write_record(int index, int known);
  void read_record(VarintReader& record);
  void write_state(int index);
  Bits read_state(VarintReader& record);
  /// With `generous`, faults and the states that are not listed are the attacker's wins.
  [[nodiscard]] Attraction attract(Side attacker, bool generous) const;
  [[nodiscard]] std::vector<Link> links_of(int index, Side side, const Attraction& found, const std::vector<int>& ranks,
                                           bool attacks) const;

  const Machine& machine_;
  FaultLog& faults_;
  StateSet states_;
  /// The state and the action that first led there.
  std::vector<std::pair<int, int>> parents_;
  std::vector<End> endings_;
  std::vector<Step> steps_;
  std::vector<std::size_t> first_steps_{0};
  /// The machine's numbers of stages differ from run to run, so the journal has its own: from those, and to them.
  std::vector<Word> stage_numbers_;
  std::unordered_map<Word, Word> journal_numbers_;
  std::optional<Journal> journal_;
};

}  // namespace synth
