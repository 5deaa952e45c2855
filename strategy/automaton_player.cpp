#include "strategy/automaton_player.hpp"

#include <algorithm>

#include "base/poll.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/rules/names.hpp"
#include "referees/scripts.hpp"
#include "strategy/playouts.hpp"

namespace synth {
namespace {

class AutomatonPlayer final : public Player {
 public:
  AutomatonPlayer(const Automata& automata, const AutomatonProof& proof)
      : automata_(automata),
        rules_(automata_.rules),
        proof_(proof),
        translator_(automata_.translator()),
        starts_(starts_won(translator_, rules_, proof_)) {}

  /// For the plays from now on. Returns whether the proof covers that start.
  bool start_from(const Values& parameters) {
    for (std::size_t i = 0; i < parameters.size(); ++i) start_[rules_.parameters[i]] = parameters[i];
    restart();
    return member_of(starts_, tracks_of(start_)).has_value();
  }

  /// One that the proof covers, at random where that is possible.
  std::optional<Values> some_start(Random& random) const {
    constexpr int kLargestWish = 60;
    Tuple wishes;
    for (const int variable : rules_.parameters) {
      wishes[variable] = random.between(0, kLargestWish);
      if (!member_of(starts_, wishes)) wishes.erase(variable);
    }
    std::optional<Tuple> member = member_of(starts_, wishes);
    if (!member) return std::nullopt;
    Values values;
    for (const int variable : rules_.parameters) values.push_back(translator_.value_at(variable, (*member)[variable]));
    return values;
  }

  void restart() override {
    values_ = start_;
    enter(kStartPlace);
  }

  void observe(const Referee& referee, Move move) override {
    require(reach_pick(), "the compiled rules end a game that the literal rules do not");
    advance(read_move(place(), referee.spell(move)));
  }

  /// The literal rules cannot search a pick with no ends, so values near those of the state are tried.
  Move challenge(const Referee& referee, Random& random, bool greedy) override {
    constexpr int kTries = 200;
    constexpr int kNear = 8;
    if (!reach_pick() || std::ranges::count(place().picks, kNoExpr, &Pick::low) == 0)
      return referee.some_move(random, greedy);
    Values anchors = {0};
    for (const int variable : place().live) anchors.push_back(values_.at(variable));
    for (int tried = 0; tried < kTries; ++tried) {
      Values picked;
      for (const Pick& pick : place().picks) {
        const Range& range = rules_.exprs.variable(pick.variable).range;
        const Rational wish =
            range.low ? *range.low + random.between(0, kNear) : random.pick(anchors) + random.between(-kNear, kNear);
        picked.push_back(std::min(wish, range.high.value_or(wish)));
      }
      if (!At(rules_.exprs, with(picked)).holds(place().legal)) continue;
      const Move move = referee.parse(spell_move(place(), 0, picked));
      require(!referee.objection(move), "the compiled rules have a move that the literal rules lack");
      return move;
    }
    return kNoMove;
  }

  std::string reason() override {
    return "This stays within the winning positions, which the proof tells by the digits of their numbers.";
  }

 private:
  [[nodiscard]] const Place& place() const { return rules_.places[place_.value()]; }

  [[nodiscard]] Tuple tracks_of(Assignment values) const {
    for (auto& [variable, value] : values)
      value = (value - translator_.value_at(variable, 0)) / Rational::of(translator_.rungs(variable).step);
    return values;
  }

  [[nodiscard]] Assignment with(const Values& picked) const {
    Assignment values = values_;
    for (std::size_t i = 0; i < picked.size(); ++i) values[place().picks[i].variable] = picked[i];
    return values;
  }

  Move suggest(const Referee& referee) override {
    require(reach_pick() && place().mover == proof_.winner, "the strategy has no move there");
    const PlaceId index = place_.value();
    if (!moves_.contains(index))
      moves_[index] = deciding_moves(translator_, rules_, proof_, index, proof_.regions[index]);
    for (const auto& [terms, set] : moves_[index]) {
      const std::optional<Tuple> witness = member_of(set, tracks_of(values_));
      if (!witness) continue;
      Assignment terms_by_pick;
      for (const auto& [variable, term] : terms) terms_by_pick[variable] = At(rules_.exprs, *witness)(term);
      Values picked;
      for (const Pick& pick : place().picks) picked.push_back(terms_by_pick.at(pick.variable));
      const Move move = referee.parse(spell_move(place(), 0, picked));
      advance(picked);
      return move;
    }
    throw Refusal("the strategy has no move there");
  }

  /// Makes the forced moves. Returns whether the game goes on.
  bool reach_pick() {
    for (; place_ && place().picks.empty(); poll()) advance({});
    return place_.has_value();
  }

  void advance(const Values& picked) {
    At at(rules_.exprs, with(picked));
    const Exit& exit = *std::ranges::find_if(place().exits, [&](const Exit& one) { return at.holds(one.when); });
    place_.reset();
    if (exit.end != End::kNone) return;
    for (const auto& [variable, value] : exit.updates) values_[variable] = at(value);
    enter(exit.place);
  }

  void enter(PlaceId index) {
    At at(rules_.exprs, values_);
    const auto ends = [&](const Exit& ending) { return at.holds(ending.when); };
    place_ = std::ranges::any_of(rules_.places[index].endings, ends) ? std::nullopt : std::optional(index);
  }

  Automata automata_;
  const Rules& rules_;
  AutomatonProof proof_;
  Translator translator_;
  Automaton starts_;
  /// By place, once play has come there.
  std::map<int, std::vector<MoveSet>> moves_;
  Assignment start_;
  Assignment values_;
  /// Nothing once the game is over.
  std::optional<PlaceId> place_;
};

}  // namespace

std::unique_ptr<Player> automaton_player(const Automata& automata, Side side, const Values& parameters) {
  for (const AutomatonProof& proof : automata.proofs) {
    if (proof.winner != side) continue;
    auto player = std::make_unique<AutomatonPlayer>(automata, proof);
    if (player->start_from(parameters)) return player;
  }
  return nullptr;
}

Validation play_out_automata(const CompiledGame& game, const Automata& automata, const CheckOptions& options) {
  constexpr int kUsualPlayouts = 12;
  constexpr int kLongEnough = 40;
  Validation total;
  Random random(options.seed);
  for (const AutomatonProof& proof : automata.proofs) {
    AutomatonPlayer player(automata, proof);
    for (int tried = 0; tried < options.playouts.value_or(kUsualPlayouts); ++tried) {
      const std::optional<Values> parameters = player.some_start(random);
      if (!parameters) break;
      player.start_from(*parameters);
      const auto referee = make_referee(game, *parameters);
      if (parameters->empty() && proof.winner == Side::kHero && !referee->winner() && referee->mover() == proof.winner)
        total.move = referee->spell(player.choose(*referee));
      if (play_once(*referee, player, proof.winner, kLongEnough, random, tried % 2 == 0)) ++total.playouts;
    }
  }
  return total;
}

}  // namespace synth
