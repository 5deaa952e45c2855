#include "kernel/threats/board.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "kernel/proofs/require.hpp"

namespace synth::threats {

void Links::add(int from, int to) {
  auto entry = std::ranges::find(by_length_, to - from, &std::pair<int, Word>::first);
  if (entry == by_length_.end()) entry = by_length_.insert(entry, {to - from, 0});
  entry->second |= only_cell(from);
}

/// The larger sets come first, and lend their shapes to those that the first moves of a game have cut short.
Sets::Sets(std::vector<Word> sets) {
  std::ranges::stable_sort(sets, std::greater(), [](Word set) { return std::popcount(set); });
  for (const Word set : sets) {
    if (std::ranges::any_of(shapes_, [&](Shape& shape) { return shape.try_to_add(set); })) continue;
    Shape& shape = shapes_.emplace_back();
    for_each_cell(set, [&](int cell) { shape.points.push_back({cell, 0}); });
    shape.try_to_add(set);
  }
}

bool Sets::Shape::try_to_add(Word set) {
  Word outline = 0;
  for (const Point& point : points) outline |= only_cell(point.offset);
  for (int shift = 0; shift < kWordBits; ++shift) {
    const Word offsets = std::rotr(set, shift);
    if ((shifts & only_cell(shift)) != 0 || (offsets & ~outline) != 0) continue;
    shifts |= only_cell(shift);
    for (Point& point : points) point.shifts |= (offsets & only_cell(point.offset)) != 0 ? only_cell(shift) : 0;
    return true;
  }
  return false;
}

Word Sets::Shape::within(Word cells) const {
  Word fitting = shifts;
  for (const Point& point : points) fitting &= ~(std::rotr(~cells, point.offset) & point.shifts);
  return fitting;
}

Word Sets::Shape::cells_of(Word some_shifts) const {
  Word cells = 0;
  for (const Point& point : points) cells |= std::rotl(some_shifts & point.shifts, point.offset);
  return cells;
}

bool Sets::any_within(Word cells) const {
  return std::ranges::any_of(shapes_, [&](const Shape& shape) { return shape.within(cells) != 0; });
}

Word Sets::covered_within(Word cells) const {
  Word covered = 0;
  for (const Shape& shape : shapes_) covered |= shape.cells_of(shape.within(cells));
  return covered;
}

Word Sets::lacking_one(Word open, Word free) const {
  Word cells = 0;
  for (const Shape& shape : shapes_) {
    Word lack_some = 0;
    Word lack_more = 0;
    for (const Point& point : shape.points) {
      const Word lack_this = std::rotr(free, point.offset) & point.shifts;
      lack_more |= lack_some & lack_this;
      lack_some |= lack_this;
    }
    cells |= shape.cells_of(shape.within(open) & ~lack_more);
  }
  return cells & free;
}

Board::Board(ClaimGame game, const std::vector<CellPair>& pairs, const std::vector<CellImages>& symmetries)
    : game_(std::move(game)), sets_{Sets(game_.sets[0]), Sets(game_.sets[1])} {
  for_each_cell(game_.cells, [&](int cell) {
    for_each_cell(game_.needs[cell], [&](int needed) { needed_by_.add(needed, cell); });
    for_each_cell(game_.below[cell], [&](int needed) { above_.add(needed, cell); });
  });
  Word paired = 0;
  for (const auto& [lower, upper] : pairs) {
    const Word both = only_cell(lower) | only_cell(upper);
    require((both & (paired | ~game_.cells)) == 0, "a pair has what is no cell, or is in another pair");
    require(game_.below[upper] == (game_.below[lower] | only_cell(lower)), "a pair's cells do not follow each other");
    paired |= both;
    lowers_ |= only_cell(lower);
    partner_.add(lower, upper);
  }
  for (const CellImages& images : symmetries) add_symmetry(images);
}

void Board::add_symmetry(const CellImages& images) {
  require(std::cmp_equal(images.size(), std::bit_width(game_.cells)), "a symmetry has the wrong length");
  Links& image = symmetries_.emplace_back();
  for_each_cell(game_.cells, [&](int cell) { image.add(cell, images[cell]); });
  require(image(game_.cells) == game_.cells, "a symmetry is no permutation of the cells");
  for_each_cell(game_.cells, [&](int cell) {
    require(image(game_.below[cell]) == game_.below[images[cell]], "a symmetry does not keep the needs");
    require(image(partner_(only_cell(cell))) == partner_(only_cell(images[cell])), "a symmetry breaks a pair");
  });
  for (const std::vector<Word>& sets : game_.sets) {
    const std::set<Word> all(sets.begin(), sets.end());
    require(std::ranges::all_of(sets, [&](Word set) { return all.contains(image(set)); }),
            "a symmetry does not keep the sets");
  }
}

/// A player can complete only a set that lies within his word, so a cell of his that is in none of those helps nobody.
Position Board::standard(const Position& now) const {
  const Position useful{
      {sets_[0].covered_within(now.open[0]) | now.free(), sets_[1].covered_within(now.open[1]) | now.free()}};
  Position least = useful;
  for (const Links& image : symmetries_)
    least.open = std::min(least.open, {image(useful.open[0]), image(useful.open[1])});
  return least;
}

/// He loses if he has no set left, and a full board is the other's. He may also lose to a follow-up. For that, the free
/// cells outside the free pairs must all be available, and even in number. The other answers one of those with another,
/// and the lower cell of a pair with the upper. So he gets every upper cell, and wins at once at one that is his
/// threat, above which the mover therefore gets nothing.
bool Board::is_hopeless(const Position& now, Word other_threats) const {
  const int player = mover(now);
  const bool must_complete = game_.holder != player;
  if (must_complete && !sets_[player].any_within(now.open[player])) return true;
  const Word free = now.free();
  const Word uppers = partner_(free);
  const Word loose = free & ~uppers & ~lowers_;
  if (std::popcount(loose) % 2 != 0 || (loose & ~available(free)) != 0) return false;
  if (sets_[player].any_within(now.open[player] & ~uppers & ~above_(other_threats & uppers))) return false;
  return must_complete || sets_[1 - player].any_within((now.open[1 - player] & ~free) | uppers);
}

}  // namespace synth::threats
