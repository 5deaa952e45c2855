#include "check/certificate.hpp"

#include "check/proof_json.hpp"
#include "check/question_json.hpp"
#include "check/triangle_json.hpp"

namespace synth {
namespace {

template <FiniteGame Game>
void add_verdict_keys(Json& json, const Verdict& verdict, const Game& game) {
  if (game.bound) return;
  json["value"] = or_null(verdict.value);
  json["lower"] = or_null(verdict.lower);
  json["upper"] = or_null(verdict.upper);
}

void add_verdict_keys(Json& json, const Verdict& verdict, const Triangle& game) {
  if (game.theta) {
    json["cuts"] = or_null(verdict.cuts);
  } else {
    json["thetas"] = or_null(verdict.thetas);
  }
}

Verdict read_claim(const Field& document) {
  Verdict claim;
  if (!document.json().contains("answer")) document.fail("has no \"answer\"");
  if (const auto answer = document.find("answer")) claim.answer = answer->boolean();
  claim.value = document.optional_integer("value");
  claim.lower = document.optional_integer("lower");
  claim.upper = document.optional_integer("upper");
  claim.cuts = document.optional_integer("cuts");
  if (const auto thetas = document.find("thetas")) claim.thetas = thetas->texts();
  return claim;
}

void write_members(std::ostream& out, const Json& object) {
  for (const auto& entry : object.items()) out << dump(entry.key()) << ':' << dump(entry.value()) << ",\n";
}

template <FiniteGame Game>
void write_proof(std::ostream& out, const Proved<Game>& proved) {
  write_proofs(out, proved.proof, !proved.game.bound);
}

void write_proof(std::ostream& out, const Proved<Triangle>& proved) {
  const Json proof = triangle_proof_json(proved.game, proved.proof);
  out << "\"levels\":" << dump(proof["levels"]) << ",\n\"escapes\":" << dump(proof["escapes"]);
}

template <FiniteGame Game>
Proved<Game> read_proof(const Game& game, const Field& document, ProofReader& reader) {
  return {game, reader.finish(document["proofs"], game.bound)};
}

Proved<Triangle> read_proof(const Triangle& game, const Field& document, ProofReader& /*reader*/) {
  return {game, read_triangle_proof(game, document)};
}

}  // namespace

Validation check_certificate(const Certificate& certificate, const CheckOptions& options) {
  return std::visit(
      [&](const auto& proved) {
        require(verdict_of(proved.game, proved.proof) == certificate.claim, "the claim is not what the proof is for");
        return check_proofs(proved.game, proved.proof, options);
      },
      certificate.content);
}

Json verdict_json(const Verdict& verdict, const Question& question) {
  Json json = {{"answer", or_null(verdict.answer)}};
  std::visit([&](const auto& game) { add_verdict_keys(json, verdict, game); }, question);
  return json;
}

void write_certificate(std::ostream& out, const Certificate& certificate) {
  out << '{';
  write_members(out, {{"format", kCertificateFormat}, {"question", question_json(certificate.question())}});
  write_members(out, verdict_json(certificate.claim, certificate.question()));
  std::visit([&](const auto& proved) { write_proof(out, proved); }, certificate.content);
  out << "}\n";
}

void save_certificate(const Path& path, const Certificate& certificate) {
  write_file(path, [&](std::ostream& out) { write_certificate(out, certificate); });
}

Certificate read_certificate(std::istream& in) {
  ProofReader reader;
  const Json json = parse_json(in, std::bind_front(&ProofReader::take, &reader));
  const Field document(json, "the certificate");
  require_format(document, kCertificateFormat);
  return std::visit(
      [&](const auto& game) { return Certificate{read_proof(game, document, reader), read_claim(document)}; },
      read_question(document["question"]));
}

Certificate load_certificate(const Path& path) {
  Certificate certificate;
  read_json_file(path, [&](std::istream& in) { certificate = read_certificate(in); });
  return certificate;
}

}  // namespace synth
