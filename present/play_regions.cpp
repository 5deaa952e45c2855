#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernel/arithmetic/point.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "present/play.hpp"
#include "strategy/region_player.hpp"

namespace synth {
namespace {

/// The user first gives the open parameters their values, and then takes the side that loses there.
class RegionMatch final : public Match {
 public:
  RegionMatch(const Certificate& certificate, std::optional<Side> user, bool colour)
      : game_(*only<CompiledGame>(*certificate.question)),
        bounds_(read_bounds(game_, *certificate.regions, certificate.claim)),
        wanted_(user),
        colour_(colour) {}

  std::string restart() override {
    inner_.reset();
    return game_.rules().parameters.empty() ? begin({}) : "";
  }

  std::string play(const std::string& move) override {
    if (inner_) return inner_->play(move);
    if (triangle_of(game_) != nullptr) return begin({kStraight / parse_angle(move)});
    const Rules& rules = game_.rules();
    const std::vector<std::string_view> words = split_words(move, ",");
    Values values;
    Assignment point;
    for (const int variable : rules.parameters) {
      const auto value = words.size() == rules.parameters.size() ? Rational::parse(words[values.size()]) : std::nullopt;
      if (!value || (rules.exprs.variable(variable).range.whole && !value->is_whole()))
        throw InputError("type a value for each parameter");
      values.push_back(point[variable] = *value);
    }
    if (!At(rules.exprs, point).holds(rules.assumption))
      throw InputError("those values are outside the parameters' 'where'");
    return begin(values);
  }

  [[nodiscard]] std::string position() const override {
    if (!inner_ && triangle_of(game_) != nullptr) return "  Choose theta, as in 45 or 180/7.\n";
    std::vector<std::string> names;
    for (const int variable : game_.rules().parameters)
      names.push_back(printable(game_.rules().exprs.variable(variable).name));
    return inner_ ? inner_->position() : fmt::format("  Choose {}.\n", fmt::join(names, ","));
  }
  [[nodiscard]] std::string help() const override { return game_.key(); }
  [[nodiscard]] std::string prompt() const override { return inner_ ? inner_->prompt() : ""; }
  [[nodiscard]] std::optional<Side> winner() const override { return inner_ ? inner_->winner() : std::nullopt; }
  [[nodiscard]] Side user() const override { return inner_ ? inner_->user() : wanted_.value_or(Side::kFoe); }
  [[nodiscard]] std::string ending() const override { return inner_->ending(); }

 private:
  std::string begin(const Values& parameters) {
    for (const ProvedBound& proved : bounds_) {
      for (const RegionProof& proof : proved.regions.proofs) {
        auto player = wanted_ == proof.winner ? nullptr : region_player(proved.regions.rules, proof, parameters);
        if (!player) continue;
        const auto new_referee = [game = proved.game, parameters] { return make_referee(*game, parameters); };
        inner_ = refereed_match(*proved.game, new_referee, std::move(player), other(proof.winner), colour_);
        return inner_->restart();
      }
    }
    throw InputError("the certificate has no strategy against " + game_.player(wanted_.value()));
  }

  const CompiledGame& game_;
  std::vector<ProvedBound> bounds_;
  std::optional<Side> wanted_;
  bool colour_;
  std::unique_ptr<Match> inner_;
};

}  // namespace

std::unique_ptr<Match> region_match(const Certificate& certificate, std::optional<Side> user, bool colour) {
  return std::make_unique<RegionMatch>(certificate, user, colour);
}

}  // namespace synth
