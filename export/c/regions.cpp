#include "export/c/regions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

#include "export/c/rules.hpp"
#include "kernel/arithmetic/cases.hpp"

namespace synth::c {
namespace {

constexpr std::string_view kTakingUp = R"(
/* Takes up a rule if its rank makes the progress that the colour of the last state asks for. */
static int synth_takes_up(synth_state *s, const synth_number *rank) {
  const int is_good = s->colour % 2 == SYNTH_GOOD_PARITY;
  int falls = s->place == 0, i;
  for (i = 0; !falls && i < SYNTH_RANKS && synth_rank_colours[i] - is_good >= s->colour; ++i) {
    if (!synth_holds(s, synth_at_most(rank[i], s->rank[i]))) return 0;
    falls = s->rank[i].num >= 0 && synth_holds(s, synth_at_most(synth_plus(rank[i], synth_whole(1)), s->rank[i]));
  }
  if (!falls && !is_good) return 0;
  for (i = 0; i < SYNTH_RANKS; ++i) s->rank[i] = synth_exact(s, rank[i]);
  return 1;
}
)";

class RegionsWriter final : public ProofWriter {
 public:
  RegionsWriter(Rules& rules, const RegionProof& proof) : rules_(rules), proof_(proof) {
    for (const std::vector<RegionRule>& at_place : proof.rules) {
      for (const RegionRule& rule : at_place) ranks_ = std::max(ranks_, rule.rank.size());
    }
    std::vector<Count> colours = proof.colours;
    colours.resize(ranks_);
    definitions = fmt::format(
        "\n#define SYNTH_RANKS {}\n#define SYNTH_GOOD_PARITY {}\nstatic const int64_t synth_rank_colours[] = "
        "{{{}}};\n{}",
        ranks_, served_by(rules, 0) == proof.winner ? 0 : 1, fmt::join(colours, ", "), kTakingUp);
    members = fmt::format("  int64_t colour;\n  synth_number rank[{}];\n", ranks_);
  }

  [[nodiscard]] bool covers(PlaceId place) const override { return !proof_.rules[place].empty(); }

  void on_entering(Body& body, PlaceId place, const std::string& done) override {
    if (const Expr stuck = rival_is_stuck(rules_.places[place]); stuck != kZero && covers(place))
      body.line(fmt::format("if ({}) return SYNTH_OVER;", body.holds(stuck)));
    for (const RegionRule& rule : proof_.rules[place]) {
      body.open(body.holds(rule.guard));
      std::vector<std::string> rank;
      for (const Expr entry : rule.rank) rank.push_back(body.term(entry));
      rank.resize(ranks_, constant_text(0));
      body.open(fmt::format("synth_takes_up(s, (const synth_number[]){{{}}})", fmt::join(rank, ", ")));
      for (int i = 0; const Expr pick : rule.picks) body.line(fmt::format("s->move[{}] = {};", i++, body.exact(pick)));
      body.line(done);
      body.close();
      body.close();
    }
  }

  void on_leaving(Body& body, PlaceId place) override {
    const Expr colour = rules_.places[place].colour;
    body.line(fmt::format("s->colour = {};", colour == kNoExpr ? "0" : body.exact(colour) + ".num"));
  }

 private:
  /// Where the other is to move and cannot, if his moves can be listed.
  Expr rival_is_stuck(const Place& place) {
    if (place.mover == proof_.winner) return kZero;
    std::vector<Expr> legal;
    for (const Replacements& picks : few_cases(rules_.exprs, picked_variables(place))) {
      if (picks.size() < place.picks.size()) return kZero;
      legal.push_back(substitution_of(rules_.exprs, picks)(rules_.exprs.any({place.legal, place.faulty})));
    }
    return rules_.exprs.negation(rules_.exprs.any(std::move(legal)));
  }

  Rules& rules_;
  const RegionProof& proof_;
  /// Shorter ranks are padded with zeros.
  std::size_t ranks_ = 1;
};

}  // namespace

Controller controller_with_regions(Rules& rules, const RegionProof& proof) {
  RegionsWriter writer(rules, proof);
  return controller_with_rules(rules, proof.winner, writer);
}

}  // namespace synth::c
