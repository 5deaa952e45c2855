#include "synth/describe.hpp"

#include <fmt/format.h>

namespace synth {
namespace {

std::string name_in(const Stones& /*game*/, Side side) { return side == Side::kHero ? "Amy" : "Ben"; }
std::string name_in(const Angel& /*game*/, Side side) { return side == Side::kHero ? "the Angel" : "the Devil"; }
std::string name_in(const Positional& game, Side side) { return std::string(name_of(game.colour(side))); }
std::string name_in(const Triangle& /*game*/, Side side) { return side == Side::kHero ? "Mulan" : "Shan-Yu"; }

std::string aim_in(const Stones& game) { return "ensure " + plural(game.bound.value(), "stone") + setting_of(game); }
std::string aim_in(const Angel& game) { return "survive " + plural(game.bound.value(), "round") + setting_of(game); }
std::string aim_in(const Positional& game) { return "force a win within " + plural(game.length(), "stone"); }

std::string aim_in(const Triangle& game) {
  std::string text = fmt::format("force an angle of {} from ", game.theta ? game.theta->text() : "theta");
  text += game.start ? "the triangle " + spell(*game.start) : "every triangle";
  if (game.cuts) text += " within " + plural(*game.cuts, "cut");
  return text;
}

}  // namespace

std::string setting_of(const Stones& game) {
  std::string text = game.board ? fmt::format(" on the {}x{} board", game.board->width, game.board->height)
                                : fmt::format(" on the graph of {} {}", game.graph->size(),
                                              game.graph->size() == 1 ? "vertex" : "vertices");
  if (!game.red.empty() || !game.blue.empty())
    text += fmt::format(" from {} red and {} blue", game.red.size(), game.blue.size());
  if (game.fuel) text += " within " + plural(*game.fuel, "round");
  return text;
}

std::string setting_of(const Angel& game) {
  std::string text = fmt::format(" with power {}", game.power);
  if (game.burns != 1) text += fmt::format(" against {} a round", plural(game.burns, "burn"));
  if (game.box) text += fmt::format(" within {} of the origin", *game.box);
  if (!game.burned.empty())
    text += fmt::format(" with {} burned before play", plural(std::ssize(game.burned), "square"));
  return text;
}

std::string player_name(const Question& question, Side side) {
  return std::visit([&](const auto& game) { return name_in(game, side); }, question);
}

Side side_named(const Question& question, const std::string& name) {
  const auto letters = [](const std::string& text) {
    std::string plain = lower_case(text);
    if (plain.starts_with("the ")) plain.erase(0, 4);
    std::erase_if(plain, [](char c) { return c == '-' || c == ' ' || c == '_'; });
    return plain;
  };
  for (const Side side : {Side::kHero, Side::kFoe}) {
    if (letters(player_name(question, side)) == letters(name)) return side;
  }
  throw InputError(fmt::format("{} is not a player of this game: they are {} and {}", quote(name),
                               player_name(question, Side::kHero), player_name(question, Side::kFoe)));
}

std::string aim_of(const Question& question) {
  return std::visit([](const auto& game) { return aim_in(game); }, question);
}

std::string question_text(const Question& question) {
  return fmt::format("Can {} {}?", player_name(question, Side::kHero), aim_of(question));
}

}  // namespace synth
