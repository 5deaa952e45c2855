// The triangle game in Lean. What holds for one θ follows from the theorem for all, and a win from one triangle is
// its tree of cuts.
#include "referees/triangle.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "export/lean/export.hpp"
#include "export/lean/table.hpp"
#include "strategy/region_player.hpp"

namespace synth {
namespace {

std::string lean_number(const Rational& value) { return "(" + replaced(value.text(), "/", " / ") + " : R)"; }

class CutWriter {
 public:
  explicit CutWriter(const ProvedBound& proved)
      : game_(*proved.game),
        theta_(triangle_of(game_)->theta.value()),
        player_(region_player(proved.regions.rules, proved.regions.proofs.at(0), {})) {}

  [[nodiscard]] std::string claim(const Angles& angles) const {
    return fmt::format("MulanWins {} ⟨{}, {}, {}⟩", lean_number(theta_), lean_number(angles[0]), lean_number(angles[1]),
                       lean_number(angles[2]));
  }

  /// The triangle is what is left once Shan-Yu has kept those halves. Returns the name of a theorem.
  std::string prove(const Angles& angles, const std::vector<std::string>& kept = {}) {
    constexpr Count kMostTriangles = 400;
    poll();
    if (names_.contains(angles)) return names_[angles];
    std::string proof = ".win (by simp only [HasAngle, true_or, or_true])";
    if (std::ranges::count(angles, theta_) == 0) {
      const Cut cut = cut_after(kept);
      const auto [alpha, beta, gamma] = cut.named(angles);
      const auto halves = cut.halves(angles).value();
      const std::string left = prove(halves[0], joined(kept, {"1"}));
      proof = fmt::format(
          ".cut {} {} {} {} {} {}\n    (by simp only [Same, Angles.mk.injEq, true_and, and_true, true_or, or_true]; "
          "grind)",
          lean_number(alpha), lean_number(beta), lean_number(gamma), lean_number(cut.x), left,
          prove(halves[1], joined(kept, {"2"})));
    }
    require_fits_lean(static_cast<double>(names_.size()), kMostTriangles, "triangles");
    const std::string name = fmt::format("triangle{}", names_.size());
    theorems += fmt::format("theorem {} : {} :=\n  {}\n", name, claim(angles), proof);
    return names_[angles] = name;
  }

  std::string theorems;

 private:
  Cut cut_after(const std::vector<std::string>& kept) {
    const auto referee = make_referee(game_);
    player_->restart();
    for (const std::string& half : kept) {
      referee->play(player_->choose(*referee));
      player_->observe(*referee, referee->parse(half));
      referee->play(referee->parse(half));
    }
    return Cut::parse(referee->spell(player_->choose(*referee)));
  }

  const CompiledGame& game_;
  Rational theta_;
  std::unique_ptr<Player> player_;
  std::map<Angles, std::string> names_;
};

LeanClaim claim_for_all(const std::string& condition) {
  const std::string head = "∀ θ : R, 0 < θ → θ < 180 → (MulanCanGuarantee θ ↔ ";
  const std::string proof = "fun θ positive small => (every_angle θ (180 / θ) positive small (by grind))";
  if (condition != "total' = (Int.cast (floor total') : R)")
    return {head + replaced(condition, "total'", "(180 / θ)") + ")", proof};
  return {head + "∃ n : Nat, 2 ≤ n ∧ θ = 180 / (Nat.cast n : R))", proof + ".trans (whole_iff positive small)"};
}

LeanClaim claim_for_one(const Rational& theta, bool wins) {
  const Rational total = kStraight / theta;
  return {fmt::format("{}MulanCanGuarantee {}", wins ? "" : "¬ ", lean_number(theta)),
          fmt::format(
              "by\n  rw [every_angle {0} {1} (by grind) (by grind) (by grind), floor_eq {1} {2} (by grind)]\n  grind",
              lean_number(theta), lean_number(total), total.floor().text())};
}

}  // namespace

std::string lean_triangle(const Certificate& certificate, const LeanOptions& options) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  const Triangle* one = triangle_of(game);
  if (certificate.kind != ProofKind::kRegions) throw InputError("Lean takes the triangle game from a proof by regions");
  const bool wins = certificate.claim.answer.value();
  if (one != nullptr && (!one->theta || (!wins && (game.bound < kEver || one->start)))) {
    throw InputError(
        "the triangle's statement counts no cuts, and Lean takes a single triangle only where Mulan wins: "
        "ask without --cuts and --triangle");
  }
  const std::string statement = std::string(lean_source("field")) + lean_sources({"triangle_rules"});
  if (one != nullptr && one->start) {
    const std::vector<ProvedBound> bounds = read_bounds(game, *certificate.argument, certificate.claim);
    CutWriter writer(bounds[0]);
    const std::string name = writer.prove(*one->start);
    return statement + std::string(kCertificateHeading) + writer.theorems +
           lean_result({{writer.claim(*one->start), name}});
  }
  const RegionsInLean lean = lean_regions(one == nullptr ? certificate : options.solve(triangle_question({}), false));
  return fmt::format(
      "{}{}\n/-! ## The same game in units of θ, where the angles add up to `total'` -/\n\n{}{}{}\n"
      "theorem every_angle (θ total' : R) (positive : 0 < θ) (small : θ < 180) (straight : total' * θ = 180) :\n"
      "    MulanCanGuarantee θ ↔ {} :=\n  (guarantee_iff positive straight).trans (decided total' (total_above_one "
      "positive small straight))\n{}",
      statement, lean_sources({"turns"}), lean.game, lean.proof, lean_sources({"triangle_bridge"}), lean.condition,
      lean_result({one == nullptr ? claim_for_all(lean.condition) : claim_for_one(*one->theta, wins)}));
}

}  // namespace synth
