#include "synth/threats/schedule.hpp"

#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/json.hpp"
#include "kernel/sums/alternation.hpp"
#include "kernel/threats/form.hpp"
#include "kernel/threats/threats.hpp"
#include "synth/argument.hpp"
#include "synth/threats/layout.hpp"
#include "synth/threats/search.hpp"

namespace synth::threats {
namespace {

std::optional<ClaimGame> claim_game_of(const Rules& rules) {
  try {
    return completed(guess_cells(rules), rules);
  } catch (const sums::WrongForm&) {
    return std::nullopt;
  }
}

Json cells_as_json(const ClaimGame& game) {
  Json cells = Json::array();
  for_each_cell(game.cells, [&](int cell) {
    std::vector<int> needs;
    for_each_cell(game.needs[cell], [&](int needed) { needs.push_back(needed); });
    cells[cell] = {{"move", game.moves[cell]}, {"needs", needs}};
  });
  return cells;
}

}  // namespace

bool decided_by_threats(const CompiledGame& game, const Settings& settings, const Publish& publish,
                        const std::function<bool(Count)>& search) {
  constexpr int kSmallBoard = 20;
  constexpr Count kShortSearch = 100'000;
  constexpr Count kGlance = 2000;
  if (!asks_only_winner(game) || settings.long_run) return false;
  const std::optional<ClaimGame> claims = claim_game_of(game.rules());
  if (!claims) return false;
  if (search(std::popcount(claims->cells) <= kSmallBoard ? kShortSearch : kGlance)) return true;
  announce("searching by threats");
  const std::vector<CellPair> pairs = pairs_of(*claims);
  const std::vector<CellImages> symmetries = symmetries_of(*claims, pairs);
  Solution solution = solve(Board(*claims, pairs, symmetries), settings.check.threads);
  Json proof = {{"cells", cells_as_json(*claims)}, {"pairs", pairs}, {"symmetries", symmetries}};
  proof["replies"] = std::move(solution.replies);
  const Verdict claim{.answer = claims->side_of(solution.winner) == Side::kHero};
  publish_argument(game, claim, ProofKind::kThreats, "threats", std::move(proof), settings, publish);
  return true;
}

}  // namespace synth::threats
