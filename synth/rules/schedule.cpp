// Questions about compiled rules: one bound, or the least that suffices.
#include "synth/boards/schedule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "encode/places.hpp"
#include "kernel/positional_form/form.hpp"
#include "kernel/sums/question.hpp"
#include "synth/bounds.hpp"
#include "synth/checked.hpp"
#include "synth/compiler/narrowing.hpp"
#include "synth/rules/solver.hpp"
#include "synth/schedules.hpp"
#include "synth/scores/scores.hpp"
#include "synth/sums/schedule.hpp"
#include "synth/threats/schedule.hpp"

namespace synth {
namespace {

/// Play has left the values that were guessed for the variables, or may have.
struct OutsideGuess : std::exception {};

class RulesSchedule {
 public:
  RulesSchedule(const CompiledGame& game, const Settings& settings, const Publish& publish,
                std::shared_ptr<const Machine> machine)
      : game_(game),
        method_(settings.method == Method::kQbf ? "qbf" : "search"),
        solvers_(settings.solver.value_or(Backend::kCadical), settings.check.seed),
        bounds_(game, settings, solvers_, publish),
        solver_(game, std::move(machine), settings, solvers_) {}

  void run() {
    if (game_.bound) {
      decide_at(*game_.bound);
      accept(solver_.proof(true));
    } else {
      find_shortest();
    }
  }

 private:
  RulesSolver::Decision decide_at(Count bound) {
    const auto decision = solver_.decide(bound);
    if (solver_.machine().checked_rules && solver_.faults().trail()) throw OutsideGuess();
    if (!decision)
      throw InputError("neither player has a strategy that avoids the faults of the game. One is\n" + fault_text());
    return *decision;
  }

  void accept(Proof proof) {
    if (solver_.machine().checked_rules && solver_.faults().trail()) throw OutsideGuess();
    if (solver_.faults().trail()) bounds_.warn("the game has a fault, which the proof avoids\n" + fault_text());
    bounds_.accept(std::move(proof), method_);
  }

  /// The foe's proofs are checked only as often as the work doubles.
  void find_shortest() {
    constexpr Count kFirstLook = 8;
    constexpr Count kWorthKeeping = 100'000;
    Count kept_at = kWorthKeeping;
    Count depth = 0;
    for (Count next_look = 0;;) {
      const auto [winner, picks] = decide_at(depth);
      if (winner == Side::kHero) break;
      if (picks == kEver || solver_.positions() >= 2 * kept_at) {
        kept_at = solver_.positions();
        Proof proof = solver_.proof(picks == kEver);
        proof.bound = picks;
        accept(std::move(proof));
      }
      if (picks == kEver) return;
      depth = picks + 1;
      if (depth < kFirstLook || solver_.positions() < next_look) continue;
      next_look = 4 * solver_.positions();
      if (!solver_.hero_never_wins()) continue;
      accept(solver_.proof(true));
      return;
    }
    accept(solver_.proof(false));
    if (bounds_.decided()) return;
    decide_at(depth - 1);
    accept(solver_.proof(true));
  }

  /// Replays the trail on the literal rules, which know the fault's line.
  [[nodiscard]] std::string fault_text() const {
    const auto referee = make_referee(*at_bound(game_, kNoBound));
    std::vector<std::string> moves;
    std::string text;
    for (const auto& [stage, action] : solver_.faults().trail().value()) {
      text += solver_.machine().spell(*stage, action);
      if (stage->partial || stage->actions[action].picked.empty()) continue;
      moves.push_back(printable(game_.player(referee->mover()) + " " + text));
      referee->play(referee->parse(std::exchange(text, "")));
    }
    invariant(referee->fault().has_value(), "the literal rules have the fault that the compiled rules have");
    return fmt::format("{}\n{}", *referee->fault(),
                       moves.empty() ? "before any pick" : fmt::format("after the picks: {}", fmt::join(moves, "; ")));
  }

  const CompiledGame& game_;
  std::string method_;
  SatSolvers solvers_;
  Bounds bounds_;
  RulesSolver solver_;
};

void decide_finitely(const CompiledGame& game, const Settings& settings, const Publish& publish,
                     const std::shared_ptr<const Machine>& machine) {
  try {
    RulesSchedule(game, settings, publish, machine).run();
  } catch (const TooManyValues&) {
    RulesSchedule(game, settings, publish, std::make_shared<const Machine>(game.shared_rules(), false)).run();
  }
}

/// A checkpoint holds the machine's own states, so it keeps to the plain one.
bool decided_narrowly(const CompiledGame& game, const Settings& settings, const Publish& publish, const Machine& wide) {
  if (settings.long_run || settings.method == Method::kQbf) return false;
  try {
    const auto rules = narrowed(wide, settings.check.seed);
    if (!rules) return false;
    const auto machine = std::make_shared<Machine>(rules, true);
    machine->checked_rules = game.shared_rules();
    RulesSchedule(game, settings, publish, machine).run();
    return true;
  } catch (const OutsideGuess&) {
    return false;
  } catch (const TooManyValues&) {
    return false;
  } catch (const PickTooWide&) {
    return false;
  }
}

/// A small board is as quickly done by lemmas, which every export takes.
bool decided_as_positional(const CompiledGame& game, const Settings& settings, const Publish& publish,
                           const Machine& machine) {
  constexpr std::size_t kSmallBoard = 16;
  const bool may_suit =
      settings.method == Method::kAuto && !settings.long_run && machine.layout().variables().size() > kSmallBoard;
  const auto form = may_suit ? positional_form(game) : std::nullopt;
  if (!form) return false;
  Settings inner = settings;
  inner.check.playouts = 0;
  const Findings findings = ask(form->game, inner);
  if (!findings.verdict().answer) throw Stopped(findings.reason, findings.detail);
  const auto proof = std::make_shared<Proof>(*findings.certificate.value().proofs.at(0));
  proof->winner = form->side_in_form(proof->winner);
  proof->bound = kNoBound;
  publish(checked({game, {proof->winner == Side::kHero}, {proof}}, settings, findings.method.value(), findings.solver));
  return true;
}

constexpr Count kAllQuestions = std::numeric_limits<Count>::max() / 2;

/// False also where the rules are not linear.
bool decided_by_formulas(const CompiledGame& game, const Settings& settings, const Publish& publish, Count questions) {
  try {
    return game.bound && decide_by_regions(game, settings, publish, questions);
  } catch (const InputError&) {
    return false;
  }
}

bool has_pick_wider_than(const Rules& rules, Count values) {
  const auto is_wider = [&](const Pick& pick) { return !rules.exprs.variable(pick.variable).range.size(values); };
  return std::ranges::any_of(rules.places,
                             [&](const Place& place) { return std::ranges::any_of(place.picks, is_wider); });
}

/// Where wide variables or picks take too many values to list quickly, a formula for all may be easier to find.
bool decided_early(const CompiledGame& game, const Settings& settings, const Publish& publish,
                   const std::shared_ptr<const Machine>& machine) {
  constexpr Count kQuickMoves = 50'000;
  constexpr Count kQuickQuestions = 2'000'000;
  constexpr std::size_t kFewPlaces = 40;
  constexpr std::size_t kFewVariables = 8;
  const bool is_wide = !machine->all_narrow() || has_pick_wider_than(game.rules(), kQuickMoves);
  if (!is_wide || !game.bound || game.rules().places.size() > kFewPlaces ||
      machine->layout().variables().size() > kFewVariables)
    return false;
  try {
    const Machine::Allowance allowance(*machine, kQuickMoves);
    decide_finitely(game, settings, publish, machine);
    return true;
  } catch (const AllowanceSpent&) {
    return decided_by_formulas(game, settings, publish, kQuickQuestions);
  }
}

bool decided_within(Count positions, const CompiledGame& game, Settings settings, const Publish& publish) {
  settings.patience = static_cast<double>(positions);
  const auto machine = std::make_shared<const Machine>(game.shared_rules(), true);
  // Where variables are wide, listing a move costs as much as searching so many positions does.
  constexpr Count kPositionsForMove = 6;
  const Machine::Allowance allowance(*machine, machine->all_narrow() ? positions : positions / kPositionsForMove);
  try {
    decide_finitely(game, settings, publish, machine);
    return true;
  } catch (const OutOfPatience&) {
    return false;
  } catch (const AllowanceSpent&) {
    return false;
  } catch (const PickTooWide&) {
    return false;
  }
}

}  // namespace

void decide(const CompiledGame& game, const Settings& settings, const Publish& publish) {
  if (boards::has_open_size(game.rules())) {
    if (sums::asks_nimber(game)) throw InputError("--nimber takes no board of open size: --set its size");
    if (game.asks_value())
      throw InputError("a board of open size has no one value: --set its size, or ask with --score");
    return boards::decide_every_size(game, settings, publish);
  }
  if (sums::asks_nimber(game)) return sums::decide_nimber(game, settings, publish);
  if (game.asks_value()) return decide_value(game, settings, publish);
  if (settings.method == Method::kTemplate)
    throw Stopped(Reason::kNoTemplate, "a game in this language has no templates");
  if (game.goes_by_colours()) {
    if (settings.method == Method::kSearch || settings.method == Method::kQbf)
      throw InputError("search and qbf cannot tell one endless play from another: use --method attractor");
    decide_by_regions(game, settings, publish, kAllQuestions);
    return;
  }
  if (boards::decided_by_plan(game, settings, publish)) return;
  const bool least_within_bound = game.bound && game.asks_fewest();
  if (settings.method == Method::kAttractor || least_within_bound || !game.rules().finite()) {
    if (settings.method == Method::kSearch || settings.method == Method::kQbf)
      throw InputError(
          "search and qbf need finitely many choices in each pick, and no open parameter: use --method attractor");
    if (settings.solver == Backend::kCadical)
      throw InputError("the attractor works over whole numbers and reals, which needs --solver z3");
    decide_by_regions(game, settings, publish, kAllQuestions);
    return;
  }
  if (settings.method == Method::kQbf && game.bound) bound_on_picks(game, "--method qbf");
  const bool chooses = settings.method == Method::kAuto;
  const auto short_search = [&](Count positions) { return decided_within(positions, game, settings, publish); };
  if (chooses && sums::decided_by_sums(game, settings, publish, short_search)) return;
  const auto machine = std::make_shared<const Machine>(game.shared_rules(), true);
  if (decided_by_totals(game, settings, publish) || decided_as_positional(game, settings, publish, *machine) ||
      (chooses && threats::decided_by_threats(game, settings, publish, short_search)) ||
      decided_narrowly(game, settings, publish, *machine))
    return;
  try {
    if (!chooses || !decided_early(game, settings, publish, machine)) decide_finitely(game, settings, publish, machine);
  } catch (const PickTooWide&) {
    if (!chooses || !decided_by_formulas(game, settings, publish, kAllQuestions)) throw;
  }
}

}  // namespace synth
