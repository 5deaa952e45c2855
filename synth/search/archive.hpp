// The lemmas of one search, in a folder of chunks. Any number of processes may add to it at once, each with files of
// its own. A search takes back only the costly lemmas, and only their facts. Their reasons stay on disk until the
// proof is put together, and nothing there is believed until that proof has passed the checker.
#pragma once

#include "synth/checkpoint_folder.hpp"
#include "synth/search/chunk.hpp"
#include "synth/search/walker.hpp"

namespace synth {

/// What a search keeps beside its lemmas. Only compiled rules have any.
class SearchNotes {
 public:
  virtual ~SearchNotes() = default;
  /// The facts that there are.
  [[nodiscard]] virtual Bits all_facts() const = 0;
  /// Makes the lemmas' first words count through their own list of stages, which it returns.
  virtual std::vector<StageKey> list_stages(std::initializer_list<Lemmas*> /*parts*/) { return {}; }
  /// The way back. Throws `InputError`.
  virtual void number_stages(Lemmas& /*lemmas*/, const std::vector<StageKey>& /*stages*/) {}
  [[nodiscard]] virtual std::optional<std::vector<std::int32_t>> fault() const { return std::nullopt; }
  virtual void note_fault(const std::vector<std::int32_t>& /*actions*/) {}
};

class Archive {
 public:
  Archive(Path folder, SharedSearch& shared, std::unique_ptr<SearchNotes> notes);

  [[nodiscard]] const Path& folder() const { return folder_.path(); }
  /// The chunks that it has read or written.
  [[nodiscard]] std::size_t chunks() const { return names_.size(); }

  /// Writes the roots and all that they need, as far as that is not saved yet. It does not wait for the disk.
  void save(std::vector<Ref> roots, const std::vector<Lead>& path, std::string experience);
  /// Waits for the disk. Returns why a save is not there yet, if one is not.
  std::optional<std::string> flush() { return folder_.flush(); }
  /// Adds the headlines of the chunks that are new to it, and calls `adopt` on each. With `resumes`, it takes up
  /// their paths too. Returns the latest experience among them.
  std::string load(bool resumes, const std::function<void(Ref)>& adopt);
  /// After the store has been cleared.
  void start_again();
  /// The lemmas that a saved one needs. They count on no others.
  Lemmas assemble(SavedAs root, int threads);

 private:
  ChunkHead load_chunk(const std::string& name, ChunkBody* body) const;
  /// Reads a chunk in full, with the numbers of this archive and of the search.
  ChunkBody body_of(std::uint32_t chunk);
  void take_in(ChunkHead head, const std::function<void(Ref)>& adopt);

  CheckpointFolder folder_;
  SharedSearch& shared_;
  std::unique_ptr<SearchNotes> notes_;
  /// A chunk comes after those that it needs. Its number is its place here, from 1.
  std::vector<std::string> names_;
  std::map<std::string, std::uint32_t> numbers_;
  LemmaStore::Cursor cursor_;
};

}  // namespace synth
