#include "export/c/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "base/errors.hpp"
#include "base/lists.hpp"
#include "base/poll.hpp"
#include "export/c/runtime.hpp"
#include "kernel/arithmetic/cases.hpp"

namespace synth::c {
namespace {

std::string constant_text(const Rational& value) { return "(synth_number)" + number_text(value); }

/// The statements of one function. A term is computed once, just before it is first needed.
class Body {
 public:
  /// `variables` has the C for each variable.
  Body(const Exprs& exprs, std::map<int, std::string> variables) : exprs_(exprs), variables_(std::move(variables)) {}

  void line(const std::string& statement) { text += std::string(2 * (scopes_.size() + 1), ' ') + statement + '\n'; }

  void open(const std::string& condition) {
    line("if (" + condition + ") {");
    scopes_.push_back(computed_.size());
  }

  void close() {
    for (; computed_.size() > scopes_.back(); computed_.pop_back()) in_scope_.erase(computed_.back());
    scopes_.pop_back();
    line("}");
  }

  std::string holds(Expr condition) { return "synth_holds(s, " + term(condition) + ")"; }
  std::string exact(Expr value) { return "synth_exact(s, " + term(value) + ")"; }

  std::string term(Expr expr) {
    if (exprs_.is_constant(expr)) return constant_text(exprs_.value(expr));
    if (exprs_.op(expr) == Op::kVariable) return variables_.at(exprs_.newest(expr));
    std::string name = fmt::format("t{}", expr);
    if (in_scope_.insert(expr).second) {
      computed_.push_back(expr);
      line(fmt::format("const synth_number {} = {};", name, computation(expr)));
    }
    return name;
  }

  std::string text;

 private:
  /// A long list is split in halves, so that the calls nest no deeper than C allows.
  static std::string folded(std::string_view function, std::span<const std::string> operands) {
    if (operands.size() == 1) return operands[0];
    const std::size_t half = operands.size() / 2;
    return fmt::format("{}({}, {})", function, folded(function, operands.first(half)),
                       folded(function, operands.subspan(half)));
  }

  std::string computation(Expr expr) {
    static const std::map<Op, std::string_view> functions = {
        {Op::kNot, "synth_not"},      {Op::kFloor, "synth_floor"}, {Op::kAnd, "synth_and"},
        {Op::kOr, "synth_or"},        {Op::kEqual, "synth_equal"}, {Op::kAtMost, "synth_at_most"},
        {Op::kAdd, "synth_plus"},     {Op::kTimes, "synth_times"}, {Op::kDivide, "synth_divide"},
        {Op::kModulo, "synth_modulo"}};
    poll();
    std::vector<std::string> operands;
    for (const Expr operand : exprs_.operands(expr)) operands.push_back(term(operand));
    if (exprs_.op(expr) == Op::kSelect) {
      return fmt::format("synth_select({}, {}, (const synth_number[]){{{}}})", operands[0], operands.size() - 1,
                         fmt::join(operands.begin() + 1, operands.end(), ", "));
    }
    if (!functions.contains(exprs_.op(expr))) throw InputError("the rules have an operation that is not written in C");
    const std::string_view function = functions.at(exprs_.op(expr));
    return operands.size() == 1 ? fmt::format("{}({})", function, operands[0]) : folded(function, operands);
  }

  const Exprs& exprs_;
  std::map<int, std::string> variables_;
  std::set<Expr> in_scope_;
  std::vector<Expr> computed_;
  /// For each open block, how many terms were computed before it.
  std::vector<std::size_t> scopes_;
};

class RulesWriter {
 public:
  RulesWriter(const Rules& rules, const RegionProof& proof) : rules_(rules), exprs_(rules.exprs), proof_(proof) {
    for (const int variable : rules.parameters) name_member(variable);
    for (std::size_t place = 0; place < rules.places.size(); ++place) {
      for (const int variable : rules.places[place].live) name_member(variable);
      for (const RegionRule& rule : proof.rules[place]) ranks_ = std::max(ranks_, rule.rank.size());
    }
  }

  Controller write() {
    constexpr std::size_t kMostMegabytes = 20;
    std::vector<Count> colours = proof_.colours;
    colours.resize(ranks_);
    std::string code = fmt::format(
        "\n#define SYNTH_RANKS {}\n#define SYNTH_GOOD_PARITY {}\nstatic const int64_t synth_rank_colours[] = "
        "{{{}}};\n{}",
        ranks_, served_by(rules_, 0) == proof_.winner ? 0 : 1, fmt::join(colours, ", "), kRulesPrelude);
    std::string table;
    std::string leaving;
    for (int place = 0; place < std::ssize(rules_.places); ++place) {
      code += entering(place);
      leaving += leaving_of(place);
      table +=
          fmt::format("    {{synth_enter_{0}, synth_leave_{0}, {1}}},\n", place, rules_.places[place].picks.size());
      if (code.size() + leaving.size() > kMostMegabytes << 20)
        refuse_as_too_large(fmt::format("{} MB", kMostMegabytes));
    }
    code += fmt::format(
        "{}\nstatic const struct {{\n  synth_status (*enter)(synth_state *);\n"
        "  synth_status (*leave)(synth_state *, const synth_state *, const synth_number *);\n  int picks;\n"
        "}} synth_places[] = {{\n{}}};\n{}{}",
        leaving, table, beginning(), kRulesDriver);
    return {notes(), most_picks(rules_), members(), std::move(code)};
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
           fmt::format(
               "  /* The controller's own. */\n  synth_status status;\n  int place, overflow;\n  int64_t colour;\n"
               "  synth_number rank[{}], move[SYNTH_MOST_PICKS];\n",
               ranks_);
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
    return end == win_of(proof_.winner) ? "SYNTH_OVER" : "SYNTH_OUTSIDE";
  }

  void add_rule(Body& body, const Place& place, const RegionRule& rule) const {
    body.open(body.holds(rule.guard));
    std::vector<std::string> rank;
    for (const Expr entry : rule.rank) rank.push_back(body.term(entry));
    rank.resize(ranks_, constant_text(0));
    body.open(fmt::format("synth_takes_up(s, (const synth_number[]){{{}}})", fmt::join(rank, ", ")));
    for (int i = 0; const Expr pick : rule.picks) body.line(fmt::format("s->move[{}] = {};", i++, body.exact(pick)));
    const char* turn = place.mover == proof_.winner ? "SYNTH_MY_TURN" : "SYNTH_THEIR_TURN";
    body.line(fmt::format("return {};", place.picks.empty() ? "SYNTH_RUNNING" : turn));
    body.close();
    body.close();
  }

  [[nodiscard]] std::string entering(int index) const {
    const Place& place = rules_.places[index];
    Body body = body_for(place, "s");
    body.line(fmt::format("s->place = {};", index));
    for (const Exit& ending : place.endings)
      body.line(fmt::format("if ({}) return {};", body.holds(ending.when), ended(ending.end)));
    for (const RegionRule& rule : proof_.rules[index]) add_rule(body, place, rule);
    return fmt::format(
        "\n/* The proof's rules at {} */\nstatic synth_status synth_enter_{}(synth_state *s) {{\n{}"
        "  return SYNTH_OUTSIDE;\n}}\n",
        comment_text(place.name->at), index, body.text);
  }

  void add_exits(Body& body, const Place& place) const {
    for (const Pick& pick : place.picks) hold_to_range(body, pick.variable);
    if (place.legal != kOne) body.line(fmt::format("if (!{}) return SYNTH_ILLEGAL;", body.holds(place.legal)));
    body.line(fmt::format("s->colour = {};", place.colour == kNoExpr ? "0" : body.exact(place.colour) + ".num"));
    for (const Exit& exit : place.exits) {
      body.open(body.holds(exit.when));
      for (const auto& [variable, value] : exit.end == End::kNone ? exit.updates : Replacements())
        body.line(fmt::format("s->{} = {};", members_.at(variable), body.exact(value)));
      body.line(exit.end == End::kNone ? fmt::format("return synth_enter_{}(s);", exit.place)
                                       : fmt::format("return {};", ended(exit.end)));
      body.close();
    }
  }

  [[nodiscard]] std::string leaving_of(int index) const {
    const Place& place = rules_.places[index];
    Body body = body_for(place, "was");
    body.line("(void)s, (void)was, (void)picks;");
    if (!proof_.rules[index].empty()) add_exits(body, place);
    return fmt::format(
        "\n/* The game's rules at {} */\nstatic synth_status synth_leave_{}(synth_state *s, "
        "const synth_state *was, const synth_number *picks) {{\n{}  return SYNTH_OUTSIDE;\n}}\n",
        comment_text(place.name->at), index, body.text);
  }

  const Rules& rules_;
  const Exprs& exprs_;
  const RegionProof& proof_;
  std::map<int, std::string> members_;
  std::set<std::string> taken_;
  /// Shorter ranks are padded with zeros.
  std::size_t ranks_ = 1;
};

}  // namespace

Controller controller_with_rules(const Rules& rules, const RegionProof& proof) {
  return RulesWriter(rules, proof).write();
}

}  // namespace synth::c
