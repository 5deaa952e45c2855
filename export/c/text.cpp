#include "export/c/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "base/errors.hpp"

namespace synth::c {
namespace {

constexpr std::string_view kManual = R"( *
 * Written by synth from a checked certificate. It is C99, and needs no library and no heap.
 * To use it from another file, define SYNTH_DECLARATIONS_ONLY there and include it.
 *
 * Numbers are exact fractions of 64-bit integers, {num, den} with den > 0. So 7 is {7, 1}, false is
 * {0, 1} and true is {1, 1}. Nothing is rounded: a value that does not fit gives SYNTH_OVERFLOW.
 *
 * Call synth_start, and then the function that each status asks for. An error is negative. It leaves
 * the state as it was, and gives no move.
 *
)";

constexpr std::string_view kTypes = R"(
#include <stdint.h>

typedef struct {
  int64_t num, den;
} synth_number;

typedef enum {
  SYNTH_MY_TURN = 0,     /* Call synth_move. */
  SYNTH_THEIR_TURN = 1,  /* Call synth_observe. */
  SYNTH_RUNNING = 2,     /* The rules have run for a long time with no pick. Call synth_resume. */
  SYNTH_OVER = 3,        /* Play has ended, as the controller wanted. */
  SYNTH_WRONG_TURN = -1, /* The last status did not ask for this call. */
  SYNTH_ILLEGAL = -2,    /* The rules do not allow these values. */
  SYNTH_OUTSIDE = -3,    /* The proof does not cover this state. */
  SYNTH_OVERFLOW = -4    /* A number does not fit in 64 bits. */
} synth_status;
)";

constexpr std::string_view kFunctions = R"(
/* `parameters` has a value for each open parameter. It may be null if there are none. */
synth_status synth_start(synth_state *state, const synth_number *parameters);
/* How many values the next move has. */
int synth_picks(const synth_state *state);
/* Makes the controller's move, and writes its values to `picks`. */
synth_status synth_move(synth_state *state, synth_number *picks);
/* Takes note of the opponent's move. */
synth_status synth_observe(synth_state *state, const synth_number *picks);
synth_status synth_resume(synth_state *state);

#ifndef SYNTH_DECLARATIONS_ONLY

/* Of two numbers that are not negative. */
static int64_t synth_gcd(int64_t a, int64_t b) {
  while (b != 0) {
    const int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/* In lowest terms. INT64_MIN, or a denominator that is not positive, gives {0, 0}, the mark of an overflow. */
static synth_number synth_fraction(int64_t num, int64_t den) {
  synth_number made = {0, 0};
  if (num != INT64_MIN && den > 0) {
    const int64_t common = den == 1 ? 1 : synth_gcd(num < 0 ? -num : num, den);
    made.num = num / common;
    made.den = den / common;
  }
  return made;
}
)";

std::string pick_note(const Exprs& exprs, const Pick& pick) {
  const Variable& variable = exprs.variable(pick.variable);
  if (!pick.labels || pick.labels == truth_labels()) return variable.name;
  std::vector<std::string> symbols;
  for (int value = 0; value < std::ssize(*pick.labels); ++value) {
    if (variable.range.contains(value)) symbols.push_back(fmt::format("{} for {}", value, pick.spell(value)));
  }
  return fmt::format("{} ({})", variable.name, fmt::join(symbols, ", "));
}

}  // namespace

std::string comment_text(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](char c) { return c < ' ' || c > '~' || c == '*' || c == '?' || c == '\\'; }, '_');
  return safe;
}

std::string number_text(const Rational& value) {
  const Rational denominator = value.denominator();
  const Rational numerator = value * denominator;
  const Rational most = Rational::of(std::numeric_limits<std::int64_t>::max());
  if (numerator.magnitude() > most || denominator > most) return std::string(kOverflowText);
  return fmt::format("{{{}, {}}}", numerator.text(), denominator.text());
}

std::vector<std::string> move_notes(const Rules& rules) {
  std::vector<std::string> notes;
  for (const Place& place : rules.places) {
    if (place.picks.empty()) continue;
    std::vector<std::string> picks;
    for (const Pick& pick : place.picks) picks.push_back(pick_note(rules.exprs, pick));
    const std::string note = fmt::format("A move of {} has: {}.", place.name->player, fmt::join(picks, "; "));
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
  return notes;
}

int most_picks(const Rules& rules) {
  std::size_t most = 1;
  for (const Place& place : rules.places) most = std::max(most, place.picks.size());
  return static_cast<int>(most);
}

std::string file_text(const std::vector<std::string>& title, const Controller& controller) {
  std::string text = "/*\n";
  for (const std::string& line : title) text += " * " + comment_text(line) + '\n';
  text += kManual;
  for (const std::string& line : controller.notes) text += " * " + comment_text(line) + '\n';
  return fmt::format("{} */\n{}\n#define SYNTH_MOST_PICKS {}\n\ntypedef struct {{\n{}}} synth_state;\n{}{}\n#endif\n",
                     text, kTypes, controller.most_picks, controller.members, kFunctions, controller.definitions);
}

void refuse_as_too_large(const std::string& limit) {
  throw InputError("the strategy is too large to write in C: it takes more than " + limit);
}

}  // namespace synth::c
