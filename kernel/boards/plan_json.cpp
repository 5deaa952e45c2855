#include "kernel/boards/plan_json.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/terms_json.hpp"
#include "kernel/certificate/legend_json.hpp"
#include "kernel/rules/names.hpp"

namespace synth::boards {
namespace {

/// `outer` is the scope of the plan as a whole.
Scope scope_at(const Rules& rules, Scope outer, PlaceId place) {
  outer.variables = joined(outer.variables, rules.places[place].live);
  return outer;
}

Scope scope_of_rank(const Rules& rules, const Scope& outer, const Plan& plan) {
  Scope scope = plan.posts.empty() ? outer : scope_at(rules, outer, plan.posts[0].place);
  scope.indices = plan.rank.box.indices;
  return scope;
}

Json terms_json(const Rules& rules, const std::vector<Expr>& terms, const Scope& scope) {
  Json list = Json::array();
  for (const Expr term : terms) list.push_back(term_json(rules, term, scope));
  return list;
}

Json replies_json(const Rules& rules, const std::vector<Reply>& replies, const Scope& outer) {
  Json list = Json::array();
  for (const Reply& reply : replies) {
    const Scope scope = scope_at(rules, outer, reply.place);
    Json one = {{"place", std::ranges::find(outer.places, reply.place) - outer.places.begin()},
                {"when", term_json(rules, reply.when, scope)}};
    if (reply.picks.empty()) one["such that"] = term_json(rules, reply.such_that, scope);
    if (!reply.picks.empty()) one["picks"] = terms_json(rules, reply.picks, scope);
    for (const auto& [variable, value] : reply.remember) {
      const auto number = std::ranges::find(outer.memory, variable) - outer.memory.begin();
      one["remember"].push_back(Json::array({number, term_json(rules, value, scope)}));
    }
    list.push_back(std::move(one));
  }
  return list;
}

std::vector<Reply> read_replies(Rules& rules, const Field& list, const Scope& outer) {
  std::vector<Reply> replies;
  for (const Field& field : list.items()) {
    field.allow_only({"place", "when", "picks", "such that", "remember"});
    Reply& reply = replies.emplace_back(Reply{numbered(outer.places, field["place"])});
    const Scope scope = scope_at(rules, outer, reply.place);
    const auto items_of = [&](const std::string& key) {
      return field.find(key) ? field[key].items() : std::vector<Field>();
    };
    reply.when = read_truth(rules, field["when"], scope);
    for (const Field& pick : items_of("picks")) reply.picks.push_back(read_term(rules, pick, scope));
    if (reply.picks.empty()) reply.such_that = read_truth(rules, field["such that"], scope);
    for (const Field& pair : items_of("remember")) {
      const std::vector<Field> two = pair.items(2);
      reply.remember.emplace_back(numbered(outer.memory, two[0]), read_term(rules, two[1], scope));
    }
  }
  return replies;
}

}  // namespace

Json plan_json(const Rules& rules, const Plan& plan) {
  Scope outer{{}, rules.parameters, plan.memory};
  Json json = {{"answer", plan.winner == Side::kHero}, {"where", term_json(rules, plan.where, outer)}};
  json["places"] = json["memory"] = Json::array();
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    if (rules.places[place].picks.empty()) continue;
    outer.places.push_back(place);
    json["places"].push_back(place_json(*rules.places[place].name));
  }
  for (const int variable : plan.memory) json["memory"].push_back(rules.exprs.variable(variable).name);
  json["opening"] = replies_json(rules, plan.opening, outer);
  json["posts"] = Json::array();
  for (const Post& post : plan.posts) {
    json["posts"].push_back({{"place", std::ranges::find(outer.places, post.place) - outer.places.begin()},
                             {"facts", terms_json(rules, post.facts, scope_at(rules, outer, post.place))},
                             {"replies", replies_json(rules, post.replies, outer)}});
  }
  const Box& box = plan.rank.box;
  Json sides = Json::array();
  for (std::size_t i = 0; i < box.indices.size(); ++i) {
    sides.push_back(Json::array({rules.exprs.variable(box.indices[i]).name, term_json(rules, box.lows[i], outer),
                                 term_json(rules, box.highs[i], outer)}));
  }
  json["rank"] = {{"box", std::move(sides)},
                  {"term", term_json(rules, plan.rank.term, scope_of_rank(rules, outer, plan))}};
  return json;
}

Plan read_plan(Rules& rules, const Field& field) {
  field.allow_only({"answer", "where", "places", "memory", "opening", "posts", "rank"});
  Plan plan{winner_if(field["answer"].boolean())};
  Scope outer{{}, rules.parameters};
  plan.where = read_truth(rules, field["where"], outer);
  const PlaceIndex places(rules);
  for (const Field& named : field["places"].items()) outer.places.push_back(places[read_place(named)]);
  for (const std::string& name : field["memory"].texts()) plan.memory.push_back(new_index(rules.exprs, name));
  outer.memory = plan.memory;
  plan.opening = read_replies(rules, field["opening"], outer);
  for (const Field& one : field["posts"].items()) {
    Post& post = plan.posts.emplace_back(Post{numbered(outer.places, one["place"])});
    for (const Field& fact : one["facts"].items())
      post.facts.push_back(read_truth(rules, fact, scope_at(rules, outer, post.place)));
    post.replies = read_replies(rules, one["replies"], outer);
  }
  for (const Field& side : field["rank"]["box"].items()) {
    const std::vector<Field> three = side.items(3);
    const Expr low = read_whole(rules, three[1], outer);
    const Expr high = read_whole(rules, three[2], outer);
    plan.rank.box.add(new_index(rules.exprs, three[0].text()), low, high);
  }
  plan.rank.term = read_term(rules, field["rank"]["term"], scope_of_rank(rules, outer, plan));
  return plan;
}

}  // namespace synth::boards
