#include "kernel/games/gdl/reader.hpp"

#include <fmt/format.h>

#include "base/components.hpp"
#include "base/poll.hpp"
#include "kernel/games/gdl/slips.hpp"

namespace synth::gdl {
namespace {

constexpr std::array<std::pair<std::string_view, std::size_t>, kKeywords> kArities = {
    {{"role", 1}, {"init", 1}, {"true", 1}, {"does", 2}, {"next", 1}, {"legal", 2}, {"goal", 2}, {"terminal", 0}}};

/// Any of these conjunctions.
using Bodies = std::vector<std::vector<Condition>>;

class DescriptionReader {
 public:
  explicit DescriptionReader(const SourceFile& file) : file_(file), lines_("", file.name), made_{.file = file.name} {
    for (const auto& [word, arity] : kArities)
      predicates_.try_emplace({made_.terms.symbol(std::string(word)), arity}, predicates_.size());
  }

  Description read() {
    for (const Sexpr& sentence : parse_sexprs(file_.text, file_.name)) add_sentence(sentence);
    if (roles_.size() != 2)
      lines_.fail_at(0, fmt::format("synth takes games of two roles, and this has {}", roles_.size()));
    made_.roles = {roles_[0], roles_[1]};
    stratify();
    for (const Keyword keyword : {kLegal, kGoal, kTerminal}) {
      if (std::ranges::count(made_.clauses, keyword, &Clause::predicate) > 0) continue;
      refuse_rules_without_arrows(made_);
      lines_.fail_at(0, fmt::format("there is no rule for '{}'", kArities[keyword].first));
    }
    return std::move(made_);
  }

 private:
  Pattern pattern(const Sexpr& term) {
    if (term.head().empty() || (term.head()[0] == '?' && term.items.size() > 1))
      lines_.fail_at(term.line, "a term must start with a name");
    if (term.head()[0] == '?') return {.variable = variables_.add(lower_case(term.head()))};
    Pattern result{.symbol = made_.terms.symbol(term.head())};
    for (std::size_t i = 1; i < term.items.size(); ++i) result.arguments.push_back(pattern(term.items[i]));
    return result;
  }

  int predicate(const Pattern& atom, int line) {
    if (atom.variable >= 0) lines_.fail_at(line, "a variable cannot stand for a sentence");
    const std::string& name = made_.terms.name(atom.symbol);
    if (name == "sees") lines_.fail_at(line, "'sees' is GDL-II, which synth does not take");
    if (name == "<=" || name == "not" || name == "or" || name == "distinct")
      lines_.fail_at(line, quote(name) + " cannot stand here");
    if (atom.symbol < kKeywords && atom.arguments.size() != kArities[atom.symbol].second)
      lines_.fail_at(line, fmt::format("'{}' takes {}", name,
                                       plural(static_cast<Count>(kArities[atom.symbol].second), "argument")));
    return predicates_.try_emplace({atom.symbol, atom.arguments.size()}, predicates_.size()).first->second;
  }

  Bodies joined_bodies(std::span<const Sexpr> parts, bool negated, bool all) {
    constexpr std::size_t kMostBodies = 4096;
    Bodies result(all ? 1 : 0);
    for (const Sexpr& part : parts) {
      const Bodies ways = bodies(part, negated);
      if (!all) result.insert(result.end(), ways.begin(), ways.end());
      if ((all ? ways.size() : 1) * result.size() > kMostBodies)
        lines_.fail_at(part.line, fmt::format("this rule passes the limit of {} alternatives", kMostBodies));
      for (const std::vector<Condition>& earlier : all ? std::exchange(result, {}) : Bodies()) {
        for (const std::vector<Condition>& way : ways) result.push_back(joined(earlier, way));
      }
    }
    return result;
  }

  Bodies bodies(const Sexpr& literal, bool negated) {
    const std::string word = literal.items.empty() ? "" : lower_case(literal.head());
    if (word == "or" || word == "and")
      return joined_bodies(std::span(literal.items).subspan(1), negated, (word == "and") != negated);
    if (word == "not" && literal.items.size() == 2) return bodies(literal.items[1], !negated);
    Condition condition{
        .atom = pattern(literal), .negated = negated, .distinct = word == "distinct" && literal.items.size() == 3};
    if (!condition.distinct) condition.predicate = predicate(condition.atom, literal.line);
    return {{condition}};
  }

  /// Tests go as early as they can, and then atoms that share a variable with what is bound, in the author's order.
  void order(Clause& clause, std::vector<Condition> left) const {
    std::vector<int> known;
    const auto is_known = [&](int variable) { return std::ranges::count(known, variable) > 0; };
    const auto require_known = [&](const std::vector<int>& variables) {
      if (!variables.empty())
        lines_.fail_at(clause.line, quote(variables_[variables[0]]) + " occurs in no positive atom of its rule's body");
    };
    while (!left.empty()) {
      poll();
      for (Condition& one : left) {
        one.atom.add_variables(one.fresh = {});
        one.bound.clear();
        std::ranges::copy_if(one.fresh, std::back_inserter(one.bound), is_known);
        std::erase_if(one.fresh, is_known);
      }
      const auto next = std::ranges::min_element(left, {}, [](const Condition& one) {
        return std::tuple(!one.fresh.empty(), !one.fresh.empty() && (one.negated || one.distinct), one.bound.empty());
      });
      if (next->negated || next->distinct) require_known(next->fresh);
      clause.body.emplace_back(std::move(*next)).atom.add_variables(known);
      left.erase(next);
    }
    std::vector<int> unbound;
    clause.head.add_variables(unbound);
    std::erase_if(unbound, is_known);
    require_known(unbound);
  }

  void add_sentence(const Sexpr& sentence) {
    constexpr std::size_t kMostConditions = 1000;
    variables_ = {};
    const bool is_rule = sentence.head() == "<=" && sentence.items.size() > 1;
    Clause clause{.head = pattern(is_rule ? sentence.items[1] : sentence), .line = sentence.line};
    clause.predicate = predicate(clause.head, clause.line);
    if (clause.predicate == kTrue || clause.predicate == kDoes)
      lines_.fail_at(clause.line, "no rule may conclude 'true' or 'does'");
    if (!is_rule && variables_.size() > 0)
      lines_.fail_at(clause.line, fmt::format("a fact has no variables, and a rule starts with '<=', not with {}",
                                              quote(sentence.head())));
    for (const std::vector<Condition>& body :
         is_rule ? joined_bodies(std::span(sentence.items).subspan(2), false, true) : Bodies(1)) {
      if (body.size() > kMostConditions)
        lines_.fail_at(clause.line, fmt::format("this rule passes the limit of {} conditions", kMostConditions));
      clause.variables = variables_.size();
      order(made_.clauses.emplace_back(clause), body);
    }
    if (clause.predicate != kRole) return;
    if (is_rule && sentence.items.size() > 2) lines_.fail_at(clause.line, "a role must be a fact");
    const Ground role = made_.terms.make(clause.head.arguments[0], {});
    if (lower_case(made_.terms.text(role)) == "random")
      lines_.fail_at(clause.line, "the role 'random' is GDL-II, which synth does not take");
    if (std::ranges::count(roles_, role) == 0) roles_.push_back(role);
  }

  void stratify() {
    std::vector<std::vector<int>> uses(predicates_.size());
    std::vector<std::vector<int>> clauses_of(predicates_.size());
    for (int index = 0; const Clause& clause : made_.clauses) {
      clauses_of[clause.predicate].push_back(index++);
      for (const Condition& condition : clause.body) {
        if (!condition.distinct) uses[clause.predicate].push_back(condition.predicate);
      }
    }
    made_.needs.resize(predicates_.size());
    made_.needs[kTrue] = Needs::kState;
    made_.needs[kDoes] = Needs::kMoves;
    for (const std::vector<int>& group : components(uses, {kInit, kLegal, kGoal, kTerminal, kNext})) {
      std::vector<int> stratum;
      Needs needs = Needs::kNothing;
      for (const int member : group) {
        stratum = joined(std::move(stratum), clauses_of[member]);
        for (const int used : joined(uses[member], {member})) needs = std::max(needs, made_.needs[used]);
      }
      for (const int member : group) made_.needs[member] = needs;
      for (const int index : stratum) check_dependence(made_.clauses[index], group);
      if (!stratum.empty()) made_.strata.push_back(std::move(stratum));
    }
  }

  void check_dependence(Clause& clause, const std::vector<int>& group) const {
    for (const Condition& condition : clause.body) {
      if (condition.distinct) continue;
      const Needs needs = made_.needs[condition.predicate];
      if (condition.negated && std::ranges::count(group, condition.predicate) > 0) clause.tangled = true;
      if (clause.predicate == kInit && needs != Needs::kNothing)
        lines_.fail_at(clause.line, "'init' cannot depend on 'true' or 'does'");
      if (clause.predicate >= kLegal && clause.predicate <= kTerminal && needs == Needs::kMoves)
        lines_.fail_at(clause.line, fmt::format("'{}' cannot depend on 'does'", kArities[clause.predicate].first));
    }
  }

  const SourceFile& file_;
  Lines lines_;
  Description made_;
  std::map<std::pair<int, std::size_t>, int> predicates_;
  std::vector<Ground> roles_;
  Names variables_;
};

}  // namespace

Description read_description(const SourceFile& file) { return DescriptionReader(file).read(); }

}  // namespace synth::gdl
