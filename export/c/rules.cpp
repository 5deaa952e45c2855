#include "export/c/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/lists.hpp"
#include "export/c/runtime.hpp"
#include "kernel/arithmetic/cases.hpp"

namespace synth::c {
namespace {

class RulesWriter {
 public:
  RulesWriter(Rules& rules, Side winner, ProofWriter& proof)
      : rules_(rules), exprs_(rules.exprs), winner_(winner), proof_(proof) {
    for (const int variable : rules.parameters) name_member(variable);
    for (const Place& place : rules.places) {
      for (const int variable : place.live) name_member(variable);
    }
  }

  Controller write() {
    constexpr std::size_t kMostMegabytes = 20;
    std::string code;
    std::string table;
    std::string leaving;
    for (PlaceId place = kStartPlace; place < std::ssize(rules_.places); ++place) {
      code += entering(place);
      leaving += leaving_of(place);
      table +=
          fmt::format("    {{synth_enter_{0}, synth_leave_{0}, {1}}},\n", place, rules_.places[place].picks.size());
      if (proof_.definitions.size() + code.size() + leaving.size() > kMostMegabytes << 20)
        refuse_as_too_large(fmt::format("{} MB", kMostMegabytes));
    }
    code += fmt::format(
        "{}\nstatic const struct {{\n  synth_status (*enter)(synth_state *);\n"
        "  synth_status (*leave)(synth_state *, const synth_state *, const synth_number *);\n  int picks;\n"
        "}} synth_places[] = {{\n{}}};\n{}{}",
        leaving, table, beginning(), kRulesDriver);
    return {notes(), most_picks(rules_), members(), std::string(kRulesPrelude) + proof_.definitions + code};
  }

 private:
  /// The prefix keeps it apart from every keyword and macro, and any suffix from every other member.
  void name_member(int variable) {
    constexpr std::size_t kLongestName = 40;
    if (members_.contains(variable)) return;
    std::string name = "v_" + exprs_.variable(variable).name.substr(0, kLongestName);
    const auto is_plain = [](char c) {
      return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    };
    std::ranges::replace_if(name, std::not_fn(is_plain), '_');
    while (!taken_.insert(name).second) name += fmt::format("_{}", variable);
    members_[variable] = name;
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    std::vector<std::string> names;
    for (const int variable : rules_.parameters) names.push_back(exprs_.variable(variable).name);
    std::vector<std::string> all = move_notes(rules_);
    if (!names.empty()) all.push_back(fmt::format("The open parameters are: {}.", fmt::join(names, "; ")));
    return all;
  }

  [[nodiscard]] std::string members() const {
    std::string text = "  /* The game's variables. One is kept up to date only while it can still matter. */\n";
    for (const auto& [variable, name] : members_)
      text += fmt::format("  synth_number {}; /* {} */\n", name, comment_text(exprs_.variable(variable).name));
    return text +
           "  /* The controller's own. */\n  synth_status status;\n  int place, overflow;\n"
           "  synth_number move[SYNTH_MOST_PICKS];\n" +
           proof_.members;
  }

  /// One that reads the variables of that state.
  [[nodiscard]] Body body_for(const Place& place, std::string_view state) const {
    std::map<int, std::string> variables;
    for (const int variable : joined(rules_.parameters, place.live))
      variables[variable] = fmt::format("{}->{}", state, members_.at(variable));
    for (int i = 0; const Pick& pick : place.picks) variables[pick.variable] = fmt::format("picks[{}]", i++);
    return {exprs_, std::move(variables)};
  }

  /// The terms were simplified on the strength of the ranges, so a value from outside is held to its own.
  void hold_to_range(Body& body, int variable) const {
    const Range& range = exprs_.variable(variable).range;
    const std::string value = body.term(exprs_.read(variable));
    const auto demand_order = [&](const std::string& a, const std::string& b) {
      body.line(fmt::format("if (!synth_holds(s, synth_at_most({}, {}))) return SYNTH_ILLEGAL;", a, b));
    };
    if (range.whole) body.line(fmt::format("if (synth_exact(s, {}).den != 1) return SYNTH_ILLEGAL;", value));
    if (range.low) demand_order(constant_text(*range.low), value);
    if (range.high) demand_order(value, constant_text(*range.high));
  }

  [[nodiscard]] std::string beginning() const {
    Body body = body_for(rules_.places[0], "s");
    body.line("(void)parameters;");
    for (int i = 0; const int variable : rules_.parameters) {
      body.line(fmt::format("if (parameters[{}].den <= 0) return SYNTH_ILLEGAL;", i));
      body.line(fmt::format("s->{0} = synth_exact(s, synth_fraction(parameters[{1}].num, parameters[{1}].den));",
                            members_.at(variable), i++));
      hold_to_range(body, variable);
    }
    body.line(fmt::format("if (!{}) return SYNTH_ILLEGAL;", body.holds(rules_.assumption)));
    return "\nstatic synth_status synth_begin(synth_state *s, const synth_number *parameters) {\n" + body.text +
           "  return synth_places[0].enter(s);\n}\n";
  }

  [[nodiscard]] std::string_view ended(End end) const {
    return end == win_of(winner_) ? "SYNTH_OVER" : "SYNTH_OUTSIDE";
  }

  [[nodiscard]] std::string entering(PlaceId index) const {
    const Place& place = rules_.places[index];
    Body body = body_for(place, "s");
    body.line(fmt::format("s->place = {};", index));
    for (const Exit& ending : place.endings)
      body.line(fmt::format("if ({}) return {};", body.holds(ending.when), ended(ending.end)));
    const char* turn = place.mover == winner_ ? "SYNTH_MY_TURN" : "SYNTH_THEIR_TURN";
    proof_.on_entering(body, index, fmt::format("return {};", place.picks.empty() ? "SYNTH_RUNNING" : turn));
    return fmt::format(
        "\n/* The proof at {} */\nstatic synth_status synth_enter_{}(synth_state *s) {{\n{}"
        "  return SYNTH_OUTSIDE;\n}}\n",
        comment_text(place.name->at), index, body.text);
  }

  void add_exits(Body& body, PlaceId index) const {
    const Place& place = rules_.places[index];
    for (const Pick& pick : place.picks) hold_to_range(body, pick.variable);
    if (place.legal != kOne) body.line(fmt::format("if (!{}) return SYNTH_ILLEGAL;", body.holds(place.legal)));
    proof_.on_leaving(body, index);
    for (const Exit& exit : place.exits) {
      body.open(body.holds(exit.when));
      for (const auto& [variable, value] : exit.end == End::kNone ? exit.updates : Replacements())
        body.line(fmt::format("s->{} = {};", members_.at(variable), body.exact(value)));
      body.line(exit.end == End::kNone ? fmt::format("return synth_enter_{}(s);", exit.place)
                                       : fmt::format("return {};", ended(exit.end)));
      body.close();
    }
  }

  [[nodiscard]] std::string leaving_of(PlaceId index) const {
    const Place& place = rules_.places[index];
    Body body = body_for(place, "was");
    body.line("(void)s, (void)was, (void)picks;");
    if (proof_.covers(index)) add_exits(body, index);
    return fmt::format(
        "\n/* The game's rules at {} */\nstatic synth_status synth_leave_{}(synth_state *s, "
        "const synth_state *was, const synth_number *picks) {{\n{}  return SYNTH_OUTSIDE;\n}}\n",
        comment_text(place.name->at), index, body.text);
  }

  const Rules& rules_;
  Exprs& exprs_;
  Side winner_;
  ProofWriter& proof_;
  std::map<int, std::string> members_;
  std::set<std::string> taken_;
};

}  // namespace

Controller controller_with_rules(Rules& rules, Side winner, ProofWriter& proof) {
  return RulesWriter(rules, winner, proof).write();
}

}  // namespace synth::c
