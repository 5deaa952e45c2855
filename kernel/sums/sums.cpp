#include "kernel/sums/sums.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/sums/groups.hpp"

namespace synth::sums {
namespace {

TapeReader lemmas_in(const Field& proof) {
  const Field lemmas = proof["lemmas"];
  if (!lemmas.json().is_string()) lemmas.fail("must be a text");
  return TapeReader(lemmas.json().get_ref<const std::string&>());
}

std::vector<Symmetry> symmetries_in(const Field& proof) {
  std::vector<Symmetry> all;
  for (const Field& symmetry : proof["symmetries"].items()) all.push_back(symmetry.integers());
  return all;
}

Slots slots_in(const Field& proof, const Conflicts& graph) {
  std::map<std::string, int> numbers;
  for (int move = 0; move < graph.firsts; ++move) numbers[graph.moves[move].name] = move;
  Slots slots{{}, static_cast<int>(proof["step"].integer(0, Slots::kMost)), symmetries_in(proof)};
  for (const Field& name : proof["slots"].items()) {
    require(name.json().is_null() || numbers.contains(name.text()), "a slot holds no move of the game");
    slots.moves.push_back(name.json().is_null() ? Slots::kEmpty : numbers[name.text()]);
  }
  return slots;
}

/// The first player wins unless the nimber is 0. A move to the nimber 0 shows that it is not.
void check_placement(const Field& proof, Proved& proved) {
  proof.allow_only({"form", "slots", "step", "symmetries", "lemmas", "first"});
  const Conflicts graph = conflicts_of(cell_game_of(*proved.game));
  auto game = std::make_unique<Placement>(graph, slots_in(proof, graph));
  proved.nimbers = check_nimbers(*game, lemmas_in(proof));
  Sums start;
  game->start(start);
  Tally tally;
  tally.count(start, 0, proved.nimbers);
  if (tally.unknown.empty()) {
    proved.verdict.value = tally.nimber;
  } else {
    Sums room;
    require_reply(*game, proved.nimbers, tally, static_cast<int>(proof["first"].integer(0, Slots::kMost)), 0, room);
  }
  proved.first_wins = proved.verdict.value != 0;
  proved.parts = std::move(game);
}

void check_by_table(const Field& proof, std::unique_ptr<Parts> parts, Proved& proved) {
  proof.allow_only({"form"});
  proved.verdict.value = tabulate_start(*parts, proved.nimbers);
  proved.first_wins = proved.verdict.value != 0;
  proved.parts = std::move(parts);
}

void check_period(const Field& proof, const Rules& rules, Proved& proved) {
  proof.allow_only({"form", "least", "base", "end", "step"});
  const Count least = proof["least"].integer(-kMostCount);
  const Count step = proof["step"].integer(1);
  proved.open_heap = std::make_unique<OpenHeap>(rules, *proved.game, least, proof["base"].integer(-kMostCount));
  const Count end = proof["end"].integer(-kMostCount);
  require(end > least + proved.open_heap->offset(), "the table ends before the first heap");
  const std::vector<int> table = proved.open_heap->table(end);
  require(proved.open_heap->repeats(table, step), "the table does not show that the nimbers repeat");
  proved.verdict.period = proved.open_heap->period_of(table, step);
  proved.parts = std::make_unique<Heaps>(*proved.game, proved.open_heap->rules());
}

void check_race(const Field& proof, int threads, Proved& proved) {
  proof.allow_only({"form", "moves", "symmetries", "lemmas", "first"});
  const Race& race =
      *(proved.race = std::make_unique<Race>(conflicts_of(cell_game_of(*proved.game)), symmetries_in(proof)));
  for (int player = 0; const Field& names : proof["moves"].items(2))
    require(names.texts() == race.names(player++), "its moves are not those of the game");
  proved.reserves = std::make_unique<Reserves>(race);
  proved.losses = check_losses(race, lemmas_in(proof), threads);
  const auto reason = proof.optional_integer("first", 0, Race::kSpend + 1);
  proved.first_wins = reason.has_value();
  if (reason) return require_win(*proved.reserves, proved.losses, race.start(), static_cast<int>(*reason));
  require(proved.losses.contains(race.start()), "no lemma is about the first position");
}

/// The rows are numbered as the certificate lists them.
void list_rows(const Field& proof, Rows& rows) {
  const std::string texts = proof["rows"].text();
  for (int number = 0; const std::string_view text : split_words(texts, " ")) {
    const auto is_letter = [&](char letter) { return letter >= 'a' && letter < 'a' + rows.rules().letters; };
    require(std::ranges::all_of(text, is_letter), "a row has a letter that is no value");
    rows.pieces_of(std::string(text));
    require(rows.size() == number + 1 && rows.text(number) == text, "a row is not in its standard form");
    ++number;
  }
  for (const int row : proof["zeros"].integers(0, rows.size() - 1)) rows.set_zero(row);
}

void check_rows(const Field& proof, Proved& proved) {
  proof.allow_only({"form", "swap", "rows", "zeros", "lemmas", "first"});
  Rows& rows = *(proved.rows = std::make_unique<Rows>(row_rules_of(cell_game_of(*proved.game)), proof["swap"].text()));
  list_rows(proof, rows);
  proved.lost_sums = check_lost_sums(rows, lemmas_in(proof));
  proved.first_wins = proof.find("first").has_value();
  if (!proved.first_wins)
    return require(proved.lost_sums.contains(rows.start(), 0), "no lemma is about the first position");
  const std::string move = proof["first"].text();
  TapeReader tape(move);
  require_winning_move(rows, proved.lost_sums, rows.start(), 0, tape);
}

void check_form(const Field& proof, const Rules& rules, int threads, Proved& proved) {
  const std::string form = proof["form"].text();
  Alternation& game = *proved.game;
  require((form == "period") != rules.parameters.empty(), "a period is the one form for an open parameter");
  if (form == "period") return check_period(proof, rules, proved);
  if (form == "placement") return check_placement(proof, proved);
  if (form == "heaps") return check_by_table(proof, std::make_unique<Heaps>(game, heap_rules_of(game)), proved);
  if (form == "groups") return check_by_table(proof, std::make_unique<Groups>(game), proved);
  if (form == "race") return check_race(proof, threads, proved);
  if (form == "rows") return check_rows(proof, proved);
  proof["form"].fail("is not a form of sum");
}

}  // namespace

Proved check_sums(const CompiledGame& game, const Json& proof, int threads) {
  require(game.bound >= kEver && !game.asks_fewest() && !game.asks_value(), "sums say nothing of depths or scores");
  Proved proved;
  try {
    proved.game = std::make_unique<Alternation>(alternation_of(game.rules()));
    check_form(Field(proof, "sums"), game.rules(), threads, proved);
  } catch (const WrongForm& cause) {
    throw Refusal(std::string("the game is no sum of that form: ") + cause.what());
  }
  if (asks_nimber(game)) {
    require(proved.verdict.value || proved.verdict.period, "it proves no nimber");
    proved.verdict.answer = true;
  } else {
    require(!proved.verdict.period, "a period answers only a question about the nimber");
    proved.verdict = {.answer = proved.winner() == Side::kHero};
  }
  return proved;
}

}  // namespace synth::sums
