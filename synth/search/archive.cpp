#include "synth/search/archive.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

namespace synth {
namespace {

constexpr std::string_view kChunkExtension = ".chunk";

[[noreturn]] void refuse_chunk(const Path& path) {
  throw InputError(printable(path.string()) +
                   " is not of this search. Remove that file, and the rest of the checkpoint still serves");
}

}  // namespace

Archive::Archive(Path folder, SharedSearch& shared, std::unique_ptr<SearchNotes> notes)
    : folder_(std::move(folder)), shared_(shared), notes_(std::move(notes)) {
  make_folder(folder_);
}

void Archive::save(std::vector<Ref> roots, const std::vector<Lead>& path) {
  LemmaStore& store = shared_.store;
  std::ranges::sort(roots);
  roots.erase(std::unique(roots.begin(), roots.end()), roots.end());
  // A saved root gets a headline too, as it may have had none.
  const std::vector<Ref> needed = store.needed_by(roots);
  if (std::ranges::all_of(needed, [&](Ref lemma) { return store.saved_as(lemma).chunk != 0; })) return;
  ChunkHead head{.fault = notes_->fault()};
  ChunkBody body{store.extract(needed, std::identity(), false)};
  std::map<std::uint32_t, std::uint32_t> needs;
  for (LemmaId index = 0; index < body.lemmas.size(); ++index) {
    const Ref lemma = needed[index];
    if (const SavedAs source = store.saved_as(lemma); source.chunk != 0) {
      const auto [entry, fresh] = needs.try_emplace(source.chunk, needs.size() + 1);
      if (fresh) head.needs.push_back(names_[source.chunk - 1]);
      body.imports.push_back({index, {entry->second, source.index}});
    }
    if (!std::ranges::binary_search(roots, lemma)) continue;
    head.headlines.push_back({store.header(lemma), index});
    head.facts.add(body.lemmas.ply(index), body.lemmas.facts(index), std::span<const Link>());
  }
  head.stages = notes_->list_stages({&head.facts, &body.lemmas});
  for (const Lead& lead : path) head.leads.push_back(lead.packed());
  // Its name sorts after all that it has seen.
  const Count clock = numbers_.empty() ? 0 : parse_integer(split_words(numbers_.rbegin()->first, "-")[0]).value_or(0);
  std::random_device random;
  const std::string name = fmt::format("{:09}-{:08x}{:08x}{}", clock + 1, random(), random(), kChunkExtension);
  save_chunk(folder_ / name, head, body);
  names_.push_back(name);
  const auto chunk = numbers_[name] = static_cast<std::uint32_t>(names_.size());
  for (LemmaId index = 0; index < body.lemmas.size(); ++index) {
    if (store.saved_as(needed[index]).chunk == 0) store.mark_saved(needed[index], {chunk, index});
  }
}

void Archive::load(bool resumes, const std::function<void(Ref)>& adopt) {
  std::set<std::string> fresh;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(kChunkExtension) && !numbers_.contains(name)) fresh.insert(name);
  }
  for (const std::string& name : fresh) {
    ChunkHead head = load_chunk(folder_ / name, shared_.group.size(), nullptr);
    if (!std::ranges::all_of(head.needs, [&](const std::string& need) { return numbers_.contains(need); })) continue;
    names_.push_back(name);
    numbers_[name] = static_cast<std::uint32_t>(names_.size());
    for (const Word lead : resumes ? head.leads : std::vector<Word>()) shared_.claims.lead(lead);
    take_in(std::move(head), adopt);
  }
}

void Archive::take_in(ChunkHead head, const std::function<void(Ref)>& adopt) {
  LemmaStore& store = shared_.store;
  const Bits all = notes_->all_facts();
  if (head.facts.size() > 0 && head.facts.width() != all.words().size()) refuse_chunk(folder_ / names_.back());
  notes_->number_stages(head.facts, head.stages);
  if (head.fault) notes_->note_fault(*head.fault);
  for (LemmaId index = 0; index < head.facts.size(); ++index) {
    if (!is_subset(head.facts.facts(index), all.words())) refuse_chunk(folder_ / names_.back());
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
  const Path path = folder_ / names_[chunk - 1];
  const ChunkHead head = load_chunk(path, shared_.group.size(), &body);
  if (body.lemmas.width() != notes_->all_facts().words().size()) refuse_chunk(path);
  notes_->number_stages(body.lemmas, head.stages);
  for (auto& [index, source] : body.imports) {
    const auto found = numbers_.find(head.needs[source.chunk - 1]);
    if (found == numbers_.end() || found->second >= chunk) refuse_chunk(path);
    source.chunk = found->second;
  }
  for (LemmaId lemma = 0; lemma < body.lemmas.size(); ++lemma) {
    for (const Link& link : body.lemmas.links(lemma)) {
      if (link.lemma < kSettled || link.lemma >= lemma || link.symmetry < 0 || link.symmetry >= shared_.group.size())
        refuse_chunk(path);
    }
  }
  return body;
}

/// Reads the chunks twice, one at a time: backwards to mark what is needed, and forwards to copy it.
Lemmas Archive::assemble(SavedAs root) {
  std::vector<std::vector<LemmaId>> wanted(root.chunk + 1);
  std::vector<std::vector<bool>> needed(root.chunk + 1);
  wanted[root.chunk] = {root.index};
  Lemmas::Sizes sizes;
  for (std::uint32_t chunk = root.chunk; chunk > 0; --chunk) {
    if (wanted[chunk].empty()) continue;
    const auto [lemmas, imports] = body_of(chunk);
    std::vector<bool>& marks = needed[chunk];
    marks.resize(lemmas.size());
    for (const LemmaId lemma : std::exchange(wanted[chunk], {})) {
      if (lemma >= lemmas.size()) refuse_chunk(folder_ / names_[chunk - 1]);
      marks[lemma] = true;
    }
    for (LemmaId lemma = lemmas.root(); lemma >= 0; --lemma) {
      if (!marks[lemma]) continue;
      sizes += lemmas.sizes(lemma);
      for (const Link& link : lemmas.links(lemma)) marks[link.lemma == kSettled ? lemma : link.lemma] = true;
    }
    for (const auto& [lemma, source] : imports) {
      if (marks[lemma]) wanted[source.chunk].push_back(source.index);
    }
  }
  Lemmas proof;
  proof.reserve(sizes);
  SymmetryList symmetries(shared_.group.members(), proof.symmetries);
  std::vector<std::vector<LemmaId>> numbers(root.chunk + 1);
  std::vector<Link> links;
  for (std::uint32_t chunk = 1; chunk <= root.chunk; ++chunk) {
    if (needed[chunk].empty()) continue;
    const auto [lemmas, imports] = body_of(chunk);
    if (needed[chunk].size() != lemmas.sizes().lemmas) refuse_chunk(folder_ / names_[chunk - 1]);
    numbers[chunk].assign(lemmas.size(), kSettled);
    for (const auto& [lemma, source] : imports) {
      if (needed[chunk][lemma]) numbers[chunk][lemma] = numbers[source.chunk].at(source.index);
    }
    for (LemmaId lemma = 0; lemma < lemmas.size(); ++lemma) {
      if (!needed[chunk][lemma] || numbers[chunk][lemma] != kSettled) continue;
      links.clear();
      for (const Link& link : lemmas.links(lemma))
        links.push_back({link.move, link.lemma == kSettled ? kSettled : numbers[chunk][link.lemma],
                         symmetries.number(link.symmetry)});
      numbers[chunk][lemma] = lemmas.has_leaf(lemma)
                                  ? proof.add(lemmas.ply(lemma), lemmas.facts(lemma), lemmas.leaf(lemma))
                                  : proof.add(lemmas.ply(lemma), lemmas.facts(lemma), links);
    }
  }
  return proof;
}

}  // namespace synth
