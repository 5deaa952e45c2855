#include "check/proof.hpp"

#include "base/errors.hpp"

namespace synth {

LemmaId Lemmas::add(int ply, std::span<const Word> facts, std::span<const Link> links) {
  const Entry entry{.ply = ply, .kind = -1, .first = links_.size(), .count = links.size()};
  links_.insert(links_.end(), links.begin(), links.end());
  return append(entry, facts);
}

LemmaId Lemmas::add(int ply, std::span<const Word> facts, const Template& leaf) {
  constexpr int kMostKinds = 16;
  const auto kind = static_cast<int>(std::ranges::find(kinds_, leaf.kind) - kinds_.begin());
  if (kind == kMostKinds) throw InputError("the lemmas name more kinds of template than there are");
  if (kind == std::ssize(kinds_)) kinds_.push_back(leaf.kind);
  const Entry entry{.ply = ply, .kind = kind, .first = groups_.size(), .count = leaf.groups.size()};
  for (const auto& group : leaf.groups) {
    groups_.push_back(static_cast<std::int32_t>(group.size()));
    groups_.insert(groups_.end(), group.begin(), group.end());
  }
  return append(entry, facts);
}

void Lemmas::reserve(std::size_t lemmas, std::size_t fact_words, std::size_t links) {
  entries_.reserve(lemmas);
  facts_.reserve(lemmas * fact_words);
  links_.reserve(links);
}

Template Lemmas::leaf(LemmaId lemma) const {
  const Entry& entry = entries_[lemma];
  Template leaf{kinds_[entry.kind], {}};
  leaf.groups.reserve(entry.count);
  for (const std::int32_t* at = groups_.data() + entry.first; leaf.groups.size() < entry.count; at += 1 + *at) {
    leaf.groups.emplace_back(at + 1, at + 1 + *at);
  }
  return leaf;
}

LemmaId Lemmas::append(const Entry& entry, std::span<const Word> facts) {
  if (entries_.empty()) width_ = facts.size();
  if (facts.size() != width_) throw InputError("its facts are not as long as those of lemma 0");
  facts_.insert(facts_.end(), facts.begin(), facts.end());
  entries_.push_back(entry);
  return root();
}

}  // namespace synth
