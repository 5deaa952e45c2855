#include "synth/bounds.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/stats.hpp"

namespace synth {

std::pair<Count, Count> Bounds::open() const {
  if (game_.bound) return {*game_.bound, *game_.bound};
  const Proof* low = proof_for(proofs_, low_side());
  const Proof* high = proof_for(proofs_, other(low_side()));
  return {low != nullptr ? low->bound + 1 : 0, high != nullptr ? high->bound - 1 : game_.last_bound()};
}

Count Bounds::next() const {
  const auto [low, high] = open();
  if (low > high) throw Stopped(Reason::kSolverGaveUp, fmt::format("no question may name a bound past {}", kMostCount));
  return !game_.hero_wins_low_bounds() && high == game_.last_bound() && 3 * low > 2 * high ? high : low;
}

void Bounds::accept(Proof proof, const std::string& method) {
  announce("checking the proof");
  if (game_.bound) proof.bound = *game_.bound;
  const Side side = proof.winner;
  Proofs alone = {std::make_shared<const Proof>(std::move(proof))};
  {
    const Stopwatch watch(stats().checking);
    const Certificate read = read_back({game_, verdict_of(game_, alone), std::move(alone)}, settings_.encoding);
    validations_[side] = check_certificate(read, settings_.check);
    alone = read.proofs;
  }
  methods_[side] = method;
  std::erase_if(proofs_, [&](const auto& old) { return old->winner == side; });
  proofs_.insert(side == Side::kHero ? proofs_.begin() : proofs_.end(), alone[0]);
  findings_ = {.certificate = Certificate{game_, verdict_of(game_, proofs_), proofs_},
               .solver = solvers_.called(),
               .warnings = warnings_};
  for (const auto& kept : proofs_)
    add_validation(findings_.validation, validations_[kept->winner], game_, proofs_, kept->winner);
  for (const char* name : {"counting", "template", "qbf", "search"}) {
    if (std::ranges::count(methods_.values, name) > 0) findings_.method = name;
  }
  publish_(findings_);
}

void Bounds::walk(Count bound, Side side, const std::string& method,
                  const std::function<std::optional<Template>(Count)>& wins) {
  std::optional<Template> best = decided() ? std::nullopt : wins(bound);
  for (Count step = 1; best && step > 0;) {
    const Count further = side == low_side() ? bound + step : bound - step;
    const auto found = further >= 0 && further <= game_.last_bound() ? wins(further) : std::nullopt;
    step = found ? 2 * step : step / 2;
    if (found) std::tie(bound, best) = std::pair(further, found);
  }
  if (best) accept({bound, side, best}, method);
}

}  // namespace synth
