#include "present/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <set>

#include "base/json.hpp"
#include "base/prose.hpp"
#include "kernel/positional_form/form.hpp"
#include "kernel/sums/question.hpp"
#include "present/automata.hpp"
#include "present/boards.hpp"
#include "present/opening.hpp"
#include "present/page/storyboard.hpp"
#include "present/regions.hpp"
#include "present/sums.hpp"
#include "present/threats.hpp"
#include "present/triangle.hpp"
#include "strategy/strategies.hpp"

namespace synth {
namespace {

constexpr double kPageWidth = 720;
constexpr double kPageMargin = 16;

std::string bounded_headline(const Game& game, bool answer) {
  if (game.asked_side() == Side::kFoe)
    return fmt::format("{} {} force a win as Breaker, by keeping {} from his goal.", game.player(Side::kFoe),
                       answer ? "can" : "cannot", game.player(Side::kHero));
  return fmt::format("{} {} {}.", capitalised(game.player(Side::kHero)), answer ? "can" : "cannot", game.aim());
}

std::string value_headline(const Game& game, const Verdict& verdict) {
  const Count lower = verdict.lower.value();
  if (verdict.value) return fmt::format("{} is {}.", game.value_words(), lower);
  if (verdict.upper) return fmt::format("{} is from {} to {}.", game.value_words(), lower, *verdict.upper);
  return fmt::format("{} is at least {}{}.", game.value_words(), lower,
                     game.hero_wins_low_bounds() ? "" : ", if there is a win at all");
}

Section explain_closed_form(const Game& game, const Template& strategy, Side winner) {
  const auto* compiled = only<CompiledGame>(game);
  if (compiled == nullptr) return explain_template(game, strategy, winner);
  const PositionalForm form = positional_form(*compiled).value();
  Section section = explain_template(form.game, strategy, form.side_in_form(winner));
  section.text = printable(fmt::format("This is a positional game, in which {} is Black and {} is White. ",
                                       game.player(form.maker), game.player(other(form.maker)))) +
                 section.text;
  return section;
}

std::vector<Section> explain_lemmas(const Certificate& certificate, Detail detail) {
  const Game& asked = *certificate.question;
  std::vector<Section> sections;
  for (const auto& proof : certificate.proofs) {
    const auto game = at_bound(asked, proof->bound);
    const Lemmas& lemmas = proof->lemmas;
    if (proof->whole || (lemmas.size() > 0 && lemmas.has_leaf(lemmas.root()))) {
      sections.push_back(
          explain_closed_form(*game, proof->whole ? *proof->whole : lemmas.leaf(lemmas.root()), proof->winner));
    } else {
      sections.push_back(explain_opening(*game, *proof, detail));
    }
    sections.back().winner = proof->winner;
    const std::string claim = asked.bound ? "" : bounded_headline(*game, proof->winner == Side::kHero) + " ";
    sections.back().text.insert(0, claim);
    if (!sections.back().gist.empty()) sections.back().gist.insert(0, claim);
  }
  return sections;
}

std::vector<Section> all_sections(const Certificate& certificate, Detail detail);

std::vector<Section> explain_value(const Certificate& certificate, Detail detail) {
  std::vector<Section> sections;
  for (const Certificate& bound : certificate.also) {
    for (Section& section : all_sections(bound, detail)) {
      section.text = headline(bound) + " " + section.text;
      section.winner = winner_if(bound.question->player(Side::kHero) == certificate.question->player(Side::kHero));
      sections.push_back(std::move(section));
    }
  }
  return sections;
}

std::string score_headline(const CompiledGame& game, const Verdict& verdict) {
  const std::string first = printable(game.player(winner_if(game.hero() == 0)));
  if (verdict.least_score == "win" || verdict.most_score == "loss")
    return fmt::format("With best play, the game is a {} for {}.", *verdict.least_score, first);
  std::vector<std::string> bounds;
  if (verdict.least_score) bounds.push_back("at least " + *verdict.least_score);
  if (verdict.most_score) bounds.push_back("at most " + *verdict.most_score);
  if (verdict.answer) bounds = {*verdict.least_score};
  return fmt::format("With best play, the score is {}, from {}'s side.", fmt::join(bounds, " and "), first);
}

std::vector<Section> all_sections(const Certificate& certificate, Detail detail) {
  switch (certificate.kind) {
    case ProofKind::kLemmas: return explain_lemmas(certificate, detail);
    case ProofKind::kRegions: return explain_regions(certificate, detail);
    case ProofKind::kAutomata: return explain_automata(certificate, detail);
    case ProofKind::kSums: return sums::explain_sums(certificate, detail);
    case ProofKind::kThreats: return threats::explain_threats(certificate);
    case ProofKind::kBoards: return explain_boards(certificate, detail);
    case ProofKind::kScores: return explain_value(certificate, detail);
  }
  return {};
}

[[noreturn]] void no_strategy(const Certificate& certificate, Side side) {
  throw InputError("the certificate has no separate strategy for " + printable(certificate.question->player(side)));
}

/// A picture is no place for a long list.
void draw_section_words(Svg& svg, const Section& section, Spot& size) {
  constexpr std::size_t kMostLines = 6;
  const double text_width = kPageWidth - (2 * kPageMargin);
  std::size_t lines = 0;
  for (const std::string& item : section.items) lines += wrapped(item, kTextWidth).size();
  const bool has_items = section.gist.empty() && lines <= kMostLines;
  std::string text = section.gist.empty() ? section.text : section.gist;
  if (!has_items) text += " For all of it in words, run synth show.";
  size.y += 12 + svg.paragraph({kPageMargin, size.y + 8}, text, 13, text_width);
  for (const std::string& item : has_items ? section.items : std::vector<std::string>())
    size.y += svg.paragraph({2 * kPageMargin, size.y}, item, 12, text_width - kPageMargin);
}

/// Flows the sections down the page from `size`, and their boards across it. Returns the page's size.
Spot draw_strategy(Svg& svg, const Certificate& certificate, Spot size, const View& view) {
  const bool is_open = !parameter_names(*certificate.question).empty();
  std::set<Side> played;
  for (const Section& section : sections_of(certificate, Detail::kFull, view)) {
    if (!view.bare) draw_section_words(svg, section, size);
    const std::vector<Board> boards = section.gist.empty() ? section.boards : std::vector<Board>();
    Spot corner{kPageMargin, size.y};
    for (const Board& board : boards) {
      const Spot drawn = draw_board(svg, board, corner);
      size = {std::max(size.x, corner.x + drawn.x + kPageMargin), std::max(size.y, corner.y + drawn.y + 8)};
      const bool fits_another = corner.x + (2 * drawn.x) < kPageWidth - (2 * kPageMargin);
      corner = fits_another ? Spot{corner.x + drawn.x + kPageMargin, corner.y} : Spot{kPageMargin, size.y};
    }
    if (boards.empty() && !is_open && section.winner && played.insert(*section.winner).second)
      size = draw_storyboard(svg, certificate, {view.bare, section.winner}, size);
  }
  return is_open ? draw_storyboard(svg, certificate, view, size) : size;
}

}  // namespace

std::vector<Section> sections_of(const Certificate& certificate, Detail detail, const View& view) {
  std::vector<Section> sections = all_sections(certificate, detail);
  std::erase_if(sections, [&](const Section& section) { return view.side && section.winner != view.side; });
  if (view.side && sections.empty()) no_strategy(certificate, *view.side);
  for (Section& section : view.bare ? std::span(sections) : std::span<Section>()) {
    section.text.clear();
    if (!section.boards.empty()) section.items.clear();
  }
  return sections;
}

std::string headline(const Certificate& certificate) {
  const Verdict& verdict = certificate.claim;
  const Game& game = *certificate.question;
  if (const auto* compiled = only<CompiledGame>(game)) {
    if (compiled->asks_value()) return score_headline(*compiled, verdict);
    if (certificate.argument && game.json()["game"] == "imo2026") return triangle_headline(*compiled, verdict);
    if (sums::asks_nimber(game)) return sums::nimber_headline(certificate);
    if (verdict.condition) return condition_headline(*compiled, *verdict.condition);
    if (verdict.automaton) return automaton_headline(*compiled, verdict);
  }
  if (!game.bound && verdict.answer != false) return value_headline(game, verdict);
  const Count bound = certificate.argument ? game.bound.value_or(kEver) : certificate.proofs.back()->bound;
  return bounded_headline(*at_bound(game, bound), verdict.answer.value());
}

std::string strategy_text(const Certificate& certificate, Detail detail, bool colour, const View& view) {
  constexpr std::size_t kMostBriefSquares = 1024;
  constexpr std::size_t kMostBriefBoards = 3;
  std::string text;
  for (const Section& section : sections_of(certificate, detail, view)) {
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

std::string strategy_dot(const Certificate& certificate, const View& view) {
  if (certificate.kind == ProofKind::kScores) throw InputError("--dot draws one bound of a value: give --side");
  if (certificate.proofs.empty())
    throw InputError("--dot draws only a proof by search: solve a finite game with --method search");
  std::string text;
  for (const auto& proof : certificate.proofs) {
    if (view.side.value_or(proof->winner) == proof->winner)
      text += opening_dot(*at_bound(*certificate.question, proof->bound), *proof,
                          proof->winner == Side::kHero ? "hero" : "foe");
  }
  if (text.empty()) no_strategy(certificate, view.side.value_or(Side::kHero));
  return "digraph strategy {\n  rankdir=LR;\n  node [shape=box];\n" + text + "}\n";
}

std::string strategy_svg(const Certificate& certificate, const View& view) {
  Svg svg;
  const std::string title = headline(certificate);
  const Spot top =
      view.bare ? Spot()
                : Spot{kPageWidth, 12 + svg.paragraph({16, 8}, title, 16, kPageWidth - 60, R"(font-weight="bold")")};
  const auto angles = view.side ? std::nullopt : draw_angles(svg, certificate, top);
  const Spot size = angles ? *angles : draw_strategy(svg, certificate, top, view);
  return svg.document({size.x, size.y + 12}, title);
}

bool use_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace synth
