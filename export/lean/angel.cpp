// The Angel's game in Lean: her layers and lemmas, and the Devil's strategy round by round.
#include "kernel/templates/angel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "export/lean/export.hpp"
#include "export/lean/line.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/table.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/monotone/lemmas.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

using SquareSet = std::set<Point>;
/// Definitions, and a term that uses them.
using DataAndProof = std::pair<std::string, std::string>;

std::string lean_point(Point square) { return fmt::format("({}, {})", square.x, square.y); }

std::string lean_points(const SquareSet& squares) {
  std::vector<std::string> texts;
  for (const Point square : squares) texts.push_back(lean_point(square));
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

/// Writes sets of squares as masks, and counts the steps that Lean will take on them.
class MaskWriter {
 public:
  explicit MaskWriter(int power) : power_(power) {}

  void spend(double steps) {
    constexpr Count kMostSteps = 2'000'000;
    require_fits_lean(steps_ += steps, kMostSteps, "steps");
  }

  std::string mask(const SquareSet& squares, Count radius) {
    const Count width = (2 * radius) + 1;
    spend(static_cast<double>(width * std::min(width, std::ssize(squares))) +
          (static_cast<double>(width * width) / 16));
    Bits bits(static_cast<int>(width * width));
    for (const Point square : squares) {
      if (norm(square) <= radius) bits.set(static_cast<int>(((square.y + radius) * width) + square.x + radius));
    }
    return lean_mask(bits);
  }

  std::string layers(const std::vector<SquareSet>& all) {
    std::vector<std::string> masks;
    for (const SquareSet& layer : all) {
      if (&layer != &all.back()) spend(static_cast<double>(layer.size()) * ((2.0 * power_) + 1) * ((2.0 * power_) + 1));
      masks.push_back(mask(layer, power_ * (std::ssize(masks) + 1)));
    }
    return fmt::format("[{}]", fmt::join(masks, ", "));
  }

 private:
  Count power_;
  double steps_ = 0;
};

class AngelLemmaWriter {
 public:
  AngelLemmaWriter(const Angel& game, const Lemmas& lemmas)
      : arena_(game),
        lemmas_(lemmas),
        symmetries_(arena_.symmetries()),
        masks_(game.power),
        test_(fmt::format("lemmaHolds {} {} lemmas", game.power, game.burns)) {}

  DataAndProof write() {
    for (LemmaId lemma = kFirstLemma; lemma < lemmas_.size(); ++lemma) rows_.push_back(add_lemma(lemma));
    return {table_.definitions() + table_.theorems(test_, 1),
            fmt::format("survives_by_lemmas lemmas_holds {} (by decide +kernel)", rows_.back().number)};
  }

 private:
  struct Row {
    std::size_t number;
    Bits facts;
  };

  Row add_row(const Position& position, const std::string& why) {
    poll();
    SquareSet squares;
    int radius = 0;
    position.facts.for_each(
        [&](Cell cell) { radius = std::max<int>(radius, norm(*squares.insert(arena_.point(cell)).first)); });
    masks_.spend(10.0 * static_cast<double>(squares.size()));
    const std::size_t number = table_.rows.size();
    table_.rows[number] = fmt::format("⟨{}, {}, ⟨{}, {}⟩, {}⟩", arena_.jumps_left(position.ply),
                                      arena_.burns_before(position.ply, 1), radius, masks_.mask(squares, radius), why);
    return {number, position.facts};
  }

  /// Keeps only the squares of the greatest layers that she can get to.
  Row add_settled(const Position& position) {
    std::vector<SquareSet> layers(arena_.jumps_left(position.ply));
    invariant(layers.empty() || arena_.compute_layers(position), "a position that is settled for the Angel has layers");
    Bits used(arena_.cells());
    for (int jumps = 0; jumps < std::ssize(layers); ++jumps) {
      for (const Point from : jumps == 0 ? SquareSet{Point{}} : layers[jumps - 1]) {
        for_each_within(arena_.jump(), [&](Point step) {
          if (arena_.layers().layer(jumps + 1)[arena_.layers().index(from + step)] == 0) return;
          layers[jumps].insert(from + step);
          used.set(arena_.cell(from + step));
        });
      }
    }
    return add_row({position.ply, used}, ".layers " + masks_.layers(layers));
  }

  /// Returns the link's text, and the squares that it needs.
  std::pair<std::string, Bits> follow(const Position& position, const Link& link) {
    const Row row = link.lemma == kSettled ? add_settled(arena_.play(position, link.move)) : rows_[link.lemma];
    const std::ptrdiff_t flips =
        link.symmetry == 0 || link.lemma == kSettled
            ? 0
            : std::ranges::find(symmetries_, lemmas_.symmetries[link.symmetry - 1]) - symmetries_.begin();
    return {fmt::format("⟨{}, {}, {}, {}⟩", row.number, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0),
            arena_.image(row.facts.words(), symmetries_[flips])};
  }

  Row add_lemma(LemmaId lemma) {
    const Position position = position_of(lemmas_, lemma);
    if (arena_.survey(position).winner == Side::kHero) return add_settled(position);
    std::span<const Link> links = lemmas_.links(lemma);
    if (arena_.mover(position.ply) == Side::kHero) {
      return add_row(position, fmt::format(".jump {} {}", lean_point(arena_.point(links[0].move)),
                                           follow(position, links[0]).first));
    }
    std::vector<std::string> texts;
    for (Bits unanswered = position.facts; unanswered.any(); links = links.subspan(links.empty() ? 0 : 1)) {
      const auto [text, needed] = follow(position, links.empty() ? Link{unanswered.first()} : links[0]);
      texts.push_back(text);
      unanswered &= needed;
      masks_.spend(10.0 * needed.count());
    }
    return add_row(position, fmt::format(".burn {} [{}]", texts.at(0), fmt::join(std::span(texts).subspan(1), ", ")));
  }

  AngelArena arena_;
  const Lemmas& lemmas_;
  std::vector<Symmetry> symmetries_;
  MaskWriter masks_;
  std::string test_;
  LeanTable table_{"lemmas", "Lemma"};
  /// By lemma of the certificate.
  std::vector<Row> rows_;
};

DataAndProof angel_survives(const Angel& game, const Proof& proof) {
  if (!proof.whole) return AngelLemmaWriter(game, proof.lemmas).write();
  const Count side = (2 * Count{game.power}) + 1;
  if (!game.box && std::ssize(game.burned) + (game.burns * proof.bound) < side * side)
    return {"", "(survives_by_counting burned (by decide +kernel)).mono (by simp [free])"};
  MaskWriter masks(game.power);
  std::vector<SquareSet> layers = proof.whole->kind == kLayers ? layers_of(*proof.whole) : std::vector<SquareSet>();
  while (std::ssize(layers) < proof.bound) {
    const Count radius = game.range(std::ssize(layers) + 1);
    masks.spend(4.0 * static_cast<double>((radius + 1) * (radius + 1)));
    for_each_within(static_cast<int>(radius), [&, &layer = layers.emplace_back()](Point square) {
      if (game.unburned(square)) layer.insert(square);
    });
  }
  layers.resize(proof.bound);
  return {fmt::format("def layers : List Nat := {}\n", masks.layers(layers)),
          "layers_sound layers (by decide +kernel)"};
}

class TrapWriter {
 public:
  TrapWriter(const Angel& game, const Proof& proof) : game_(game), line_(game, proof) {}

  std::string write() {
    constexpr Count kMostRounds = 1000;
    require_fits_lean(static_cast<double>(game_.bound.value()), kMostRounds, "rounds");
    rounds_.resize(*game_.bound);
    add_trap(0, {}, {});
    std::string text;
    std::vector<std::string> names;
    for (const std::vector<Trap>& round : rounds_) {
      text += fmt::format("def {} : List Trap := [", names.emplace_back(fmt::format("round{}", names.size() + 1)));
      for (const Trap& trap : round) {
        text += fmt::format("{}\n  ⟨{}, {}, {}⟩", &trap == round.data() ? "" : ",", lean_point(trap.angel),
                            lean_points(trap.gone), lean_points(trap.burns));
      }
      text += "]\n";
    }
    return text + fmt::format("def traps : List (List Trap) := [{}]\n", fmt::join(names, ", "));
  }

 private:
  struct Trap {
    Point angel;
    SquareSet gone;
    SquareSet burns;
  };

  /// Returns the burned squares that the strategy from here relies on.
  SquareSet add_trap(int round, Point angel, SquareSet burned) {
    constexpr Count kMostLandings = 12'000;
    for (const Trap& trap : rounds_.at(round)) {
      if (trap.angel == angel && std::ranges::includes(burned, trap.gone)) return trap.gone;
    }
    require_fits_lean(landings_ += ((2.0 * game_.power) + 1) * ((2.0 * game_.power) + 1), kMostLandings, "landings");
    const std::size_t before = line_.moves.size();
    Trap trap{angel};
    for (int burn = 0; burn < game_.burns && !line_.replay()->winner(); ++burn) {
      poll();
      const Move move = line_.add_winning_move();
      if (move != kNoMove && burned.insert(unpack(move)).second) trap.burns.insert(unpack(move));
    }
    for_each_within(game_.power, [&](Point step) {
      if (burned.contains(angel + step)) trap.gone.insert(angel + step);
      if (burned.contains(angel + step) || !game_.unburned(angel + step)) return;
      line_.moves.push_back(pack(angel + step));
      trap.gone.merge(add_trap(round + 1, angel + step, burned));
      line_.moves.pop_back();
    });
    line_.moves.resize(before);
    std::erase_if(trap.gone, [&](Point square) { return trap.burns.contains(square); });
    return rounds_[round].emplace_back(std::move(trap)).gone;
  }

  Angel game_;
  StrategyLine line_;
  std::vector<std::vector<Trap>> rounds_;
  double landings_ = 0;
};

}  // namespace

std::string lean_of(const Angel& game, const Proofs& proofs) {
  constexpr Count kMostBurned = 2000;
  require_fits_lean(static_cast<double>(game.burned.size()), kMostBurned, "burned squares");
  const bool plain = game.burns == 1 && !game.box && game.burned.empty() &&
                     (game.power == 0 || proof_for(proofs, Side::kFoe) == nullptr);
  std::string text = std::string(lean_source("angel_rules")) + (plain ? lean_sources({"angel_statement"}) : "");
  text += fmt::format(
      "\ndef burned : List Point := {}\n\n/-- Where she may land at first. -/\ndef free (s : Point) : Bool := "
      "{}!burned.contains s\n",
      lean_points(game.burned), game.box ? fmt::format("Jump {} origin s && ", *game.box) : "");
  text += lean_sources({"tables", "angel_checker"}) + (plain ? lean_sources({"angel_bridge"}) : "");
  text += kCertificateHeading;
  std::vector<LeanClaim> claims;
  for (const auto& proof : proofs) {
    const Angel bounded = with_bound(game, proof->bound);
    const std::string survives =
        fmt::format("Survives {0} {1} {2} {1} origin (free · = true)", game.power, game.burns, proof->bound);
    const std::string wins = fmt::format("FiniteAngelWins {} {}", game.power, proof->bound);
    if (proof->winner == Side::kHero) {
      const auto [data, term] = angel_survives(bounded, *proof);
      text += fmt::format("{}theorem survives : {} := {}\n", data, survives, term);
      claims.push_back(plain ? LeanClaim{wins, "survives.finiteAngelWins"} : LeanClaim{survives, "survives"});
    } else if (plain) {
      claims.emplace_back("¬ " + wins, "fun h => absurd (powerless _ h) (by decide)");
    } else {
      text += TrapWriter(bounded, *proof).write();
      claims.emplace_back("¬ " + survives, "trapped traps (by decide +kernel)");
    }
  }
  return text + lean_result(claims);
}

}  // namespace synth
