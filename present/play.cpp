#include "present/play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "base/files.hpp"
#include "base/prose.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "present/board_drawing.hpp"
#include "referees/positions.hpp"
#include "strategy/defence.hpp"
#include "strategy/strategies.hpp"

namespace synth {
namespace {

class RefereedMatch final : public Match {
 public:
  RefereedMatch(Strategy strategy, bool colour)
      : strategy_(std::move(strategy)),
        game_(strategy_.game),
        user_(other(strategy_.side)),
        player_(strategy_.player.get()),
        colour_(colour),
        defence_(strategy_.proof) {}

  std::string restart() override {
    referee_ = strategy_.new_referee();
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
    return move == kNoMove ? std::nullopt : std::optional(printable(referee_->describe(move)));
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
      text +=
          fmt::format("{} plays {}.\n", capitalised(game_->player(other(user_))), printable(referee_->describe(move)));
      referee_->play(move);
    }
    return text;
  }

  Strategy strategy_;
  std::shared_ptr<const Game> game_;
  Side user_;
  Player* player_;
  std::unique_ptr<Referee> referee_;
  bool colour_;
  Defence defence_;
};

std::unique_ptr<Match> match_of(const Certificate& certificate, std::optional<Side> user, const Values& parameters,
                                bool colour) {
  auto strategy = strategy_of(certificate, user ? std::optional(other(*user)) : std::nullopt, parameters);
  if (!strategy) {
    throw InputError("the certificate has no strategy " +
                     (user ? "against " + printable(certificate.question->player(*user)) : "there"));
  }
  return std::make_unique<RefereedMatch>(*std::move(strategy), colour);
}

/// The user first gives the open parameters their values, and then takes the side that loses there.
class OpenMatch final : public Match {
 public:
  OpenMatch(const Certificate& certificate, std::optional<Side> user, bool colour)
      : certificate_(certificate), game_(*only<CompiledGame>(*certificate.question)), wanted_(user), colour_(colour) {}

  std::string restart() override {
    inner_.reset();
    return "";
  }

  std::string play(const std::string& move) override {
    if (inner_) return inner_->play(move);
    const Values values = asks_theta() ? Values{kStraight / parse_angle(move)} : read_parameters(game_, move);
    inner_ = match_of(certificate_, wanted_, values, colour_);
    return inner_->restart();
  }

  [[nodiscard]] std::string position() const override {
    if (inner_) return inner_->position();
    if (asks_theta()) return "  Choose theta, as in 45 or 180/7.\n";
    return printable(fmt::format("  Choose {}.", fmt::join(parameter_names(game_), ","))) + '\n';
  }

  std::optional<std::string> hint() override { return inner_ ? inner_->hint() : std::nullopt; }
  [[nodiscard]] std::string help() const override { return game_.key(); }
  [[nodiscard]] std::string prompt() const override { return inner_ ? inner_->prompt() : ""; }
  [[nodiscard]] std::optional<Side> winner() const override { return inner_ ? inner_->winner() : std::nullopt; }
  [[nodiscard]] Side user() const override { return inner_ ? inner_->user() : wanted_.value_or(Side::kFoe); }
  [[nodiscard]] std::string ending() const override { return inner_->ending(); }

 private:
  [[nodiscard]] bool asks_theta() const { return triangle_of(game_) != nullptr; }

  const Certificate& certificate_;
  const CompiledGame& game_;
  std::optional<Side> wanted_;
  bool colour_;
  std::unique_ptr<Match> inner_;
};

Values values_set(const Game& game, const std::vector<std::string>& settings) {
  const std::vector<std::string> names = parameter_names(game);
  std::vector<std::string> values(names.size());
  for (const std::string& setting : settings) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos) throw InputError("--set takes NAME=VALUE, not " + quote(setting));
    const std::string name = trimmed(setting.substr(0, sign));
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw InputError("the certificate has no open parameter " + quote(name));
    if (!std::exchange(values[found - names.begin()], trimmed(setting.substr(sign + 1))).empty())
      throw InputError("--set names " + quote(name) + " twice");
  }
  if (const auto missing = std::ranges::find(values, ""); missing != values.end())
    throw InputError("--set needs a value for " + quote(names[missing - values.begin()]) + " too");
  return read_parameters(game, fmt::format("{}", fmt::join(values, ",")));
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

std::unique_ptr<Match> make_match(const Certificate& certificate, const std::string& as, bool colour,
                                  const std::vector<std::string>& settings) {
  const auto user = as.empty() ? std::nullopt : std::optional(side_named(*certificate.question, as));
  if (!settings.empty()) return match_of(certificate, user, values_set(*certificate.question, settings), colour);
  if (parameter_names(*certificate.question).empty()) return match_of(certificate, user, {}, colour);
  return std::make_unique<OpenMatch>(certificate, user, colour);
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
