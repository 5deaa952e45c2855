// One question, with what --after, --winner and --moves add to it.
#pragma once

#include "api/request.hpp"

namespace synth {

struct Bulletin {
  std::optional<Question> question;
  /// Its reason is set where anything that was asked is unknown. Its certificate has, under `also`, the others that
  /// the winner rests on.
  Findings findings;
  /// The answer, where it was pieced together from several certificates.
  std::optional<bool> pieced;
  std::optional<std::string> winner;
  std::optional<std::vector<std::string>> moves;
  /// For people: what was found about the position.
  std::string remarks;
  double reading_seconds = 0;
  bool complete = false;

  [[nodiscard]] std::optional<bool> answer() const { return pieced ? pieced : findings.verdict().answer; }
  void stop(const Stopped& why);
};

/// Throws `InputError`, which starts with `who_needs`, unless the game is finite.
const Game& finite_game(const Question& question, std::string_view who_needs = "--after and --moves need");

/// The question after the moves. Throws `InputError` where none can start there.
Question question_after(const Question& question, const std::vector<std::string>& moves);

/// Calls `publish` whenever it knows more. Throws `Stopped` where something stays unknown.
void enquire(const QuestionFlags& flags, const Enquiry& enquiry, const std::function<void(const Bulletin&)>& publish);

Json reply_json(const Bulletin& reply, const Enquiry& enquiry, double seconds);
std::string reply_text(const Bulletin& reply, double seconds);

}  // namespace synth
