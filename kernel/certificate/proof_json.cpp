#include "kernel/certificate/proof_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/poll.hpp"
#include "kernel/certificate/legend_json.hpp"

namespace synth {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr std::size_t kDigitsInWord = 16;

/// Digit i holds facts 4i to 4i + 3, the lowest in its lowest bit.
void append_facts(std::string& text, std::span<const Word> facts) {
  for (const Word word : facts) {
    for (int shift = 0; shift < kWordBits; shift += 4) text += kHexDigits[(word >> shift) & 15];
  }
}

std::vector<Word> read_facts(const Field& field) {
  const std::string digits = field.text();
  if (digits.size() % kDigitsInWord != 0) field.fail("must have a multiple of 16 hexadecimal digits");
  std::vector<Word> facts(digits.size() / kDigitsInWord);
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const Word digit = kHexDigits.find(static_cast<char>(std::tolower(static_cast<unsigned char>(digits[i]))));
    if (digit >= kHexDigits.size()) field.fail("must be hexadecimal");
    facts[i / kDigitsInWord] |= digit << (4 * (i % kDigitsInWord));
  }
  return facts;
}

Json template_json(const Template& strategy) { return {{"kind", strategy.kind}, {"groups", strategy.groups}}; }

Template read_template(const Field& field) {
  Template strategy{field["kind"].text(), {}};
  for (const Field& group : field["groups"].items()) strategy.groups.push_back(group.integers());
  return strategy;
}

void write_lemmas(std::ostream& out, const Lemmas& lemmas, bool with_lemmas) {
  out << "\"lemmas\":[";
  std::string line;
  for (LemmaId lemma = kFirstLemma; with_lemmas && lemma < lemmas.size(); ++lemma) {
    poll();
    line = fmt::format("{}\n[{},\"", lemma == 0 ? "" : ",", lemmas.label(lemma));
    append_facts(line, lemmas.facts(lemma));
    if (lemmas.has_leaf(lemma)) {
      out << line << "\"," << dump(template_json(lemmas.leaf(lemma))) << ']';
      continue;
    }
    line += "\",[";
    for (const Link& link : lemmas.links(lemma)) {
      fmt::format_to(std::back_inserter(line), "{}[{},{},{}]", line.back() == '[' ? "" : ",", link.move, link.lemma,
                     link.symmetry);
    }
    out << line << "]]";
  }
  out << ']';
}

void add_lemma(const Json& json, Lemmas& into) {
  if (!json.is_array() || json.size() != 3)
    throw InputError("it must be a list of a ply, facts, and links or a template");
  const auto ply = static_cast<int>(Field(json[0], "its ply").integer(0, kEver));
  const std::vector<Word> facts = read_facts(Field(json[1], "its facts"));
  if (json[2].is_object()) {
    into.add(ply, facts, read_template(Field(json[2], "its template")));
    return;
  }
  if (!json[2].is_array()) throw InputError("its links must be a list");
  std::vector<Link> links;
  for (const Json& item : json[2]) {
    const auto link = Field(item, "link").integers();
    if (link.size() != 3) throw InputError("a link must be a move, a lemma and a symmetry");
    links.push_back({link[0], LemmaId{link[1]}, link[2]});
  }
  into.add(ply, facts, links);
}

}  // namespace

void write_members(std::ostream& out, const Json& object) {
  for (const auto& entry : object.items()) out << dump(entry.key()) << ':' << dump(entry.value()) << ",\n";
}

void write_proofs(std::ostream& out, const Proofs& proofs, bool open, bool with_lemmas) {
  out << "\"proofs\":[";
  for (const auto& proof : proofs) {
    out << (proof == proofs.front() ? "\n{" : ",\n{");
    if (open) out << "\"at\":" << proof->bound << ',';
    out << "\"answer\":" << dump(proof->winner == Side::kHero) << ',';
    if (proof->connections) out << "\"connections\":true,";
    if (proof->whole) {
      out << "\"template\":" << dump(template_json(*proof->whole));
    } else {
      write_members(out, proof->legend ? legend_json(*proof->legend) : Json{{"symmetries", proof->lemmas.symmetries}});
      write_lemmas(out, proof->lemmas, with_lemmas);
    }
    out << '}';
  }
  out << ']';
}

void read_lemma(const Json& json, Lemmas& into) {
  try {
    add_lemma(json, into);
  } catch (const InputError& error) {
    throw InputError(fmt::format("lemma {}: {}", into.size(), error.what()));
  }
}

Proofs read_proofs(const Field& list, const std::optional<Count>& bound, std::vector<Lemmas> lemmas) {
  Proofs proofs;
  for (const Field& field : list.items()) {
    Proof proof;
    proof.bound = bound ? field.optional_integer("at").value_or(*bound) : field["at"].integer(0, kEver);
    proof.winner = winner_if(field["answer"].boolean());
    proof.connections = field.flag("connections");
    if (const auto whole = field.find("template")) {
      proof.whole = read_template(*whole);
    } else {
      proof.lemmas = std::move(lemmas.at(proofs.size()));
      if (field.find("stages")) proof.legend = read_legend(field);
    }
    proofs.push_back(std::make_shared<const Proof>(std::move(proof)));
  }
  return proofs;
}

}  // namespace synth
