// A question about a game that a front end has read. Its bound counts picks, and may be `kEver` or `kNoBound`.
#pragma once

#include "kernel/games/front_end.hpp"

namespace synth {

class CompiledGame : public Game {
 public:
  /// `stated` holds the keys that give the game: all but its hero and its bound.
  CompiledGame(Json stated, std::shared_ptr<const Script> script, int hero);

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<CompiledGame>(*this); }
  [[nodiscard]] Kind kind() const final { return this; }
  [[nodiscard]] Json json() const override;
  [[nodiscard]] int format() const override { return 3; }
  [[nodiscard]] std::string player(Side side) const override {
    return script_->player(side == Side::kHero ? hero_ : 1 - hero_);
  }
  [[nodiscard]] std::string aim() const override;
  [[nodiscard]] bool hero_wins_low_bounds() const override { return false; }
  [[nodiscard]] bool has_draws() const override { return true; }
  [[nodiscard]] bool served_by_endless_play(Side side) const override {
    return goes_by_colours() || rules().endless_at(bound.value()) == side;
  }
  /// Whether the colours of an endless play decide who wins it.
  [[nodiscard]] bool goes_by_colours() const { return bound == kNoBound && rules().has_colours(); }
  [[nodiscard]] Count last_bound() const override { return kEver; }
  [[nodiscard]] std::string key() const override { return script_->key(); }
  [[nodiscard]] std::string value_words() const override;
  /// Whether a win must come with the least bound that suffices. The question's own, if any, is the most that counts.
  [[nodiscard]] virtual bool asks_fewest() const { return !bound; }
  /// Whether the question is the value of a game with scores. Its proofs are then about questions that name a score.
  [[nodiscard]] bool asks_value() const { return script_->asks_value(); }
  /// What a bound counts.
  [[nodiscard]] std::string unit() const { return script_->unit(); }

  [[nodiscard]] Source source() const { return script_->source(); }
  /// The number of the hero among the source's players.
  [[nodiscard]] int hero() const { return hero_; }
  /// The moves before the start, and the picks that they count for.
  [[nodiscard]] const std::vector<std::string>& opening() const { return opening_; }
  [[nodiscard]] Count opening_picks() const { return opening_picks_; }
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] std::shared_ptr<const Rules> shared_rules() const { return rules_; }
  /// Makes the moves, spelt as the rules spell them, part of the game's start. The bound counts the picks after them.
  /// Throws `InputError`.
  void start_after(const std::vector<std::string>& moves);

 private:
  std::shared_ptr<const Json> stated_;
  std::shared_ptr<const Script> script_;
  int hero_;
  std::shared_ptr<const Rules> rules_;
  std::vector<std::string> opening_;
  Count opening_picks_ = 0;
};

/// The question about the script that the row made of these files. Throws `InputError`.
CompiledGame compiled_game(const Field& question, const FrontEnd& row, const std::vector<SourceFile>& files,
                           std::shared_ptr<const Script> script, int hero);

}  // namespace synth
