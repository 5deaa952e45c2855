// A family is a list of questions, each to be written in some formats.
#pragma once

#include <functional>

#include "base/random.hpp"
#include "encode/writers.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"

namespace synth {

/// One question, both as a value and as a command line.
struct Subject {
  std::string family;
  std::string name;
  Question question;
  std::vector<std::string> words;
  /// The text of the file that the words name as "{}", and its extension.
  std::string file_text;
  std::string file_extension;

  /// Asks whether this side's template exists, in place of who wins.
  std::optional<Side> template_of;
  /// False for a question that nothing here decides in reasonable time.
  bool labelled = true;
  std::vector<Format> formats;
  /// Of a family that is not built in.
  std::string description;
};

using Subjects = std::vector<Subject>;

/// The greatest bound that the hero wins, of an open question.
using ValueOf = std::function<Count(const Question&)>;

/// Without a bound, which `bounded` adds.
Subject stones_board(int width, int height);
/// With so many seeded stones of each colour.
Subject stones_position(int side, int red, int blue, Random& random);
/// The union of `degree` seeded matchings between two halves.
Subject stones_graph(int vertices, int degree, Random& random);
Subject angel_subject(int power, int burns, std::optional<int> box);
Subject bounded(Subject subject, Count bound);

/// With so many seeded stones of each colour. Black moves first, and `stones` are placed.
Subject hex_subject(int side, int preset, int stones, Random& random);
/// Black wants the shape in any orientation. If `both`, so does White. Rows of the shape are split by '/'.
Subject polyomino_subject(const std::string& name, std::string_view shape, int width, int height, int stones,
                          bool both = false);
Subject row_subject(int length, int width, int height, int stones, bool both);
/// These ask about so many moves, of both players.
Subject breakthrough_subject(int width, int height, int depth);
Subject hunt_subject(int side, int depth);
Subject connect_subject(int width, int height);
Subject triangle_subject(const std::string& theta, int cuts);

/// Throws `InputError` for an unknown suite.
Subjects suite_subjects(const std::string& suite, std::uint64_t seed, const ValueOf& value_of);
/// A few sentences, for a competition's submission.
std::string_view family_description(const std::string& family);

}  // namespace synth
