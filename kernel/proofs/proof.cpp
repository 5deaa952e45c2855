#include "kernel/proofs/proof.hpp"

#include "base/errors.hpp"

namespace synth {

LemmaId Lemmas::add(int label, std::span<const Word> facts, std::span<const Link> links) {
  const Entry entry{-1, links_.size(), static_cast<std::uint32_t>(links.size()), label};
  links_.insert(links_.end(), links.begin(), links.end());
  return append(entry, facts);
}

LemmaId Lemmas::add(int label, std::span<const Word> facts, const Template& leaf) {
  const auto kind = static_cast<std::int8_t>(std::ranges::find(kinds_, leaf.kind) - kinds_.begin());
  if (kind == kMostKinds) throw InputError("the lemmas name more kinds of template than there are");
  if (kind == std::ssize(kinds_)) kinds_.push_back(leaf.kind);
  const std::size_t first = groups_.size();
  for (const auto& group : leaf.groups) {
    groups_.push_back(static_cast<std::int32_t>(group.size()));
    groups_.insert(groups_.end(), group.begin(), group.end());
  }
  return append({kind, first, static_cast<std::uint32_t>(groups_.size() - first), label}, facts);
}

void Lemmas::relink(LemmaId lemma, std::span<const Link> links) {
  entries_[lemma] = {-1, links_.size(), static_cast<std::uint32_t>(links.size()), label(lemma)};
  links_.insert(links_.end(), links.begin(), links.end());
}

double Lemmas::Sizes::bytes() const {
  return (static_cast<double>(lemmas) * static_cast<double>(sizeof(Entry) + (width * sizeof(Word)))) +
         static_cast<double>((links * sizeof(Link)) + (members * sizeof(std::int32_t)));
}

void Lemmas::reserve(const Sizes& sizes) {
  entries_.reserve(sizes.lemmas);
  facts_.reserve(sizes.lemmas * sizes.width);
  links_.reserve(sizes.links);
  groups_.reserve(sizes.members);
}

Template Lemmas::leaf(LemmaId lemma) const {
  const Entry& entry = entries_[lemma];
  Template leaf{kinds_[entry.kind], {}};
  const std::int32_t* end = groups_.data() + entry.first + entry.count;
  for (const std::int32_t* at = end - entry.count; at != end; at += 1 + *at) {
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
