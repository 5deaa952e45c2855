// A program run literally, by a walk over its tree that stops at each pick. It shares nothing with the compiler.
#pragma once

#include <functional>

#include "base/random.hpp"
#include "kernel/games/language/evaluation.hpp"

namespace synth::language {

/// A copy goes on from the same position.
class Interpreter {
 public:
  enum class Status : std::uint8_t { kPicking, kWon, kDrawn, kEndless, kFaulted };
  /// A faulty choice can be made, and ends play in a fault.
  enum class Choice : std::uint8_t { kIllegal, kLegal, kFaulty };

  /// Runs to the first pick. The program must outlive it. `parameters` are the values of the open ones.
  explicit Interpreter(const Program& program, const Values& parameters = {});

  [[nodiscard]] Status status() const { return status_; }
  /// The player who is to pick, or who has won.
  [[nodiscard]] int player() const { return player_; }
  /// Of a game that is drawn: 0, unless it ended with a score.
  [[nodiscard]] const Rational& score() const { return score_; }
  /// With its line.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// The last pick statement that was reached.
  [[nodiscard]] const Statement* pending() const { return pending_; }
  [[nodiscard]] const Evaluation& memory() const { return memory_; }
  /// The `var` and picked names that are in scope.
  [[nodiscard]] const std::vector<int>& variables() const { return variables_; }
  /// For each value of a pick, its name.
  [[nodiscard]] std::vector<const Name*> picked_names() const;
  [[nodiscard]] bool same_position(const Interpreter& other) const;

  Choice judge(const Values& values);
  /// Makes a choice that is not illegal, and runs to the next pick.
  void pick(const Values& values);
  /// Calls `visit` on the choices that are not illegal, in order, until it returns false or `most` have been tried.
  /// Returns whether it came to their end.
  bool for_each_choice(Count most, const std::function<bool(const Values&)>& visit);
  /// Values of the right types, which may still be illegal. Nothing where it runs into an empty range.
  std::optional<Values> draw(Random& random);

 private:
  /// The values of a loop's last binder, for one value of each of the others.
  struct Run {
    Values earlier;
    Domain last;
  };
  struct Frame {
    const Block* block = nullptr;
    std::size_t next = 0;
    std::size_t outer_variables = 0;
    /// Where the block is a loop's body.
    const Statement* loop = nullptr;
    std::shared_ptr<const std::vector<Run>> runs;
    std::size_t run = 0;
    Rational pass;
  };

  void run();
  void step();
  void execute(const Statement& statement);
  void assign(const std::vector<Node>& parts);
  void declare(const Name& name, const Node& value);
  void list_runs(const Statement& loop, Values& earlier, std::vector<Run>& runs);
  bool next_pass(Frame& frame);
  bool allows(const Values& values);

  const Program* program_;
  Evaluation memory_;
  std::vector<Frame> frames_;
  std::vector<int> variables_;
  Status status_ = Status::kPicking;
  bool running_ = false;
  int player_ = 0;
  const Statement* pending_ = nullptr;
  std::string fault_;
  Rational score_;
};

}  // namespace synth::language
