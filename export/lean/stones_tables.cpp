#include "export/lean/stones_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "kernel/games/listed_moves.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

/// As numbers.
struct MaskOrder {
  bool operator()(const Bits& a, const Bits& b) const {
    return std::lexicographical_compare(a.words().rbegin(), a.words().rend(), b.words().rbegin(), b.words().rend());
  }
};

class TableWriter {
 public:
  TableWriter(StonesArena& arena, const Proof& proof)
      : arena_(arena), lemmas_(proof.lemmas), winner_(proof.winner), tables_(arena.plies() + 2) {}

  LeanTables write(const std::string& name) {
    const Bits root = add_lemma(lemmas_.root(), identity(arena_.cells()));
    std::vector<std::string> roots;
    std::string definitions;
    for (const auto& entries : tables_) {
      if (entries.empty()) continue;
      LeanTable table{roots.emplace_back(fmt::format("{}{}_", name, roots.size())), "Why"};
      for (const auto& [facts, why] : entries) table.rows[as_number(facts)] = why;
      definitions += table.definitions();
    }
    return {
        definitions + fmt::format("noncomputable def {} : List (Table Why) := [{}]\n", name, fmt::join(roots, ", ")),
        root};
  }

 private:
  /// An entry that covers the position. Images under symmetries overlap a lot, so there often is one.
  [[nodiscard]] std::optional<Bits> entry_for(const Position& position) const {
    for (const auto& entry : tables_[position.ply]) {
      if (at_least(position.facts.words(), entry.first.words(), winner_)) return entry.first;
    }
    return std::nullopt;
  }

  /// Returns an entry that covers the lemma's image under the frame.
  Bits add_lemma(LemmaId lemma, const Symmetry& frame) {
    const Position position{lemmas_.label(lemma), arena_.image(lemmas_.facts(lemma), frame)};
    if (auto known = entry_for(position)) return *known;
    if (lemmas_.has_leaf(lemma))
      return enter(position, lemmas_.leaf(lemma).kind, lean_groups(lemmas_.leaf(lemma), frame));
    if (arena_.survey(position).winner == winner_) return add_settled(position);
    std::vector<std::string> links;
    Bits needed(arena_.cells());
    const bool amy_moves = arena_.mover(position.ply) == Side::kHero;
    const bool winner_moves = arena_.mover(position.ply) == winner_;
    for (Bits unanswered = position.facts; links.empty() || (!winner_moves && unanswered.any());) {
      const Cell move = winner_moves ? moved(lemmas_.links(lemma)[0], frame) : unanswered.first();
      const Bits next = entry_after(lemma, frame, position, move);
      links.push_back(fmt::format("({}, {})", std::max(move, 0), lean_mask(next)));
      needed |= next;
      if (amy_moves) needed.set(move);
      if (amy_moves) unanswered.reset(move);
      if (!amy_moves) unanswered &= next;
    }
    return enter({position.ply, winner_ == Side::kHero ? needed : position.facts}, "moves",
                 fmt::format("[{}]", fmt::join(links, ", ")));
  }

  static Cell moved(const Link& link, const Symmetry& frame) { return link.move == kPass ? kPass : frame[link.move]; }

  Bits entry_after(LemmaId lemma, const Symmetry& frame, const Position& position, Cell move) {
    const Position next = arena_.play(position, move);
    if (auto known = entry_for(next)) return *known;
    for (const Link& link : lemmas_.links(lemma)) {
      if (link.lemma == kSettled) continue;
      const Symmetry inner = link.symmetry == 0 ? frame : compose(frame, lemmas_.symmetries[link.symmetry - 1]);
      if (at_least(next.facts.words(), arena_.image(lemmas_.facts(link.lemma), inner).words(), winner_))
        return add_lemma(link.lemma, inner);
    }
    return add_settled(next);
  }

  Bits add_settled(const Position& position) {
    if (winner_ == Side::kFoe && arena_.mover(position.ply) == Side::kFoe) {
      const Cell move = position.facts.first();
      return enter(position, "moves",
                   fmt::format("[({}, {})]", std::max(move, 0), lean_mask(add_settled(arena_.play(position, move)))));
    }
    const Template strategy = counting_as_template(position.facts, winner_);
    return enter({position.ply, winner_ == Side::kHero ? Bits(arena_.cells()) : position.facts}, strategy.kind,
                 lean_groups(strategy, identity(arena_.cells())));
  }

  Bits enter(const Position& position, const std::string& kind, const std::string& data) {
    constexpr Count kMostNumbers = 400'000;
    poll();
    if (tables_[position.ply].emplace(position.facts, fmt::format(".{} {}", kind, data)).second)
      numbers_ += 2 + std::ranges::count(data, ',');
    require_fits_lean(static_cast<double>(numbers_), kMostNumbers, "numbers");
    return position.facts;
  }

  StonesArena& arena_;
  const Lemmas& lemmas_;
  Side winner_;
  std::vector<std::map<Bits, std::string, MaskOrder>> tables_;
  Count numbers_ = 0;
};

}  // namespace

std::string lean_groups(const Template& strategy, const Symmetry& frame) {
  std::vector<std::string> groups;
  for (const auto& group : strategy.groups) {
    const std::string cells = fmt::format("{}", fmt::join(compose(frame, group), ", "));
    if (!group.empty()) groups.push_back(strategy.kind == kPartition ? "[" + cells + "]" : cells);
  }
  return fmt::format("[{}]", fmt::join(groups, ", "));
}

Template counting_as_template(const Bits& open, Side winner) {
  if (winner == Side::kHero) return {std::string(kReserve), {}};
  Template pairs{std::string(kPartition), {}};
  open.for_each([&](Cell cell) {
    if (pairs.groups.empty() || pairs.groups.back().size() == 2) pairs.groups.emplace_back();
    pairs.groups.back().push_back(cell);
  });
  return pairs;
}

LeanTables lean_tables(StonesArena& arena, const Proof& proof, const std::string& name) {
  return TableWriter(arena, proof).write(name);
}

}  // namespace synth
