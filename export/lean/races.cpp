// A race for the checker in races.lean. The first player's moves have the first slots, and the second's follow.
#include <fmt/format.h>

#include <numeric>

#include "export/lean/placements.hpp"
#include "export/lean/table.hpp"
#include "strategy/sums/plain_race.hpp"

namespace synth {
namespace {

/// Each takes a lemma back to the position whose image it is.
FrameList frames_of(const sums::Race& race, int firsts) {
  FrameList frames;
  for (int symmetry = 0; symmetry <= race.symmetries(); ++symmetry) {
    for (const int player : {0, 1}) {
      for (int move = 0; move < std::ssize(race.names(player)); ++move) {
        const int image = sums::lowest(race.image(symmetry, player, sums::only_move(move)));
        frames.add(symmetry, (player * firsts) + image, (player * firsts) + move);
      }
    }
  }
  return frames;
}

}  // namespace

SlotProof lean_by_race(sums::Proved& proved, const sums::Conflicts& graph, bool native) {
  constexpr int kSlotBits = 7;
  constexpr Count kMostReplies = 100'000;
  constexpr Count kMostNativeReplies = 5'000'000;
  constexpr double kRepliesInSecond = 100;
  constexpr double kNativeRepliesInSecond = 10'000;
  constexpr Count kLemmasInTheorem = 32;
  const int winner = proved.first_wins ? 0 : 1;
  const Count most = native ? kMostNativeReplies : kMostReplies;
  const auto lemmas = sums::plain_lemmas(*proved.reserves, proved.losses, winner, most);
  require_fits_lean(lemmas ? 0 : static_cast<double>(most) + 1, most, "replies");

  std::vector<LemmaRow> rows;
  double replies = 0;
  for (const sums::PlainLemma& lemma : lemmas.value()) {
    LemmaRow row{.mask = shifted(lemma.live[1], graph.firsts) + lemma.live[0]};
    for (const sums::PlainReply& one : lemma.replies) {
      const Count reply = (Count{one.symmetry} << kSlotBits) + (Count{winner} * graph.firsts) + one.reply;
      const Count move = (Count{1 - winner} * graph.firsts) + one.move;
      row.links.push_back({(reply << kSlotBits) + move, one.lemma.value_or(rows.size())});
      ++replies;
    }
    rows.push_back(std::move(row));
  }
  SlotProof proof{.slots = std::vector<int>(graph.size()), .checker = "races"};
  std::iota(proof.slots.begin(), proof.slots.end(), 0);
  proof.theorems = {
      fmt::format("{}{}noncomputable def race : Race := ⟨graph, game.mine, game.theirs, frames, lemmas, {}⟩\n{}"
                  "theorem ahead : graph.Ahead game.mine game.theirs {} game.start :=\n"
                  "  Race.ahead (race := race) (Frames.keep keep) checked (by {})\n",
                  frames_of(*proved.race, graph.firsts).text(native), lean_lemma_table(rows), kSlotBits,
                  lean_batches("checked", "race.check", std::ssize(rows) - 1, kLemmasInTheorem, native),
                  proved.first_wins, lean_tactic(native)),
      replies / (native ? kNativeRepliesInSecond : kRepliesInSecond)};
  return proof;
}

}  // namespace synth
