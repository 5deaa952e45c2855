// A checked certificate in the game's own words and pictures.
#pragma once

#include "present/board_drawing.hpp"
#include "strategy/validation.hpp"

namespace synth {

/// One strategy.
struct Section {
  std::string text;
  /// Lines that are not to be wrapped.
  std::vector<std::string> items;
  std::vector<Board> boards;
  std::optional<Side> winner;
  /// Set where the text only leads in to the items. A drawing has this, and then a play of the strategy.
  std::string gist;
};

enum class Detail : std::uint8_t { kBrief, kFull };

inline constexpr int kTextWidth = 96;

/// What to leave out of a picture.
struct View {
  /// No prose.
  bool bare = false;
  /// Only this side's strategy.
  std::optional<Side> side;
};

/// What is proved, in a sentence or two.
std::string headline(const Certificate& certificate);
/// Throws `InputError` where the view's side has no strategy.
std::vector<Section> sections_of(const Certificate& certificate, Detail detail, const View& view);
std::string strategy_text(const Certificate& certificate, Detail detail, bool colour, const View& view = {});
std::string strategy_svg(const Certificate& certificate, const View& view = {});
/// The top of each strategy as a tree, for Graphviz. Throws `InputError` unless the game is finite.
std::string strategy_dot(const Certificate& certificate, const View& view);

// Each game's share.

Section explain_template(const Question& question, const Template& strategy, Side winner);

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool use_colour();

}  // namespace synth
