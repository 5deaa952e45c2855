// The proof of one bounded question about a finite game: a template, or a graph of lemmas.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bits.hpp"
#include "base/ids.hpp"
#include "base/text.hpp"
#include "kernel/games/cells.hpp"
#include "kernel/lemmas/legend.hpp"

namespace synth {

/// After `move`, the position lies inside the image of `lemma` under a symmetry. Symmetry 0 is the identity.
struct Link {
  Cell move = kPass;
  LemmaId lemma = kSettled;
  std::int32_t symmetry = 0;
};

/// A lemma says that the proof's winner wins with these facts, and so with any better ones. Its label is its ply in a
/// monotone game, its count of picks in a compiled game, and its rule and ends in a proof by connections.
/// It rests on links to earlier lemmas, on a template, or on the counting rules alone. The last is the root.
class Lemmas {
 public:
  /// Throws `InputError` where the facts are not as wide as those before.
  LemmaId add(int label, std::span<const Word> facts, std::span<const Link> links);
  LemmaId add(int label, std::span<const Word> facts, const Template& leaf);

  struct Sizes {
    std::size_t lemmas = 0;
    /// The words of one lemma's facts.
    std::size_t width = 0;
    std::size_t links = 0;
    /// The groups of the templates, and their members.
    std::size_t members = 0;

    [[nodiscard]] double bytes() const;
    Sizes& operator+=(const Sizes& more) {
      return *this = {lemmas + more.lemmas, std::max(width, more.width), links + more.links, members + more.members};
    }
  };
  [[nodiscard]] Sizes sizes() const { return {entries_.size(), width_, links_.size(), groups_.size()}; }
  [[nodiscard]] Sizes sizes(LemmaId lemma) const {
    return {1, width_, links(lemma).size(), has_leaf(lemma) ? entries_[lemma].count : 0U};
  }
  void reserve(const Sizes& sizes);

  static constexpr std::size_t kMostKinds = 16;
  [[nodiscard]] const std::vector<std::string>& kinds() const { return kinds_; }
  [[nodiscard]] std::size_t width() const { return width_; }

  [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
  [[nodiscard]] LemmaId root() const { return LemmaId{size() - 1}; }
  [[nodiscard]] int label(LemmaId lemma) const { return entries_[lemma].label; }
  [[nodiscard]] std::span<const Word> facts(LemmaId lemma) const { return {facts_.data() + (lemma * width_), width_}; }
  [[nodiscard]] bool has_leaf(LemmaId lemma) const { return entries_[lemma].kind >= 0; }
  [[nodiscard]] Template leaf(LemmaId lemma) const;
  [[nodiscard]] std::span<const Link> links(LemmaId lemma) const {
    if (has_leaf(lemma)) return {};
    return {links_.data() + entries_[lemma].first, entries_[lemma].count};
  }
  [[nodiscard]] Word& first_word(LemmaId lemma) { return facts_[lemma * width_]; }
  [[nodiscard]] std::span<Link> own_links(LemmaId lemma) {
    return {links_.data() + entries_[lemma].first, links(lemma).size()};
  }
  /// Gives a lemma other links.
  void relink(LemmaId lemma, std::span<const Link> links);

  /// Symmetries 1, 2 and so on.
  std::vector<Symmetry> symmetries;

 private:
  struct Entry {
    /// An index into `kinds_`, or -1.
    std::int64_t kind : 8;
    /// A range of `links_`, or for a template of `groups_`.
    std::uint64_t first : 56;
    std::uint32_t count;
    int label;
  };
  LemmaId append(const Entry& entry, std::span<const Word> facts);

  std::size_t width_ = 0;
  std::vector<Entry> entries_;
  std::vector<Word> facts_;
  std::vector<Link> links_;
  std::vector<std::string> kinds_;
  /// Each group as its size, then its members.
  std::vector<std::int32_t> groups_;
};

struct Proof {
  Count bound = 0;
  Side winner = Side::kHero;
  /// A template for the whole game. Without one, the lemmas are the proof.
  std::optional<Template> whole;
  Lemmas lemmas;
  /// Whether the lemmas are the connections of a path game.
  bool connections = false;
  /// Of a compiled game. There, a lemma's first word is a stage of the legend, and a
  /// link's move and symmetry are the legend's too. That symmetry takes the position into its lemma.
  std::optional<Legend> legend;
};

/// One proof for a bounded question. For an open one, at most one for each side.
using Proofs = std::vector<std::shared_ptr<const Proof>>;

}  // namespace synth
