#include "kernel/boards/verify.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "kernel/boards/plan_json.hpp"
#include "kernel/boards/refute.hpp"
#include "kernel/games/language/compiler.hpp"
#include "kernel/games/language/program.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"

namespace synth::boards {
namespace {

const CompiledGame& game_of(const Certificate& certificate) { return *only<CompiledGame>(*certificate.question); }

Single read_single(const Certificate& certificate, const Field& field) {
  const CompiledGame& game = game_of(certificate);
  Single single;
  for (const Field& text : field.items(game.rules().parameters.size())) {
    const auto value = Rational::parse(text.text());
    if (!value) text.fail("must be a fraction");
    single.values.push_back(*value);
  }
  // The order of the keys does not matter.
  const nlohmann::json asked = question_at(game, single.values);
  for (const Certificate& more : certificate.also) {
    if (nlohmann::json(more.question->json()) == asked && more.claim.answer) single.certificate = &more;
  }
  require(single.certificate != nullptr, "a single size has no certificate");
  return single;
}

}  // namespace

OpenRules::OpenRules(const CompiledGame& game, const std::vector<std::string>& reopened) {
  const Source source = game.source();
  const auto* program = std::get_if<std::shared_ptr<const language::Program>>(&source);
  require(program != nullptr && game.opening().empty() && game.bound >= kEver && !game.asks_value(),
          "a plan is for a .game file from its start, with no bound");
  require(!game.json().contains("nimber"), "a plan shows who wins, and no nimber");
  rules = reopened.empty() ? game.rules() : language::compile(language::reopened(**program, reopened), game.hero());
  rules.endless = rules.endless_at(game.bound.value());
  const std::vector<int>& own = game.rules().parameters;
  asked = own.empty() ? kOne : rules.assumption;
  for (const int variable : rules.parameters) {
    const std::string text = rules.exprs.variable(variable).name;
    if (open.size() < own.size() && game.rules().exprs.variable(own[open.size()]).name == text) {
      open.push_back(variable);
      continue;
    }
    const auto& names = (*program)->names;
    const auto found = std::ranges::find_if(names, [&](const language::Name& name) {
      return name.role == language::Name::Role::kParam && name.text == text;
    });
    require(found != names.end() && found->constant && found->constant->is_whole(), "a size must be a whole number");
    given[variable] = found->constant.value();
    asked =
        rules.exprs.all({asked, rules.exprs.equal(rules.exprs.read(variable), rules.exprs.constant(given[variable]))});
  }
  require(open.size() == own.size(), "with more parameters open, the source has others");
}

Values OpenRules::whole_size(const Values& values) const {
  Values all;
  for (std::size_t next = 0; const int variable : rules.parameters)
    all.push_back(given.contains(variable) ? given.at(variable) : values.at(next++));
  return all;
}

BoardProof::BoardProof(const Certificate& certificate)
    : OpenRules(game_of(certificate), Field(*certificate.argument, "the certificate")["reopened"].texts()) {
  const Field argument(*certificate.argument, "the certificate");
  for (const Field& field : argument["plans"].items()) plans.push_back(read_plan(rules, field));
  for (const Field& field : argument["singles"].items()) singles.push_back(read_single(certificate, field));
  require(!open.empty() || singles.empty(), "a question about one size has no single sizes");
}

Json question_at(const CompiledGame& game, const Values& values) {
  Json question = game.json();
  for (std::size_t i = 0; const int variable : game.rules().parameters)
    question["set"][game.rules().exprs.variable(variable).name] = values.at(i++).text();
  return question;
}

Expr is_size(Rules& rules, const Values& values) {
  std::vector<Expr> same;
  for (std::size_t i = 0; const int variable : rules.parameters)
    same.push_back(rules.exprs.equal(rules.exprs.read(variable), rules.exprs.constant(values.at(i++))));
  return rules.exprs.all(std::move(same));
}

BoardProof verify_boards(const Certificate& certificate) {
  BoardProof proof(certificate);
  Rules& rules = proof.rules;
  Exprs& exprs = rules.exprs;
  const Verdict& claim = certificate.claim;
  const bool open = !proof.open.empty();
  const Verdict expected = open ? Verdict{.answer = true, .condition = claim.condition.value_or("")}
                                : Verdict{.answer = claim.answer.value_or(true)};
  require(claim == expected, "the claim is not what the proof is for");
  Both<Side, Expr> proved{{kZero, kZero}};
  const auto note = [&](Side winner, Expr where) { proved[winner] = exprs.any({proved[winner], where}); };
  for (const Plan& plan : proof.plans) {
    check_plan(rules, plan);
    note(plan.winner, exprs.all({rules.assumption, plan.where}));
  }
  for (const Single& single : proof.singles)
    note(winner_if(single.certificate->claim.answer.value()), is_size(rules, proof.whole_size(single.values)));
  const Expr hero_wins = open ? read_condition(rules, *expected.condition) : (*expected.answer ? kOne : kZero);
  for (const int variable : exprs.variables_in({hero_wins}))
    require(!proof.given.contains(variable), "the condition reads a parameter that is set");
  const Expr covered = exprs.choice(hero_wins, proved[Side::kHero], proved[Side::kFoe]);
  require(is_refuted(rules, exprs.all({proof.asked, exprs.negation(covered)})),
          "the plans do not cover the sizes as the claim says");
  return proof;
}

}  // namespace synth::boards
