// From a solved path game to its lemmas: each position of the strategy is judged again, and its connections written
// out.
#include "kernel/connections/connections.hpp"
#include "synth/best_first/engines.hpp"
#include "synth/best_first/path_analyst.hpp"

namespace synth {
namespace {

template <class Set>
class ConnectionEngine final : public BestFirst {
 public:
  using State = Placement<Set>;
  using Rule = Connection::Rule;
  ConnectionEngine(const PathGame& game, int threads, const std::optional<Path>& folder)
      : cells_(game.cells),
        analyst_(game),
        start_(start_of(game)),
        search_(analyst_, analyst_.filled_in(start_), threads, folder) {}

  std::optional<Proof> run(double positions) override {
    if (!search_.run(positions)) return std::nullopt;
    announce("collecting the proof");
    const bool mover_wins = solution_of(analyst_.filled_in(start_)).mover_wins;
    hero_wins_ = mover_wins == (start_.heros_turn == 1);
    const Way way = way_from(start_);
    if (mover_wins) add({Rule::kOpening, borders(), start_.mine, way.needs(), {{way.key, way.lemma}}});
    return Proof{.winner = winner_if(hero_wins_), .lemmas = std::move(lemmas_), .connections = true};
  }

 private:
  struct Draft {
    Rule rule;
    std::array<Cell, 2> ends;
    Set owned;
    Set carrier;
    std::vector<Link> links;
  };
  /// A lemma that holds once the winner has the key, if there is one.
  struct Way {
    Cell key = kPass;
    LemmaId lemma = kFirstLemma;
    Set carrier;

    [[nodiscard]] Set needs() const { return key == kPass ? carrier : carrier | Set::only(key); }
  };

  static State start_of(const PathGame& game) {
    State state{Set::of(game.stones[game.first]), Set::of(game.stones[other(game.first)]),
                Set::of(identity(game.cells)), game.first == Colour::kBlack ? 1U : 0U};
    state.free -= state.mine | state.theirs;
    return state;
  }

  [[nodiscard]] std::array<Cell, 2> borders() const { return {cells_, cells_ + 1}; }
  [[nodiscard]] bool winner_moves(const State& state) const { return (state.heros_turn == 1) == hero_wins_; }
  [[nodiscard]] Set winners_stones(const State& state, Cell key = kPass) const {
    return (winner_moves(state) ? state.mine : state.theirs) | (key == kPass ? Set() : Set::only(key));
  }

  const auto& solution_of(const State& state) const {
    const auto* solution = search_.solution(state);
    if (solution == nullptr) throw InputError("the checkpoint lacks a position that its strategy needs");
    return *solution;
  }

  LemmaId add(const Draft& draft) {
    poll();
    return Connection{draft.rule, draft.ends, draft.owned.bits(cells_), draft.carrier.bits(cells_)}.add_to(
        lemmas_, cells_, draft.links);
  }

  /// For a position that is not filled in yet. The winner's captures are undone, the last first.
  Way way_from(const State& state) {
    const State filled = analyst_.filled_in(state);
    const auto captures = analyst_.captures();
    if (!ways_.contains(filled)) ways_.emplace(filled, way_at(filled));
    Way way = ways_.at(filled);
    Set owned = winners_stones(filled, way.key);
    for (auto capture = captures.rbegin(); capture != captures.rend(); ++capture) {
      if (capture->by_hero != hero_wins_) continue;
      owned -= Set::of(capture->cells);
      way.carrier |= Set::of(capture->cells);
      way.lemma = add({Rule::kCapture,
                       borders(),
                       owned,
                       way.carrier,
                       {{capture->cells[0]}, {capture->cells[1]}, {kPass, way.lemma}}});
    }
    return way;
  }

  Way way_at(const State& state) {
    const auto& solution = solution_of(state);
    if (winner_moves(state) && !solution.moves.empty()) {
      Way way = way_from(state.after(solution.moves[0]));
      way.key = solution.moves[0];
      return way;
    }
    const Judgement<Set> judgement = analyst_.judge(state);
    std::map<int, Way> written;
    std::vector<Way> ways;
    for (const int built : analyst_.reasons()) ways.push_back(written_out(built, winners_stones(state), written));
    if (judgement.mover_wins && ways.empty()) return {kPass, add({Rule::kCut, borders(), winners_stones(state)})};
    if (judgement.mover_wins && (winner_moves(state) || ways[0].key == kPass)) return ways[0];
    for (const Cell move : solution.moves) ways.push_back(way_from(state.after(move)));
    return answers(ways, judgement.reversible, borders(), winners_stones(state));
  }

  Way answers(const std::vector<Way>& ways, const std::vector<std::pair<Cell, Cell>>& reversible,
              std::array<Cell, 2> ends, const Set& owned) {
    Draft draft{Rule::kAnswer, ends, owned};
    Set common = ways.at(0).needs();
    for (const Way& way : ways) {
      common &= way.needs();
      draft.carrier |= way.needs();
    }
    for (const auto& [move, answer] : reversible) {
      if (!common.test(move)) continue;
      draft.carrier |= Set::only(answer);
      draft.links.insert(draft.links.end(), {{move}, {answer}});
    }
    for (const Way& way : ways) draft.links.push_back({way.key, way.lemma});
    return {kPass, add(draft), draft.carrier};
  }

  /// A connection or a threat of the winner's last search.
  Way written_out(int index, const Set& owned, std::map<int, Way>& written) {
    if (written.contains(index)) return written[index];
    const HSearch<Set>& search = analyst_.search(hero_wins_);
    const auto& built = search[index];
    std::vector<Way> parts;
    for (const int part : search.parts(built)) {
      // An edge needs no lemma.
      if (search[part].carrier.any()) parts.push_back(written_out(part, owned, written));
    }
    if (built.by_answers) return written[index] = answers(parts, {}, built.ends, owned);
    const Set key = built.key == kPass ? Set() : Set::only(built.key);
    Draft sum{Rule::kSum, built.ends, owned | key, built.carrier - key};
    for (const Way& part : parts) sum.links.push_back({kPass, part.lemma});
    return written[index] = {built.key, add(sum), sum.carrier};
  }

  int cells_;
  PathAnalyst<Set> analyst_;
  State start_;
  ProofNumbers<PathAnalyst<Set>> search_;
  bool hero_wins_ = false;
  Lemmas lemmas_;
  std::unordered_map<State, Way, typename State::Hash> ways_;
};

}  // namespace

std::unique_ptr<BestFirst> connection_engine(const PathGame& game, int threads, const std::optional<Path>& folder) {
  const int words = words_for(game.cells + 2);
  if (words == 1) return std::make_unique<ConnectionEngine<WordSet<1>>>(game, threads, folder);
  if (words == 2) return std::make_unique<ConnectionEngine<WordSet<2>>>(game, threads, folder);
  if (words <= 6) return std::make_unique<ConnectionEngine<WordSet<6>>>(game, threads, folder);
  return nullptr;
}

}  // namespace synth
