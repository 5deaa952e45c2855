// Makes the legend of a proof that was found by the rules' own numbers. Nothing here is trusted.
#pragma once

#include "kernel/certificate/stage_key.hpp"
#include "kernel/lemmas/legend.hpp"

namespace synth {

class LegendWriter {
 public:
  /// The `listed` variables have a fact for each of their values, in this order. `stepwise` is by place.
  LegendWriter(const Rules& rules, const std::vector<int>& listed, std::vector<bool> stepwise);

  /// Its number, which is new if the stage is. Throws `InputError` where the rules have no such stage.
  int stage(const StageKey& key);
  /// What a symmetry needs: one stage for each place, and each step of a pick.
  void add_every_stage();
  int move(const std::string& text);

  Legend legend;

 private:
  struct Site {
    int number = 0;
    std::vector<Labels> exact;
  };
  const Site& site(PlaceId place, int picked);

  const Rules& rules_;
  std::vector<bool> stepwise_;
  std::unordered_map<int, int> listed_;
  std::map<std::pair<int, int>, Site> sites_;
  std::map<StageKey, int> stages_;
  std::unordered_map<std::string, int> moves_;
};

}  // namespace synth
