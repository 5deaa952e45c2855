#include "synth/search/archive.hpp"

#include <fmt/format.h>

#include <random>

#include "base/threads.hpp"
#include "synth/symmetry_list.hpp"

namespace synth {
namespace {

constexpr std::string_view kChunkExtension = ".chunk";

[[noreturn]] void refuse_chunk(const Path& path) {
  throw InputError(printable(path.string()) +
                   " is not of this search. Remove that file, and the rest of the checkpoint still serves");
}

/// `numbers` has the new number of each lemma that it links to.
template <class NewSymmetry>
LemmaId copy_lemma(const Lemmas& from, LemmaId lemma, const std::vector<LemmaId>& numbers, const NewSymmetry& symmetry,
                   Lemmas& into) {
  if (from.has_leaf(lemma)) return into.add(from.label(lemma), from.facts(lemma), from.leaf(lemma));
  thread_local std::vector<Link> links;
  links.clear();
  for (const Link& link : from.links(lemma))
    links.push_back({link.move, link.lemma == kSettled ? kSettled : numbers[link.lemma], symmetry(link.symmetry)});
  return into.add(from.label(lemma), from.facts(lemma), links);
}

/// The part of a chunk that some of its lemmas need.
struct Excerpt {
  ChunkBody body;
  /// Where each lemma was, in order.
  std::vector<LemmaId> kept;
};

Excerpt excerpt_of(const ChunkBody& whole, const std::vector<LemmaId>& wanted) {
  std::vector<bool> needed(whole.lemmas.size());
  for (const LemmaId lemma : wanted) needed[lemma] = true;
  Excerpt part;
  Lemmas::Sizes sizes;
  for (LemmaId lemma = whole.lemmas.root(); lemma >= 0; --lemma) {
    if (!needed[lemma]) continue;
    part.kept.push_back(lemma);
    sizes += whole.lemmas.sizes(lemma);
    for (const Link& link : whole.lemmas.links(lemma)) needed[link.lemma == kSettled ? lemma : link.lemma] = true;
  }
  std::ranges::reverse(part.kept);
  part.body.lemmas.reserve(sizes);
  std::vector<LemmaId> numbers(whole.lemmas.size());
  for (const LemmaId lemma : part.kept)
    numbers[lemma] = copy_lemma(whole.lemmas, lemma, numbers, std::identity(), part.body.lemmas);
  for (const auto& [lemma, source] : whole.imports) {
    if (needed[lemma]) part.body.imports.emplace_back(numbers[lemma], source);
  }
  return part;
}

}  // namespace

Archive::Archive(Path folder, SharedSearch& shared, std::unique_ptr<SearchNotes> notes)
    : folder_(std::move(folder)), shared_(shared), notes_(std::move(notes)) {}

void Archive::save(std::vector<Ref> roots, const std::vector<Lead>& path, std::string experience) {
  LemmaStore& store = shared_.store;
  std::ranges::sort(roots);
  roots.erase(std::unique(roots.begin(), roots.end()), roots.end());
  // A saved root gets a headline too, as it may have had none.
  const std::vector<Ref> needed = store.needed_by(roots);
  if (std::ranges::all_of(needed, [&](Ref lemma) { return store.saved_as(lemma).chunk != 0; })) return;
  ChunkHead head{.fault = notes_->fault(), .experience = std::move(experience)};
  ChunkBody body{store.extract(needed, std::identity(), false)};
  std::map<std::uint32_t, std::uint32_t> needs;
  for (LemmaId index = kFirstLemma; index < body.lemmas.size(); ++index) {
    const Ref lemma = needed[index];
    if (const SavedAs source = store.saved_as(lemma); source.chunk != 0) {
      const auto [entry, fresh] = needs.try_emplace(source.chunk, needs.size() + 1);
      if (fresh) head.needs.push_back(names_[source.chunk - 1]);
      body.imports.push_back({index, {entry->second, source.index}});
    }
    if (!std::ranges::binary_search(roots, lemma)) continue;
    head.headlines.push_back({store.header(lemma), index});
    head.facts.add(body.lemmas.label(index), body.lemmas.facts(index), std::span<const Link>());
  }
  head.stages = notes_->list_stages({&head.facts, &body.lemmas});
  for (const Lead& lead : path) head.leads.push_back(lead.packed());
  // Its name sorts after all that it has seen.
  const Count clock = numbers_.empty() ? 0 : parse_integer(split_words(numbers_.rbegin()->first, "-")[0]).value_or(0);
  std::random_device random;
  const std::string name = fmt::format("{:09}-{:08x}{:08x}{}", clock + 1, random(), random(), kChunkExtension);
  folder_.add(name, packed_chunk(head, body));
  names_.push_back(name);
  const auto chunk = numbers_[name] = static_cast<std::uint32_t>(names_.size());
  for (LemmaId index = kFirstLemma; index < body.lemmas.size(); ++index) {
    if (store.saved_as(needed[index]).chunk == 0) store.mark_saved(needed[index], {chunk, index});
  }
}

ChunkHead Archive::load_chunk(const std::string& name, ChunkBody* body) const {
  ChunkHead head;
  folder_.read(name, "Remove that file", [&](std::istream& in) { head = read_chunk(in, shared_.group.size(), body); });
  return head;
}

std::string Archive::load(bool resumes, const std::function<void(Ref)>& adopt) {
  std::string experience;
  for (const std::string& name : folder_.names()) {
    if (!name.ends_with(kChunkExtension) || numbers_.contains(name)) continue;
    ChunkHead head = load_chunk(name, nullptr);
    if (!std::ranges::all_of(head.needs, [&](const std::string& need) { return numbers_.contains(need); })) continue;
    names_.push_back(name);
    numbers_[name] = static_cast<std::uint32_t>(names_.size());
    for (const Word lead : resumes ? head.leads : std::vector<Word>()) shared_.claims.lead(lead);
    if (!head.experience.empty()) experience = std::move(head.experience);
    take_in(std::move(head), adopt);
  }
  return experience;
}

void Archive::take_in(ChunkHead head, const std::function<void(Ref)>& adopt) {
  LemmaStore& store = shared_.store;
  const Bits all = notes_->all_facts();
  if (head.facts.size() > 0 && head.facts.width() != all.words().size()) refuse_chunk(folder() / names_.back());
  notes_->number_stages(head.facts, head.stages);
  if (head.fault) notes_->note_fault(*head.fault);
  for (LemmaId index = kFirstLemma; index < head.facts.size(); ++index) {
    if (!is_subset(head.facts.facts(index), all.words())) refuse_chunk(folder() / names_.back());
    if (store.full()) throw Stopped(Reason::kMemory, "the checkpoint's costly lemmas do not fit in the memory limit");
    if (store.crowded()) store.make_room({});
    const Ref lemma =
        store.add(cursor_, head.headlines[index].header, head.facts.facts(index), std::span<const StoredLink>());
    store.mark_saved(lemma, {static_cast<std::uint32_t>(names_.size()), head.headlines[index].index});
    if (store.header(lemma).key != 0) store.publish(lemma);
    adopt(lemma);
  }
}

void Archive::start_again() {
  names_.clear();
  numbers_.clear();
  cursor_ = {};
}

ChunkBody Archive::body_of(std::uint32_t chunk) {
  ChunkBody body;
  const Path path = folder() / names_[chunk - 1];
  const ChunkHead head = load_chunk(names_[chunk - 1], &body);
  if (body.lemmas.width() != notes_->all_facts().words().size()) refuse_chunk(path);
  notes_->number_stages(body.lemmas, head.stages);
  for (auto& [index, source] : body.imports) {
    const auto found = numbers_.find(head.needs[source.chunk - 1]);
    if (found == numbers_.end() || found->second >= chunk) refuse_chunk(path);
    source.chunk = found->second;
  }
  for (LemmaId lemma = kFirstLemma; lemma < body.lemmas.size(); ++lemma) {
    for (const Link& link : body.lemmas.links(lemma)) {
      if (link.lemma < kSettled || link.lemma >= lemma || link.symmetry < 0 || link.symmetry >= shared_.group.size())
        refuse_chunk(path);
    }
  }
  return body;
}

/// Goes back through the chunks, a few at a time, and keeps what is wanted of each. Then it joins those parts.
Lemmas Archive::assemble(SavedAs root, int threads) {
  std::vector<std::vector<LemmaId>> wanted(root.chunk + 1);
  std::vector<Excerpt> excerpts(root.chunk + 1);
  wanted[root.chunk] = {root.index};
  Lemmas::Sizes sizes;
  for (std::uint32_t chunk = root.chunk; chunk > 0;) {
    std::vector<ChunkBody> bodies(std::min<std::size_t>(chunk, 4 * static_cast<std::size_t>(threads)));
    std::atomic<std::uint32_t> next = 0;
    in_parallel(threads, [&](int /*thread*/) {
      for (std::uint32_t i = next++; i < bodies.size(); i = next++) bodies[i] = body_of(chunk - i);
    });
    for (const ChunkBody& body : bodies) {
      if (std::ranges::any_of(wanted[chunk], [&](LemmaId lemma) { return lemma >= body.lemmas.size(); }))
        refuse_chunk(folder() / names_[chunk - 1]);
      excerpts[chunk] = excerpt_of(body, std::exchange(wanted[chunk], {}));
      for (const auto& entry : excerpts[chunk].body.imports) wanted[entry.second.chunk].push_back(entry.second.index);
      sizes += excerpts[chunk--].body.lemmas.sizes();
    }
  }
  Lemmas proof;
  require_memory(sizes.bytes(), "the proof");
  proof.reserve(sizes);
  SymmetryList symmetries(shared_.group.members(), proof.symmetries);
  std::vector<std::vector<LemmaId>> numbers(root.chunk + 1);
  for (std::uint32_t chunk = 1; chunk <= root.chunk; ++chunk) {
    const auto [lemmas, imports] = std::move(excerpts[chunk].body);
    numbers[chunk].assign(lemmas.size(), kSettled);
    for (const auto& [lemma, source] : imports) {
      const std::vector<LemmaId>& kept = excerpts[source.chunk].kept;
      numbers[chunk][lemma] = numbers[source.chunk][std::ranges::lower_bound(kept, source.index) - kept.begin()];
    }
    for (LemmaId lemma = kFirstLemma; lemma < lemmas.size(); ++lemma) {
      poll();
      if (numbers[chunk][lemma] == kSettled)
        numbers[chunk][lemma] =
            copy_lemma(lemmas, lemma, numbers[chunk], [&](int member) { return symmetries.number(member); }, proof);
    }
  }
  return proof;
}

}  // namespace synth
