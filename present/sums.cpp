#include "present/sums.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/prose.hpp"
#include "kernel/sums/sums.hpp"

namespace synth::sums {
namespace {

constexpr const char* kHowNimbersAdd =
    "A part has the nimber k where it plays as a heap of k does in Nim, and a position has the exclusive or of its "
    "parts' nimbers.";

std::string open_parameter(const Certificate& certificate) {
  const Rules& rules = only<CompiledGame>(*certificate.question)->rules();
  return printable(rules.exprs.variable(rules.parameters.at(0)).name);
}

Section period_section(const Certificate& certificate, Detail detail) {
  constexpr Count kInLine = 12;
  constexpr Count kMostBrief = 240;
  const Period& period = certificate.claim.period.value();
  Section section{
      fmt::format("{} The player to move wins where that is not 0, by a move that makes it 0.", kHowNimbersAdd)};
  const Count size = std::ssize(period.values);
  for (Count first = 0; first < size; first += kInLine) {
    if (detail == Detail::kBrief && first >= kMostBrief) {
      section.items.emplace_back("For the rest, use --json.");
      break;
    }
    const auto line = std::span(period.values).subspan(first, std::min(kInLine, size - first));
    section.items.push_back(
        fmt::format("from {} = {:<4} {:2}", open_parameter(certificate), period.least() + first, fmt::join(line, " ")));
  }
  return section;
}

std::string sum_text(Proved& proved, const Sums& sums, int which) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> parts;
  for (const Sums::Term& term : sums[which].first(std::min(kMostNamed, sums[which].size()))) {
    const Part part = sums.part(term);
    const auto is_twin = [&](const Sums::Term& one) { return &one != &term && same_part(sums.part(one), part); };
    const int nimber = proved.nimbers.of(part);
    std::string text = printable(proved.parts->describe(part));
    if (nimber != Nimbers::kUnknown) text += fmt::format(" (nimber {})", nimber);
    if (nimber == Nimbers::kUnknown && std::ranges::any_of(sums[which], is_twin)) text += " (which has a twin)";
    parts.push_back(text);
  }
  if (sums[which].size() > kMostNamed) parts.emplace_back("more");
  return parts.empty() ? "no part with a move" : fmt::format("{}", fmt::join(parts, " + "));
}

/// The first move that leaves the nimber 0.
std::string opening_text(Proved& proved, const Sums& start) {
  Tally whole;
  whole.count(start, 0, proved.nimbers);
  for (const Sums::Term& term : start[0]) {
    Sums options;
    proved.parts->options(start.part(term), options);
    for (int option = 0; option < options.size(); ++option) {
      Tally after = whole;
      after.add(start.part(term), proved.nimbers);
      for (const Sums::Term& left : options[option]) after.add(options.part(left), proved.nimbers);
      if (after.nimber != 0 || !after.unknown.empty()) continue;
      return fmt::format(" A winning first move turns {} into {}.", printable(proved.parts->describe(start.part(term))),
                         sum_text(proved, options, option));
    }
  }
  return "";
}

std::string nimber_words(const Certificate& certificate, const std::string& winner) {
  Proved proved = check_sums(*only<CompiledGame>(*certificate.question), certificate.argument->at("sums"));
  Sums start;
  proved.parts->start(start);
  return fmt::format(
      "The game is a sum of parts, and a move is made in one of them. {} Two equal parts cancel. {} always moves so "
      "that the nimber is 0. The first position is {}.{} The proof gives the nimbers of {}.",
      kHowNimbersAdd, winner, sum_text(proved, start, 0), proved.first_wins ? opening_text(proved, start) : "",
      plural(proved.nimbers.size(), "part"));
}

std::string race_words(const std::string& winner) {
  return fmt::format(
      "A move that is spoilt stays spoilt, so whoever can make more moves wins. {} follows the proof's replies until "
      "some moves of his own are sure to outlast all of the other's. Of those, he first makes each move that leaves "
      "another out of the other's reach, then those that could still be spoilt, and the safe ones last.",
      winner);
}

std::string row_words(const std::string& winner, const Json& proof) {
  return fmt::format(
      "The line falls into rows, and a move is made in one of them. {} puts aside each row that is lost by whoever "
      "starts in it, and answers a move there in the same row. The proof has {} of that kind.{} In the rest, he "
      "follows "
      "the proof's replies.",
      winner, plural(std::ssize(proof.at("zeros")), "row"),
      proof.at("swap").get<std::string>().empty()
          ? ""
          : " Where two rows are alike but for the players' parts, he copies each move in the other.");
}

Side winner_in(const Certificate& certificate) {
  if (!asks_nimber(*certificate.question)) return winner_if(certificate.claim.answer == true);
  const Side first = alternation_of(only<CompiledGame>(*certificate.question)->rules()).first;
  return certificate.claim.value == 0 ? other(first) : first;
}

}  // namespace

std::string nimber_headline(const Certificate& certificate) {
  if (const auto& period = certificate.claim.period) {
    return fmt::format("The nimbers have the period {}, from {} = {} on.", period->length, open_parameter(certificate),
                       period->from);
  }
  return fmt::format("The nimber is {}, so {} wins.", certificate.claim.value.value(),
                     printable(certificate.question->player(winner_in(certificate))));
}

std::vector<Section> explain_sums(const Certificate& certificate, Detail detail) {
  if (certificate.claim.period) return {period_section(certificate, detail)};
  const Json& proof = certificate.argument->at("sums");
  Section section{.winner = winner_in(certificate)};
  const std::string winner = printable(certificate.question->player(section.winner.value()));
  if (proof.at("form") == "race") {
    section.text = race_words(winner);
  } else {
    section.text = proof.at("form") == "rows" ? row_words(winner, proof) : nimber_words(certificate, winner);
  }
  return {section};
}

}  // namespace synth::sums
