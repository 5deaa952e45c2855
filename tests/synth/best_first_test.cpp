// Connections and sequences of threats, against brute force on arbitrary small positions.
#include <set>

#include "brute_force.hpp"
#include "hex.hpp"
#include "kernel/connections/connections.hpp"
#include "synth/annealing.hpp"
#include "synth/best_first/engines.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// A Hex board in a shuffled order, with stones on it, and now and then with other edges.
Positional random_path_game(Random& random) {
  for (;;) {
    const int width = random.between(2, 5);
    std::vector<Cell> order = identity(width * random.between(2, 5));
    random.shuffle(order);
    PositionalRules rules = hex_board(width, order, random.one_in(2) ? Colour::kBlack : Colour::kWhite);
    if (random.one_in(4))
      rules.path.edges.erase(rules.path.edges.begin() +
                             random.between(0, static_cast<int>(rules.path.edges.size()) - 1));
    random.shuffle(order);
    if (random.one_in(6)) rules.path.edges.emplace_back(std::minmax(order[0], order[1]));
    for (std::size_t i = random.between(6, 11); i < order.size(); ++i)
      rules.initial[random.one_in(2) ? Colour::kBlack : Colour::kWhite].push_back(order[i]);
    if (!rules.contradiction()) return to_the_end(std::move(rules));
  }
}

/// What a connection says, by trying every order of play in its carrier.
class LiteralConnection {
 public:
  LiteralConnection(const PathGame& game, Colour winner, Connection claim)
      : game_(game), winner_(winner), claim_(std::move(claim)) {}

  bool holds() { return wins(claim_.owned, claim_.carrier, claim_.rule == Connection::Rule::kOpening); }

 private:
  [[nodiscard]] bool joins(Colour colour, const Bits& stones) const {
    std::set<Cell> seen = {claim_.ends[0]};
    for (std::vector<Cell> todo = {claim_.ends[0]}; !todo.empty();) {
      const Cell vertex = todo.back();
      todo.pop_back();
      for (const Cell next : game_.neighbours[colour][vertex]) {
        if (seen.insert(next).second && (next >= game_.cells || stones.test(next))) todo.push_back(next);
      }
    }
    return seen.contains(claim_.ends[1]);
  }

  [[nodiscard]] bool done(const Bits& stones) const {
    const bool crosses = winner_ == Colour::kWhite && claim_.ends == std::array{game_.cells, game_.cells + 1};
    return crosses ? !joins(Colour::kBlack, Bits::full(game_.cells) - stones) : joins(winner_, stones);
  }

  bool wins(const Bits& stones, const Bits& free, bool to_move) {
    const std::pair key(stones.words()[0], free.words()[0]);
    if (known_.contains(key)) return known_[key];
    if (done(stones) || !done(stones | free)) return known_[key] = done(stones);
    return known_[key] = to_move == std::ranges::any_of(free.members(), [&](Cell cell) {
                           Bits move(game_.cells);
                           move.set(cell);
                           return wins(to_move ? stones | move : stones, free - move, !to_move) == to_move;
                         });
  }

  const PathGame& game_;
  Colour winner_;
  Connection claim_;
  std::map<std::pair<Word, Word>, bool> known_;
};

bool every_lemma_holds(const Positional& game, const Proof& proof) {
  const PathGame paths = PathGame::of(game).value();
  for (LemmaId lemma = kFirstLemma; lemma < proof.lemmas.size(); ++lemma) {
    if (!LiteralConnection(paths, game.colour(proof.winner), Connection::of(proof.lemmas, lemma, paths.cells)).holds())
      return false;
  }
  return true;
}

Proof connections_for(const Positional& game, int threads = 1) {
  Proof proof = connection_engine(PathGame::of(game).value(), threads, std::nullopt)->run(1e9).value();
  proof.bound = game.bound.value();
  return proof;
}

/// One cell goes from the sets of one lemma or of all, or one link changes.
Proof damaged(const Proof& proof, int cells, Random& random) {
  Proof copy{proof.bound, proof.winner, std::nullopt, {}, true};
  const LemmaId chosen{random.between(0, proof.lemmas.root())};
  const Cell cell = random.between(0, cells - 1);
  const int change = random.between(0, 4);
  for (LemmaId lemma = kFirstLemma; lemma < proof.lemmas.size(); ++lemma) {
    Connection claim = Connection::of(proof.lemmas, lemma, cells);
    std::vector<Link> links(proof.lemmas.links(lemma).begin(), proof.lemmas.links(lemma).end());
    if (change == 0) claim.owned.reset(cell);
    if (change == 1) claim.carrier.reset(cell);
    if (lemma == chosen && change == 2) claim.ends[0] = cell;
    if (lemma == chosen && change == 3 && !links.empty()) links.pop_back();
    if (lemma == chosen && change == 4 && !links.empty()) links[random.next() % links.size()].move = cell;
    claim.add_to(copy.lemmas, cells, links);
  }
  return copy;
}

}  // namespace

TEST_CASE("connections decide path games as brute force does, and each lemma is true", "[best-first]") {
  Random random(21);
  std::set<Connection::Rule> rules;
  for (int i = 0; i < share_of(400); ++i) {
    const Positional game = random_path_game(random);
    INFO(dump(game.json()));
    const Proof proof = connections_for(game, 1 + (i % 2));
    CHECK_NOTHROW(check_proof(game, proof, {.playouts = 6}));
    CHECK((proof.winner == Side::kHero) == brute_force(game));
    CHECK(every_lemma_holds(game, proof));
    for (LemmaId lemma = kFirstLemma; lemma < proof.lemmas.size(); ++lemma)
      rules.insert(Connection::of(proof.lemmas, lemma, game.rules->cells.size()).rule);
  }
  CHECK(rules.size() == 5);
}

TEST_CASE("whatever the checker accepts of a changed proof or board is true", "[best-first]") {
  Random random(22);
  int refused = 0;
  for (int i = 0; i < share_of(300); ++i) {
    const Positional game = random_path_game(random);
    const Proof proof = connections_for(game);
    for (int change = 0; change < 20; ++change) {
      PositionalRules rules = *game.rules;
      if (change % 2 == 0)
        rules.path.edges.erase(rules.path.edges.begin() +
                               random.between(0, static_cast<int>(rules.path.edges.size()) - 1));
      const Positional other = to_the_end(rules);
      const Proof changed = change % 2 == 0 ? proof : damaged(proof, rules.cells.size(), random);
      try {
        check_connections(other, changed, 1);
        INFO(dump(other.json()));
        CHECK(every_lemma_holds(other, changed));
      } catch (const Refusal&) {
        ++refused;
      }
    }
  }
  CHECK(refused > share_of(1000));
}

TEST_CASE("connections are refused where the turns do not allow them", "[best-first]") {
  const PositionalRules board = hex_board(3, identity(9));
  const Proof proof = connections_for(to_the_end(board));
  PositionalRules twice = board;
  twice.turns[2] = Colour::kWhite;
  PositionalRules second = hex_board(3, identity(9), Colour::kWhite);
  PositionalRules race = board;
  race.sets[Colour::kWhite].add({0});
  for (const Positional& game :
       {to_the_end(twice), to_the_end(second), to_the_end(race), with_bound(to_the_end(board), 4)})
    CHECK_THROWS_AS(check_connections(game, proof, 1), Refusal);
}

TEST_CASE("a long chain of sums is played without recursion", "[best-first]") {
  const Positional game = to_the_end(hex_board(2, identity(6), Colour::kBlack));
  Proof proof = connections_for(game);
  Connection sum = Connection::of(proof.lemmas, proof.lemmas.root(), 6);
  REQUIRE(sum.rule != Connection::Rule::kOpening);
  sum.rule = Connection::Rule::kSum;
  for (int i = 0; i < share_of(200'000); ++i) sum.add_to(proof.lemmas, 6, std::array{Link{kPass, proof.lemmas.root()}});
  CHECK_NOTHROW(check_proof(game, proof, {.playouts = 1}));
}

TEST_CASE("sequences of threats prove only true wins, and find most", "[best-first]") {
  Random random(23);
  int wins = 0;
  int found = 0;
  for (int i = 0; i < share_of(400); ++i) {
    PositionalRules rules =
        hex_board(1, identity(random.between(6, 10)), random.one_in(2) ? Colour::kBlack : Colour::kWhite);
    rules.path = {};
    for (int sets = random.between(4, 14); sets > 0; --sets) {
      std::vector<Cell> cells = identity(rules.cells.size());
      random.shuffle(cells);
      cells.resize(random.between(2, 4));
      rules.sets[random.one_in(3) ? Colour::kWhite : Colour::kBlack].add(cells);
    }
    const Positional game = to_the_end(rules);
    INFO(dump(game.json()));
    const auto engine = threat_engine(game, 1, std::nullopt);
    auto proof = engine ? engine->run(1e9) : std::nullopt;
    wins += brute_force(game) ? 1 : 0;
    if (!proof) continue;
    ++found;
    proof->bound = game.bound.value();
    CHECK(brute_force(game));
    CHECK_NOTHROW(check_proof(game, *proof, {.playouts = 2}));
  }
  CHECK((wins > share_of(50) && 10 * found >= 9 * wins));
}

TEST_CASE("annealing finds partitions that hold, on boards with stones too", "[best-first]") {
  Stones game = stones_on({10, 10});
  game.red = {0};
  game.blue = {55, 56};
  const Proof proof = PartitionAnnealer(game, 1).run(5000, 0);
  CHECK(proof.bound < 35);
  CHECK_NOTHROW(check_proof(game, proof, {.playouts = 2}));
}

TEST_CASE("annealing on a large board starts with waste only near the edges", "[best-first]") {
  constexpr int kSide = 63;
  const Stones game = stones_on({kSide, kSide});
  const Proof proof = PartitionAnnealer(game, 1).run(1, 0);
  CHECK(proof.bound < (kSide * kSide / 4) + (2 * kSide));
  CHECK_NOTHROW(check_proof(game, proof, {.playouts = 0}));
}

TEST_CASE("the reach of connections and of annealing", "[values]") {
  for (const int size : {5, 6}) {
    const Findings findings =
        solved(to_the_end(hex_board(size, identity(size * size))), Method::kAuto, std::nullopt, 2);
    CHECK((findings.verdict().answer == true && findings.certificate.value().proofs[0]->connections));
    CHECK(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
  }
  for (const auto& [board, stones] : {std::pair("10", "28"), {"13", "45"}, {"14", "52"}})
    CHECK(synth("imo2018 --json --board", {board, "--k", stones}).json()["answer"] == false);
}

TEST_CASE("a proof by connections needs format 2, and can be drawn", "[cli]") {
  const Scratch scratch;
  REQUIRE(synth("game --after c3", {source_file("examples/hex-5x5.pg"), "--cert", scratch / "c.json"}).code == 0);
  CHECK(Json::parse(read_text(scratch / "c.json"))["format"] == 2);
  CHECK(synth("show", {scratch / "c.json", "--svg", scratch / "a.svg", "--dot", scratch / "a.dot"}).code == 0);
}

}  // namespace synth::test
