#include "export/lean/automata_cases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <set>
#include <span>

#include "base/poll.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

/// Lean's kernel keeps all that it computes for one theorem.
constexpr Count kMostStepsInFact = 400'000;
/// The kernel's recursion goes as deep as a list of letters or of guesses is long.
constexpr Count kLongestList = 4096;
constexpr double kSecondsForStep = 150e-6;

/// The first entry is the lowest.
mpz_class side_by_side(std::span<const mpz_class> entries, std::size_t width) {
  if (entries.size() < 2) return entries.empty() ? mpz_class() : entries[0];
  const std::size_t half = entries.size() / 2;
  return side_by_side(entries.first(half), width) + (side_by_side(entries.subspan(half), width) << (half * width));
}

/// A function from the index to the entry.
std::string packed_table(const std::vector<mpz_class>& entries) {
  constexpr std::size_t kBitsInChunk = 8192;
  std::size_t width = 1;
  for (const mpz_class& entry : entries) width = std::max(width, mpz_sizeinbase(entry.get_mpz_t(), 2));
  const std::size_t each = std::max<std::size_t>(kBitsInChunk / width, 1);
  std::vector<std::string> chunks;
  for (std::size_t first = 0; first < entries.size(); first += each) {
    const auto chunk = std::span(entries).subspan(first, std::min(each, entries.size() - first));
    chunks.push_back("0x" + side_by_side(chunk, width).get_str(16));
  }
  return fmt::format("(unpack {} {} [{}])", width, each, fmt::join(chunks, ",\n    "));
}

/// The width of an entry, and the table of rows.
std::pair<int, std::string> packed_rows(const std::vector<int>& entries, std::size_t length) {
  const int width = static_cast<int>(std::bit_width(static_cast<unsigned>(std::ranges::max(entries))));
  std::vector<mpz_class> rows;
  for (const int* row = entries.data(); row != entries.data() + entries.size(); row += length)
    rows.push_back(side_by_side(std::vector<mpz_class>(row, row + length), width));
  return {width, packed_table(rows)};
}

/// For each letter over so many numbers, the letter over those at the indices.
std::vector<int> chosen_letters(Digits digits, int numbers, const std::vector<int>& indices) {
  std::vector<int> chosen(letter_count(digits, numbers));
  for (int letter = 0; letter < std::ssize(chosen); ++letter) {
    for (std::size_t i = 0; i < indices.size(); ++i)
      chosen[letter] += digit_in(digits, letter, indices[i]) * letter_count(digits, i);
  }
  return chosen;
}

/// All the cases that the first leads to. `next` gives none where a letter leaves nothing to prove.
template <class Case>
class CaseList {
 public:
  CaseList(Case first, int letters, const std::function<std::optional<Case>(const Case&, int)>& next)
      : cases{first}, letters_(letters) {
    require_fits_lean(letters, kLongestList, "letters for one automaton");
    std::map<Case, int> numbers = {{std::move(first), 1}};
    for (std::size_t done = 0; done < cases.size(); ++done) {
      poll();
      require_fits_lean(static_cast<double>(cases.size()) * letters, kMostStepsInFact, "steps for one automaton");
      const Case from = cases[done];
      for (int letter = 0; letter < letters; ++letter) {
        const std::optional<Case> to = next(from, letter);
        if (to && numbers.try_emplace(*to, numbers.size() + 1).second) cases.push_back(*to);
        successors_.push_back(to ? numbers.at(*to) : 0);
      }
    }
  }

  [[nodiscard]] std::string column(const std::function<Count(const Case&)>& part) const {
    std::vector<mpz_class> entries;
    for (const Case& one : cases) entries.emplace_back(static_cast<long>(part(one)));
    return packed_table(entries);
  }

  /// The arguments, and then the `Cases`. A step is as much work as so many plain ones.
  [[nodiscard]] LeanText after(const std::string& arguments, double weight) const {
    const auto [width, rows] = packed_rows(successors_, letters_);
    return {fmt::format("{}\n    ⟨{}, {}, {}⟩", arguments, cases.size(), width, rows),
            static_cast<double>(successors_.size()) * weight * kSecondsForStep};
  }

  std::vector<Case> cases;

 private:
  int letters_;
  std::vector<int> successors_;
};

/// As `Sums` in Lean.
struct SumCase {
  int state = 1;
  int last = 0;
  bool free = false;
  Count u = 0;
  Count v = 0;
  friend auto operator<=>(const SumCase&, const SumCase&) = default;
};

/// As `tooHigh` in Lean, with `least` added to `u`.
bool is_too_high(Digits digits, Count bound, Count u, Count v) {
  return std::min(u + v, (digits.base * u) + v) > std::max<Count>(bound, 0);
}

}  // namespace

std::string packed_automaton(Digits digits, const LeanAutomaton& automaton) {
  const auto [width, rows] = packed_rows(automaton.next, automaton.letters);
  mpz_class accepting;
  for (const int state : automaton.accepting) mpz_setbit(accepting.get_mpz_t(), state);
  return fmt::format("packed {} {} 0x{} {}", digits.base, width, accepting.get_str(16), rows);
}

LeanText implication_cases(Digits digits, int numbers, bool sign, const std::vector<LeanReader>& readers) {
  using States = std::array<int, 3>;
  std::vector<std::vector<int>> letters;
  for (const LeanReader& reader : readers) letters.push_back(chosen_letters(digits, numbers, reader.indices));
  const CaseList<States> list({1, 1, 1}, letter_count(digits, numbers), [&](States states, int letter) {
    for (std::size_t i = 0; i < states.size(); ++i)
      states[i] = readers[i].automaton->step(states[i], letters[i][letter]);
    return states[0] == 0 || (sign && states[1] == 0) ? std::nullopt : std::optional(states);
  });
  std::string text;
  for (std::size_t i = 0; i < readers.size(); ++i) {
    text += fmt::format("\n    ⟨{}, [{}], {}⟩", readers[i].name, fmt::join(readers[i].indices, ", "),
                        list.column([&](const States& states) { return states[i]; }));
  }
  return list.after(text, 1);
}

LeanText provision_cases(Digits digits, const LeanReader& a, const LeanReader& b) {
  using Guesses = std::set<int>;
  using GuessCase = std::pair<int, Guesses>;
  const int numbers = static_cast<int>(a.indices.size());
  const std::vector<int> letters = chosen_letters(digits, numbers + 1, b.indices);
  const auto follow = [&](const Guesses& before, int letter) {
    Guesses after;
    for (const int guess : before) {
      for (int digit = 0; digit < (guess % 2 == 0 ? digits.base : 1); ++digit) {
        const int state = b.automaton->step(guess / 2, letters[digit + (digits.base * letter)]);
        if (state != 0) after.insert((2 * state) + (digits.fibonacci ? digit : 0));
      }
    }
    return after;
  };
  std::vector<Guesses> all = {{2}};
  while (follow(all.back(), 0) != all.back()) all.push_back(follow(all.back(), 0));
  const CaseList<GuessCase> list({1, all.back()}, letter_count(digits, numbers), [&](const GuessCase& at, int letter) {
    const int state = a.automaton->step(at.first, letter);
    return state == 0 ? std::nullopt : std::optional(GuessCase(state, follow(at.second, letter)));
  });
  all.pop_back();
  const std::size_t extra = all.size();
  for (const GuessCase& one : list.cases) all.push_back(one.second);
  std::vector<mpz_class> ends(1);
  std::vector<mpz_class> entries;
  for (const Guesses& guesses : all) {
    require_fits_lean(static_cast<double>(guesses.size()), kLongestList, "states in one subset");
    entries.insert(entries.end(), guesses.begin(), guesses.end());
    ends.emplace_back(entries.size());
  }
  const double steps = static_cast<double>(entries.size()) * letter_count(digits, numbers) / 2;
  require_fits_lean(steps, kMostStepsInFact, "steps for one automaton");
  return list.after(fmt::format("{} {}\n    {} [{}] {} (slices {}\n    {})", a.name,
                                list.column([](const GuessCase& one) { return one.first; }), b.name,
                                fmt::join(b.indices, ", "), extra, packed_table(ends), packed_table(entries)),
                    1 + (static_cast<double>(entries.size()) / static_cast<double>(2 * all.size())));
}

LeanText comparison_cases(Digits digits, const LeanAutomaton& automaton, const std::vector<Count>& factors, Count bound,
                          bool equal) {
  constexpr double kWeightOfArithmetic = 5;
  Count least = 0;
  Count most = 0;
  for (const Count factor : factors) (factor < 0 ? least : most) += factor;
  const auto next = [&](const SumCase& at, int letter) -> std::optional<SumCase> {
    if ((at.last & letter) != 0) return std::nullopt;
    const SumCase settled{automaton.step(at.state, letter), digits.fibonacci ? letter : 0, true};
    Count u = digits.fibonacci ? at.u + at.v : at.u * digits.base;
    for (std::size_t i = 0; i < factors.size(); ++i) u += factors[i] * digit_in(digits, letter, i);
    const Count v = digits.fibonacci ? at.u : 0;
    if (at.free) return settled;
    if (is_too_high(digits, bound, u + least, v)) return std::nullopt;
    if (is_too_high(digits, -bound, -u - most, -v)) return equal ? std::nullopt : std::optional(settled);
    return SumCase{settled.state, settled.last, false, u, v};
  };
  const CaseList<SumCase> list({}, letter_count(digits, factors.size()), next);
  Count offset = 0;
  for (const SumCase& one : list.cases) offset = std::max({offset, -one.u, -one.v});
  return list.after(fmt::format("⟨{}, {},\n    ({} · == 1), shifted {} {},\n    shifted {} {}⟩",
                                list.column(&SumCase::state), list.column(&SumCase::last), list.column(&SumCase::free),
                                offset, list.column([&](const SumCase& one) { return one.u + offset; }), offset,
                                list.column([&](const SumCase& one) { return one.v + offset; })),
                    kWeightOfArithmetic);
}

}  // namespace synth
