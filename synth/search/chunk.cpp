#include "synth/search/chunk.hpp"

#include <sstream>

#include "kernel/certificate/packed_lemmas.hpp"

namespace synth {
namespace {

constexpr int kChunkFormat = 1;

Json stages_json(const std::vector<StageKey>& stages) {
  Json list = Json::array();
  for (const StageKey& key : stages) {
    list.push_back({key.place, key.phase});
    for (const Rational& value : key.values) list.back().push_back(value.text());
  }
  return list;
}

std::vector<StageKey> read_stages(const Field& list) {
  std::vector<StageKey> stages;
  std::ranges::transform(list.items(), std::back_inserter(stages), read_stage_key);
  return stages;
}

ChunkHead read_chunk_head(std::istream& in, std::size_t symmetries) {
  std::istringstream text(read_block(in));
  const Json json = parse_json(text);
  const Field document(json, "the chunk");
  require_format(document, kChunkFormat);
  ChunkHead head{document["needs"].texts(), read_stages(document["stages"])};
  if (const auto fault = document.find("fault")) head.fault = fault->integers(0);
  for (VarintReader leads(read_block(in)); leads.left() > 0;) head.leads.push_back(leads.any());
  head.experience = read_block(in);
  VarintReader headlines(read_block(in));
  read_packed(in, head.facts);
  for (LemmaId lemma = kFirstLemma; lemma < head.facts.size(); ++lemma) {
    head.headlines.push_back({{.key = static_cast<std::uint32_t>(headlines.any()),
                               .symmetry = static_cast<std::uint16_t>(headlines.below(symmetries)),
                               .winner = static_cast<Side>(headlines.below(2)),
                               .ply = head.facts.label(lemma)},
                              static_cast<LemmaId>(headlines.below(std::numeric_limits<int>::max()))});
  }
  return head;
}

}  // namespace

std::string packed_chunk(const ChunkHead& head, const ChunkBody& body) {
  std::string leads;
  for (const Word lead : head.leads) append_varint(leads, lead);
  std::string headlines;
  for (const auto& [header, index] : head.headlines) {
    for (const Word number :
         {Word{header.key}, Word{header.symmetry}, static_cast<Word>(header.winner), static_cast<Word>(index)})
      append_varint(headlines, number);
  }
  std::string imports;
  for (const auto& [lemma, source] : body.imports) {
    for (const Word number : {static_cast<Word>(lemma), Word{source.chunk} - 1, static_cast<Word>(source.index)})
      append_varint(imports, number);
  }
  const Json document = {{"format", kChunkFormat},
                         {"needs", head.needs},
                         {"stages", stages_json(head.stages)},
                         {"fault", or_null(head.fault)}};
  std::ostringstream out;
  for (const std::string& bytes : {dump(document), leads, head.experience, headlines})
    write_block(out, bytes, Packing::kFast);
  write_packed(out, head.facts, Packing::kFast);
  write_packed(out, body.lemmas, Packing::kFast);
  write_block(out, imports, Packing::kFast);
  return std::move(out).str();
}

ChunkHead read_chunk(std::istream& in, std::size_t symmetries, ChunkBody* body) {
  ChunkHead head = read_chunk_head(in, symmetries);
  if (body == nullptr) return head;
  read_packed(in, body->lemmas);
  for (VarintReader imports(read_block(in)); imports.left() > 0;) {
    body->imports.push_back({static_cast<LemmaId>(imports.below(body->lemmas.size())),
                             {static_cast<std::uint32_t>(1 + imports.below(head.needs.size())),
                              static_cast<LemmaId>(imports.below(std::numeric_limits<int>::max()))}});
  }
  return head;
}

}  // namespace synth
