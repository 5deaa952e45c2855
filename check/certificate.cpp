#include "check/certificate.hpp"

#include <fmt/format.h>

#include <sstream>

#include "check/packed_lemmas.hpp"
#include "check/proof_json.hpp"
#include "check/regions.hpp"
#include "check/require.hpp"
#include "check/triangle_json.hpp"
#include "games/table.hpp"

namespace synth {
namespace {

/// No text starts with its first byte. A format's number follows.
constexpr std::string_view kPackedMark = "\x89synth\n";
constexpr int kPackedFormat = 1;

Verdict read_claim(const Field& document) {
  Verdict claim;
  if (!document.json().contains("answer")) document.fail("has no \"answer\"");
  if (const auto answer = document.find("answer")) claim.answer = answer->boolean();
  claim.value = document.optional_integer("value");
  claim.lower = document.optional_integer("lower");
  claim.upper = document.optional_integer("upper");
  claim.cuts = document.optional_integer("cuts");
  if (const auto thetas = document.find("thetas")) claim.thetas = thetas->texts();
  if (const auto condition = document.find("condition")) claim.condition = condition->text();
  return claim;
}

void write_members(std::ostream& out, const Json& object) {
  for (const auto& entry : object.items()) out << dump(entry.key()) << ':' << dump(entry.value()) << ",\n";
}

int format_of(const Certificate& certificate) {
  const bool connects = std::ranges::any_of(certificate.proofs, [](const auto& proof) { return proof->connections; });
  return connects ? 2 : certificate.question->format();
}

void write_document(std::ostream& out, const Certificate& certificate, bool with_lemmas) {
  out << "{\"format\":" << format_of(certificate) << ",\n\"question\":";
  certificate.question->write_json(out);
  out << ",\n";
  write_members(out, verdict_json(certificate.claim, certificate.question));
  if (certificate.levels) {
    const Json proof = triangle_proof_json(certificate.levels->game, certificate.levels->proof);
    out << "\"levels\":" << dump(proof["levels"]) << ",\n\"escapes\":" << dump(proof["escapes"]);
  } else if (certificate.regions) {
    out << "\"terms\":" << dump(certificate.regions->at("terms"))
        << ",\n\"regions\":" << dump(certificate.regions->at("regions"));
  } else {
    write_proofs(out, certificate.proofs, !certificate.question.as<RefereedGame>()->bound, with_lemmas);
  }
  out << "}\n";
}

Certificate read_document(std::istream& in, std::istream* packed) {
  ProofReader reader;
  const Json json = parse_json(in, std::bind_front(&ProofReader::take, &reader));
  const Field document(json, "the certificate");
  require_format(document, kCertificateFormat);
  Certificate certificate{read_question(document["question"]), read_claim(document)};
  if (const auto* triangle = certificate.question.as<Triangle>()) {
    certificate.levels =
        std::make_shared<ProvedTriangle>(ProvedTriangle{*triangle, read_triangle_proof(*triangle, document)});
  } else if (const auto* compiled = certificate.question.as<CompiledGame>();
             compiled != nullptr && document.find("regions")) {
    certificate.regions = std::make_shared<const Json>(
        Json{{"terms", document["terms"].json()}, {"regions", document["regions"].json()}});
  } else {
    certificate.proofs = reader.finish(document["proofs"], certificate.question.as<RefereedGame>()->bound, packed);
  }
  if (document["format"].integer() < format_of(certificate))
    document["format"].fail("is too early for its question or its proof");
  return certificate;
}

bool starts_packed(std::istream& in) { return in.peek() == static_cast<unsigned char>(kPackedMark[0]); }

}  // namespace

Validation check_certificate(const Certificate& certificate, const CheckOptions& options) {
  const auto check = [&](const auto& game, const auto& proof) {
    require(verdict_of(game, proof) == certificate.claim, "the claim is not what the proof is for");
    return check_proofs(game, proof, options);
  };
  if (certificate.regions)
    return check_regions(*certificate.question.as<CompiledGame>(), *certificate.regions, certificate.claim, options);
  if (certificate.levels) return check(certificate.levels->game, certificate.levels->proof);
  return check(*certificate.question.as<RefereedGame>(), certificate.proofs);
}

Json verdict_json(const Verdict& verdict, const Question& question) {
  Json json = {{"answer", or_null(verdict.answer)}};
  if (const auto* triangle = question.as<Triangle>()) {
    json[triangle->theta ? "cuts" : "thetas"] = triangle->theta ? or_null(verdict.cuts) : or_null(verdict.thetas);
  } else if (const auto* compiled = question.as<CompiledGame>();
             compiled != nullptr && !compiled->rules().parameters.empty()) {
    json["condition"] = or_null(verdict.condition);
  } else if (!question.as<RefereedGame>()->bound) {
    json["value"] = or_null(verdict.value);
    json["lower"] = or_null(verdict.lower);
    json["upper"] = or_null(verdict.upper);
  }
  return json;
}

void write_certificate(std::ostream& out, const Certificate& certificate, Encoding encoding) {
  if (encoding == Encoding::kJson) return write_document(out, certificate, true);
  std::ostringstream document;
  write_document(document, certificate, false);
  out << kPackedMark << static_cast<char>(kPackedFormat);
  write_block(out, document.view(), Packing::kTight);
  for (const auto& proof : certificate.proofs) {
    if (!proof->whole) write_packed(out, proof->lemmas, Packing::kTight);
  }
}

void save_certificate(const Path& path, const Certificate& certificate, Encoding encoding) {
  write_file(path, [&](std::ostream& out) { write_certificate(out, certificate, encoding); });
}

Certificate read_certificate(std::istream& in) {
  if (!starts_packed(in)) return read_document(in, nullptr);
  std::string mark(kPackedMark.size(), ' ');
  if (!in.read(mark.data(), std::ssize(mark)) || mark != kPackedMark)
    throw InputError("it is neither JSON nor a packed certificate");
  const int format = in.get();
  if (in && format != kPackedFormat)
    throw InputError(
        fmt::format("it is packed in format {}, and this release reads up to format {}", format, kPackedFormat));
  std::istringstream document(read_block(in));
  Certificate certificate = read_document(document, &in);
  if (in.peek() != EOF) throw InputError("it is damaged: there is more after its end");
  return certificate;
}

Certificate load_certificate(const Path& path) {
  Certificate certificate;
  read_json_file(path, [&](std::istream& in) { certificate = read_certificate(in); }, starts_packed);
  return certificate;
}

}  // namespace synth
