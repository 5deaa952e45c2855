#include "api/enquiry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/around.hpp"
#include "api/common/report.hpp"
#include "api/long_run.hpp"
#include "base/budget.hpp"
#include "base/prose.hpp"
#include "base/stats.hpp"
#include "kernel/certificate/value.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "kernel/sums/question.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

/// As --for takes it.
std::string flag_name(const Question& question, Side side) {
  const std::string name = question->player(side);
  const auto* compiled = only<CompiledGame>(*question);
  const bool named_by_source = compiled != nullptr && triangle_of(*compiled) == nullptr;
  return named_by_source ? name : lower_case(name.substr(name.starts_with("the ") ? 4 : 0));
}

/// What it takes for a side to win.
enum class Victory : std::uint8_t {
  kAsAsked,
  /// In GDL, a goal value above the other role's,
  kLead,
  /// and the same for a role that sees the other's move in each step. Where that fails, the other is sure of a draw.
  kLeadGoingSecond
};

bool has_goal_values(const Question& question) {
  return only<CompiledGame>(*question) != nullptr && question->json().value("language", "") == "gdl";
}

class Enquirer {
 public:
  Enquirer(const QuestionFlags& flags, const Enquiry& enquiry, const std::function<void(const Bulletin&)>& publish)
      : flags_(flags), enquiry_(enquiry), settings_(enquiry.settings()), publish_(publish) {
    announce("reading the game");
    std::atomic<double> seconds = 0;
    {
      const Stopwatch watch(seconds);
      asked_ = flags.question();
    }
    reply_ = {.question = asked_, .reading_seconds = seconds};
    publish(reply_);
    if (enquiry.checkpoint) finite_game(asked_, "--checkpoint needs");
    settings_.long_run = open_long_run(asked_, enquiry);
  }

  void run() {
    const auto* compiled = only<CompiledGame>(*asked_);
    const bool has_value =
        !asked_->bound || sums::asks_nimber(*asked_) || (compiled != nullptr && !compiled->rules().parameters.empty());
    if ((enquiry_.winner || enquiry_.moves) && has_value)
      throw InputError("--winner and --moves need a question whose answer is true or false");
    // These keys are about one player's question, and would mean something else in the other's.
    for (const char* key : {"after", "lead", "second"}) {
      if ((enquiry_.winner || enquiry_.moves) && flags_.values.contains(key))
        throw InputError("--winner and --moves need a question that has no " + quote(key));
    }
    if ((enquiry_.winner || enquiry_.moves) && flags_.values.contains("score") && !has_goal_values(asked_))
      throw InputError("--winner and --moves go by the game's value: leave out --score");
    if (enquiry_.moves || !enquiry_.after.empty()) position_ = replayed(finite_game(asked_), enquiry_.after);
    if (position_) require_whole_steps(*asked_, *position_);
    answer();
    if (enquiry_.winner) asks_value(*asked_) ? name_winner_by_value() : name_winner();
    // No later proof is kept.
    settings_.encoding = Encoding::kQuickly;
    if (enquiry_.moves) list_moves();
    reply_.complete = true;
    publish_(reply_);
  }

 private:
  void answer() {
    const auto later = enquiry_.after.empty() ? nullptr : game_after(*asked_, enquiry_.after);
    const bool in_place = enquiry_.after.empty() || (later && position_->anchor() == replayed(*asked_, {})->anchor());
    if (!in_place && asked_->bound && !enquiry_.certified) {
      reply_.pieced = hero_wins_after(*asked_, enquiry_.after, settings_);
      reply_.complete = !enquiry_.winner && !enquiry_.moves;
      publish_(reply_);
      return;
    }
    if (!enquiry_.after.empty()) reply_.question = question_after(asked_, enquiry_.after);
    const Publish keep = [&](const Findings& latest) {
      reply_.findings = latest;
      reply_.complete = reply_.answer() && !enquiry_.winner && !enquiry_.moves;
      publish_(reply_);
    };
    keep(ask(reply_.question.value(), settings_, keep));
    if (!reply_.answer()) throw Stopped(reply_.findings.reason, reply_.findings.detail);
  }

  /// Where there are draws, the foe's win is a question of its own.
  [[nodiscard]] bool needs_own_question(Side side, Victory victory) const {
    return victory != Victory::kAsAsked || (side == Side::kFoe && asked_->has_draws());
  }

  /// Its hero is that side. It starts where the game does.
  const Game& own_question(Side side, Victory victory) {
    if (!questions_.contains({side, victory})) {
      Json json = asked_->json();
      json["for"] = flag_name(asked_, side);
      if (victory != Victory::kAsAsked) {
        json.erase("score");
        json["lead"] = true;
      }
      if (victory == Victory::kLeadGoingSecond) json["second"] = true;
      questions_[{side, victory}] = read_question(Field(json, "the question"));
    }
    return *questions_[{side, victory}];
  }

  /// The moves of --after, as that question takes them.
  [[nodiscard]] std::vector<std::string> opening_in(const Game& game) const {
    return enquiry_.after.empty() ? enquiry_.after : restated(enquiry_.after, finite_game(asked_), game);
  }

  bool wins(Side side, Victory victory) {
    if (!needs_own_question(side, victory)) return reply_.answer().value() == (side == asked_->asked_side());
    if (victory == Victory::kAsAsked && reply_.answer() == true && !has_goal_values(asked_)) return false;
    if (!answers_.contains({side, victory})) {
      const Game& game = own_question(side, victory);
      const Findings findings = ask(question_after(game, opening_in(game)), settings_);
      if (!findings.verdict().answer) throw Stopped(findings.reason, findings.detail);
      answers_[{side, victory}] = findings.verdict().answer == true;
      grounds_.push_back(findings.certificate.value());
    }
    return answers_[{side, victory}];
  }

  bool wins_with(Side side, Victory victory, const std::string& move) {
    if (!needs_own_question(side, victory))
      return hero_wins_after(finite_game(asked_), joined(enquiry_.after, {move}), settings_) == (side == Side::kHero);
    const Game& game = own_question(side, victory);
    return hero_wins_after(game, joined(opening_in(game), {move}), settings_);
  }

  /// At most one side can win, so the likelier is tried first.
  std::optional<Side> sure_winner(Victory victory) {
    const Side likelier = reply_.answer() == true ? asked_->asked_side() : other(asked_->asked_side());
    for (const Side side : {likelier, other(likelier)}) {
      if (wins(side, victory)) return side;
    }
    return std::nullopt;
  }

  /// Where neither can force a win. In turns, each can then stop the other. Moving at once, that may take a guess.
  bool both_sure_of_a_draw() {
    const auto* compiled = only<CompiledGame>(*asked_);
    if (compiled == nullptr || std::ranges::all_of(compiled->rules().places, &Place::counted)) return true;
    return !wins(Side::kHero, Victory::kLeadGoingSecond) && !wins(Side::kFoe, Victory::kLeadGoingSecond);
  }

  void name_winner() {
    const bool by_lead = has_goal_values(asked_);
    if (const auto side = sure_winner(by_lead ? Victory::kLead : Victory::kAsAsked)) {
      reply_.winner = flag_name(asked_, *side);
      if (by_lead)
        reply_.remarks += capitalised(printable(*reply_.winner)) + " can force a score above the other role's.\n";
      reply_.remarks += fmt::format("Winner: {}\n", printable(*reply_.winner));
    } else if (both_sure_of_a_draw()) {
      reply_.winner = "draw";
      reply_.remarks += "Neither player can force a win, and each can force at least a draw.\n";
    } else {
      reply_.winner = "neither";
      reply_.remarks += "Neither role is sure of a win, and as they move at once, not both are sure of a draw.\n";
    }
    if (auto& whole = reply_.findings.certificate) {
      std::erase_if(grounds_, [&](const Certificate& one) { return one.question->json() == whole->question->json(); });
      whole->also = grounds_;
    }
    publish_(reply_);
  }

  void name_winner_by_value() {
    const std::string value = reply_.findings.verdict().least_score.value();
    const int sign = value == "win" ? 1 : (value == "loss" ? -1 : Rational::parse(value).value().sign());
    reply_.winner =
        sign == 0 ? "draw" : flag_name(asked_, winner_if((sign > 0) == (only<CompiledGame>(*asked_)->hero() == 0)));
    reply_.remarks += sign == 0 ? "It is a draw.\n" : fmt::format("Winner: {}\n", printable(*reply_.winner));
    publish_(reply_);
  }

  /// Where the mover has lost already, every move does.
  bool keeps_value(Side mover, const std::string& move) {
    const CompiledGame& game = *only<CompiledGame>(*asked_);
    const int player = mover == Side::kHero ? game.hero() : 1 - game.hero();
    const std::string value = reply_.findings.verdict().least_score.value();
    if (value == (player == 0 ? "loss" : "win")) return true;
    if (!keeping_) keeping_ = score_question(game, player, value == "loss" ? "win" : value);
    return hero_wins_after(**keeping_, joined(enquiry_.after, {move}), settings_);
  }

  void list_moves() {
    if (position_->winner()) {
      reply_.moves.emplace();
      reply_.remarks += "The game is over, so there are no moves.\n";
      return;
    }
    const Side mover = position_->mover();
    const Victory victory =
        has_goal_values(asked_) && !flags_.values.contains("score") ? Victory::kLead : Victory::kAsAsked;
    const std::vector<Move> all = position_->moves();
    const std::string earlier = reply_.remarks;
    std::vector<Board> boards = position_->boards();
    std::vector<std::string> found;
    std::vector<std::string> named;
    const bool by_value = asks_value(*asked_);
    const auto describe = [&](const std::string& which) {
      reply_.remarks = earlier + '\n';
      const std::string line = fmt::format("{} has {} {}{}", capitalised(asked_->player(mover)),
                                           plural(std::ssize(found), by_value ? "best move" : "winning move"), which,
                                           found.empty() ? "." : ":");
      for (const std::string& text :
           wrapped(printable(fmt::format("{} {}", line, fmt::join(named, named == found ? " " : "; "))), kTextWidth))
        reply_.remarks += text + '\n';
      for (const Board& board : boards) reply_.remarks += board_text(board, use_colour());
    };
    const bool can_win = by_value || wins(mover, victory);
    const std::optional<Certificate>& proof = reply_.findings.certificate;
    const sums::SettledMoves settled = can_win && proof ? moves_by_nimber(*proof, settings_) : sums::SettledMoves();
    const auto is_good = [&](const std::string& move) {
      if (settled.contains(move)) return settled.at(move);
      return by_value ? keeps_value(mover, move) : wins_with(mover, victory, move);
    };
    for (std::size_t done = 0; done < all.size() && can_win;) {
      const Move move = all[done++];
      if (is_good(position_->spell(move))) {
        named.push_back(position_->describe(move));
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
  const Enquiry& enquiry_;
  Settings settings_;
  const std::function<void(const Bulletin&)>& publish_;
  Question asked_;
  std::map<std::pair<Side, Victory>, Question> questions_;
  std::map<std::pair<Side, Victory>, bool> answers_;
  /// The certificate of each of those answers.
  std::vector<Certificate> grounds_;
  /// Whether the mover can force the value.
  std::optional<Question> keeping_;
  std::unique_ptr<Referee> position_;
  Bulletin reply_;
};

}  // namespace

const Game& finite_game(const Question& question, std::string_view who_needs) {
  const auto* compiled = only<CompiledGame>(*question);
  if (compiled != nullptr && !compiled->rules().finite())
    throw InputError(std::string(who_needs) + " a game with finitely many choices in each pick, and no open parameter");
  return *question;
}

void Bulletin::stop(const Stopped& why) {
  if (complete || why.reason == Reason::kNone) return;
  findings.reason = why.reason;
  findings.detail = why.what();
}

Question question_after(const Question& question, const std::vector<std::string>& moves) {
  if (moves.empty()) return question;
  const Game& game = finite_game(question);
  const auto position = replayed(game, moves);
  require_whole_steps(game, *position);
  const bool moved = position->anchor() != replayed(game, {})->anchor();
  const auto later = moved ? nullptr : game_after(game, moves);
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
  std::string text = findings_text(reply.findings, seconds);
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
