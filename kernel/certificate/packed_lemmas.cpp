#include "kernel/certificate/packed_lemmas.hpp"

#include "base/budget.hpp"
#include "base/poll.hpp"
#include "kernel/games/arena.hpp"

namespace synth {
namespace {

enum Column : std::uint8_t {
  kShapes,
  kPlies,
  kMoves,
  kTargets,
  kDistances,
  kSymmetries,
  kGuesses,
  kFlips,
  kMembers,
  kColumns
};
/// How a link names its lemma.
enum Target : std::uint8_t { kToSettled, kToUnclaimed, kAsBefore, kAsLastTime, kByDistance, kTargetKinds };
/// What a lemma's facts are compared with.
enum Guess : std::uint8_t { kUnionOfLinks, kCommonToLinks, kFirstLink, kLastAtPly, kLastLemma, kGuessKinds };

constexpr int kLemmasInBlock = 1 << 18;

/// What the writer and the reader both know of the lemmas so far.
class PackingModel {
 public:
  PackingModel(const Lemmas& lemmas, std::size_t width) : lemmas_(lemmas), width_(width), image_(width) {
    for (auto& guess : guesses) guess.resize(width);
    const auto fits = [&](const Symmetry& symmetry) {
      return !symmetry.empty() && width % words_for(static_cast<int>(symmetry.size())) == 0 &&
             is_permutation(symmetry, static_cast<int>(symmetry.size()));
    };
    moves_cells_ = std::ranges::all_of(lemmas.symmetries, fits);
  }

  /// The last lemma that a link with this move led to, from this ply.
  LemmaId& last_target(int ply, Cell move) {
    return targets_[((static_cast<std::uint32_t>(ply) * 1021U) + static_cast<std::uint32_t>(move)) % targets_.size()];
  }

  void make_guesses(LemmaId lemma, int ply, std::span<const Link> links) {
    std::ranges::fill(guesses[kUnionOfLinks], 0);
    std::ranges::fill(guesses[kCommonToLinks], ~Word{0});
    bool first = true;
    for (const Link& link : links) {
      if (link.lemma < 0 || link.lemma >= lemma) continue;
      poll();
      const std::span<const Word> facts = image_of(link);
      if (std::exchange(first, false)) std::ranges::copy(facts, guesses[kFirstLink].begin());
      for (std::size_t i = 0; i < width_; ++i) {
        guesses[kUnionOfLinks][i] |= facts[i];
        guesses[kCommonToLinks][i] &= facts[i];
      }
    }
    if (lemma == 0) return;
    std::ranges::copy(lemmas_.facts(LemmaId{lemma - 1}), guesses[kLastLemma].begin());
    std::ranges::copy(lemmas_.facts(std::exchange(last_at_[ply % last_at_.size()], lemma)),
                      guesses[kLastAtPly].begin());
  }

  std::array<std::vector<Word>, kGuessKinds> guesses;
  /// The lemmas that no link has named as `kToUnclaimed`, the latest last.
  std::vector<LemmaId> unclaimed;

 private:
  std::span<const Word> image_of(const Link& link) {
    const auto facts = lemmas_.facts(link.lemma);
    if (!moves_cells_ || link.symmetry < 1 || link.symmetry > std::ssize(lemmas_.symmetries)) return facts;
    const Symmetry& symmetry = lemmas_.symmetries[link.symmetry - 1];
    const int plane = words_for(static_cast<int>(symmetry.size())) * kWordBits;
    std::ranges::fill(image_, 0);
    for_each_bit(facts, [&](int fact) {
      const int cell = fact % plane;
      const int moved = cell < std::ssize(symmetry) ? fact - cell + symmetry[cell] : fact;
      image_[moved / kWordBits] |= Word{1} << (moved % kWordBits);
    });
    return image_;
  }

  const Lemmas& lemmas_;
  std::size_t width_;
  bool moves_cells_;
  std::vector<Word> image_;
  std::vector<LemmaId> targets_ = std::vector<LemmaId>(1 << 16);
  std::vector<LemmaId> last_at_ = std::vector<LemmaId>(1 << 10);
};

class LemmaPacker {
 public:
  explicit LemmaPacker(const Lemmas& lemmas) : lemmas_(lemmas), model_(lemmas, lemmas.width()) {}

  void add(LemmaId lemma) {
    const int ply = lemmas_.label(lemma);
    const auto links = lemmas_.links(lemma);
    append_signed(columns[kPlies], ply - (lemma == 0 ? 0 : lemmas_.label(LemmaId{lemma - 1})));
    if (!lemmas_.has_leaf(lemma)) append_varint(columns[kShapes], 2 * links.size());
    for (Link before; const Link& link : links) add_link(lemma, link, std::exchange(before, link));
    model_.make_guesses(lemma, ply, links);
    add_facts(lemmas_.facts(lemma));
    if (lemmas_.has_leaf(lemma)) add_leaf(lemma);
    model_.unclaimed.push_back(lemma);
  }

  std::array<std::string, kColumns> columns;

 private:
  void add_link(LemmaId lemma, const Link& link, const Link& before) {
    LemmaId& last = model_.last_target(lemmas_.label(lemma), link.move);
    Target target = link.lemma == last ? kAsLastTime : kByDistance;
    if (link.lemma == before.lemma) target = kAsBefore;
    if (link.lemma == kSettled) target = kToSettled;
    if (!model_.unclaimed.empty() && link.lemma == model_.unclaimed.back()) target = kToUnclaimed;
    if (target == kToUnclaimed) model_.unclaimed.pop_back();
    if (target == kByDistance) append_signed(columns[kDistances], lemma - link.lemma);
    append_varint(columns[kTargets], target);
    append_signed(columns[kMoves], link.move - before.move);
    append_signed(columns[kSymmetries], link.symmetry);
    last = link.lemma;
  }

  void add_facts(std::span<const Word> facts) {
    std::pair<int, int> best{std::numeric_limits<int>::max(), 0};
    for (int guess = 0; guess < kGuessKinds; ++guess) {
      int flips = 0;
      for (std::size_t i = 0; i < facts.size(); ++i) flips += std::popcount(facts[i] ^ model_.guesses[guess][i]);
      best = std::min(best, {flips, guess});
    }
    append_varint(columns[kGuesses], (std::uint64_t{kGuessKinds} * best.first) + best.second);
    flips_.assign(facts.begin(), facts.end());
    for (std::size_t i = 0; i < facts.size(); ++i) flips_[i] ^= model_.guesses[best.second][i];
    int last = 0;
    for_each_bit(flips_, [&](int fact) { append_varint(columns[kFlips], fact - std::exchange(last, fact)); });
  }

  /// One group that lists the lemma's facts in order is left out.
  void add_leaf(LemmaId lemma) {
    const Template leaf = lemmas_.leaf(lemma);
    const bool is_facts = leaf.groups.size() == 1 && leaf.groups[0] == Bits(lemmas_.facts(lemma)).members();
    const std::size_t kind = std::ranges::find(lemmas_.kinds(), leaf.kind) - lemmas_.kinds().begin();
    append_varint(columns[kShapes], 1 + (2 * (kind + (Lemmas::kMostKinds * (is_facts ? 0 : 1 + leaf.groups.size())))));
    for (const auto& group : is_facts ? decltype(leaf.groups)() : leaf.groups) {
      append_varint(columns[kMembers], group.size());
      for (const std::int32_t member : group) append_signed(columns[kMembers], member);
    }
  }

  const Lemmas& lemmas_;
  PackingModel model_;
  std::vector<Word> flips_;
};

class LemmaUnpacker {
 public:
  LemmaUnpacker(Lemmas& into, const Lemmas::Sizes& sizes, std::vector<std::string> kinds)
      : into_(into), left_(sizes), model_(into, sizes.width), kinds_(std::move(kinds)) {}

  void add() {
    const LemmaId lemma{into_.size()};
    const int ply = narrowed(columns[kPlies].with_sign() + (lemma == 0 ? 0 : into_.label(into_.root())), 0);
    const std::uint64_t shape = columns[kShapes].any();
    if (shape % 2 == 0) spend(left_.links, shape / 2);
    links_.clear();
    while (shape % 2 == 0 && links_.size() < shape / 2)
      links_.push_back(read_link(ply, links_.empty() ? Link() : links_.back()));
    model_.make_guesses(lemma, ply, links_);
    const std::uint64_t guess = columns[kGuesses].any();
    facts_ = model_.guesses[guess % kGuessKinds];
    for (std::uint64_t flips = guess / kGuessKinds, fact = 0; flips > 0; --flips) {
      fact += columns[kFlips].below((facts_.size() * kWordBits) - fact);
      facts_[fact / kWordBits] ^= Word{1} << (fact % kWordBits);
    }
    model_.unclaimed.push_back(shape % 2 == 0 ? into_.add(ply, facts_, links_)
                                              : into_.add(ply, facts_, read_leaf(shape / 2)));
  }

  std::array<VarintReader, kColumns> columns;

 private:
  static std::int32_t narrowed(std::int64_t number, std::int64_t least = -2 * kMostCount) {
    if (number < least || number > 2 * kMostCount) throw InputError("it is damaged: a number is out of range");
    return static_cast<std::int32_t>(number);
  }

  /// The head's sizes are what the memory limit was asked about.
  static void spend(std::size_t& left, std::uint64_t count) {
    if (count > left) throw InputError("it is damaged: it holds more than its head says");
    left -= count;
  }

  Link read_link(int ply, const Link& before) {
    Link link{narrowed(before.move + columns[kMoves].with_sign()), kSettled,
              narrowed(columns[kSymmetries].with_sign())};
    LemmaId& last = model_.last_target(ply, link.move);
    const std::int64_t target = columns[kTargets].below(kTargetKinds);
    if (target == kToUnclaimed && model_.unclaimed.empty()) throw InputError("it is damaged: a link has no lemma");
    if (target == kToUnclaimed) {
      link.lemma = model_.unclaimed.back();
      model_.unclaimed.pop_back();
    }
    if (target == kAsBefore) link.lemma = before.lemma;
    if (target == kAsLastTime) link.lemma = last;
    if (target == kByDistance) link.lemma = LemmaId{narrowed(into_.size() - columns[kDistances].with_sign())};
    last = link.lemma;
    return link;
  }

  Template read_leaf(std::uint64_t shape) {
    if (shape % Lemmas::kMostKinds >= kinds_.size()) throw InputError("it is damaged: a template has no kind");
    Template leaf{kinds_[shape % Lemmas::kMostKinds], {}};
    if (shape < Lemmas::kMostKinds) {
      spend(left_.members, 1 + Bits(facts_).count());
      leaf.groups = {Bits(facts_).members()};
    }
    while (leaf.groups.size() + 1 < shape / Lemmas::kMostKinds) {
      poll();
      const std::int64_t size = columns[kMembers].below(columns[kMembers].left() + 1);
      spend(left_.members, 1 + size);
      auto& group = leaf.groups.emplace_back(size);
      for (std::int32_t& member : group) member = narrowed(columns[kMembers].with_sign());
    }
    return leaf;
  }

  Lemmas& into_;
  Lemmas::Sizes left_;
  PackingModel model_;
  std::vector<std::string> kinds_;
  std::vector<Link> links_;
  std::vector<Word> facts_;
};

}  // namespace

void write_packed(std::ostream& out, const Lemmas& lemmas, Packing packing) {
  const Lemmas::Sizes sizes = lemmas.sizes();
  std::string head;
  for (const std::size_t number : {sizes.lemmas, sizes.width, sizes.links, sizes.members, lemmas.kinds().size()})
    append_varint(head, number);
  write_block(out, head, packing);
  for (const std::string& kind : lemmas.kinds()) write_block(out, kind, packing);
  LemmaPacker packer(lemmas);
  for (LemmaId lemma = kFirstLemma; lemma < lemmas.size(); ++lemma) {
    poll();
    packer.add(lemma);
    if ((lemma + 1) % kLemmasInBlock != 0 && lemma != lemmas.root()) continue;
    for (std::string& column : packer.columns) write_block(out, std::exchange(column, ""), packing);
  }
}

void read_packed(std::istream& in, Lemmas& into) {
  constexpr std::uint64_t kMostWidth = 1 << 18;
  constexpr std::uint64_t kMostEntries = std::uint64_t{1} << 40;
  VarintReader head(read_block(in));
  const auto size_below = [&](std::uint64_t limit) { return static_cast<std::size_t>(head.below(limit)); };
  const Lemmas::Sizes sizes{size_below(std::numeric_limits<int>::max()), size_below(kMostWidth),
                            size_below(kMostEntries), size_below(kMostEntries)};
  std::vector<std::string> kinds(size_below(Lemmas::kMostKinds + 1));
  for (std::string& kind : kinds) kind = read_block(in);
  require_memory(sizes.bytes(), "the proof");
  into.reserve(sizes);
  LemmaUnpacker unpacker(into, sizes, std::move(kinds));
  for (std::size_t lemma = 0; lemma < sizes.lemmas; ++lemma) {
    poll();
    if (lemma % kLemmasInBlock == 0)
      std::ranges::generate(unpacker.columns, [&] { return VarintReader(read_block(in)); });
    unpacker.add();
  }
}

}  // namespace synth
