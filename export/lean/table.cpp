#include "export/lean/table.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"

namespace synth {
namespace {

using TableRows = std::span<const std::pair<mpz_class, std::string>>;

/// Lean reads many small definitions faster than one large one.
constexpr std::size_t kRowsInDefinition = 8;

std::string node_text(const std::string& left, TableRows rows, const std::string& right) {
  const auto& [key, value] = rows[rows.size() / 2];
  return fmt::format("(.node {}\n  0x{} ({}) {})", left, key.get_str(16), value, right);
}

std::string tree_text(TableRows rows) {
  if (rows.empty()) return ".nil";
  return node_text(tree_text(rows.first(rows.size() / 2)), rows, tree_text(rows.subspan((rows.size() / 2) + 1)));
}

std::string tree_definitions(const std::string& name, const std::string& type, TableRows rows) {
  const std::string head = fmt::format("noncomputable def {} : Table {} := ", name, type);
  if (rows.size() <= kRowsInDefinition) return head + tree_text(rows) + '\n';
  return tree_definitions(name + "0", type, rows.first(rows.size() / 2)) +
         tree_definitions(name + "1", type, rows.subspan((rows.size() / 2) + 1)) + head +
         node_text(name + "0", rows, name + "1") + '\n';
}

std::string tree_theorems(const std::string& name, std::string_view test, std::size_t rows, std::size_t rows_in_one) {
  const std::string head = fmt::format("theorem {0}_holds : {0}.all ({1}) = true := ", name, test);
  if (rows <= rows_in_one) return head + "by decide +kernel\n";
  return tree_theorems(name + "0", test, rows / 2, rows_in_one) +
         tree_theorems(name + "1", test, rows - (rows / 2) - 1, rows_in_one) + head +
         fmt::format("Table.all_node {0}0_holds {0}1_holds (by decide +kernel)\n", name);
}

}  // namespace

mpz_class as_number(const Bits& members) {
  mpz_class number;
  mpz_import(number.get_mpz_t(), members.words().size(), -1, sizeof(Word), 0, 0, members.words().data());
  return number;
}

std::string lean_mask(const Bits& members) { return "0x" + as_number(members).get_str(16); }

void require_fits_lean(double size, Count limit, std::string_view unit) {
  if (size <= static_cast<double>(limit)) return;
  throw InputError(fmt::format("this proof is too large for Lean: it takes at least {:.0f} {}, and the limit is {}",
                               size, unit, limit));
}

std::string LeanTable::definitions() const {
  return tree_definitions(name, type, std::vector<TableRows::value_type>(rows.begin(), rows.end()));
}

std::string LeanTable::theorems(std::string_view test, std::size_t rows_in_one) const {
  return tree_theorems(name, test, rows.size(), std::max(rows_in_one, kRowsInDefinition));
}

}  // namespace synth
