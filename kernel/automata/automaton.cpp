#include "kernel/automata/automaton.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <string_view>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/poll.hpp"

namespace synth {
namespace {

thread_local WorkMeter* current_meter = nullptr;

/// Moore's method: states stay in one class until some letter takes them to different classes. A class is numbered
/// when its first state is met, so the start stays 0.
Automaton minimised(Automaton a) {
  const std::size_t width = a.letters + 1;
  std::vector<int> classes(a.accepting.begin(), a.accepting.end());
  std::vector<int> rows(a.states() * width);
  std::size_t count = 0;
  for (bool split = true; split;) {
    WorkMeter::add(std::ssize(rows) / 4);
    std::unordered_map<std::string_view, int> numbers;
    std::vector<int> finer;
    for (int state = 0; state < a.states(); ++state) {
      int* row = &rows[state * width];
      for (int letter = 0; letter < a.letters; ++letter) row[letter] = classes[a.step(state, letter)];
      row[a.letters] = classes[state];
      const std::string_view bytes(reinterpret_cast<const char*>(row), width * sizeof(int));
      finer.push_back(numbers.try_emplace(bytes, numbers.size()).first->second);
    }
    classes = std::move(finer);
    split = std::exchange(count, numbers.size()) < numbers.size();
  }
  Automaton small{a.digits, a.tracks, a.letters, {}, {}};
  for (int state = 0; state < a.states(); ++state) {
    if (classes[state] < small.states()) continue;
    small.accepting.push_back(a.accepting[state]);
    for (int letter = 0; letter < a.letters; ++letter) small.next.push_back(classes[a.step(state, letter)]);
  }
  return small;
}

/// For each letter over the tracks `from`, the letter over `to`, which are some of them.
std::vector<int> narrowed_letters(Digits digits, const std::vector<Track>& from, const std::vector<Track>& to) {
  std::vector<int> letters = {0};
  letters.reserve(letter_count(digits, from.size()));
  for (const Track track : from) {
    const auto found = std::ranges::find(to, track);
    const int weight = found == to.end() ? 0 : letter_count(digits, found - to.begin());
    const std::size_t lower = letters.size();
    for (std::size_t i = 0; i < lower * (digits.base - 1); ++i) letters.push_back(letters[i] + weight);
  }
  return letters;
}

Automaton product_of(const Automaton& a, const Automaton& b, bool (*accepts)(bool, bool)) {
  std::vector<Track> tracks = a.tracks;
  for (const Track track : b.tracks) {
    if (std::ranges::count(a.tracks, track) == 0) tracks.push_back(track);
  }
  const std::vector<int> for_a = narrowed_letters(a.digits, tracks, a.tracks);
  const std::vector<int> for_b = narrowed_letters(a.digits, tracks, b.tracks);
  const auto step = [&](Recurrence::State at, int letter) {
    return Recurrence::State(a.step(static_cast<int>(at.first), for_a[letter]),
                             b.step(static_cast<int>(at.second), for_b[letter]));
  };
  const auto ends_well = [&](Recurrence::State at) { return accepts(a.accepting[at.first], b.accepting[at.second]); };
  return automaton_by(a.digits, std::move(tracks), {step, ends_well});
}

/// A state of a rule, and with Fibonacci digits the letter that led to it.
struct RuleState {
  Recurrence::State state;
  int last = 0;
  friend bool operator==(const RuleState&, const RuleState&) = default;
};
struct RuleStateHash {
  std::size_t operator()(const RuleState& at) const {
    return scramble(scramble(at.state.first) + at.state.second) + at.last;
  }
};

/// The states that the automaton is in after some word of these letters.
std::vector<int> reached_by(const Automaton& a, const std::vector<int>& letters) {
  std::set<int> reached = {0};
  for (std::vector<int> todo = {0}; !todo.empty();) {
    const int state = todo.back();
    todo.pop_back();
    for (const int letter : letters) {
      if (reached.insert(a.step(state, letter)).second) todo.push_back(a.step(state, letter));
    }
  }
  return {reached.begin(), reached.end()};
}

/// From each state that is reached, the letters of a shortest way there.
using WaysThere = std::map<int, std::vector<int>>;

WaysThere one_letter_on(const Automaton& a, const WaysThere& ways, const std::function<bool(int)>& fits) {
  WaysThere longer;
  for (int letter = 0; letter < a.letters; ++letter) {
    if (!fits(letter)) continue;
    for (const auto& [state, word] : ways) {
      const auto [entry, fresh] = longer.try_emplace(a.step(state, letter), word);
      if (!fresh && entry->second.size() <= word.size() + 1) continue;
      entry->second = word;
      entry->second.push_back(letter);
    }
  }
  return longer;
}

}  // namespace

std::vector<int> Digits::of(Rational number) const {
  Values weights;
  for (Rational weight = 1, before = 1; weight <= number;) {
    weights.push_back(weight);
    before = std::exchange(weight, fibonacci ? weight + before : weight * base);
  }
  std::vector<int> word;
  for (; !weights.empty(); weights.pop_back()) {
    for (word.push_back(0); weights.back() <= number; ++word.back()) number = number - weights.back();
  }
  return word;
}

Rational Digits::value(const std::vector<int>& word) const {
  Rational total;
  Rational weight = 1;
  Rational before = 1;
  for (const int digit : std::views::reverse(word)) {
    total = total + (weight * digit);
    before = std::exchange(weight, fibonacci ? weight + before : weight * base);
  }
  return total;
}

WorkMeter::WorkMeter(std::function<void(Count)> on_work)
    : on_work_(std::move(on_work)), outer_(std::exchange(current_meter, this)) {}

WorkMeter::~WorkMeter() { current_meter = outer_; }

void WorkMeter::add(Count steps) {
  poll();
  if (current_meter != nullptr) current_meter->on_work_(steps);
}

int letter_count(Digits digits, std::size_t tracks) {
  constexpr int kMostLetters = 20'000;
  int letters = 1;
  for (std::size_t i = 0; i < tracks; ++i) {
    letters *= digits.base;
    if (letters > kMostLetters) throw NoAutomaton("an automaton would read too many numbers at once");
  }
  return letters;
}

int digit_in(Digits digits, int letter, std::size_t index) {
  return letter / letter_count(digits, index) % digits.base;
}

Automaton automaton_by(Digits digits, std::vector<Track> tracks, const Recurrence& rule) {
  constexpr std::size_t kMostSteps = 30'000'000;
  constexpr std::size_t kMostStates = 1'000'000;
  // After two Fibonacci 1s in a row.
  const RuleState misspelt{{}, -1};
  const int letters = letter_count(digits, tracks.size());
  Automaton a{digits, std::move(tracks), letters, {}, {}};
  std::vector<RuleState> found(1);
  std::unordered_map<RuleState, int, RuleStateHash> numbers = {{found[0], 0}};
  for (std::size_t done = 0; done < found.size(); ++done) {
    WorkMeter::add(letters);
    if (a.next.size() > kMostSteps || done > kMostStates) throw NoAutomaton("an automaton would be too large");
    const RuleState at = found[done];
    a.accepting.push_back(at != misspelt && rule.accepts(at.state));
    for (int letter = 0; letter < letters; ++letter) {
      const bool spelt = at != misspelt && (at.last & letter) == 0;
      const RuleState to = spelt ? RuleState{rule.step(at.state, letter), digits.fibonacci ? letter : 0} : misspelt;
      const auto [entry, fresh] = numbers.try_emplace(to, found.size());
      if (fresh) found.push_back(to);
      a.next.push_back(entry->second);
    }
  }
  return minimised(std::move(a));
}

Automaton all_or_none(Digits digits, bool all) { return {.digits = digits, .accepting = {all}}; }

Automaton both(const Automaton& a, const Automaton& b) {
  if (a.is_empty() || b.is_empty()) return all_or_none(a.digits, false);
  if (a.tracks.empty() || b.tracks.empty()) return a.tracks.empty() ? b : a;
  return product_of(a, b, [](bool in_a, bool in_b) { return in_a && in_b; });
}

Automaton either(const Automaton& a, const Automaton& b) {
  if (a.is_empty() || b.is_empty()) return a.is_empty() ? b : a;
  return product_of(a, b, [](bool in_a, bool in_b) { return in_a || in_b; });
}

Automaton without(const Automaton& a, const Automaton& b) {
  if (a.is_empty() || b.is_empty()) return a;
  return product_of(a, b, [](bool in_a, bool in_b) { return in_a && !in_b; });
}

Automaton complement(const Automaton& a) { return without(all_or_none(a.digits, true), a); }

// The subset construction. The track's value may have more digits than the others have, so the first subset holds all
// that it can reach while they are still 0.
Automaton for_some(const Automaton& a, Track track) {
  constexpr Count kMostMembers = 100'000'000;
  std::vector<Track> kept = a.tracks;
  if (std::erase(kept, track) == 0) return a;
  std::vector<std::vector<int>> widened(letter_count(a.digits, kept.size()));
  for (int letter = 0; const int narrow : narrowed_letters(a.digits, a.tracks, kept))
    widened[narrow].push_back(letter++);

  std::map<std::vector<int>, Count> numbers = {{reached_by(a, widened[0]), 0}};
  std::vector<const std::vector<int>*> subsets = {&numbers.begin()->first};
  std::vector<int> image;
  Count members = 0;
  const auto step = [&](Recurrence::State at, int narrow) {
    image.clear();
    for (const int state : *subsets[at.first]) {
      for (const int letter : widened[narrow]) image.push_back(a.step(state, letter));
    }
    WorkMeter::add(std::ssize(image));
    std::ranges::sort(image);
    image.erase(std::unique(image.begin(), image.end()), image.end());
    const auto [entry, fresh] = numbers.try_emplace(image, subsets.size());
    if (fresh) subsets.push_back(&entry->first);
    members += fresh ? std::ssize(image) : 0;
    if (members > kMostMembers) throw NoAutomaton("an automaton would be too large");
    return Recurrence::State(entry->second, 0);
  };
  const auto accepts = [&](Recurrence::State at) {
    return std::ranges::any_of(*subsets[at.first], [&](int state) -> bool { return a.accepting[state]; });
  };
  return automaton_by(a.digits, std::move(kept), {step, accepts});
}

std::optional<Tuple> member_of(const Automaton& a, const Tuple& known) {
  // By the index of the track, with the last digit first.
  std::map<std::size_t, std::vector<int>> words;
  std::size_t length = 0;
  for (std::size_t i = 0; i < a.tracks.size(); ++i) {
    if (!known.contains(a.tracks[i])) continue;
    if (known.at(a.tracks[i]) < 0) return std::nullopt;
    std::ranges::reverse(words[i] = a.digits.of(known.at(a.tracks[i])));
    length = std::max(length, words[i].size());
  }
  const auto fits_at = [&](std::size_t position) {
    return [&, position](int letter) {
      return std::ranges::all_of(words, [&](const auto& word) {
        return digit_in(a.digits, letter, word.first) == (position < word.second.size() ? word.second[position] : 0);
      });
    };
  };
  WaysThere ways = {{0, {}}};
  for (std::size_t before = 0; std::exchange(before, ways.size()) < ways.size();)
    ways.merge(one_letter_on(a, ways, fits_at(length)));
  while (length > 0) ways = one_letter_on(a, ways, fits_at(--length));
  std::erase_if(ways, [&](const auto& way) { return !a.accepting[way.first]; });
  if (ways.empty()) return std::nullopt;

  const auto shortest = std::ranges::min_element(ways, {}, [](const auto& way) { return way.second.size(); });
  Tuple member = known;
  for (std::size_t i = 0; i < a.tracks.size(); ++i) {
    std::vector<int> word = shortest->second;
    for (int& letter : word) letter = digit_in(a.digits, letter, i);
    member[a.tracks[i]] = a.digits.value(word);
  }
  return member;
}

}  // namespace synth
