#include "explain/explain.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "explain/opening.hpp"
#include "synth/describe.hpp"

namespace synth {
namespace {

template <FiniteGame Game>
std::string bounded_headline(const Game& game, bool answer) {
  const std::string hero = player_name(game, Side::kHero);
  return fmt::format("{} {} {}.", capitalised(hero), answer ? "can" : "cannot", aim_of(game));
}

template <FiniteGame Game>
std::string headline_of(const Proved<Game>& proved, const Verdict& verdict) {
  if (!proved.game.bound && verdict.answer != false) return value_headline(proved.game, verdict);
  return bounded_headline(with_bound(proved.game, proved.proof.back()->bound), verdict.answer.value());
}

template <FiniteGame Game>
std::vector<Section> explain(const Proved<Game>& proved, Detail /*detail*/) {
  std::vector<Section> sections;
  for (const auto& proof : proved.proof) {
    const Game game = with_bound(proved.game, proof->bound);
    const Lemmas& lemmas = proof->lemmas;
    if (proof->whole || lemmas.has_leaf(lemmas.root())) {
      sections.push_back(
          explain_template(game, proof->whole ? *proof->whole : lemmas.leaf(lemmas.root()), proof->winner));
    } else {
      sections.push_back(explain_opening(game, *proof));
    }
    if (!proved.game.bound)
      sections.back().text = bounded_headline(game, proof->winner == Side::kHero) + " " + sections.back().text;
  }
  return sections;
}

std::vector<Section> sections_of(const Certificate& certificate, Detail detail) {
  return std::visit([&](const auto& proved) { return explain(proved, detail); }, certificate.content);
}

/// Flows the sections down the page from `size`, and their boards across it. Returns the page's size.
template <FiniteGame Game>
Spot draw_strategy(Svg& svg, const Proved<Game>& proved, Spot size) {
  constexpr double kLeft = 16;
  const double text_width = size.x - (2 * kLeft);
  for (const Section& section : explain(proved, Detail::kFull)) {
    size.y += 12 + svg.paragraph({kLeft, size.y + 8}, section.text, 13, text_width);
    for (const std::string& item : section.items) size.y += svg.paragraph({kLeft, size.y}, item, 12, text_width);
    Spot corner{kLeft, size.y};
    for (const Board& board : section.boards) {
      const Spot drawn = draw_board(svg, board, corner);
      size = {std::max(size.x, corner.x + drawn.x + kLeft), std::max(size.y, corner.y + drawn.y + 8)};
      corner = corner.x + (2 * drawn.x) < text_width ? Spot{corner.x + drawn.x + kLeft, corner.y} : Spot{kLeft, size.y};
    }
  }
  return size;
}

Spot draw_strategy(Svg& svg, const Proved<Triangle>& proved, Spot size) {
  const Spot drawn = draw_regions(svg, proved, {0, size.y});
  return {std::max(size.x, drawn.x), size.y + drawn.y};
}

}  // namespace

std::string headline(const Certificate& certificate) {
  return std::visit([&](const auto& proved) { return headline_of(proved, certificate.claim); }, certificate.content);
}

std::string strategy_text(const Certificate& certificate, Detail detail, bool colour) {
  constexpr int kTextWidth = 96;
  constexpr std::size_t kMostBriefSquares = 1024;
  constexpr std::size_t kMostBriefBoards = 3;
  std::string text;
  for (const Section& section : sections_of(certificate, detail)) {
    text += '\n';
    for (const std::string& line : wrapped(section.text, kTextWidth)) text += line + '\n';
    for (const std::string& item : section.items) text += "  " + item + '\n';
    for (std::size_t drawn = 0; const Board& board : section.boards) {
      if (detail == Detail::kBrief && (board.squares.size() > kMostBriefSquares || ++drawn > kMostBriefBoards)) {
        text += "\n  For the whole picture, save the certificate with --cert, and run synth show on it.\n";
        break;
      }
      text += '\n' + board_text(board, colour);
    }
  }
  return text;
}

std::string strategy_svg(const Certificate& certificate) {
  constexpr double kPageWidth = 720;
  Svg svg;
  const std::string title = headline(certificate);
  const Spot top{kPageWidth, 12 + svg.paragraph({16, 8}, title, 16, kPageWidth - 60, R"(font-weight="bold")")};
  const Spot size =
      std::visit([&](const auto& proved) { return draw_strategy(svg, proved, top); }, certificate.content);
  return svg.document({size.x, size.y + 12}, title);
}

bool use_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace synth
