#include "present/boards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/prose.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "kernel/arithmetic/words.hpp"
#include "strategy/boards/player.hpp"

namespace synth {
namespace {

class PlanWords {
 public:
  PlanWords(const CompiledGame& game, Rules& rules, const boards::Plan& plan)
      : rules_(rules),
        exprs_(rules.exprs),
        plan_(plan),
        winner_(printable(capitalised(game.player(plan.winner)))),
        loser_(printable(game.player(other(plan.winner)))) {}

  Section section() {
    const std::string where =
        plan_.where == kOne ? "" : "Where " + printable(condition_words(exprs_, plan_.where)) + ", ";
    Section section{.winner = plan_.winner};
    const bool keeps = std::ranges::any_of(plan_.posts, [](const boards::Post& post) { return !post.facts.empty(); });
    section.text =
        fmt::format("{}{} {}.", where, winner_, keeps ? "restores an invariant with each move" : "plays as follows");
    add_replies(plan_.opening, "First", section.items);
    std::set<std::vector<Expr>> told;
    for (const boards::Post& post : plan_.posts) {
      for (const Expr fact : told.insert(post.facts).second ? post.facts : std::vector<Expr>())
        section.items.push_back(printable("Keep: " + condition_words(exprs_, fact)));
      add_replies(post.replies, "Answer", section.items);
    }
    if (plan_.rank.term != kZero) section.items.push_back(printable("Play ends, since " + rank_words()));
    return section;
  }

 private:
  void add_replies(const std::vector<boards::Reply>& replies, const std::string& title,
                   std::vector<std::string>& items) {
    for (std::size_t i = 0; const boards::Reply& reply : replies) {
      const bool follows = i > 0 && replies[i - 1].place == reply.place;
      ++i;
      std::string lead = follows ? "  otherwise" : title + answered(replies, reply.place) + ":";
      if (reply.when != kOne) lead += " where " + condition_words(exprs_, reply.when) + ",";
      items.push_back(printable(fmt::format("{} {}", lead, move_words(reply))));
    }
  }

  /// The loser's picks that the replies at a place read.
  std::string answered(const std::vector<boards::Reply>& replies, int index) {
    std::set<int> read;
    for (const boards::Reply& reply : replies) {
      std::vector<Expr> terms = reply.picks;
      terms.push_back(reply.when);
      for (const int variable : reply.place == index ? exprs_.variables_in(terms) : std::vector<int>())
        read.insert(variable);
    }
    const auto is_read = [&](const Pick& pick) { return read.contains(pick.variable); };
    for (const Place& place : rules_.places) {
      if (place.mover == plan_.winner || std::ranges::none_of(place.picks, is_read)) continue;
      std::vector<std::string> names;
      for (const Pick& pick : place.picks) names.push_back(exprs_.variable(pick.variable).name);
      return fmt::format(", to {}'s pick of {}", loser_, fmt::join(names, ", "));
    }
    return "";
  }

  std::string move_words(const boards::Reply& reply) {
    const Place& place = rules_.places[reply.place];
    if (reply.picks.empty() && reply.such_that == kOne) return "make any move";
    if (reply.picks.empty())
      return "make a move with which " + condition_words(exprs_, reply.such_that) + ", if there is one";
    std::vector<std::string> values;
    for (const Pick& pick : place.picks) {
      const Expr term = reply.picks[values.size()];
      const bool is_label =
          exprs_.is_constant(term) && exprs_.variable(pick.variable).range.contains(exprs_.value(term));
      values.push_back(is_label ? pick.spell(exprs_.value(term)) : number_words(exprs_, term));
    }
    return fmt::format("pick {}", fmt::join(values, ", "));
  }

  std::string rank_words() {
    const auto& [box, term] = plan_.rank;
    if (box.indices.empty()) return number_words(exprs_, term) + " falls in each round";
    if (exprs_.range(term).is_truth())
      return "in each round the first cell that changes comes to have: " +
             condition_words(exprs_, exprs_.negation(term));
    return "in each round the first of the values " + number_words(exprs_, term) + " that changes goes down";
  }

  Rules& rules_;
  Exprs& exprs_;
  const boards::Plan& plan_;
  std::string winner_;
  std::string loser_;
};

/// The first rounds of a play against moves at random, and the board after them.
void add_sample_play(const Certificate& certificate, const boards::Plan& plan, const Values& size, Section& section) {
  constexpr int kReplies = 3;
  const auto strategy = strategy_of(certificate, plan.winner, size);
  if (!strategy) return;
  const auto referee = strategy->new_referee();
  Random random(1);
  std::vector<std::string> moves;
  for (int replies = 0; !referee->winner() && std::ssize(moves) < 4 * kReplies;) {
    const Side mover = referee->mover();
    if (mover != plan.winner && replies >= kReplies) break;
    const Move move = mover == plan.winner ? strategy->player->choose(*referee) : referee->some_move(random, false);
    if (move == kNoMove) break;
    if (mover != plan.winner) strategy->player->observe(*referee, move);
    replies += mover == plan.winner ? 1 : 0;
    moves.push_back(certificate.question->player(mover) + " " + referee->spell(move));
    referee->play(move);
  }
  if (moves.empty()) return;
  std::string with;
  for (std::size_t i = 0; const std::string& name : parameter_names(*certificate.question))
    with += fmt::format("{} {} = {}", with.empty() ? " with" : ",", name, size[i++].text());
  section.items.push_back(printable(fmt::format("For example{}: {}", with, fmt::join(moves, "; "))));
  section.boards = referee->boards();
}

}  // namespace

std::vector<Section> explain_boards(const Certificate& certificate, Detail detail) {
  constexpr int kSampleSize = 5;
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  boards::BoardProof proof(certificate);
  std::vector<Section> sections;
  for (const boards::Plan& plan : proof.plans) {
    sections.push_back(PlanWords(game, proof.rules, plan).section());
    if (detail == Detail::kBrief && proof.plans.size() > 1) continue;
    const std::vector<Values> sizes = boards::some_sizes(proof, plan, kSampleSize + (proof.open.size() == 1 ? 3 : -2));
    if (!sizes.empty()) add_sample_play(certificate, plan, sizes.back(), sections.back());
  }
  for (const boards::Single& single : proof.singles) {
    const Side winner = winner_if(single.certificate->claim.answer.value());
    const std::string size =
        condition_words(proof.rules.exprs, boards::is_size(proof.rules, proof.whole_size(single.values)));
    sections.push_back(
        {.text = printable(fmt::format("Where {}, a proof of its own shows that {} {}.", size, game.player(Side::kHero),
                                       winner == Side::kHero ? "wins" : "cannot win")),
         .winner = winner});
  }
  return sections;
}

}  // namespace synth
