#include "encode/writers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "encode/clauses.hpp"

namespace synth {
namespace {

/// Variables by quantifier block, with empty blocks dropped and neighbours of one kind merged.
struct Prefix {
  struct Block {
    bool universal;
    std::vector<int> variables;
  };
  std::vector<Block> blocks;

  /// Even levels are existential.
  explicit Prefix(const std::vector<std::vector<int>>& levels) {
    for (std::size_t level = 0; level < levels.size(); ++level) {
      if (levels[level].empty()) continue;
      if (blocks.empty() || blocks.back().universal != (level % 2 == 1)) blocks.push_back({level % 2 == 1, {}});
      blocks.back().variables.insert(blocks.back().variables.end(), levels[level].begin(), levels[level].end());
    }
  }
};

/// Sorts the named nodes into levels. A gate is in the first existential level where its inputs are known.
std::vector<std::vector<int>> by_level(const Formula& formula, const std::function<int(int)>& name) {
  std::vector<int> level(formula.circuit.size());
  int last = 0;
  for (const Formula::Block& block : formula.blocks) {
    if (block.universal != (last % 2 == 1)) ++last;
    for (const Lit input : block.inputs) level[node_of(input)] = last;
  }
  std::vector<std::vector<int>> levels(last + 1 + (last % 2));
  for (int node = 2; node < formula.circuit.size(); ++node) {
    for (const Lit operand : formula.circuit.operands(node))
      level[node] = std::max(level[node], (level[node_of(operand)] + 1) / 2 * 2);
    if (name(node) != 0) levels[level[node]].push_back(name(node));
  }
  return levels;
}

void write_notes(std::ostream& out, std::string_view mark, const Formula& formula, const std::function<int(int)>& name,
                 std::string_view stem = "") {
  for (const Formula::Note& note : formula.notes) {
    out << mark << ' ' << printable(note.text);
    for (const Lit input : note.inputs)
      out << ' ' << (name(node_of(input)) == 0 ? "-" : fmt::format("{}{}", stem, name(node_of(input))));
    out << '\n';
  }
}

class ClausePrinter final : public ClauseSink {
 public:
  /// With no stream, it only counts.
  explicit ClausePrinter(std::ostream* out) : out_(out) {}

  void add_clause(std::span<const int> clause) override {
    ++clauses_;
    if (out_ == nullptr) return;
    line_.clear();
    for (const int literal : clause) fmt::format_to(std::back_inserter(line_), "{} ", literal);
    *out_ << line_ << "0\n";
  }
  [[nodiscard]] Count clauses() const { return clauses_; }

 private:
  std::ostream* out_;
  Count clauses_ = 0;
  std::string line_;
};

Sizes write_dimacs(std::ostream& out, const Formula& formula, const Heading& heading, bool quantified) {
  // The counts come first, so the clauses are made twice and never stored.
  ClausePrinter counter(nullptr);
  Clausifier first_pass(formula.circuit, counter);
  first_pass.require(formula.output);
  const auto name = [&](int node) { return first_pass.find(static_cast<Lit>(node)); };
  auto levels = by_level(formula, name);
  if (formula.output == Lit::kFalse) levels.back().push_back(1);
  // A unit clause on a variable of its own keeps the matrix and the innermost existential block from being empty.
  const bool pad = counter.clauses() == 0 || (quantified && Prefix(levels).blocks.back().universal);
  const int variables = first_pass.variables() + (pad ? 1 : 0);
  const Count clauses = counter.clauses() + (pad ? 1 : 0);
  if (pad) levels.back().push_back(variables);

  out << "c " << printable(heading.question) << '\n';
  write_notes(out, "c", formula, name);
  out << "p cnf " << variables << ' ' << clauses << '\n';
  Sizes sizes = {{"variables", variables}, {"clauses", clauses}};
  if (quantified) {
    const Prefix prefix(levels);
    for (const auto& block : prefix.blocks)
      out << fmt::format("{} {} 0\n", block.universal ? 'a' : 'e', fmt::join(block.variables, " "));
    sizes.emplace_back("blocks", std::ssize(prefix.blocks));
  }
  ClausePrinter printer(&out);
  Clausifier(formula.circuit, printer).require(formula.output);
  if (pad) out << variables << " 0\n";
  return sizes;
}

/// Numbers the nodes that the output depends on: the inputs, and then the gates in order.
struct Numbering {
  std::vector<int> number;
  int inputs = 0;
  int nodes = 0;

  explicit Numbering(const Formula& formula) : number(formula.circuit.size()) {
    const Circuit& circuit = formula.circuit;
    std::vector<bool> needed(circuit.size());
    needed[node_of(formula.output)] = true;
    for (int node = circuit.size() - 1; node > 1; --node) {
      for (const Lit operand : circuit.operands(node))
        needed[node_of(operand)] = needed[node_of(operand)] || needed[node];
    }
    for (const bool gates : {false, true}) {
      inputs = nodes;
      for (int node = 2; node < circuit.size(); ++node) {
        if (needed[node] && circuit.operands(node).empty() != gates) number[node] = ++nodes;
      }
    }
  }
  [[nodiscard]] int input_number(int node) const { return number[node] <= inputs ? number[node] : 0; }
  [[nodiscard]] int literal(Lit lit) const { return negated(lit) ? -number[node_of(lit)] : number[node_of(lit)]; }
  [[nodiscard]] Sizes sizes(const Prefix& prefix) const {
    return {{"variables", inputs}, {"gates", nodes - inputs}, {"blocks", std::ssize(prefix.blocks)}};
  }
};

Sizes write_qcir(std::ostream& out, const Formula& formula, const Heading& heading) {
  const Numbering numbering(formula);
  const auto name = [&](int node) { return numbering.input_number(node); };
  const Prefix prefix(by_level(formula, name));
  const int output = (numbering.nodes == 0 ? 2 : numbering.nodes) + 1;
  out << "#QCIR-G14 " << output << "\n# " << printable(heading.question) << '\n';
  write_notes(out, "#", formula, name);
  if (numbering.nodes == 0) {
    out << "forall(1)\nexists(2)\noutput(3)\n3 = " << (formula.output == Lit::kTrue ? "or" : "and") << "(1, 2)\n";
    return {{"variables", 2}, {"gates", 1}, {"blocks", 2}};
  }
  for (const auto& block : prefix.blocks)
    out << fmt::format("{}({})\n", block.universal ? "forall" : "exists", fmt::join(block.variables, ", "));
  out << "output(" << output << ")\n";
  std::vector<int> operands;
  for (int node = 2; node < formula.circuit.size(); ++node) {
    if (numbering.number[node] <= numbering.inputs) continue;
    poll();
    operands.clear();
    for (const Lit operand : formula.circuit.operands(node)) operands.push_back(numbering.literal(operand));
    out << fmt::format("{} = and({})\n", numbering.number[node], fmt::join(operands, ", "));
  }
  out << output << " = and(" << numbering.literal(formula.output) << ")\n";
  Sizes sizes = numbering.sizes(prefix);
  ++sizes[1].second;
  return sizes;
}

Sizes write_smt(std::ostream& out, const Formula& formula, const Heading& heading) {
  const Numbering numbering(formula);
  const auto name = [&](int node) { return numbering.input_number(node); };
  const auto term = [&](Lit lit) -> std::string {
    if (node_of(lit) == 1) return lit == Lit::kTrue ? "true" : "false";
    return fmt::format(fmt::runtime(negated(lit) ? "(not v{})" : "v{}"), numbering.number[node_of(lit)]);
  };
  const Prefix prefix(by_level(formula, name));
  // Quantified Booleans are in UF and BV too, but cvc5 gives up on the first, and Z3 is slow on the second.
  write_smt_heading(out, std::ranges::any_of(prefix.blocks, &Prefix::Block::universal) ? "LIA" : "QF_UF", heading);
  write_notes(out, ";", formula, name, "v");
  std::span<const Prefix::Block> bound = prefix.blocks;
  if (!bound.empty() && !bound[0].universal) {
    for (const int variable : bound[0].variables) out << "(declare-const v" << variable << " Bool)\n";
    bound = bound.subspan(1);
  }
  out << "(assert\n";
  for (const auto& block : bound)
    out << fmt::format("({} ((v{} Bool))\n", block.universal ? "forall" : "exists",
                       fmt::join(block.variables, " Bool) (v"));
  for (int node = 2; node < formula.circuit.size(); ++node) {
    if (numbering.number[node] <= numbering.inputs) continue;
    poll();
    out << "(let ((v" << numbering.number[node] << " (and";
    for (const Lit operand : formula.circuit.operands(node)) out << ' ' << term(operand);
    out << ")))\n";
  }
  out << term(formula.output) << std::string(bound.size() + numbering.nodes - numbering.inputs, ')')
      << ")\n(check-sat)\n(exit)\n";
  return numbering.sizes(prefix);
}

}  // namespace

std::optional<Format> format_named(std::string_view extension) {
  const auto* found = std::ranges::find(kExtensions, lower_case(extension.substr(extension.starts_with('.') ? 1 : 0)));
  return found == kExtensions.end() ? std::nullopt : std::optional(static_cast<Format>(found - kExtensions.begin()));
}

Sizes write_formula(std::ostream& out, Format format, const Formula& formula, const Heading& heading) {
  if (format == Format::kQcir) return write_qcir(out, formula, heading);
  if (format == Format::kSmt) return write_smt(out, formula, heading);
  return write_dimacs(out, formula, heading, format == Format::kQdimacs);
}

void write_smt_heading(std::ostream& out, std::string_view logic, const Heading& heading) {
  // A fixed date, that of this encoding, so that the same question gives the same bytes.
  constexpr std::string_view kEncodingDate = "2026-12-25";
  std::string question = printable(heading.question);
  std::ranges::replace_if(question, [](char c) { return c == '|' || c == '\\'; }, '?');
  const std::string_view status = !heading.status ? "unknown" : (*heading.status ? "sat" : "unsat");
  out << fmt::format(R"((set-info :smt-lib-version 2.6)
(set-logic {})
(set-info :source |
Generated by: the synth project
Generated on: {}
Generator: synth
Application: Deciding two-player games
Target solver: Z3
{}
|)
(set-info :license "https://creativecommons.org/licenses/by/4.0/")
(set-info :category "crafted")
(set-info :status {})
)",
                     logic, kEncodingDate, question, status);
}

}  // namespace synth
