#include <fmt/format.h>

#include "present/play.hpp"

namespace synth {
namespace {

std::string angles_words(const Angles& angles) {
  return fmt::format("A = {}, B = {}, C = {}", angles[0].text(), angles[1].text(), angles[2].text());
}

/// The user first chooses θ where the certificate is for all of them, and then, as Shan-Yu, a triangle.
class TriangleMatch final : public Match {
 public:
  TriangleMatch(const ProvedTriangle& proved, std::optional<Side> user) : proved_(proved), wanted_(user) {}

  std::string restart() override {
    game_ = proved_.game;
    user_ = wanted_.value_or(Side::kFoe);
    player_.reset();
    angles_.reset();
    halves_.reset();
    return game_.theta ? begin(*game_.theta) : game_.question_text() + "\n";
  }

  std::string play(const std::string& move) override {
    if (!player_) return begin(parse_angle(move));
    if (user_ == Side::kHero) return cut_as_told(move);
    if (!angles_) {
      angles_ = parse_triangle(move);
    } else if (move == "1" || move == "2") {
      keep(halves_.value()[move == "1" ? 0 : 1]);
    } else {
      throw InputError("type 1 or 2, for the half that you keep");
    }
    return mulan_moves();
  }

  [[nodiscard]] std::string position() const override {
    if (halves_) return fmt::format("  1: {}\n  2: {}\n", angles_words((*halves_)[0]), angles_words((*halves_)[1]));
    if (!angles_)
      return player_ ? "  Choose the first triangle, as in 70,60,50.\n" : "  Choose theta, as in 45 or 180/7.\n";
    return fmt::format(R"(        A
       / \
      /  |\       {}
     /  x| \
    B----+--C{}
)",
                       angles_words(*angles_), game_.cuts ? "     " + plural(*game_.cuts, "cut") + " left" : "");
  }

  [[nodiscard]] std::string help() const override {
    return "Shan-Yu types a triangle, and then 1 or 2 for the half that he keeps.\n"
           "Mulan types a corner and an angle, as in A 90. She cuts from that corner, and the cut meets the opposite\n"
           "side at that angle, in the half that keeps the next corner (B after A, C after B, A after C).";
  }

  [[nodiscard]] std::optional<Side> winner() const override {
    if (!angles_) return std::nullopt;
    if (std::ranges::count(*angles_, game_.theta.value()) > 0) return Side::kHero;
    return game_.cuts == 0 ? std::optional(Side::kFoe) : std::nullopt;
  }
  [[nodiscard]] Side user() const override { return user_; }
  [[nodiscard]] std::string ending() const override {
    return winner() == Side::kHero ? "Mulan wins.\n" : "Mulan has run out of cuts.\n";
  }

 private:
  std::string begin(const Rational& theta) {
    const TriangleProof& proof = proved_.proof;
    const bool mulan_wins = proved_.game.theta ? proof.mulan_wins : std::ranges::count(proof.thetas, theta) > 0;
    const Side user = wanted_.value_or(mulan_wins ? Side::kFoe : Side::kHero);
    const TrianglePlayer player(proved_.game, proof, theta);
    if (user == Side::kHero ? !player.shan_yu_starts() || (mulan_wins && !proved_.game.theta) : !mulan_wins) {
      throw InputError("the certificate has no strategy against " + game_.player(user));
    }
    user_ = user;
    player_ = player;
    game_.theta = theta;
    if (mulan_wins) game_.cuts = std::ssize(proof.levels) - (user_ == Side::kHero ? 1 : 0);
    angles_ = user_ == Side::kHero ? player.shan_yu_starts() : game_.start;
    const std::string opening = fmt::format("{} You are {}.\n", game_.question_text(), game_.player(user_));
    return opening + (user_ == Side::kFoe && angles_ ? mulan_moves() : "");
  }

  void keep(Angles half) {
    angles_ = std::move(half);
    halves_.reset();
    if (game_.cuts) --*game_.cuts;
  }

  std::string mulan_moves() {
    if (winner()) return "";
    const auto [naming, x] = player_.value().mulan_cuts(angles_.value());
    halves_ = cut(angles_.value(), naming, x);
    return fmt::format("Mulan cuts the triangle {} from its angle of {}.\n", spell(angles_.value()),
                       angles_.value()[naming.apex].text());
  }

  std::string cut_as_told(const std::string& move) {
    const std::size_t apex = std::string_view("abc").find(lower_case(move).at(0));
    const auto words = split_words(std::string_view(move).substr(1), ",:");
    if (apex == std::string_view::npos || words.size() != 1) throw InputError("type a corner and an angle, as in A 90");
    const Naming naming = kNamings.at(apex);
    const Angles& angles = angles_.value();
    const auto halves = cut(angles, naming, parse_angle(words[0]));
    if (!halves) {
      throw InputError(fmt::format("from that corner, the angle must be above {} and below {}",
                                   angles[naming.gamma].text(), (kStraight - angles[naming.beta]).text()));
    }
    keep(player_.value().shan_yu_keeps(*halves));
    return fmt::format("The halves are {} and {}. Shan-Yu keeps {}.\n", spell((*halves)[0]), spell((*halves)[1]),
                       spell(angles_.value()));
  }

  const ProvedTriangle& proved_;
  std::optional<Side> wanted_;
  /// With θ once it is chosen, and the cuts that are left.
  Triangle game_;
  Side user_ = Side::kFoe;
  std::optional<TrianglePlayer> player_;
  std::optional<Angles> angles_;
  std::optional<std::array<Angles, 2>> halves_;
};

}  // namespace

std::unique_ptr<Match> match_of(const ProvedTriangle& proved, std::optional<Side> user, bool /*colour*/) {
  return std::make_unique<TriangleMatch>(proved, user);
}

}  // namespace synth
