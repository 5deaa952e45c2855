#include "synth/search/store.hpp"

#include "base/budget.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

constexpr std::array kLeafKinds = {kReserve, kPairedReserve, kPartition, kPairing};
constexpr std::size_t kFirstTableSlots = 1 << 14;
/// What a thread claims at a time.
constexpr std::size_t kCursorWords = 256;

}  // namespace

LemmaStore::LemmaStore(int fact_words, double bytes)
    : fact_words_(fact_words),
      words_(static_cast<std::size_t>(
          std::clamp(bytes / sizeof(Word), 1.0 * kFirstTableSlots, 1.0 * std::numeric_limits<Ref>::max()))),
      table_(std::make_unique<Pages>(kFirstTableSlots)) {
  set_pause();
}

Ref LemmaStore::add(Cursor& cursor, Header header, std::span<const Word> facts, std::span<const StoredLink> links) {
  const std::size_t size = kHeaderWords + fact_words_ + links.size();
  if (cursor.next + size > cursor.end) {
    const std::size_t claim = std::max(size, kCursorWords);
    cursor.next = used_.fetch_add(claim);
    cursor.end = cursor.next + claim;
    added_ += std::exchange(cursor.added, 0);
    if (cursor.end > words_.size()) throw Stopped(Reason::kMemory, "the proof does not fit in the memory limit");
  }
  const auto lemma = static_cast<Ref>(std::exchange(cursor.next, cursor.next + size));
  ++cursor.added;
  header.links = static_cast<std::uint32_t>(links.size());
  write(lemma, header);
  std::ranges::copy(facts, &words_.data()[lemma + kHeaderWords]);
  for (std::size_t i = 0; i < links.size(); ++i) write(link_at(lemma, i), links[i]);
  return lemma;
}

Ref LemmaStore::add(Cursor& cursor, Header header, std::span<const Word> facts, const Template& leaf) {
  header.kind = static_cast<std::uint8_t>(std::ranges::find(kLeafKinds, leaf.kind) - kLeafKinds.begin() + 1);
  std::vector<StoredLink> members;
  for (Ref number = 0; number < leaf.groups.size(); ++number) {
    for (const Cell cell : leaf.groups[number]) members.push_back({number, cell});
  }
  return add(cursor, header, facts, members);
}

Template LemmaStore::leaf(Ref lemma) const {
  Template strategy{std::string(kLeafKinds.at(header(lemma).kind - 1)), {}};
  for (std::size_t i = 0; i < header(lemma).links; ++i) {
    const auto member = read<StoredLink>(link_at(lemma, i));
    strategy.groups.resize(member.lemma + 1);
    strategy.groups.back().push_back(member.move);
  }
  return strategy;
}

void LemmaStore::publish(Ref lemma) { enter((Word{header(lemma).key} << 32) | lemma); }

void LemmaStore::enter(Word entry) {
  for (std::size_t slot = home(entry >> 32);; slot = (slot + 1) & (table_->size() - 1)) {
    const std::atomic_ref place(table_->data()[slot]);
    if (Word empty = 0; place.load(std::memory_order_relaxed) == 0 && place.compare_exchange_strong(empty, entry))
      return;
  }
}

/// Pauses before the table can be two thirds full, or the store is nine tenths.
void LemmaStore::set_pause() {
  pause_at_ = std::min(table_->size() * 2 / 3 * (kHeaderWords + fact_words_ + 1), words_.size() / 10 * 9);
}

void LemmaStore::make_room(const std::vector<Ref>& roots) {
  if (full()) {
    forget_all_but(needed_by(roots));
    if (used_ > words_.size() / 10 * 8) throw Stopped(Reason::kMemory, "the proof does not fit in the memory limit");
  }
  while (crowded()) {
    const std::size_t growth = table_->size() < (1 << 22) ? 4 : 2;
    const std::unique_ptr<Pages> old = std::exchange(table_, std::make_unique<Pages>(table_->size() * growth));
    for (const Word entry : std::span(old->data(), old->size())) {
      poll();
      if (entry != 0) enter(entry);
    }
    set_pause();
  }
}

void LemmaStore::mark_saved(Ref lemma, SavedAs name) {
  if (!names_) names_ = std::make_unique<Pages>(slot_of(words_.size()) + 1);
  names_->data()[slot_of(lemma)] = std::bit_cast<Word>(name);
}

void LemmaStore::clear() {
  ++times_forgotten_;
  words_.release();
  names_.reset();
  table_ = std::make_unique<Pages>(kFirstTableSlots);
  used_ = 1;
  set_pause();
}

std::vector<Ref> LemmaStore::needed_by(const std::vector<Ref>& roots) const {
  std::vector<Ref> needed;
  std::vector<bool> seen(slot_of(std::min(used_.load(), words_.size())) + 1);
  std::vector<std::pair<Ref, std::uint32_t>> path;
  const auto visit = [&](Ref lemma) {
    if (lemma == kNoRef || seen[slot_of(lemma)]) return;
    seen[slot_of(lemma)] = true;
    const Header head = header(lemma);
    path.emplace_back(lemma, head.kind == 0 && saved_as(lemma).chunk == 0 ? head.links : 0);
  };
  for (const Ref root : roots) {
    for (visit(root); !path.empty(); poll()) {
      auto& [lemma, links_left] = path.back();
      if (links_left > 0) {
        visit(read<StoredLink>(link_at(lemma, --links_left)).lemma);
      } else {
        needed.push_back(lemma);
        path.pop_back();
      }
    }
  }
  return needed;
}

void LemmaStore::forget_all_but(std::vector<Ref> kept) {
  ++times_forgotten_;
  std::ranges::sort(kept);
  std::vector<Ref> moved_to;
  std::size_t next = 1;
  for (const Ref lemma : kept)
    moved_to.push_back(static_cast<Ref>(std::exchange(next, next + link_at(0, header(lemma).links))));
  table_ = std::make_unique<Pages>(table_->size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    poll();
    const Header head = header(kept[i]);
    const Ref lemma = moved_to[i];
    std::memmove(&words_.data()[lemma], &words_.data()[kept[i]], link_at(0, head.links) * sizeof(Word));
    for (std::size_t index = 0; head.kind == 0 && index < head.links; ++index) {
      auto link = read<StoredLink>(link_at(lemma, index));
      if (link.lemma != kNoRef) link.lemma = moved_to[std::ranges::lower_bound(kept, link.lemma) - kept.begin()];
      write(link_at(lemma, index), link);
    }
    if (head.key != 0) publish(lemma);
  }
  used_ = next;
}

Lemmas LemmaStore::extract(const std::vector<Ref>& needed, const std::function<std::int32_t(int)>& number, bool last) {
  if (last) table_.reset();
  std::vector<std::uint32_t> keys;
  Lemmas::Sizes sizes{needed.size(), fact_words_};
  for (const Ref lemma : needed) {
    const Header head = header(lemma);
    if (head.links == 0 || saved_as(lemma).chunk != 0) continue;
    sizes.links += head.kind == 0 ? head.links : 0;
    sizes.members += head.kind == 0 ? 0 : head.links + 1 + read<StoredLink>(link_at(lemma, head.links - 1)).lemma;
  }
  Lemmas lemmas;
  require_memory(sizes.bytes(), "the proof");
  lemmas.reserve(sizes);
  std::vector<Link> links;
  for (const Ref lemma : needed) {
    poll();
    Header head = header(lemma);
    const bool is_saved = saved_as(lemma).chunk != 0;
    links.clear();
    for (std::size_t index = 0; head.kind == 0 && !is_saved && index < head.links; ++index) {
      const auto link = read<StoredLink>(link_at(lemma, index));
      links.push_back({link.move, link.lemma == kNoRef ? kSettled : static_cast<LemmaId>(header(link.lemma).key),
                       number(link.symmetry)});
    }
    if (!last) keys.push_back(head.key);
    // For now, the key holds the lemma's number in the proof.
    head.key = head.kind == 0 || is_saved ? lemmas.add(head.ply, facts(lemma), links)
                                          : lemmas.add(head.ply, facts(lemma), leaf(lemma));
    write(lemma, head);
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Header head = header(needed[i]);
    head.key = keys[i];
    write(needed[i], head);
  }
  return lemmas;
}

}  // namespace synth
