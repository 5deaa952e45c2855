#include "present/play.hpp"

#include <fmt/format.h>

#include <iostream>

#include "base/files.hpp"
#include "base/prose.hpp"
#include "present/board_drawing.hpp"
#include "present/defence.hpp"
#include "referees/positions.hpp"

namespace synth {
namespace {

class RefereedMatch final : public Match {
 public:
  RefereedMatch(const Game& game, NewReferee new_referee, std::unique_ptr<Player> player, Side user, bool colour,
                const Proof* proof)
      : game_(at_bound(game, game.bound)),
        new_referee_(std::move(new_referee)),
        user_(user),
        player_(std::move(player)),
        colour_(colour),
        defence_(proof) {}

  std::string restart() override {
    referee_ = new_referee_();
    player_->restart();
    return fmt::format("{} You are {}.\n", game_->question_text(), game_->player(user_)) + answer();
  }

  std::string play(const std::string& text) override {
    const Move move = referee_->parse(text);
    if (const auto objection = referee_->objection(move)) throw InputError(printable(*objection));
    player_->observe(*referee_, move);
    referee_->play(move);
    return answer();
  }

  [[nodiscard]] std::string position() const override {
    std::string text;
    for (const Board& board : referee_->boards()) text += board_text(board, colour_);
    return text;
  }
  std::optional<std::string> hint() override {
    const Move move = defence_.best(*referee_, *player_);
    return move == kNoMove ? std::nullopt : std::optional(printable(referee_->spell(move)));
  }
  [[nodiscard]] std::string help() const override { return game_->key(); }
  [[nodiscard]] std::optional<Side> winner() const override { return referee_->winner(); }
  [[nodiscard]] std::string prompt() const override { return referee_->prompt(); }
  [[nodiscard]] Side user() const override { return user_; }
  [[nodiscard]] std::string ending() const override {
    return referee_->ending().value_or(capitalised(game_->player(winner().value())) + " wins.") + "\n";
  }

 private:
  std::string answer() {
    constexpr std::size_t kMostCharacters = 100'000;
    std::string text;
    while (!referee_->winner() && referee_->mover() != user_) {
      if (text.size() > kMostCharacters)
        throw Stopped(Reason::kNone, "the strategy goes on moving, and your turn may never come");
      const Move move = player_->choose(*referee_);
      text += fmt::format("{} plays {}.\n", capitalised(game_->player(other(user_))), printable(referee_->spell(move)));
      referee_->play(move);
    }
    return text;
  }

  std::shared_ptr<const Game> game_;
  NewReferee new_referee_;
  Side user_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Referee> referee_;
  bool colour_;
  Defence defence_;
};

std::unique_ptr<Match> match_of(const Game& game, const Proofs& proofs, std::optional<Side> user, bool colour) {
  const auto referee = make_referee(*at_bound(game, proofs[0]->bound));
  const Side first = referee->winner() ? Side::kHero : referee->mover();
  const Proof* proof = proof_for(proofs, user ? other(*user) : first);
  if (proof == nullptr && user) throw InputError("the certificate has no strategy against " + game.player(*user));
  if (proof == nullptr) proof = proofs[0].get();
  const auto bounded = at_bound(game, proof->bound);
  return refereed_match(
      *bounded, [bounded] { return make_referee(*bounded); }, make_player(game, *proof), other(proof->winner), colour,
      proof);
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
      } else if (command == "hint") {
        const auto move = match_.hint();
        out_ << "No move beats this strategy." << (move ? " To hold out, try " + *move + "." : "") << '\n';
      } else if (command == "help" || command == "?") {
        out_ << match_.help()
             << "\nundo takes back your last move, hint suggests one, help shows this, and quit stops.\n";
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

std::unique_ptr<Match> refereed_match(const Game& game, NewReferee new_referee, std::unique_ptr<Player> player,
                                      Side user, bool colour, const Proof* proof) {
  return std::make_unique<RefereedMatch>(game, std::move(new_referee), std::move(player), user, colour, proof);
}

std::unique_ptr<Match> make_match(const Certificate& certificate, const std::string& as, bool colour) {
  const auto user = as.empty() ? std::nullopt : std::optional(side_named(*certificate.question, as));
  if (certificate.regions) return region_match(certificate, user, colour);
  return match_of(*certificate.question, certificate.proofs, user, colour);
}

void play_match(Match& match, const Question& question, std::istream& in, std::ostream& out) {
  out << match.restart();
  out << match.help() << "\nYou can also type undo, hint, help or quit.\n\n" << match.position();
  Dialogue dialogue(match, out);
  for (std::string line; !match.winner();) {
    out << capitalised(question->player(match.user())) << match.prompt() << "> " << std::flush;
    if (!std::getline(in, line)) {
      out << '\n';
      return;
    }
    line = trimmed(decode_text(line));
    if (!line.empty() && !dialogue.take(line)) return;
  }
  out << match.ending();
}

}  // namespace synth
