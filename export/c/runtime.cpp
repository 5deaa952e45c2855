#include "export/c/runtime.hpp"

namespace synth::c {

const std::string_view kRulesPrelude = R"(
/* An overflow spreads to every result that depends on it. Among integers, INT64_MIN is its mark. */
static int64_t synth_sum(int64_t a, int64_t b) {
  if (a == INT64_MIN || b == INT64_MIN || (b > 0 ? a > INT64_MAX - b : a < -INT64_MAX - b)) return INT64_MIN;
  return a + b;
}

static int64_t synth_product(int64_t a, int64_t b) {
  if (a == INT64_MIN || b == INT64_MIN) return INT64_MIN;
  if (b != 0 && (a < 0 ? -a : a) > INT64_MAX / (b < 0 ? -b : b)) return INT64_MIN;
  return a * b;
}

static synth_number synth_whole(int64_t value) { return synth_fraction(value, 1); }

static synth_number synth_plus(synth_number a, synth_number b) {
  int64_t common;
  if (a.den == 0 || b.den == 0) return synth_fraction(0, 0);
  common = synth_gcd(a.den, b.den);
  return synth_fraction(synth_sum(synth_product(a.num, b.den / common), synth_product(b.num, a.den / common)),
                        synth_product(a.den, b.den / common));
}

static synth_number synth_times(synth_number a, synth_number b) {
  const synth_number left = synth_fraction(a.num, b.den), right = synth_fraction(b.num, a.den);
  return synth_fraction(synth_product(left.num, right.num), synth_product(left.den, right.den));
}

static synth_number synth_minus(synth_number a, synth_number b) {
  return synth_plus(a, synth_fraction(-b.num, b.den));
}

static synth_number synth_floor(synth_number a) {
  return a.den == 0 ? a : synth_whole(a.num / a.den - (a.num % a.den < 0));
}

/* As in the rules, a divisor of zero gives zero. */
static synth_number synth_divide(synth_number a, synth_number b) {
  if (b.num == 0) return b;
  return synth_times(a, b.num < 0 ? synth_fraction(-b.den, -b.num) : synth_fraction(b.den, b.num));
}

static synth_number synth_modulo(synth_number a, synth_number b) {
  return b.num == 0 ? b : synth_minus(a, synth_times(b, synth_floor(synth_divide(a, b))));
}

static synth_number synth_at_most(synth_number a, synth_number b) {
  const synth_number gap = a.den == b.den ? a : synth_minus(a, b);
  return gap.den == 0 ? gap : synth_whole(gap.num <= (a.den == b.den ? b.num : 0));
}

static synth_number synth_equal(synth_number a, synth_number b) {
  return a.den == 0 || b.den == 0 ? synth_fraction(0, 0) : synth_whole(a.num == b.num && a.den == b.den);
}

static synth_number synth_not(synth_number a) { return synth_fraction(!a.num, a.den); }

static synth_number synth_or(synth_number a, synth_number b) { return a.num != 0 || (a.den == 0 && b.num == 0) ? a : b; }

static synth_number synth_and(synth_number a, synth_number b) { return synth_not(synth_or(synth_not(a), synth_not(b))); }

/* An index that is out of range takes the first entry. */
static synth_number synth_select(synth_number index, int count, const synth_number *entries) {
  if (index.den == 0) return index;
  return entries[index.den == 1 && index.num >= 0 && index.num < count ? index.num : 0];
}

/* As in the rules, it is zero unless both numbers are natural. */
static synth_number synth_xor(synth_number a, synth_number b) {
  if (a.den == 0 || b.den == 0) return synth_fraction(0, 0);
  return synth_whole(a.den == 1 && b.den == 1 && a.num >= 0 && b.num >= 0 ? a.num ^ b.num : 0);
}

static synth_number synth_is_power(synth_number a, synth_number base) {
  if (a.den == 0 || base.den == 0) return synth_fraction(0, 0);
  if (a.den != 1) return synth_whole(0);
  if (base.den != 1 || (base.num >= -1 && base.num <= 1)) return synth_whole(a.num == 1 || synth_equal(a, base).num);
  while (a.num != 0 && a.num % base.num == 0) a.num /= base.num;
  return synth_whole(a.num == 1);
}

static synth_number synth_is_fibonacci(synth_number a) {
  int64_t before = 1, number = 1;
  while (number != INT64_MIN && number < a.num) {
    const int64_t next = synth_sum(before, number);
    before = number;
    number = next;
  }
  return a.den == 0 ? a : synth_whole(a.den == 1 && number == a.num);
}

/* Each value that is tested or kept goes through here. */
static synth_number synth_exact(synth_state *s, synth_number value) {
  if (value.den == 0) s->overflow = 1;
  return value;
}

static int synth_holds(synth_state *s, synth_number truth) { return synth_exact(s, truth).num != 0; }
)";

const std::string_view kRulesDriver = R"(
/* Makes the forced moves, and keeps the new state unless there was an error. */
static synth_status synth_settle(synth_state *state, synth_state *next, synth_status status) {
  long steps;
  for (steps = 0; status == SYNTH_RUNNING && !next->overflow && steps < 10000; ++steps) {
    const synth_state was = *next;
    status = synth_places[was.place].leave(next, &was, was.move);
  }
  if (next->overflow) return SYNTH_OVERFLOW;
  next->status = status;
  if (status >= 0) *state = *next;
  return status;
}

static synth_status synth_step(synth_state *state, synth_status turn, const synth_number *picks) {
  synth_state next = *state;
  if (state->status != turn) return SYNTH_WRONG_TURN;
  return synth_settle(state, &next, synth_places[state->place].leave(&next, state, picks));
}

synth_status synth_start(synth_state *state, const synth_number *parameters) {
  static synth_state blank;
  synth_state next = blank;
  /* Not every game needs all of these. */
  (void)synth_modulo, (void)synth_equal, (void)synth_and, (void)synth_select;
  (void)synth_xor, (void)synth_is_power, (void)synth_is_fibonacci;
  return synth_settle(state, &next, synth_begin(&next, parameters));
}

int synth_picks(const synth_state *state) {
  return state->status == SYNTH_OVER ? 0 : synth_places[state->place].picks;
}

synth_status synth_move(synth_state *state, synth_number *picks) {
  const synth_state was = *state;
  const synth_status status = synth_step(state, SYNTH_MY_TURN, was.move);
  int i;
  for (i = 0; status >= 0 && i < synth_picks(&was); ++i) picks[i] = was.move[i];
  return status;
}

synth_status synth_observe(synth_state *state, const synth_number *picks) {
  synth_number lowest[SYNTH_MOST_PICKS] = {{0, 1}};
  int i;
  for (i = 0; state->status == SYNTH_THEIR_TURN && i < synth_picks(state); ++i) {
    if (picks[i].den <= 0) return SYNTH_ILLEGAL;
    lowest[i] = synth_fraction(picks[i].num, picks[i].den);
  }
  return synth_step(state, SYNTH_THEIR_TURN, lowest);
}

synth_status synth_resume(synth_state *state) { return synth_step(state, SYNTH_RUNNING, state->move); }
)";

}  // namespace synth::c
