// What a served page asks of the program. docs/web.md describes the requests.
#pragma once

#include <memory>
#include <mutex>

#include "api/synth.hpp"
#include "base/budget.hpp"
#include "present/page/bout.hpp"

namespace synth {

/// Any thread may call it. A request and its reply are JSON, and a reply that failed has only "error".
class ServedPlay {
 public:
  /// The certificate must be checked, and must outlive it. The limits are for each request.
  ServedPlay(const Certificate& certificate, Options limits) : certificate_(certificate), limits_(std::move(limits)) {}

  /// The position that a line leads to.
  std::string view(const std::string& request);
  /// Whether a move is good for its mover, by a solve that is checked like any other. A later call cuts it short.
  std::string judge(const std::string& request);

 private:
  /// Needs `playing_`.
  Bout& replay_line(const Field& request, Json* log);
  /// Makes a budget the one that the next call stops.
  void hand_over(std::shared_ptr<Budget> budget);

  const Certificate& certificate_;
  Options limits_;
  std::mutex playing_;
  Setup setup_;
  std::unique_ptr<Bout> bout_;
  std::mutex judging_;
  std::shared_ptr<Budget> latest_judge_;
};

}  // namespace synth
