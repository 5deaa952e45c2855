// Learns an automaton by merging the states of the tree of examples (RPNI, by Oncina and García).
#include <algorithm>
#include <numeric>
#include <ranges>

#include "synth/numbers/sample.hpp"

namespace synth {
namespace {

/// The letters that spell the point, with no leading zeros.
std::vector<int> word_of(Digits digits, Coordinates point) {
  Coordinates weights;
  const Count largest = point.empty() ? 0 : std::ranges::max(point);
  for (Count weight = 1, before = 1; weight <= largest;) {
    weights.push_back(weight);
    before = std::exchange(weight, digits.fibonacci ? weight + before : weight * digits.base);
  }
  std::vector<int> word;
  for (; !weights.empty(); weights.pop_back()) {
    Count letter = 0;
    for (Count& rest : std::views::reverse(point)) {
      letter = (letter * digits.base) + (rest / weights.back());
      rest %= weights.back();
    }
    word.push_back(static_cast<int>(letter));
  }
  return word;
}

class StateMerger {
 public:
  StateMerger(Digits digits, const Sample& sample)
      : letters_(letter_count(digits, sample.scales.size())), cells_(letters_ + 1, kUnset) {
    constexpr std::size_t kMostCells = 16'000'000;
    // The root reads leading zeros.
    cells_[0] = 0;
    for (std::size_t i = 0; i < sample.training && cells_.size() < kMostCells; ++i) {
      int node = 0;
      for (const int letter : word_of(digits, sample.points[i].at)) {
        if (cells_[slot(node, letter)] == kUnset) {
          cells_[slot(node, letter)] = static_cast<int>(cells_.size() / (letters_ + 1));
          cells_.resize(cells_.size() + letters_ + 1, kUnset);
        }
        node = cells_[slot(node, letter)];
      }
      cells_[slot(node, letters_)] = sample.points[i].label ? 1 : 0;
    }
    WorkMeter::add(std::ssize(cells_));
  }

  /// Takes the nodes in the order of their words. Each joins the first state that it agrees with, or else is a new one.
  bool merge(std::size_t most_states) {
    std::vector<int> states = {0};
    std::vector<bool> is_state(cells_.size() / (letters_ + 1));
    is_state[0] = true;
    for (std::size_t done = 0; done < states.size() * letters_; ++done) {
      const std::size_t step = slot(states[done / letters_], static_cast<int>(done % letters_));
      const int node = cells_[step];
      if (node == kUnset || is_state[node]) continue;
      if (std::ranges::any_of(states, [&](int state) { return joins(step, state); })) {
        // It may have given an earlier state a step that it lacked.
        done = static_cast<std::size_t>(-1);
        WorkMeter::add(std::ssize(states) * letters_ / kCellsInStep);
        continue;
      }
      states.push_back(node);
      is_state[node] = true;
      if (states.size() > most_states) return false;
    }
    return true;
  }

  /// A step or a label that no example gives rejects.
  [[nodiscard]] Automaton automaton(Digits digits, std::size_t tracks) const {
    std::vector<Track> numbers(tracks);
    std::iota(numbers.begin(), numbers.end(), 0);
    const auto cell = [&](Recurrence::State at, int column) {
      return at.first == kUnset ? kUnset : cells_[slot(static_cast<int>(at.first), column)];
    };
    return automaton_by(digits, std::move(numbers),
                        {[&](Recurrence::State at, int letter) { return Recurrence::State(cell(at, letter), 0); },
                         [&](Recurrence::State at) { return cell(at, letters_) == 1; }});
  }

 private:
  static constexpr int kUnset = -1;
  static constexpr int kCellsInStep = 8;

  [[nodiscard]] std::size_t slot(int node, int column) const { return (Count{node} * (letters_ + 1)) + column; }

  /// Leads the step to the state instead, unless two examples then clash.
  bool joins(std::size_t step, int state) {
    const int node = std::exchange(cells_[step], state);
    filled_.clear();
    folds_ = 0;
    const bool agrees = fold_into(state, node);
    WorkMeter::add(1 + (folds_ * letters_ / kCellsInStep));
    if (agrees) return true;
    for (const std::size_t cell : filled_) cells_[cell] = kUnset;
    cells_[step] = node;
    return false;
  }

  bool fold_into(int kept, int node) {
    ++folds_;
    for (int column = letters_; column >= 0; --column) {
      const int theirs = cells_[slot(node, column)];
      const int ours = cells_[slot(kept, column)];
      if (theirs == kUnset) continue;
      if (ours == kUnset) {
        cells_[filled_.emplace_back(slot(kept, column))] = theirs;
      } else if (column == letters_ ? ours != theirs : !fold_into(ours, theirs)) {
        return false;
      }
    }
    return true;
  }

  int letters_;
  /// By node: its step for each letter, and then its label.
  std::vector<int> cells_;
  std::vector<std::size_t> filled_;
  Count folds_ = 0;
};

}  // namespace

bool accepts_point(const Automaton& automaton, const Coordinates& point) {
  int state = 0;
  for (const int letter : word_of(automaton.digits, point)) state = automaton.step(state, letter);
  return automaton.accepting[state];
}

std::optional<Automaton> learn_automaton(Digits digits, const Sample& sample) {
  constexpr std::size_t kMostStates = 3000;
  // An automaton that is not much smaller than the examples only lists them.
  constexpr std::size_t kExamplesForState = 8;
  StateMerger merger(digits, sample);
  if (!merger.merge(std::clamp<std::size_t>(sample.training / kExamplesForState, 2, kMostStates))) return std::nullopt;
  Automaton automaton = merger.automaton(digits, sample.scales.size());
  const auto fits = [&](const LabelledPoint& point) { return accepts_point(automaton, point.at) == point.label; };
  return std::ranges::all_of(sample.points, fits) ? std::optional(std::move(automaton)) : std::nullopt;
}

}  // namespace synth
