#include "present/page/page.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "present/page/saved.hpp"
#include "present/picture.hpp"

namespace synth {
namespace {

std::string page_source(std::string_view name) {
  static const std::map<std::string_view, std::string_view> sources = {
#include "page_sources.inc"
  };
  return std::string(sources.at(name));
}

Json section_json(const Section& section) {
  Json pictures = Json::array();
  for (const Board& board : section.boards)
    pictures.push_back({{"svg", picture_of({board}).svg}, {"text", board_text(board, false)}});
  return {{"text", section.text}, {"items", section.items}, {"pictures", pictures}};
}

Json page_data(const Certificate& certificate, const View& view, PageKind kind) {
  const Game& game = *certificate.question;
  const std::vector<Setup> setups =
      usual_setups(certificate, view.side ? std::optional(other(*view.side)) : std::nullopt);
  const Setup& first = first_setup(setups);
  Json sides = Json::array();
  for (const Setup& setup : setups) {
    if (setup.parameters.empty()) sides.push_back(game.player(setup.user.value()));
  }
  Json sections = Json::array();
  for (const Section& section : sections_of(certificate, Detail::kFull, {.bare = view.bare}))
    sections.push_back(section_json(section));
  return {{"answer", headline(certificate)},
          {"key", game.key()},
          {"sections", sections},
          {"names", setup_names(game)},
          {"sides", sides},
          {"setup", {{"parameters", first.parameters}, {"side", first.user ? Json(game.player(*first.user)) : Json()}}},
          {"saved", kind == PageKind::kSaved ? saved_plays(certificate, setups) : Json()}};
}

}  // namespace

std::string strategy_page(const Certificate& certificate, const View& view, PageKind kind) {
  // With no "<" in it, nothing that a user wrote can end the element that holds the data.
  std::string data;
  for (const char c : dump(page_data(certificate, view, kind))) data += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  const std::string styled =
      replaced(page_source("page.html"), "<!-- style -->", "<style>\n" + page_source("page.css") + "</style>");
  return replaced(styled, "<!-- script -->",
                  R"(<script id="data" type="application/json">)" + data + "</script>\n<script type=\"module\">\n" +
                      page_source("page.js") + "</script>");
}

}  // namespace synth
