// The player keeps a list of duties on disjoint cells: pairs to answer, and connections that wait for the loser's move.
#include "base/budget.hpp"
#include "kernel/connections/connections.hpp"
#include "strategy/player.hpp"

namespace synth {
namespace {

class ConnectionPlayer final : public Player {
 public:
  ConnectionPlayer(const Lemmas& lemmas, int cells) : lemmas_(lemmas), cells_(cells) { restart(); }

  void restart() override {
    duties_ = {};
    take_up(lemmas_.root());
  }

  void observe(const Referee& /*referee*/, Move move) override { answer(static_cast<Cell>(move)); }

  LemmaId foresee(const Referee& /*referee*/, Move move) override {
    const Duties before = duties_;
    const LemmaId lemma = answer(static_cast<Cell>(move));
    duties_ = before;
    return lemma;
  }

  std::string reason() override {
    return was_needed_ ? "This makes or keeps a connection that the proof rests on."
                       : "No connection is under threat, so any move will do.";
  }

 private:
  struct Duties {
    std::vector<LemmaId> waiting;
    /// Captured cells, each with its partner.
    std::map<Cell, std::pair<Cell, LemmaId>> partners;
    Cell next_move = kPass;
  };

  /// A cell that is taken already counts as his, so any other will do.
  Move suggest(const Referee& referee) override {
    const Cell cell = std::exchange(duties_.next_move, kPass);
    was_needed_ = cell != kPass && !referee.objection(Move{cell});
    return was_needed_ ? Move{cell} : kNoMove;
  }

  /// A connection with no carrier is complete, and makes no duty.
  void take_up(LemmaId first) {
    using enum Connection::Rule;
    for (std::vector<LemmaId> todo = {first}; !todo.empty(); poll()) {
      const LemmaId lemma = todo.back();
      todo.pop_back();
      const Connection connection = Connection::of(lemmas_, lemma, cells_);
      const Connection::Rule rule = connection.rule;
      const auto [pairs, parts] = pairs_and_parts(lemmas_.links(lemma));
      if (!connection.carrier.any()) continue;
      if (rule == kAnswer) duties_.waiting.push_back(lemma);
      if (rule == kAnswer || rule == kCut) continue;
      if (rule == kOpening) duties_.next_move = parts[0].move;
      for (std::size_t i = 0; rule == kCapture && i < 2; ++i)
        duties_.partners[pairs[i].move] = {pairs[1 - i].move, lemma};
      for (const Link& link : parts) todo.push_back(link.lemma);
    }
  }

  /// Returns the lemma that deals with the move, if one must.
  LemmaId answer(Cell cell) {
    const auto carries = [&](LemmaId lemma) { return Connection::of(lemmas_, lemma, cells_).carrier.test(cell); };
    if (const auto found = duties_.partners.find(cell); found != duties_.partners.end()) {
      duties_.next_move = found->second.first;
      return found->second.second;
    }
    const auto waiting = std::ranges::find_if(duties_.waiting, carries);
    if (waiting == duties_.waiting.end()) return kSettled;
    const auto [pairs, parts] = pairs_and_parts(lemmas_.links(*waiting));
    for (const Link& link : parts) {
      if (link.move == cell || carries(link.lemma)) continue;
      duties_.waiting.erase(waiting);
      duties_.next_move = link.move;
      take_up(link.lemma);
      return link.lemma;
    }
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      if (pairs[i].move == cell) duties_.next_move = pairs[i + 1].move;
    }
    return *waiting;
  }

  const Lemmas& lemmas_;
  int cells_;
  Duties duties_;
  bool was_needed_ = false;
};

}  // namespace

std::unique_ptr<Player> connection_player(const Positional& game, const Proof& proof) {
  return std::make_unique<ConnectionPlayer>(proof.lemmas, game.rules->cells.size());
}

}  // namespace synth
