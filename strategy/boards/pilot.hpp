// A plan, followed at one size.
#pragma once

#include <optional>

#include "kernel/boards/plan.hpp"
#include "strategy/boards/position.hpp"

namespace synth::boards {

class Pilot {
 public:
  /// Both must outlive it.
  Pilot(Calculator& calculator, const Plan& plan, const Numbers& size);

  [[nodiscard]] bool is_to_move() const { return !at.is_over() && calculator_->place(at).mover == plan_->winner; }
  /// Whether a round starts here.
  [[nodiscard]] bool is_at_post() const { return is_at_post_; }
  /// The first reply that applies, and its move, which may be illegal. Nothing where none does.
  std::optional<std::pair<const Reply*, Numbers>> reply();
  /// Either player's move. `why` is the winner's reply.
  void play(const Numbers& picks, const Reply* why = nullptr);

  Position at;

 private:
  void note_post();

  Calculator* calculator_;
  const Plan* plan_;
  const std::vector<Reply>* replies_;
  bool passes_posts_;
  bool is_at_post_ = false;
};

/// The first of the replies that applies at the position, and its move.
std::optional<std::pair<const Reply*, Numbers>> reply_at(Calculator& calculator, Position& at,
                                                         const std::vector<Reply>& replies);

}  // namespace synth::boards
