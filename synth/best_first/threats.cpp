#include "synth/best_first/threats.hpp"

#include "base/budget.hpp"
#include "synth/best_first/word_set.hpp"

namespace synth {

std::vector<Word> masks_of(const SetFamily& sets) {
  std::vector<Word> masks;
  sets.for_each([&](std::span<const Cell> set) { masks.push_back(WordSet<1>::of(set).words[0]); });
  return masks;
}

Word finishing_cells(const std::vector<Word>& sets, Word own, Word other) {
  Word cells = 0;
  for (const Word set : sets) {
    const Word lacks = set & ~own;
    cells |= (lacks & (lacks - 1)) == 0 ? lacks : 0;
  }
  return cells & ~other;
}

ThreatSearch::ThreatSearch(const ReducedGame& game, Side attacker)
    : own_sets_(masks_of(game.sets[attacker])),
      other_sets_(masks_of(game.sets[other(attacker)])),
      own_(by_cell(own_sets_)),
      other_(by_cell(other_sets_)),
      failures_(1 << 15) {}

ThreatSearch::SetsByCell ThreatSearch::by_cell(const std::vector<Word>& sets) {
  SetsByCell through(kWordBits);
  for (const Word set : sets) for_each_bit({&set, 1}, [&](Cell cell) { through[cell].push_back(set); });
  return through;
}

std::optional<ThreatSearch::Sequence> ThreatSearch::find(Word attacker, Word defender, int most_jumps) {
  pairs_.clear();
  for (const Word set : own_sets_) {
    if ((set & defender) == 0 && std::popcount(set & ~attacker) == 2) pairs_.push_back(set & ~attacker);
  }
  const Word to_block = finishing_cells(other_sets_, defender, attacker);
  found_.clear();
  for (int jumps = 0; jumps <= most_jumps; ++jumps) {
    if (search(attacker, defender, to_block, 0, 0, jumps)) return Sequence(found_.rbegin(), found_.rend());
  }
  return std::nullopt;
}

bool ThreatSearch::search(Word attacker, Word defender, Word to_block, std::size_t first, std::size_t fresh,
                          int jumps) {
  const std::size_t end = pairs_.size();
  Word once = 0;
  Word twice = 0;
  Word related = 0;
  for (std::size_t i = first; i < end; ++i) {
    twice |= once & pairs_[i];
    once |= pairs_[i];
    related |= i >= fresh ? pairs_[i] : 0;
  }
  if (to_block != 0)
    return std::has_single_bit(to_block) && (once & to_block) != 0 &&
           try_move(std::countr_zero(to_block), attacker, defender, first, end, jumps);
  related |= twice;
  const Word moves = jumps > 0 ? once : related;
  const Word hash = scramble(scramble(scramble(attacker + jumps) + defender) + related);
  if (moves == 0 || failures_[hash % failures_.size()] == hash) return false;
  poll();
  for (const Word group : {twice, related & ~twice, moves & ~related}) {
    for (Word left = group; left != 0; left &= left - 1) {
      if (try_move(std::countr_zero(left), attacker, defender, first, end, (left & related) != 0 ? jumps : jumps - 1))
        return true;
    }
  }
  failures_[hash % failures_.size()] = hash;
  return false;
}

bool ThreatSearch::try_move(Cell move, Word attacker, Word defender, std::size_t first, std::size_t end, int jumps) {
  attacker |= Word{1} << move;
  const Word threats = finishing_cells(own_[move], attacker, defender);
  bool wins = !std::has_single_bit(threats);
  if (!wins) {
    defender |= threats;
    for (std::size_t i = first; i < end; ++i) {
      if (const Word pair = pairs_[i]; (pair & (attacker | defender)) == 0) pairs_.push_back(pair);
    }
    const std::size_t fresh = pairs_.size();
    for (const Word set : own_[move]) {
      if ((set & defender) == 0 && std::popcount(set & ~attacker) == 2) pairs_.push_back(set & ~attacker);
    }
    wins = search(attacker, defender, finishing_cells(other_[std::countr_zero(threats)], defender, attacker), end,
                  fresh, jumps);
    pairs_.resize(end);
  }
  if (wins) found_.push_back(move);
  return wins;
}

bool ThreatSearch::works(const Sequence& sequence, Word attacker, Word defender) const {
  Word to_block = finishing_cells(other_sets_, defender, attacker);
  for (const Cell move : sequence) {
    const Word cell = Word{1} << move;
    if (((attacker | defender) & cell) != 0 || (to_block & ~cell) != 0) return false;
    attacker |= cell;
    const Word threats = finishing_cells(own_[move], attacker, defender);
    if (!std::has_single_bit(threats)) return threats != 0;
    defender |= threats;
    to_block = finishing_cells(other_[std::countr_zero(threats)], defender, attacker);
  }
  return false;
}

}  // namespace synth
