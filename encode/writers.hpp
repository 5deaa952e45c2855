// Formulas as files, in the strict forms that the solver competitions ask for.
#pragma once

#include <optional>
#include <ostream>

#include "base/text.hpp"
#include "encode/formula.hpp"

namespace synth {

enum class Format : std::uint8_t { kQdimacs, kQcir, kCnf, kSmt };
inline constexpr std::array<std::string_view, 4> kExtensions = {"qdimacs", "qcir", "cnf", "smt2"};

/// Takes an extension in any case, with or without its dot.
std::optional<Format> format_named(std::string_view extension);
inline std::string_view extension_of(Format format) { return kExtensions[static_cast<int>(format)]; }

struct Heading {
  /// What the instance asks.
  std::string question;
  /// The formula's truth, where it is known.
  std::optional<bool> status;
};

/// Named counts, such as variables and clauses.
using Sizes = std::vector<std::pair<std::string, Count>>;

/// DIMACS CNF takes only a formula without universal blocks.
Sizes write_formula(std::ostream& out, Format format, const Formula& formula, const Heading& heading);

void write_smt_heading(std::ostream& out, std::string_view logic, const Heading& heading);

}  // namespace synth
