#include "strategy/boards/pilot.hpp"

namespace synth::boards {

std::optional<std::pair<const Reply*, Numbers>> reply_at(Calculator& calculator, Position& at,
                                                         const std::vector<Reply>& replies) {
  for (const Reply& one : replies) {
    if (one.place != at.place || !calculator.holds(at, one.when)) continue;
    Numbers picks;
    for (const Expr term : one.picks) picks.push_back(calculator.value(at, term));
    if (!picks.empty()) return std::pair(&one, picks);
    if (const std::vector<Numbers> free = calculator.moves(at, one.such_that, 1); !free.empty())
      return std::pair(&one, free[0]);
  }
  return std::nullopt;
}

Pilot::Pilot(Calculator& calculator, const Plan& plan, const Numbers& size)
    : at(calculator.start(size)),
      calculator_(&calculator),
      plan_(&plan),
      replies_(&plan.opening),
      passes_posts_(!plan.opening.empty()) {
  note_post();
}

std::optional<std::pair<const Reply*, Numbers>> Pilot::reply() { return reply_at(*calculator_, at, *replies_); }

void Pilot::play(const Numbers& picks, const Reply* why) {
  if (is_to_move()) passes_posts_ = false;
  calculator_->set_picks(at, picks);
  if (why != nullptr) {
    Position before = at;
    for (const auto& [variable, term] : why->remember) at.set(variable, calculator_->value(before, term));
  }
  at = calculator_->after(std::move(at), picks);
  note_post();
}

void Pilot::note_post() {
  const Post* post = plan_->post_at(at.place);
  is_at_post_ = !at.is_over() && post != nullptr && !passes_posts_;
  if (is_at_post_) replies_ = &post->replies;
}

}  // namespace synth::boards
