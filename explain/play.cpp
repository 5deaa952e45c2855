#include "explain/play.hpp"

#include <fmt/format.h>

#include <iostream>

#include "explain/board.hpp"
#include "synth/describe.hpp"

namespace synth {
namespace {

template <FiniteGame Game>
class FiniteMatch final : public Match {
 public:
  FiniteMatch(const Game& game, const Proof& proof, bool colour)
      : game_(with_bound(game, proof.bound)),
        user_(other(proof.winner)),
        player_(make_player(game, proof)),
        colour_(colour) {}

  std::string restart() override {
    referee_ = make_referee(game_);
    player_->restart();
    return fmt::format("{} You are {}.\n", question_text(game_), player_name(game_, user_)) + answer();
  }

  std::string play(const std::string& text) override {
    const Move move = referee_->parse(text);
    if (const auto objection = referee_->objection(move)) throw InputError(printable(*objection));
    player_->observe(*referee_, move);
    referee_->play(move);
    return answer();
  }

  [[nodiscard]] std::string position() const override { return board_text(board_of(game_, *referee_), colour_); }
  [[nodiscard]] std::string help() const override { return std::string(key_of(game_)); }
  [[nodiscard]] std::optional<Side> winner() const override { return referee_->winner(); }
  [[nodiscard]] Side user() const override { return user_; }
  [[nodiscard]] std::string ending() const override {
    if constexpr (Game::kHasDraws) {
      if (!referee_->completed()) return "Neither player has made a set in time.\n";
    }
    return capitalised(player_name(game_, winner().value())) + " wins.\n";
  }

 private:
  std::string answer() {
    std::string text;
    while (!referee_->winner() && referee_->mover() != user_) {
      const Move move = player_->choose(*referee_);
      text += fmt::format("{} plays {}.\n", capitalised(player_name(game_, other(user_))),
                          printable(referee_->spell(move)));
      referee_->play(move);
    }
    return text;
  }

  Game game_;
  Side user_;
  std::unique_ptr<Player> player_;
  decltype(make_referee(std::declval<Game>())) referee_;
  bool colour_;
};

template <FiniteGame Game>
std::unique_ptr<Match> match_of(const Proved<Game>& proved, std::optional<Side> user, bool colour) {
  const auto referee = make_referee(with_bound(proved.game, proved.proof[0]->bound));
  const Side first = referee->winner() ? Side::kHero : referee->mover();
  const Proof* proof = proof_for(proved.proof, user ? other(*user) : first);
  if (proof == nullptr && user)
    throw InputError("the certificate has no strategy against " + player_name(proved.game, *user));
  return std::make_unique<FiniteMatch<Game>>(proved.game, proof != nullptr ? *proof : *proved.proof[0], colour);
}

std::string trimmed_line(std::string line) {
  line = decode_text(std::move(line));
  const auto words = split_words(line);
  return words.empty() ? "" : std::string(words.front().begin(), words.back().end());
}

class Dialogue {
 public:
  Dialogue(Match& match, std::ostream& out) : match_(match), out_(out) {}

  /// A cell may be named like a command, so a legal move goes first. Returns false to quit.
  bool take(const std::string& line) {
    try {
      const std::string answer = match_.play(line);
      moves_.push_back(line);
      out_ << answer << '\n' << match_.position();
    } catch (const InputError& error) {
      const std::string command = lower_case(line.substr(line.starts_with(':') ? 1 : 0));
      if (command == "quit" || command == "exit" || command == "q") return false;
      if (command == "undo") {
        undo();
      } else if (command == "help" || command == "?") {
        out_ << match_.help() << "\nundo takes back your last move, help shows this, and quit stops.\n";
      } else {
        out_ << "Not allowed: " << error.what() << ". Try again, or type help.\n";
      }
    }
    return true;
  }

 private:
  void undo() {
    if (moves_.empty()) {
      out_ << "There is nothing to undo.\n";
      return;
    }
    out_ << "Took back " << printable(moves_.back()) << ".\n\n";
    moves_.pop_back();
    match_.restart();
    for (const std::string& move : moves_) match_.play(move);
    out_ << match_.position();
  }

  Match& match_;
  std::ostream& out_;
  std::vector<std::string> moves_;
};

}  // namespace

std::unique_ptr<Match> make_match(const Certificate& certificate, const std::string& as, bool colour) {
  const auto user = as.empty() ? std::nullopt : std::optional(side_named(certificate.question(), as));
  return std::visit([&](const auto& proved) { return match_of(proved, user, colour); }, certificate.content);
}

void play_match(Match& match, const Question& question, std::istream& in, std::ostream& out) {
  out << match.restart();
  out << match.help() << "\nYou can also type undo, help or quit.\n\n" << match.position();
  Dialogue dialogue(match, out);
  for (std::string line; !match.winner();) {
    out << capitalised(player_name(question, match.user())) << "> " << std::flush;
    if (!std::getline(in, line)) {
      out << '\n';
      return;
    }
    line = trimmed_line(line);
    if (!line.empty() && !dialogue.take(line)) return;
  }
  out << match.ending();
}

}  // namespace synth
