// The terms of a GDL description. Equal terms have one number.
#pragma once

#include "base/sexpr.hpp"
#include "kernel/games/names.hpp"

namespace synth::gdl {

/// A term with no variables. An atom is one too.
using Ground = int;
inline constexpr Ground kUnbound = -1;

/// A variable's number in its rule, or else a symbol and its arguments.
struct Pattern {
  int variable = -1;
  int symbol = -1;
  std::vector<Pattern> arguments;

  void add_variables(std::vector<int>& variables) const;
  /// The levels of brackets.
  [[nodiscard]] int depth() const;
};

/// By variable.
using Binding = std::vector<Ground>;

class Terms {
 public:
  /// Letter case does not tell symbols apart. Each is printed as it was first spelt.
  int symbol(const std::string& word);
  /// In lower case.
  [[nodiscard]] const std::string& name(int symbol) const { return symbols_[symbol]; }

  /// The symbol, and then the arguments. Throws `InputError` past the limits.
  Ground make(std::span<const int> parts);
  Ground make(const Pattern& pattern, const Binding& binding) { return build(pattern, binding, true); }
  /// `kUnbound` for a term that has never been made.
  Ground find(const Pattern& pattern, const Binding& binding) { return build(pattern, binding, false); }
  /// Extends the binding, also where it fails.
  bool match(const Pattern& pattern, Ground term, Binding& binding) const;

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] int symbol_of(Ground term) const { return nodes_[term].parts[0]; }
  [[nodiscard]] std::span<const Ground> arguments(Ground term) const {
    return std::span(nodes_[term].parts).subspan(1);
  }
  [[nodiscard]] int depth(Ground term) const { return nodes_[term].depth; }
  [[nodiscard]] std::string text(Ground term) const;

 private:
  struct Node {
    std::vector<int> parts;
    /// The symbols that its text has.
    int length = 1;
    int depth = 0;
  };
  Ground build(const Pattern& pattern, const Binding& binding, bool may_add);
  [[nodiscard]] Ground look_up(std::span<const int> parts) const;

  Names symbols_;
  std::vector<std::string> spellings_;
  std::vector<Node> nodes_;
  std::unordered_multimap<std::uint64_t, Ground> by_hash_;
  std::vector<int> stack_;
};

}  // namespace synth::gdl
