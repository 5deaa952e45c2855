#include "kernel/sums/nimbers.hpp"

#include <algorithm>
#include <functional>

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::sums {
namespace {

/// Of a part whose options are still being worked out.
constexpr int kUnderWay = -2;

int least_missing(const std::vector<int>& nimbers) {
  std::vector<bool> met(nimbers.size() + 1);
  for (const int nimber : nimbers) {
    if (nimber < std::ssize(met)) met[nimber] = true;
  }
  return static_cast<int>(std::find(met.begin(), met.end(), false) - met.begin());
}

}  // namespace

void Tally::add(Part part, int known) {
  if (known != Nimbers::kUnknown) {
    nimber ^= known;
  } else if (std::erase_if(unknown, [&](Part one) { return same_part(one, part); }) == 0) {
    unknown.push_back(part);
  }
}

void Tally::count(const Sums& sums, int which, const Nimbers& nimbers) {
  nimber = 0;
  unknown.clear();
  for (const Sums::Term& term : sums[which]) add(sums.part(term), nimbers);
}

int tabulate(Parts& game, Part part, Nimbers& nimbers, Count most_options) {
  std::vector<std::vector<Word>> stack = {{part.begin(), part.end()}};
  for (Sums options; !stack.empty(); options.clear()) {
    poll();
    const std::vector<Word> top = stack.back();
    if (nimbers.of(top) >= 0) {
      stack.pop_back();
      continue;
    }
    nimbers.set(top, kUnderWay);
    game.options(top, options);
    require_form((most_options -= options.size()) >= 0, "the parts are too many to list");
    const std::ptrdiff_t height = std::ssize(stack);
    std::vector<int> values(options.size());
    for (int option = 0; option < options.size(); ++option) {
      for (const Sums::Term& term : options[option]) {
        const Part next = options.part(term);
        const int nimber = nimbers.of(next);
        require_form(nimber != kUnderWay, "play can go on for ever");
        if (nimber == Nimbers::kUnknown) stack.emplace_back(next.begin(), next.end());
        values[option] ^= nimber;
      }
    }
    if (std::ssize(stack) == height) nimbers.set(top, least_missing(values));
    // With the small ones first, most parts are met only once.
    std::sort(stack.begin() + height, stack.end(), std::greater<>());
  }
  return nimbers.of(part);
}

int tabulate_start(Parts& game, Nimbers& nimbers, Count most_options) {
  Sums start;
  game.start(start);
  int nimber = 0;
  for (const Sums::Term& term : start[0]) nimber ^= tabulate(game, start.part(term), nimbers, most_options);
  return nimber;
}

void require_reply(Placement& game, const Nimbers& nimbers, const Tally& sum, int slot, int nimber, Sums& room) {
  require(sum.unknown.size() == 1, "a sum has several parts with no nimber");
  const Part part = sum.unknown[0];
  require(slot / kWordBits < std::ssize(part) && (part[slot / kWordBits] >> (slot % kWordBits) & 1) != 0,
          "a reply is not a live move");
  room.clear();
  game.play(part, slot, room);
  Tally after;
  after.count(room, 0, nimbers);
  require(after.unknown.empty() && (sum.nimber ^ after.nimber) == nimber, "a reply does not restore the nimber");
}

/// A part has the nimber k if its options include every smaller nimber, and none has the nimber k. An option does not
/// where it has another, or where it has an option of its own with the nimber k. Each lemma uses only earlier ones.
Nimbers check_nimbers(Placement& game, TapeReader lemmas) {
  Nimbers nimbers;
  Sums options;
  Sums room;
  Tally tally;
  std::vector<int> known;
  while (!lemmas.done()) {
    poll();
    const std::vector<Word> part = lemmas.words(game.width());
    const int nimber = lemmas.number(Slots::kMost);
    require(game.is_part(part), "a lemma is about no set of moves");
    options.clear();
    known.clear();
    game.options(part, options);
    for (int option = 0; option < options.size(); ++option) {
      tally.count(options, option, nimbers);
      if (tally.unknown.empty()) known.push_back(tally.nimber);
      if (!tally.unknown.empty()) require_reply(game, nimbers, tally, lemmas.number(Slots::kMost), nimber, room);
    }
    require(least_missing(known) == nimber, "a part does not have the nimber that its lemma gives it");
    nimbers.set(part, nimber);
  }
  return nimbers;
}

}  // namespace synth::sums
