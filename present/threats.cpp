#include "present/threats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "base/json.hpp"
#include "base/text.hpp"

namespace synth::threats {

std::vector<Section> explain_threats(const Certificate& certificate) {
  const Json& proof = certificate.argument->at("threats");
  const Side winner = winner_if(certificate.claim.answer == true);
  const Json& cells = proof.at("cells");
  Section section{.winner = winner};
  section.text = fmt::format(
      "The players claim {} in turn, and whoever first owns a winning set wins. {} completes a set where that can be "
      "done, blocks where the other could, and never opens a cell that the other lacks. Where that leaves a choice, "
      "the "
      "proof gives the reply.",
      plural(std::ssize(cells) - std::count(cells.begin(), cells.end(), Json()), "cell"),
      printable(certificate.question->player(winner)));
  if (!proof.at("pairs").empty()) {
    section.text +=
        " The replies stop where it is enough to follow up: to answer each move with the cell that it opens, and to "
        "take the cells that are left over in pairs.";
  }
  return {section};
}

}  // namespace synth::threats
