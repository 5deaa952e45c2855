// A position's boards as one picture, and the parts of it that a move is about.
#pragma once

#include "present/figures.hpp"

namespace synth {

struct Picture {
  struct Part {
    /// The same part has the same id in every position.
    std::string id;
    /// For people.
    std::string name;
    Area area;
  };
  std::string svg;
  Spot size;
  std::vector<Part> parts;
};

Picture picture_of(const std::vector<Board>& boards);
/// Draws the same with its top left there, and returns its size.
Spot draw_boards(Svg& svg, const std::vector<Board>& boards, Spot corner, std::vector<Picture::Part>* parts = nullptr);

// These give ids of parts.

/// The square that the move names, if it does.
std::vector<std::string> parts_named_by(Move move, const std::vector<Board>& boards);
/// The parts of the earlier picture that a move changes. Of a heap that shrinks, that is the first counter to go.
std::vector<std::string> parts_changed(const std::vector<Board>& before, const std::vector<Board>& after);
/// The parts of the later picture that show the move.
std::vector<std::string> parts_showing(Move move, const std::vector<Board>& before, const std::vector<Board>& after);

}  // namespace synth
