// The claims that lemmas rest on, against the literal rules.
#include "brute_force.hpp"
#include "kernel/games/table.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// The arena's own game, with no counting rule but its end, and with every pass and useless move tried.
bool arena_winner_is_hero(Arena& arena, const Position& position,
                          std::map<std::pair<int, std::vector<int>>, bool>& known) {
  const auto key = std::pair(position.ply, position.facts.members());
  if (const auto entry = known.find(key); entry != known.end()) return entry->second;
  const Survey survey = arena.survey(position);
  if (survey.winner) return survey.winner == Side::kHero;
  const bool hero_moves = arena.mover(position.ply) == Side::kHero;
  bool by_any = !hero_moves;
  bool by_listed = !hero_moves;
  for (Cell move = kPass; move < arena.cells(); ++move) {
    if (!arena.legal(position, move) || arena_winner_is_hero(arena, arena.play(position, move), known) != hero_moves)
      continue;
    by_any = hero_moves;
    if (move != kPass && survey.moves.test(move)) by_listed = hero_moves;
  }
  REQUIRE(by_any == by_listed);
  return known[key] = by_any;
}

}  // namespace

TEST_CASE("passes and the moves that a survey leaves out change no winner", "[rules]") {
  for_random_games(200, 11, [](const auto& game) {
    INFO(dump(game.json()));
    const auto arena = make_arena(game);
    if (arena->cells() > 12) return;
    std::map<std::pair<int, std::vector<int>>, bool> known;
    REQUIRE(arena_winner_is_hero(*arena, arena->start(), known) == brute_force(game));
  });
}

}  // namespace synth::test
