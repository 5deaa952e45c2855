#include "cli/enquiry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "base/stats.hpp"
#include "cli/common/report.hpp"
#include "explain/explain.hpp"
#include "synth/around.hpp"

namespace synth {
namespace {

/// As --for takes it.
std::string flag_name(const Question& question, Side side) {
  const std::string name = question->player(side);
  return question.as<CompiledGame>() != nullptr ? name : lower_case(name.substr(name.starts_with("the ") ? 4 : 0));
}

class Enquirer {
 public:
  Enquirer(const QuestionFlags& flags, const Enquiry& enquiry, const std::function<void(const Bulletin&)>& publish)
      : flags_(flags), enquiry_(enquiry), publish_(publish) {
    announce("reading the game");
    std::atomic<double> seconds = 0;
    {
      const Stopwatch watch(seconds);
      asked_ = flags.question();
    }
    reply_ = {.question = asked_, .reading_seconds = seconds};
    publish(reply_);
    if (enquiry.prepare) enquiry.prepare(asked_, enquiry_.settings);
  }

  void run() {
    const auto* game = asked_.as<RefereedGame>();
    const auto* compiled = asked_.as<CompiledGame>();
    const bool has_value = game == nullptr
                               ? asked_->json().contains("all-theta")
                               : !game->bound || (compiled != nullptr && !compiled->rules().parameters.empty());
    if ((enquiry_.winner || enquiry_.moves) && has_value)
      throw InputError("--winner and --moves need a question whose answer is true or false");
    if (enquiry_.moves || !enquiry_.after.empty()) position_ = finite_game(asked_).replayed(enquiry_.after);
    answer();
    if (enquiry_.winner) {
      const bool drawn = !wins(Side::kHero) && !wins(Side::kFoe);
      reply_.winner = drawn ? "draw" : flag_name(asked_, winner_if(wins(Side::kHero)));
      reply_.remarks +=
          drawn ? "Neither player can force a win.\n" : fmt::format("Winner: {}\n", printable(*reply_.winner));
      publish_(reply_);
    }
    if (enquiry_.moves) list_moves();
    reply_.complete = true;
    publish_(reply_);
  }

 private:
  void answer() {
    const auto* game = asked_.as<RefereedGame>();
    const auto later = enquiry_.after.empty() ? nullptr : game->after(enquiry_.after);
    const bool in_place = enquiry_.after.empty() || (later && position_->anchor() == game->replayed({})->anchor());
    if (!in_place && game->bound && !enquiry_.certified) {
      reply_.pieced = hero_wins_after(*game, enquiry_.after, enquiry_.settings);
      publish_(reply_);
      return;
    }
    if (!enquiry_.after.empty()) reply_.question = question_after(asked_, enquiry_.after);
    const Publish keep = [&](const Findings& latest) {
      reply_.findings = latest;
      publish_(reply_);
    };
    keep(ask(reply_.question.value(), enquiry_.settings, keep));
    if (!reply_.answer()) throw Stopped(reply_.findings.reason, reply_.findings.detail);
  }

  /// Where there are draws, the foe's win is a question of its own.
  [[nodiscard]] bool needs_own_question(Side side) const {
    return side == Side::kFoe && asked_.as<RefereedGame>() != nullptr && asked_.as<RefereedGame>()->has_draws();
  }

  const Question& foes_question() {
    if (!foes_) foes_ = flags_.with("for", flag_name(asked_, Side::kFoe)).question();
    return *foes_;
  }

  /// After those moves, and then `more`.
  bool wins(Side side, const std::vector<std::string>& more) {
    const std::vector<std::string> moves = joined(enquiry_.after, more);
    if (!needs_own_question(side))
      return hero_wins_after(finite_game(asked_), moves, enquiry_.settings) == (side == Side::kHero);
    if (!moves.empty()) return hero_wins_after(finite_game(foes_question()), moves, enquiry_.settings);
    const Findings findings = ask(foes_question(), enquiry_.settings);
    if (!findings.verdict().answer) throw Stopped(findings.reason, findings.detail);
    return findings.verdict().answer == true;
  }

  bool wins(Side side) {
    const bool hero_wins = reply_.answer().value();
    if (hero_wins || !needs_own_question(side)) return hero_wins == (side == Side::kHero);
    if (!foe_wins_) foe_wins_ = wins(side, {});
    return *foe_wins_;
  }

  void list_moves() {
    if (position_->winner()) {
      reply_.moves.emplace();
      reply_.remarks += "The game is over, so there are no moves.\n";
      return;
    }
    const Side mover = position_->mover();
    const std::vector<Move> all = position_->moves();
    const std::string earlier = reply_.remarks;
    std::vector<Board> boards = position_->boards();
    std::vector<std::string> found;
    const auto describe = [&](const std::string& which) {
      reply_.remarks = earlier + '\n';
      const std::string line = fmt::format("{} has {} {}{}", capitalised(asked_->player(mover)),
                                           plural(std::ssize(found), "winning move"), which, found.empty() ? "." : ":");
      for (const std::string& text : wrapped(printable(fmt::format("{} {}", line, fmt::join(found, " "))), kTextWidth))
        reply_.remarks += text + '\n';
      for (const Board& board : boards) reply_.remarks += board_text(board, use_colour());
    };
    for (std::size_t done = 0; done < all.size() && wins(mover);) {
      const Move move = all[done++];
      if (wins(mover, {position_->spell(move)})) {
        found.push_back(position_->spell(move));
        for (Board& board : boards) board.set(move, Square::Look::kMarked, '*');
      }
      describe(fmt::format("among the first {} of {}", done, all.size()));
      publish_(reply_);
    }
    describe(fmt::format("of {}", all.size()));
    reply_.moves = found;
  }

  const QuestionFlags& flags_;
  Enquiry enquiry_;
  const std::function<void(const Bulletin&)>& publish_;
  Question asked_;
  std::optional<Question> foes_;
  std::optional<bool> foe_wins_;
  std::unique_ptr<Referee> position_;
  Bulletin reply_;
};

}  // namespace

const RefereedGame& finite_game(const Question& question, std::string_view who_needs) {
  const auto* game = question.as<RefereedGame>();
  const auto* compiled = question.as<CompiledGame>();
  if (game == nullptr || (compiled != nullptr && !compiled->rules().finite()))
    throw InputError(std::string(who_needs) + " a game with finitely many choices in each pick, and no open parameter");
  return *game;
}

void Bulletin::stop(const Stopped& why) {
  if (complete || why.reason == Reason::kNone) return;
  findings.reason = why.reason;
  findings.detail = why.what();
}

Question question_after(const Question& question, const std::vector<std::string>& moves) {
  if (moves.empty()) return question;
  const RefereedGame& game = finite_game(question);
  const bool moved = game.replayed(moves)->anchor() != game.replayed({})->anchor();
  const auto later = moved ? nullptr : game.after(moves);
  if (!later)
    throw InputError(
        "no single question starts after those moves, as --cert, --emit and --max need: end them with a whole round, "
        "and with the Angel on 0,0");
  return *later;
}

void enquire(const QuestionFlags& flags, const Enquiry& enquiry, const std::function<void(const Bulletin&)>& publish) {
  Enquirer(flags, enquiry, publish).run();
}

Json reply_json(const Bulletin& reply, const Enquiry& enquiry, double seconds) {
  Json json = findings_json(reply.findings, reply.question, seconds);
  if (reply.pieced) json.update({{"answer", *reply.pieced}, {"checked", true}});
  if (enquiry.winner) json["winner"] = or_null(reply.winner);
  if (enquiry.moves) json["moves"] = or_null(reply.moves);
  return json;
}

std::string reply_text(const Bulletin& reply, double seconds) {
  const bool plain = reply.remarks.empty() && reply.findings.reason != Reason::kInterrupted;
  std::string text = findings_text(reply.findings, seconds, plain);
  if (reply.pieced) {
    const Question& question = reply.question.value();
    text += fmt::format(
        "{}: After those moves, {} {} {}.\nEach part was checked in full without a solver. {:.2f} s in all.\n",
        *reply.pieced ? "True" : "False", question->player(Side::kHero), *reply.pieced ? "can" : "cannot",
        question->aim(), seconds);
  }
  return text + reply.remarks;
}

}  // namespace synth
