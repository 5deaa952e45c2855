// The record of a search, cut down and numbered for board_clauses.lean.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <span>

#include "export/lean/board_clauses.hpp"
#include "export/lean/table.hpp"

namespace synth::lean_boards {
namespace {

class ClauseWriter {
 public:
  ClauseWriter(const Terms& terms, const ClauseRecord& record) : terms_(terms), record_(record) {}

  ClauseProof write() {
    // The digits of a hint have room for these, and so has Lean's stack.
    constexpr Count kMostRows = 3000;
    find_needs();
    require_fits_lean(static_cast<double>(std::max(nodes_.size(), steps_.size())), kMostRows,
                      "conditions or clauses for one step of a plan");
    std::vector<std::string> nodes;
    for (auto& [old, number] : nodes_) {
      number = static_cast<int>(nodes.size());
      nodes.push_back('(' + node_text(record_.nodes[old]) + ')');
    }
    std::vector<std::string> steps;
    for (auto& [old, number] : steps_) {
      number = static_cast<int>((4 * nodes.size()) + steps.size());
      const Conflict& conflict = record_.conflicts[old];
      steps.push_back('(' + (conflict.kind == Conflict::Kind::kLinear ? linear_text(conflict) : chain_text(conflict)) +
                      ')');
    }
    const std::vector<Literal>& given = record_.conflicts.back().literals;
    for (const Literal literal : given) made_.claims.push_back(record_.given.at(literal));
    made_.literals = list_text(given);
    made_.proof =
        fmt::format("⟨{}, {},\n  {}, {}⟩", nodes.size(), search_tree(nodes), steps.size() - 1, search_tree(steps));
    return made_;
  }

 private:
  void need_node(int node) {
    if (!nodes_.try_emplace(node).second) return;
    for (const Literal part : record_.nodes[node].parts) need_node(part / 2);
  }

  void find_needs() {
    for (std::vector<int> todo = {static_cast<int>(record_.conflicts.size()) - 1}; !todo.empty();) {
      const int number = todo.back();
      todo.pop_back();
      const Conflict& conflict = record_.conflicts[number];
      if (conflict.kind != Conflict::Kind::kGate && !steps_.try_emplace(number).second) continue;
      for (const Literal literal : conflict.literals) need_node(literal / 2);
      for (const auto& hint : conflict.hints) todo.push_back(hint.first);
    }
  }

  [[nodiscard]] int renumbered(Literal literal) const { return (2 * nodes_.at(literal / 2)) + (literal % 2); }

  [[nodiscard]] std::string list_text(std::vector<Literal> literals) const {
    for (Literal& literal : literals) literal = renumbered(literal);
    return fmt::format("[{}]", fmt::join(literals, ", "));
  }

  std::string number_text(TermId term) {
    const TermNode& node = terms_[term];
    if (terms_.is_atom(term)) {
      if (atoms_.try_emplace(term, atoms_.size()).second) made_.numbers.push_back(term);
      return fmt::format("(.atom {})", atoms_.at(term));
    }
    if (node.form == Form::kNumber)
      return node.value < 0 ? "(.neg (.num " + node.value.magnitude().text() + "))"
                            : "(.num " + node.value.text() + ")";
    static const std::map<Form, const char*> names = {
        {Form::kAdd, "add"}, {Form::kSubtract, "sub"}, {Form::kTimes, "mul"}};
    const std::string first = number_text(node.parts[0]);
    return fmt::format("(.{} {} {})", names.at(node.form), first, number_text(node.parts[1]));
  }

  std::string node_text(const ClauseNode& node) {
    static const std::map<Form, const char*> names = {
        {Form::kEqual, "eq"}, {Form::kAtMost, "le"},       {Form::kLess, "lt"}, {Form::kAnd, "and"},
        {Form::kOr, "or"},    {Form::kImplies, "implies"}, {Form::kIff, "iff"}};
    const TermNode& term = terms_[node.term];
    if (node.parts.size() == 1) return fmt::format(".same {}", renumbered(node.parts[0]));
    if (node.parts.size() == 2)
      return fmt::format(".{} {} {}", names.at(term.form), renumbered(node.parts[0]), renumbered(node.parts[1]));
    if (term.form == Form::kTruth) return term.value == 0 ? ".never" : ".always";
    if (!node.holds) {
      made_.conditions.push_back(node.term);
      return fmt::format(".other {}", made_.conditions.size() - 1);
    }
    const std::string first = number_text(term.parts[0]);
    return fmt::format(".compare .{} {} {}", names.at(term.form), first, number_text(term.parts[1]));
  }

  /// Lean needs a number for each atom of a comparison, even where it cancels.
  void number_atoms(TermId term, std::map<TermId, int>& atoms) const {
    if (terms_.is_atom(term)) {
      atoms.try_emplace(term, atoms.size());
      return;
    }
    for (const TermId part : terms_[term].parts) number_atoms(part, atoms);
  }

  [[nodiscard]] std::string linear_text(const Conflict& conflict) const {
    std::map<TermId, int> own;
    std::vector<LinearShape> shapes;
    for (const Literal literal : conflict.literals) {
      number_atoms(record_.nodes[literal / 2].term, own);
      shapes.push_back(shape_of(terms_, record_.nodes[literal / 2].term, literal % 2 == 0, own));
    }
    std::vector<int> numbers(own.size());
    for (const auto& [atom, number] : own) numbers[number] = atoms_.at(atom);
    return fmt::format(".linear [{}] {} {}", fmt::join(numbers, ", "), list_text(conflict.literals),
                       lean_refutation(shapes, std::vector<bool>(own.size(), true)));
  }

  [[nodiscard]] std::string chain_text(const Conflict& conflict) const {
    Bits mask(2 * static_cast<int>(nodes_.size()));
    for (const Literal literal : conflict.literals) mask.set(renumbered(literal));
    std::string digits;
    for (const auto& [old, literal] : std::views::reverse(conflict.hints)) {
      const int node = record_.conflicts[old].node;
      const int number =
          steps_.contains(old) ? steps_.at(old) : (4 * nodes_.at(node)) + old - record_.nodes[node].first_gate;
      digits += fmt::format("{:04x}{:05x}", literal < 0 ? 0 : renumbered(literal), number);
    }
    return fmt::format(".chain {} {} 0x{}", lean_mask(mask), conflict.hints.size(), digits);
  }

  const Terms& terms_;
  const ClauseRecord& record_;
  /// Lean's numbers for what is needed.
  std::map<int, int> nodes_;
  std::map<int, int> steps_;
  std::map<TermId, int> atoms_;
  ClauseProof made_;
};

}  // namespace

std::string search_tree(std::span<const std::string> items, std::size_t first) {
  if (items.size() == 1) return "(.leaf " + items[0] + ')';
  const std::size_t half = items.size() / 2;
  return fmt::format("(.branch {} {}{}{})", first + half, search_tree(items.first(half), first),
                     items.size() > 3 ? "\n      " : " ", search_tree(items.subspan(half), first + half));
}

ClauseProof clause_proof(const Terms& terms, const ClauseRecord& record) { return ClauseWriter(terms, record).write(); }

}  // namespace synth::lean_boards
