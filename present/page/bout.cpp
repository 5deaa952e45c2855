#include "present/page/bout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/poll.hpp"
#include "base/prose.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "present/board_drawing.hpp"
#include "present/picture.hpp"
#include "referees/positions.hpp"

namespace synth {
namespace {

/// The triangle's own parameter is 180/θ.
bool setup_is_theta(const Game& game) {
  return !parameter_names(game).empty() && triangle_of(*only<CompiledGame>(game)) != nullptr;
}

Values setup_values(const Game& game, const Setup& setup) {
  if (setup.parameters.size() != parameter_names(game).size()) throw InputError("type a value for each parameter");
  if (setup_is_theta(game)) return {kStraight / parse_angle(setup.parameters[0])};
  return setup.parameters.empty() ? Values()
                                  : read_parameters(game, fmt::format("{}", fmt::join(setup.parameters, ",")));
}

Strategy strategy_for_setup(const Certificate& certificate, const Setup& setup) {
  const Game& game = *certificate.question;
  auto found = strategy_of(certificate, setup.user ? std::optional(other(*setup.user)) : std::nullopt,
                           setup_values(game, setup));
  if (found) return *std::move(found);
  throw InputError("the certificate has no strategy " +
                   (setup.user ? "against " + printable(game.player(*setup.user)) : "for those values"));
}

/// The values in a small cube from that corner which meet the parameters' `where`, by their distance from the corner.
std::vector<Setup> setups_from(const Game& game, const Values& corner, std::optional<Side> user) {
  constexpr std::array kSideByDimension = {1, 19, 8, 6, 3, 2};
  constexpr int kMostTried = 256;
  const int side = kSideByDimension[std::min(corner.size(), kSideByDimension.size() - 1)];
  std::multimap<int, Setup> by_distance;
  for (int number = 0; number < kMostTried; ++number) {
    Setup setup{.user = user};
    int rest = number;
    int distance = 0;
    for (const Rational& least : corner) {
      setup.parameters.push_back((least + (rest % side)).text());
      distance += rest % side;
      rest /= side;
    }
    if (rest > 0) break;
    try {
      setup_values(game, setup);
    } catch (const InputError&) {
      continue;
    }
    by_distance.emplace(distance, setup);
  }
  std::vector<Setup> setups;
  for (const auto& entry : by_distance) setups.push_back(entry.second);
  return setups;
}

Values some_parameters(const Game& game) {
  Rules rules = only<CompiledGame>(game)->rules();
  At at(rules.exprs, find_point(rules.exprs, rules.assumption).value_or(Assignment()));
  Values values;
  for (const int variable : rules.parameters) values.push_back(at(rules.exprs.read(variable)));
  return values;
}

std::vector<Setup> candidate_setups(const Game& game, std::optional<Side> user) {
  constexpr std::size_t kEnough = 4;
  std::vector<Setup> setups;
  if (setup_is_theta(game)) {
    for (const char* theta : {"90", "60", "50", "45", "36", "30", "20"}) setups.push_back({{theta}, user});
    return setups;
  }
  const std::size_t count = parameter_names(game).size();
  if (count == 0) return {{.user = user.value_or(Side::kFoe)}, {.user = other(user.value_or(Side::kFoe))}};
  setups = setups_from(game, Values(count), user);
  return setups.size() >= kEnough ? setups : setups_from(game, some_parameters(game), user);
}

std::vector<std::string> text_lines(const std::string& text) {
  std::vector<std::string> all;
  for (Lines lines(text, ""); const auto line = lines.next();) all.emplace_back(*line);
  return all;
}

Json picture_json(const std::vector<Board>& boards) {
  const Picture picture = picture_of(boards);
  Json areas = Json::array();
  for (const auto& [id, name, area] : picture.parts) {
    const auto tenths = [](double length) { return std::round(10 * length) / 10; };
    areas.push_back(
        {{"id", id},
         {"name", name},
         {"box", {tenths(area.corner.x), tenths(area.corner.y), tenths(area.size.x), tenths(area.size.y)}}});
  }
  std::string text;
  for (const Board& board : boards) text += board_text(board, false);
  return {{"size", {picture.size.x, picture.size.y}},
          {"picture", text_lines(picture.svg)},
          {"text", text_lines(text)},
          {"areas", areas}};
}

/// Where the legal moves are too many to list: those that have a square of their own.
std::vector<Move> placed_moves(const Referee& referee, const std::vector<Board>& boards) {
  std::vector<Move> moves;
  for (const Board& board : boards) {
    for (const auto& [move, square] : board.place) {
      const bool is_burned = !board.squares.empty() && board.squares[square].look == Square::Look::kBurned;
      if (!is_burned && !referee.objection(move)) moves.push_back(move);
    }
  }
  return moves;
}

}  // namespace

std::vector<std::string> setup_names(const Game& game) {
  return setup_is_theta(game) ? std::vector<std::string>{"θ"} : parameter_names(game);
}

std::vector<Setup> usual_setups(const Certificate& certificate, std::optional<Side> user) {
  const Game& game = *certificate.question;
  std::vector<Setup> setups = candidate_setups(game, user);
  if (user && setup_names(game).empty()) strategy_for_setup(certificate, setups[0]);
  std::erase_if(setups, [&](const Setup& setup) {
    poll();
    return setup.user && !strategy_of(certificate, other(*setup.user), setup_values(game, setup));
  });
  if (setups.empty()) throw InputError("the certificate has no such strategy for small values of the parameters");
  return setups;
}

const Setup& first_setup(const std::vector<Setup>& usual) {
  return usual[usual[0].parameters.empty() ? 0 : 2 * usual.size() / 3];
}

Bout::Bout(const Certificate& certificate, const Setup& setup)
    : strategy_(strategy_for_setup(certificate, setup)), defence_(strategy_.proof), start_(strategy_.new_referee()) {}

void Bout::restart(Json* log, bool exploring) {
  exploring_ = exploring;
  referee_ = start_->copy();
  if (!referee_) referee_ = strategy_.new_referee();
  strategy_.player->restart();
  line_.clear();
  answer(log);
}

void Bout::play(const std::string& move, Json* log) {
  if (is_over()) throw InputError("the game is over");
  const Move parsed = referee_->parse(move);
  if (const auto objection = referee_->objection(parsed)) throw InputError(printable(*objection));
  if (!exploring_) strategy_.player->observe(*referee_, parsed);
  make(parsed, false, log);
  answer(log);
}

void Bout::answer(Json* log) {
  constexpr int kMostInARow = 1000;
  for (int made = 0; made < kMostInARow && !exploring_; ++made, poll()) {
    if (referee_->winner() || referee_->mover() != strategy_.side) return;
    make(strategy_.player->choose(*referee_), true, log);
  }
}

void Bout::make(Move move, bool by_strategy, Json* log) {
  line_.push_back(referee_->spell(move));
  if (log == nullptr) {
    referee_->play(move);
    return;
  }
  Json played = {{"player", printable(capitalised(strategy_.game->player(referee_->mover())))},
                 {"move", line_.back()},
                 {"words", printable(referee_->describe(move))}};
  const std::vector<Board> before = referee_->boards();
  referee_->play(move);
  played["at"] = parts_showing(move, before, referee_->boards());
  if (by_strategy)
    played["reason"] = referee_->winner() ? "This ends the game." : printable(strategy_.player->reason());
  log->push_back(std::move(played));
}

bool Bout::is_over() const { return referee_->winner() || (!exploring_ && referee_->mover() == strategy_.side); }

std::string Bout::ending() const {
  const auto winner = referee_->winner();
  if (!winner) return "The strategy goes on moving, and your turn may never come.";
  return printable(referee_->ending().value_or(capitalised(strategy_.game->player(*winner)) + " wins."));
}

std::optional<std::string> Bout::hint() const {
  const Move move = is_over() || exploring_ ? kNoMove : defence_.best(*referee_, *strategy_.player);
  return move == kNoMove ? std::nullopt : std::optional(referee_->spell(move));
}

Json Bout::heading() const {
  return {{"question", printable(strategy_.game->question_text())},
          {"you", printable(strategy_.game->player(other(strategy_.side)))}};
}

std::vector<Move> Bout::sample_moves() const {
  constexpr int kSamples = 6;
  std::vector<Move> moves;
  Random random(1);
  for (int i = 0; i < kSamples; ++i) {
    const Move move =
        exploring_ ? referee_->some_move(random, false) : strategy_.player->challenge(*referee_, random, false);
    if (move != kNoMove && std::ranges::count(moves, move) == 0) moves.push_back(move);
  }
  return moves;
}

std::unique_ptr<Referee> Bout::after(Move move) const {
  std::unique_ptr<Referee> later = referee_->copy();
  if (!later) {
    later = strategy_.new_referee();
    for (const std::string& text : line_) later->play(later->parse(text));
  }
  later->play(later->parse(referee_->spell(move)));
  return later;
}

/// A move that has no square of its own is shown where it changes the picture.
Json Bout::moves_json(const std::vector<Move>& moves, const std::vector<Board>& boards) const {
  constexpr std::size_t kMostTriedOut = 400;
  const bool has_squares = std::ranges::any_of(boards, [](const Board& board) { return !board.squares.empty(); });
  Json all = Json::array();
  for (const Move move : moves) {
    poll();
    std::vector<std::string> at = parts_named_by(move, boards);
    if (at.empty() && has_squares && moves.size() <= kMostTriedOut) at = parts_changed(boards, after(move)->boards());
    all.push_back({{"move", referee_->spell(move)}, {"words", printable(referee_->describe(move))}, {"at", at}});
  }
  return all;
}

/// What a good move does for the mover, and then a bad one.
Json Bout::legend() const {
  const auto sentence = [&](bool hero_wins) {
    return printable(fmt::format("After it, {} {} {}.", strategy_.game->player(Side::kHero),
                                 hero_wins ? "can still" : "cannot", strategy_.game->aim()));
  };
  const bool by_hero = referee_->mover() == Side::kHero;
  return Json::array({sentence(by_hero), sentence(!by_hero)});
}

Json Bout::position() const {
  const std::vector<Board> boards = referee_->boards();
  Json json = picture_json(boards);
  const Json none = Json::array();
  json.update({{"moves", none}, {"listed", true}, {"fields", none}, {"mover", ""}, {"legend", none}});
  json.update({{"ending", is_over() ? Json(ending()) : Json()}, {"hint", nullptr}});
  if (is_over()) return json;

  std::vector<Move> moves = listed_moves(*referee_);
  const std::vector<Move> placed = placed_moves(*referee_, boards);
  // The Devil may burn a square that is out of the picture.
  const bool overflows = !placed.empty() && moves.size() > placed.size() && only<Angel>(*strategy_.game) != nullptr;
  json["listed"] = !moves.empty() && !overflows;
  if (json["listed"] == false) moves = placed.empty() ? sample_moves() : placed;
  if (const auto best = hint()) {
    json["hint"] = *best;
    if (const Move move = referee_->parse(*best); std::ranges::count(moves, move) == 0) moves.push_back(move);
  }
  json["moves"] = moves_json(moves, boards);
  json["fields"] = referee_->fields();
  json["mover"] = printable(capitalised(strategy_.game->player(referee_->mover())));
  json["legend"] = legend();
  return json;
}

}  // namespace synth
