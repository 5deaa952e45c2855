#include "present/page/storyboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "present/page/bout.hpp"
#include "present/picture.hpp"

namespace synth {
namespace {

struct StoryFrame {
  /// The moves that led here, and how the game ended.
  std::vector<std::string> lines;
  std::vector<Board> boards;
};

StoryFrame story_frame(const Bout& bout, const Json& played) {
  constexpr std::size_t kMostLines = 3;
  StoryFrame frame{.boards = bout.referee().boards()};
  for (std::size_t i = played.size() - std::min(played.size(), kMostLines); i < played.size(); ++i) {
    frame.lines.push_back(fmt::format("{}. {}: {}", bout.line().size() - played.size() + i + 1,
                                      played[i]["player"].get<std::string>(), played[i]["words"].get<std::string>()));
  }
  if (played.empty()) frame.lines.emplace_back("The start");
  if (bout.referee().winner()) frame.lines.push_back(bout.ending());
  return frame;
}

/// The first few turns, and the last.
std::vector<StoryFrame> story_frames(Bout& bout) {
  constexpr std::size_t kMostSquares = 1200;
  constexpr std::size_t kMostFrames = 8;
  const Strategy& strategy = bout.strategy();
  const std::size_t most_turns = strategy.game->served_by_endless_play(strategy.side) ? kMostFrames - 1 : 200;
  Json played = Json::array();
  bout.restart(&played);
  std::vector<StoryFrame> frames = {story_frame(bout, played)};
  std::size_t squares = 1;
  for (const Board& board : frames[0].boards) squares += board.squares.size();
  const std::size_t most = std::clamp<std::size_t>(kMostSquares / squares, 1, kMostFrames);
  for (std::size_t turn = 0; turn < most_turns; ++turn) {
    const auto move = bout.hint();
    if (!move) break;
    played.clear();
    bout.play(*move, &played);
    if (frames.size() == most) frames.pop_back();
    frames.push_back(story_frame(bout, played));
  }
  return frames;
}

Spot draw_story_frame(Svg& svg, const StoryFrame& frame, Spot corner, std::size_t most_lines) {
  constexpr double kSize = 12;
  constexpr double kPitch = 15;
  double width = 0;
  for (double y = corner.y; const std::string& line : frame.lines) {
    svg.text({corner.x + 8, y += kPitch}, line, kSize);
    width = std::max(width, 8 + (0.58 * kSize * text_width(line)));
  }
  const double top = kPitch * static_cast<double>(most_lines);
  const Spot size = draw_boards(svg, frame.boards, {corner.x, corner.y + top});
  return {std::max(width, size.x), top + size.y};
}

}  // namespace

Spot draw_storyboard(Svg& svg, const Certificate& certificate, const View& view, Spot page) {
  constexpr double kLeft = 16;
  constexpr double kGap = 14;
  constexpr double kWidth = 820;
  Setup setup;
  std::optional<Bout> bout;
  try {
    setup = first_setup(usual_setups(certificate, view.side ? std::optional(other(*view.side)) : std::nullopt));
    bout.emplace(certificate, setup);
  } catch (const InputError&) {
    // Not every proof has a strategy from a start that is small enough to draw.
    return page;
  }
  const Game& game = *bout->strategy().game;
  std::string values;
  for (std::size_t i = 0; const std::string& name : setup_names(game))
    values += fmt::format("{} {} = {}", values.empty() ? " with" : ",", name, setup.parameters[i++]);
  if (!view.bare) {
    const std::string heading =
        fmt::format("One game{}, in which {} follows the strategy:", values, game.player(bout->strategy().side));
    page.y += 12 + svg.paragraph({kLeft, page.y + 8}, heading, 13, page.x - (2 * kLeft));
  }

  const std::vector<StoryFrame> frames = story_frames(*bout);
  std::size_t most_lines = 0;
  for (const StoryFrame& frame : frames) most_lines = std::max(most_lines, frame.lines.size());
  double widest = 0;
  for (const StoryFrame& frame : frames) {
    Svg scratch;
    widest = std::max(widest, draw_story_frame(scratch, frame, {}, most_lines).x);
  }
  Spot corner{kLeft, page.y};
  for (const StoryFrame& frame : frames) {
    if (corner.x > kLeft && corner.x + widest > kWidth) corner = {kLeft, page.y + kGap};
    const Spot size = draw_story_frame(svg, frame, corner, most_lines);
    page = {std::max(page.x, corner.x + size.x + kLeft), std::max(page.y, corner.y + size.y)};
    corner.x += widest + kGap;
  }
  return page;
}

}  // namespace synth
