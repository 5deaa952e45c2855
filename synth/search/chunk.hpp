// One file of a checkpoint: some lemmas, packed as in a certificate, which may rest on lemmas of earlier chunks.
#pragma once

#include "base/json.hpp"
#include "kernel/certificate/stage_key.hpp"
#include "synth/search/store.hpp"

namespace synth {

/// What a search needs to go on: the costly lemmas, without their reasons.
struct ChunkHead {
  /// The names of the chunks that it rests on.
  std::vector<std::string> needs;
  /// Of compiled rules: what each first word stands for, in the headlines and in the body.
  std::vector<StageKey> stages;
  /// The picks of a play that ends in a fault, if the search has met one.
  std::optional<std::vector<std::int32_t>> fault;
  /// The moves that the search was trying.
  std::vector<Word> leads;
  /// What it had learnt about the order of moves.
  std::string experience;

  struct Headline {
    LemmaStore::Header header;
    /// Its place in the body.
    LemmaId index = kFirstLemma;
  };
  std::vector<Headline> headlines;
  /// For each headline, its ply and facts.
  Lemmas facts;
};

struct ChunkBody {
  /// A link's symmetry is a member of the search's group.
  Lemmas lemmas;
  /// The lemmas that only stand for those of other chunks, which count through `needs` from 1.
  std::vector<std::pair<LemmaId, SavedAs>> imports;
};

/// The bytes of its file.
std::string packed_chunk(const ChunkHead& head, const ChunkBody& body);
/// Reads the body too, unless that is null. Throws `InputError`.
ChunkHead read_chunk(std::istream& in, std::size_t symmetries, ChunkBody* body);

}  // namespace synth
