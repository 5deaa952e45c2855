// Finds the slips of a program while it is parsed. They change nothing in what it means.
#pragma once

#include "kernel/games/language/parser.hpp"

namespace synth::language {

/// What can be read, but is surely not what the author meant.
struct Slip {
  Where at;
  std::string cause;
};

class Slips final : public Onlooker {
 public:
  explicit Slips(const Program& program) : program_(program) {}

  /// For `1,000`, which is two numbers.
  void check_numbers(const Tokens& tokens) override;
  /// For a new symbol that is an old one in another case. Those from `known` on are new in this list.
  void check_list(const Type& list, int known) override;
  /// For symbols that can never be equal.
  void check_comparison(const Node& node) override;
  /// At the end: for a symbol that is listed once, where the list that it is compared with has another.
  void check_strays() override;

  /// Of the symbol that was just added.
  void note_symbol(Where at) override;
  void note_mention(const Name& symbol) override { ++symbols_[symbol.constant.value().count().value()].mentions; }
  /// Of a `def` or a `let`.
  void note_value(int name, const Node& value) override { held_[name] = held_by(value); }

  std::vector<Slip> found;

 private:
  /// Empty where they are not known, or the value is no symbol.
  using Symbols = std::set<int>;
  struct Use {
    Where at;
    int mentions = 0;
    /// Both sides of some comparison could be it.
    bool matched = false;
    /// What the other side of a comparison could be, and its own side could not.
    Symbols rivals;
  };

  [[nodiscard]] Symbols held_by(const Node& node) const;
  void compare(const Node& left, const std::vector<const Node*>& right);

  const Program& program_;
  std::vector<Use> symbols_;
  std::map<std::string, int> by_lower_case_;
  std::map<int, Symbols> held_;
};

/// Reads the program again, and throws `InputError` for its first slip.
void refuse_slips(const Program& program);

}  // namespace synth::language
