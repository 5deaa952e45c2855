// The atoms that follow from a description's rules, derived bottom-up.
#pragma once

#include "kernel/games/gdl/ground_rules.hpp"

namespace synth::gdl {

class Database {
 public:
  /// Starts with all that holds whatever the state. The description must outlive this.
  explicit Database(const Description& description);

  [[nodiscard]] const std::vector<Ground>& atoms(int predicate) const { return atoms_[predicate]; }
  [[nodiscard]] bool holds(Ground atom) const {
    return atom != kUnbound && atom < std::ssize(positions_) && positions_[atom] > 0;
  }
  void add(int predicate, Ground atom);
  /// An atom of a keyword.
  void add(Keyword keyword, std::span<const Ground> arguments);
  /// The state becomes what these atoms of `init` or `next` say, with all that follows from it.
  void enter(const std::vector<Ground>& state);
  /// The atoms of `next`, where the moves of these atoms of `legal` are made. The state stays.
  const std::vector<Ground>& next_after(std::array<Ground, 2> moves);

  using Visit = std::function<void(const Clause&, const Binding&)>;
  /// Applies the rules whose predicates need exactly that, to what is new, until nothing more follows. With `visit`,
  /// which gets each instance once, a negation that depends on the state counts as true. Throws `InputError` past the
  /// limit of work.
  void derive(Needs needs, const Visit& visit = nullptr);

  Terms terms;
  /// The atoms tried so far, and the limit.
  Count work = 0;
  Count most_work = 200'000'000;

 private:
  /// How far a condition has got through its predicate's atoms.
  struct Progress {
    std::size_t seen = 0;
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t indexed = 0;
    /// By the hash of the bound variables' values.
    std::unordered_map<std::uint64_t, std::vector<Ground>> index;
  };
  /// Drops the atoms of the predicates that need at least that.
  void forget(Needs needs);
  void saturate(const std::vector<int>& stratum, const Visit& visit);
  void untangle(const std::vector<int>& stratum);
  bool apply(int clause, const Visit& visit);
  void join(int clause, std::size_t at, Binding& binding, const Visit& visit);
  [[nodiscard]] bool passes(const Condition& test, const Binding& binding);
  const std::vector<Ground>& candidates(const Condition& condition, Progress& progress, const Binding& binding);

  const Description* description_;
  std::vector<std::vector<Ground>> atoms_;
  /// By term: its place among its predicate's atoms, from 1.
  std::vector<std::size_t> positions_;
  std::vector<std::vector<Progress>> progress_;
  std::vector<bool> applied_;
  /// By predicate: whether its negations count as true for now.
  std::vector<bool> hopeful_;
};

}  // namespace synth::gdl
