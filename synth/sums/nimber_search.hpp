// The nimbers of a placement game, by the method of Lemoine and Viennot. It asks whether a part has one given nimber,
// which one good reply can refute, and works out the nimbers of all but the largest part of a sum.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/sums/nimbers.hpp"

namespace synth::sums {

class NimberSearch {
 public:
  explicit NimberSearch(Placement& game) : game_(game) {}

  /// Whether one of the sums has that nimber.
  bool sum_has(const Sums& sums, int which, int nimber);
  int nimber_of_sum(const Sums& sums, int which);
  /// After `sum_has` has said no: the slot of the move that shows it, unless the nimbers of the parts do.
  [[nodiscard]] std::optional<int> reply(const Sums& sums, int which, int nimber) const;
  /// As `check_nimbers` reads them.
  std::string take_lemmas() { return std::move(lemmas_); }

 private:
  static constexpr int kNone = -1;
  /// A move of a part to a sum with this nimber, which the part therefore does not have.
  struct Witness {
    int nimber;
    int slot;
    int next;
  };
  /// An option whose nimber is not known.
  struct Candidate {
    int cost;
    int option;
    int slot;
    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  bool has(Part part, int nimber);
  int nimber_of(Part part);
  std::vector<Candidate> look_ahead(Part part, const Sums& options);
  void note(Part part, int nimber, int slot);
  [[nodiscard]] int witness(Part part, int nimber) const;

  Placement& game_;
  Nimbers nimbers_;
  /// Each of these parts has a list of witnesses.
  PartIndex refuted_;
  std::vector<int> heads_;
  std::vector<Witness> witnesses_;
  std::string lemmas_;
};

}  // namespace synth::sums
