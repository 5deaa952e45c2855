// A referee whose moves are texts, each numbered when it is first met.
#pragma once

#include "kernel/games/names.hpp"
#include "referees/referee.hpp"

namespace synth {

class TextReferee : public Referee {
 public:
  [[nodiscard]] std::string spell(Move move) const final { return texts_[move]; }

 protected:
  [[nodiscard]] Move move_named(std::string_view text) const { return Move{texts_.add(text)}; }

 private:
  mutable Names texts_;
};

}  // namespace synth
