#include "lean_files.hpp"

#include "export/lean/sources.hpp"

namespace synth::test {

Ran lean(const Command& arguments) {
  const char* program = std::getenv("SYNTH_LEAN");
  return run(joined({program != nullptr ? program : "lean"}, arguments));
}

Count lean_setting(const char* name, Count otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : parse_integer(text).value();
}

std::string exported(const Scratch& scratch, std::string_view question, const Command& more) {
  REQUIRE(synth(question, joined(more, {"--threads", "1", "--cert", scratch / "c.json"})).code == 0);
  REQUIRE(synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"}).code == 0);
  return read_text(scratch / "a.lean");
}

void require_accepted(const Scratch& scratch, const std::string& text) {
  CHECK((!has(text, "sorry") && !has(text, "native_decide") && !has(replaced(text, "\nimport Lean.", ""), "\nimport")));
  const Ran ran = lean({scratch.write("a.lean", text)});
  INFO(ran.out.substr(0, 2000));
  CHECK(ran.code == 0);
  const std::string axioms = ran.out.substr(ran.out.rfind('[') + 1);
  for (const std::string_view axiom : split_words(axioms, ",]"))
    CHECK((axiom == "propext" || axiom == "Classical.choice" || axiom == "Quot.sound"));
}

void require_accepted(const Scratch& scratch, const std::string& text, std::string_view theorem) {
  CHECK(has(text, "theorem result : " + std::string(theorem) + " :="));
  require_accepted(scratch, text);
}

void require_refused(const Scratch& scratch, std::string text, std::string_view marker, char end,
                     std::string_view wrong) {
  const std::size_t at = text.find(marker, text.find("## The certificate"));
  REQUIRE(at != std::string::npos);
  const std::size_t first = at + marker.size();
  const Ran ran = lean({scratch.write("a.lean", text.replace(first, text.find(end, first) - first, wrong))});
  CHECK((ran.code != 0 && !has(ran.out, "unexpected token") && !has(ran.out, "Unknown identifier")));
}

std::string extended(std::string text, const std::string& more) {
  return text.insert(text.rfind("#print axioms"), more);
}

void require_told_apart(const Scratch& scratch, const std::vector<std::string>& right,
                        const std::vector<std::string>& wrong) {
  std::string text = right[0];
  for (int number = 0; std::string other : joined<std::string>({right.begin() + 1, right.end()}, wrong)) {
    for (const char* name :
         {"turns", "turns_facts", "regions", "tables", "states", "arithmetic", "endless", "endless_facts",
          "endless_states", "automata_rules", "automata_checker", "automata_steps", "automata_weights", "conditions",
          "outlines", "lemma_table", "placements", "nimbers", "races"}) {
      const std::string_view source = lean_source(name);
      if (has(other, source) && !has(text, source)) text.insert(text.rfind("end Game_"), source);
      other = replaced(other, source, "");
    }
    const std::string scope = "Other" + std::to_string(number++);
    text.insert(text.rfind("end Game_"), "namespace " + scope + '\n' + other + "end " + scope + '\n');
  }
  const Ran ran = lean({scratch.write("a.lean", text)});
  INFO(ran.out.substr(0, 2000));
  CHECK((!has(text, "sorry") && !has(ran.out, "unexpected token") && !has(ran.out, "Unknown identifier")));
  std::size_t at = 0;
  for (std::size_t i = 0; i < right.size() + wrong.size(); ++i) {
    at = ran.out.find("depends on axioms", at + 1);
    REQUIRE(at != std::string::npos);
    const std::string axioms = ran.out.substr(at, ran.out.find(']', at) - at);
    if (i < right.size()) {
      CHECK((axioms.ends_with("[propext, Classical.choice, Quot.sound") && ran.out.find("error") > at));
    } else {
      CHECK(has(axioms, "sorryAx"));
    }
  }
}

std::string changed(const std::string& text, std::string_view from, std::string_view to) {
  REQUIRE(has(text, from));
  return replaced(text, from, to);
}

}  // namespace synth::test
