#include "kernel/games/file_game.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/positional/reader.hpp"
#include "kernel/games/slips/hints.hpp"
#include "kernel/games/slips/slips.hpp"
#include "kernel/games/table.hpp"

namespace synth {
namespace {

bool has_positions(const SourceFile& file) {
  for (Lines lines(file.text, file.name); const auto line = lines.next();) {
    if (line->find('#') == std::string_view::npos) continue;
    const auto words = split_words(*line, "%");
    if (!words.empty() && lower_case(words[0]) == "#positions" && line->find('%') > line->find('#')) return true;
  }
  return false;
}

bool opens_with(const SourceFile& file, std::string_view opening) {
  for (Lines lines(file.text, file.name); const auto line = lines.next();) {
    const std::string text = trimmed(line->substr(0, line->find_first_of("#;%")));
    if (!text.empty()) return text.starts_with(opening);
  }
  return false;
}

std::vector<SourceFile> files_of(const Field& question, const Origin& origin) {
  const auto source = question.find("source");
  if (!source) return origin.files;
  if (source->json().is_string()) return {{"source", source->text()}};
  const std::vector<Field> two = source->items(2);
  return {{"domain", two[0].text()}, {"problem", two[1].text()}};
}

/// Null for a positional game.
const FrontEnd* front_end_for(const Field& question, const std::vector<SourceFile>& files, bool by_name) {
  const auto language = question.find("language");
  if (!language && (files.empty() || (files.size() == 1 && has_positions(files[0])))) return nullptr;
  for (const FrontEnd& row : front_ends()) {
    if (row.files != files.size()) continue;
    const bool named = std::ranges::count(row.extensions, lower_case(Path(files[0].name).extension().string())) > 0;
    if (language ? language->text() == row.language
                 : row.extensions.empty() || (by_name ? named : opens_with(files[0], row.opening)))
      return &row;
  }
  if (language || files.size() > 1) throw InputError("no language of this release suits the source");
  for (const FrontEnd& row : front_ends()) {
    if (row.files == 1 && opens_with(files[0], row.opening)) {
      throw InputError(fmt::format("{}: this is no positional game: did you mean to name it *{}?",
                                   printable(files[0].name), row.extensions[0]));
    }
  }
  return nullptr;
}

int hero_of(const Script& script, const Field& question, const Origin& origin) {
  const auto asked = question.find("for");
  if (!asked) return 0;
  const std::string name = asked->text();
  if (name == script.player(0) || name == script.player(1)) return name == script.player(0) ? 0 : 1;
  for (const int hero : {0, 1}) {
    if (lower_case(name) == lower_case(script.player(hero))) return hero;
  }
  throw InputError(fmt::format("{} takes {} or {}, not {}", origin.spell("for"), printable(script.player(0)),
                               printable(script.player(1)), quote(name)));
}

Question read_file_game(const Field& question, const Origin& origin) {
  if (question.find("file") && question.find("source")) question.fail(R"(has both "file" and "source")");
  if (question.flag("shortest") && question.find("depth"))
    throw InputError(fmt::format("give {} or {}, not both", origin.spell("depth"), origin.spell("shortest")));
  const std::vector<SourceFile> files = files_of(question, origin);
  const FrontEnd* row = front_end_for(question, files, origin.flags);
  for (const FrontEnd& owner : front_ends()) {
    for (const std::string_view option : owner.options) {
      if (question.find(std::string(option)) && (row == nullptr || std::ranges::count(row->options, option) == 0))
        throw InputError(fmt::format("{} is only for a {} file", origin.spell(option),
                                     option == "score" ? ".game or .gdl" : owner.extensions.at(0)));
    }
  }
  if (row == nullptr && question.find("after"))
    question.fail(R"(has "after", which a positional game states as initial stones)");
  if (row == nullptr) return read_positional(question, {origin.flags, files, origin.library});
  if (question.find("breaker")) question.fail(R"(has "breaker", which is only for a positional game)");
  const std::shared_ptr<const Script> script = row->read(files, question);
  if (origin.is_asked()) refuse_slips(files, script->source());
  const int hero = hero_of(*script, question, origin);
  CompiledGame game = compiled_game(question, *row, files, script, hero);
  game.warnings = script->warnings(hero);
  if (origin.is_asked()) game.warnings = joined(std::move(game.warnings), unread_hints(game.rules()));
  const std::vector<Place>& places = game.rules().places;
  if (const auto first_half = std::ranges::find(places, false, &Place::counted); first_half != places.end())
    game.warnings.push_back(
        fmt::format("wherever both roles have a choice at once, {} commits first, and the other sees that move",
                    printable(game.player(first_half->mover))));
  return game;
}

}  // namespace

const std::vector<FrontEnd>& front_ends() {
  static const std::vector<FrontEnd> rows = {language_front_end(), rpg_front_end(), bddl_front_end(), gdl_front_end()};
  return rows;
}

GameRow file_row() {
  using enum Option::Kind;
  return {"game",
          "A game from a file",
          "  synth game examples/nim.game --set a=7\n  synth game examples/tic-tac-toe.pg --for white\n"
          "  synth game examples/hex.pg --shortest",
          {{"FILE", kFile, "", "A .game, .gdl, .kif, .rpg or .pg file, or a BDDL domain"},
           {"PROBLEM", kFile, "", "The problem that goes with a BDDL domain"},
           {"set", kAssignments, "NAME=VALUE", "The value of a param, as n=7, x=0.5 or t=180/7"},
           {"for", kText, "PLAYER", "Whose win to ask about (default: the first player's)"},
           {"depth", kCount, "D", "The win must come within so many picks, of both players together"},
           {"shortest", kFlag, "", "Find the least such depth"},
           {"nimber", kFlag, "", "Find the nimber of an impartial game, or its period in an open param"},
           {"score", kText, "N",
            "Ask for at least this score, or with --for the second player at most. In GDL, the goal value that wins "
            "(default: 100)"}},
          {"file", "source", "language", "after", "lead", "second", "breaker"},
          read_file_game};
}

}  // namespace synth
