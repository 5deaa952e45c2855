#include "kernel/certificate/document.hpp"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "kernel/certificate/packed_lemmas.hpp"
#include "kernel/certificate/proof_json.hpp"
#include "kernel/certificate/subject.hpp"
#include "kernel/certificate/value.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/stones/stones.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/sums/question.hpp"

namespace synth {
namespace {

/// No text starts with its first byte. A format's number follows.
constexpr std::string_view kPackedMark = "\x89synth\n";
constexpr int kPackedFormat = 1;

/// The keys of each kind of proof but lemmas. The last of them tells the kind.
const std::map<ProofKind, std::vector<std::string>>& argument_keys() {
  static const std::map<ProofKind, std::vector<std::string>> keys = {
      {ProofKind::kRegions, {"terms", "regions"}},
      {ProofKind::kAutomata, {"automata"}},
      {ProofKind::kSums, {"sums"}},
      {ProofKind::kThreats, {"threats"}},
      {ProofKind::kBoards, {"reopened", "singles", "plans"}},
      {ProofKind::kScores, {"scores"}},
  };
  return keys;
}

void read_argument(const Field& head, Certificate& certificate) {
  for (const auto& [kind, keys] : argument_keys()) {
    if (only<CompiledGame>(*certificate.question) == nullptr || !head.find(keys.back())) continue;
    if (certificate.argument) head.fail("has two kinds of proof");
    Json argument;
    for (const std::string& key : keys) argument[key] = head[key].json();
    certificate.kind = kind;
    certificate.argument = std::make_shared<const Json>(std::move(argument));
  }
}

int format_of(const Certificate& certificate) {
  if (!certificate.also.empty()) return kCertificateFormat;
  const bool connects = std::ranges::any_of(certificate.proofs, [](const auto& proof) { return proof->connections; });
  return std::max(connects ? 2 : 1, certificate.question->format());
}

void write_head(std::ostream& out, const Certificate& certificate, bool with_lemmas) {
  const int format = format_of(certificate);
  out << "{\"format\":" << format << ",\n";
  if (format >= 3)
    out << "\"meaning\":" << kMeaning << ",\n\"sha256\":" << dump(digest_of(*certificate.question)) << ",\n";
  out << "\"question\":";
  certificate.question->write_json(out);
  out << ",\n";
  write_members(out, verdict_json(certificate.claim, certificate.question));
  if (certificate.argument) {
    for (const char* comma = ""; const std::string& key : argument_keys().at(certificate.kind))
      out << std::exchange(comma, ",\n") << '"' << key << "\":" << dump(certificate.argument->at(key));
  } else {
    write_proofs(out, certificate.proofs, !certificate.question->bound, with_lemmas);
  }
  for (const Certificate& more : certificate.also) {
    out << (&more == certificate.also.data() ? ",\n\"also\":[" : ",");
    write_head(out, more, with_lemmas);
  }
  out << (certificate.also.empty() ? "}\n" : "]}\n");
}

void pack_lemmas(std::ostream& out, const Certificate& certificate, Packing packing) {
  for (const auto& proof : certificate.proofs) {
    if (!proof->whole) write_packed(out, proof->lemmas, packing);
  }
  for (const Certificate& more : certificate.also) pack_lemmas(out, more, packing);
}

/// Takes each lemma out of the JSON as it is parsed, as there may be millions.
bool take_lemma(Document& document, std::span<const OpenValue> path, const Json& entry) {
  if (path.size() < 4 || !path[1].value.is_array()) return false;
  const std::size_t index = path[1].value.size();
  if (path[0].key == "also" && path.size() == 6) {
    document.also.resize(index + 1);
    return take_lemma(document.also.back(), path.subspan(2), entry);
  }
  if (path.size() != 4 || path[0].key != "proofs" || path[2].key != "lemmas") return false;
  document.lemmas.resize(index + 1);
  read_lemma(entry, document.lemmas.back());
  return true;
}

/// Gives each proof its symmetries of cells, and then its lemmas if those are `packed`.
void complete_lemmas(Document& document, std::istream* packed) {
  const Field head(document.head, "the certificate");
  require_format(head, kCertificateFormat);
  const std::vector<Field> proofs = head.find("proofs") ? head["proofs"].items() : std::vector<Field>();
  document.lemmas.resize(proofs.size());
  for (std::size_t i = 0; i < proofs.size(); ++i) {
    if (proofs[i].find("template")) continue;
    Lemmas& lemmas = document.lemmas[i];
    if (!proofs[i]["lemmas"].json().is_array()) proofs[i]["lemmas"].fail("must be a list");
    for (const Field& symmetry : proofs[i].find("stages") ? std::vector<Field>() : proofs[i]["symmetries"].items())
      lemmas.symmetries.push_back(symmetry.integers());
    if (packed != nullptr && lemmas.size() > 0) proofs[i]["lemmas"].fail("must be empty in a packed certificate");
    if (packed != nullptr) read_packed(*packed, lemmas);
  }
}

Document parse_document(std::istream& in, std::istream* packed) {
  Document document;
  document.head = parse_json(in, std::bind_front(take_lemma, std::ref(document)));
  complete_lemmas(document, packed);
  const auto also = Field(document.head, "the certificate").find("also");
  document.also.resize(also ? also->items().size() : 0);
  for (std::size_t i = 0; i < document.also.size(); ++i) {
    document.also[i].head = std::move(document.head["also"][i]);
    complete_lemmas(document.also[i], packed);
    if (document.also[i].head.contains("also")) throw InputError(R"(an entry of "also" has an "also" of its own)");
  }
  return document;
}

Verdict read_claim(const Field& head, const Game& game) {
  Verdict claim;
  if (!head.json().contains("answer")) head.fail("has no \"answer\"");
  if (const auto answer = head.find("answer")) claim.answer = answer->boolean();
  if (asks_value(game)) {
    const auto score = [&](const std::string& key) -> std::optional<std::string> {
      const auto field = head.find(key);
      if (!field) return std::nullopt;
      return field->json().is_string() ? field->text() : dump(field->json());
    };
    std::tie(claim.least_score, claim.most_score) = std::pair(score("lower"), score("upper"));
    require(score("value") == (claim.answer ? claim.least_score : std::nullopt), "the value is not that of its bounds");
    return claim;
  }
  claim.value = head.optional_integer("value");
  claim.lower = head.optional_integer("lower");
  claim.upper = head.optional_integer("upper");
  if (const auto condition = head.find("condition")) claim.condition = condition->text();
  if (const auto automaton = head.find("automaton")) claim.automaton = dump(automaton->json());
  return claim;
}

Certificate through_bytes(Certificate certificate, Encoding encoding) {
  std::stringstream bytes;
  bytes.exceptions(std::ios::badbit);
  write_certificate(bytes, std::exchange(certificate, {}), encoding);
  return certificate_of(read_document(bytes));
}

}  // namespace

void write_certificate(std::ostream& out, const Certificate& certificate, Encoding encoding) {
  if (encoding == Encoding::kJson) return write_head(out, certificate, true);
  const Packing packing = encoding == Encoding::kPacked ? Packing::kTight : Packing::kFast;
  std::ostringstream head;
  write_head(head, certificate, false);
  out << kPackedMark << static_cast<char>(kPackedFormat);
  write_block(out, head.view(), packing);
  pack_lemmas(out, certificate, packing);
}

void save_certificate(const Path& path, const Certificate& certificate, Encoding encoding) {
  write_file(path, [&](std::ostream& out) { write_certificate(out, certificate, encoding); });
}

bool starts_packed(std::istream& in) { return in.peek() == static_cast<unsigned char>(kPackedMark[0]); }

Document read_document(std::istream& in) {
  if (!starts_packed(in)) return parse_document(in, nullptr);
  std::string mark(kPackedMark.size(), ' ');
  if (!in.read(mark.data(), std::ssize(mark)) || mark != kPackedMark)
    throw InputError("it is neither JSON nor a packed certificate");
  const int format = in.get();
  if (in && format != kPackedFormat)
    throw InputError(
        fmt::format("it is packed in format {}, and this release reads up to format {}", format, kPackedFormat));
  std::istringstream head(read_block(in));
  Document document = parse_document(head, &in);
  if (in.peek() != EOF) throw InputError("it is damaged: there is more after its end");
  return document;
}

Certificate certificate_of(Document document) {
  const Field head(document.head, "the certificate");
  if (head.optional_integer("meaning").value_or(kMeaning) != kMeaning)
    head["meaning"].fail("is not that of this release's languages");
  Certificate certificate{read_question(head["question"])};
  certificate.claim = read_claim(head, *certificate.question);
  if (const auto digest = head.find("sha256"))
    require(digest->text() == digest_of(*certificate.question), "its digest is not that of the game that it holds");
  certificate.question->read_own_claim(head, certificate.claim);
  read_argument(head, certificate);
  require(asks_value(*certificate.question) == (certificate.kind == ProofKind::kScores),
          "a game's value is proved by a score that each player can force, and nothing else is");
  if (sums::asks_nimber(*certificate.question)) {
    require(certificate.kind == ProofKind::kSums, "only a proof by sums gives a nimber");
    sums::read_nimber_claim(head, certificate.claim);
  }
  if (!certificate.argument)
    certificate.proofs = read_proofs(head["proofs"], certificate.question->bound, std::move(document.lemmas));
  for (Document& more : document.also) certificate.also.push_back(certificate_of(std::move(more)));
  if (head["format"].integer() < format_of(certificate))
    head["format"].fail("is too early for its question or its proof");
  return certificate;
}

Certificate read_back(Certificate certificate, Encoding encoding) {
  // A graph takes several times its own memory to read. Nothing in it is compiled or renumbered, so the proofs about a
  // very large one make the trip with the smallest board in its place.
  constexpr int kMostVertices = 100'000;
  const Question asked = certificate.question;
  if (const auto* stones = only<Stones>(*asked); stones != nullptr && stones->graph->size() > kMostVertices) {
    Stones smallest;
    smallest.board = {1, 1};
    smallest.bound = asked->bound;
    certificate.question = smallest;
    certificate = through_bytes(std::move(certificate), encoding);
    certificate.question = asked;
    return certificate;
  }
  return through_bytes(std::move(certificate), encoding);
}

}  // namespace synth
