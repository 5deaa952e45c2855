#include "synth/emit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/budget.hpp"
#include "base/threads.hpp"
#include "encode/lowering.hpp"
#include "encode/places.hpp"
#include "encode/rules_smt.hpp"
#include "encode/triangle_smt.hpp"
#include "encode/unroll.hpp"
#include "encode/unroll_rules.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "kernel/regions/regions.hpp"
#include "referees/positions.hpp"
#include "strategy/tactics.hpp"
#include "synth/specialist.hpp"

namespace synth {
namespace {

constexpr double kMostFileBytes = 4e9;

void require_small_file(double bytes) {
  if (bytes > kMostFileBytes)
    throw InputError(fmt::format("the file would take about {}, and the limit is 4 GB", format_bytes(bytes)));
}

void require_room_to_write(double gates) {
  constexpr double kFileBytesForGate = 45;
  constexpr double kMemoryBytesForGate = 50;
  require_small_file(gates * kFileBytesForGate);
  require_memory(gates * kMemoryBytesForGate, "the formula");
}

Sizes emit_template(std::ostream& out, const ArenaGame& game, Side side, const EmitRequest& request) {
  const TemplateBlueprints blueprints = specialist_of(game).templates(side, game.bound.value());
  if (blueprints.empty()) throw InputError(game.player(side) + " has no template in this game");
  require_room_to_write(blueprints.back().gates);
  const std::string question =
      fmt::format("{} Satisfiable where {} has a template that settles it.", game.question_text(), game.player(side));
  return write_formula(out, request.format, blueprints.back().build().formula, {question, request.status});
}

Sizes emit_game(std::ostream& out, const ArenaGame& game, const EmitRequest& request) {
  if (!game.bound) throw InputError("--emit needs one bounded question, not --max or --shortest");
  if (game.asked_side() == Side::kFoe)
    throw InputError("Breaker wins exactly where Black's formula is false: write that one, without --for white");
  if (request.template_of) return emit_template(out, game, *request.template_of, request);
  ArenaTools tools;
  try {
    tools = specialist_of(game).tools(*game.bound);
  } catch (const Stopped& stop) {
    poll();
    throw InputError(fmt::format("the instance is too large to write: {}", stop.what()));
  }
  const auto referee = make_referee(game);
  const auto tactics = tactics_of(game);
  const Wording wording{{{game.player(Side::kHero), game.player(Side::kFoe)}},
                        [&](Cell cell) { return referee->spell(tactics->move_of(cell, referee->anchor())); }};
  const Plies plies = tools.plies();
  const Blueprint blueprint = request.format == Format::kCnf ? expanded(plies, wording) : unrolled(plies, wording);
  require_room_to_write(blueprint.gates);
  return write_formula(out, request.format, blueprint.build(), {game.question_text(), request.status});
}

Sizes emit_triangle(std::ostream& out, const Triangle& triangle, const CompiledGame& game, const EmitRequest& request) {
  constexpr double kBytesForCut = 800;
  constexpr double kBeyondAnyDisk = 60;
  const Count cuts = game.bound.value();
  if (!triangle.theta || cuts >= kEver) throw InputError("--emit needs one bounded question: give --theta and --cuts");
  if (request.format != Format::kSmt)
    throw InputError("the triangle game is over the reals, so it is written only as .smt2");
  require_small_file(kBytesForCut * std::exp2(std::min(kBeyondAnyDisk, static_cast<double>(cuts))));
  return write_triangle(out, triangle, cuts, {game.question_text(), request.status});
}

Sizes emit_game(std::ostream& out, const CompiledGame& game, const EmitRequest& request) {
  if (!game.bound) throw InputError("--emit needs one bounded question, not --shortest");
  if (game.goes_by_colours()) throw InputError("--emit cannot tell one endless play from another: add --depth");
  if (request.template_of) throw InputError("a game in this language has no templates");
  if (const Triangle* triangle = triangle_of(game)) return emit_triangle(out, *triangle, game, request);
  const Rules& rules = game.rules();
  const Count picks = bound_on_picks(game, "--emit");
  require_room_to_write(static_cast<double>(picks) * 100);
  if (!rules.parameters.empty()) throw InputError("--emit needs one question: --set each open parameter");
  if (!rules.finite()) {
    if (request.format != Format::kSmt) throw InputError("a game with infinite picks is written only as .smt2");
    Rules copy = rules;
    require_linear(copy);
    return write_unrolling(out, unroll(rules, {}, picks, rules.endless_at(*game.bound), false),
                           {game.question_text(), request.status});
  }
  Formula formula;
  try {
    formula = boolean_formula(unroll(rules, {}, picks, rules.endless_at(*game.bound), true),
                              {{game.player(Side::kHero), game.player(Side::kFoe)}});
  } catch (const TooManyValues& stop) {
    throw InputError(fmt::format("the instance is too large to write: {}", stop.what()));
  }
  if (request.format == Format::kCnf) {
    const Blueprint blueprint = without_universals(formula);
    require_room_to_write(blueprint.gates);
    formula = blueprint.build();
  }
  return write_formula(out, request.format, formula, {game.question_text(), request.status});
}

}  // namespace

Sizes emit(std::ostream& out, const Question& question, const EmitRequest& request) {
  Sizes sizes;
  in_parallel(1, [&](int /*thread*/) {
    sizes = match(*question, [&](const auto& game) { return emit_game(out, game, request); });
  });
  return sizes;
}

Sizes emit_file(const Path& path, const Question& question, const EmitRequest& request) {
  Sizes sizes;
  write_file(path, [&](std::ostream& out) {
    sizes = emit(out, question, request);
    const Count bytes = out.tellp();
    require_small_file(static_cast<double>(bytes));
    sizes.emplace_back("bytes", bytes);
  });
  return sizes;
}

}  // namespace synth
