// A language of games: one folder, and one row of `front_ends`. It gives rules, and what its referee needs.
#pragma once

#include <map>
#include <variant>

#include "base/lists.hpp"
#include "base/rational.hpp"
#include "kernel/games/game.hpp"
#include "kernel/rules/rules.hpp"

namespace synth {

// clang-format off
namespace language { struct Program; }
namespace bddl { struct Problem; }
namespace gdl { struct Match; }
namespace rpg { struct Program; }
// clang-format on
struct Triangle;

/// What a reader made of the files.
using Source = std::variant<std::shared_ptr<const language::Program>, std::shared_ptr<const bddl::Problem>,
                            std::shared_ptr<const gdl::Match>, std::shared_ptr<const rpg::Program>,
                            std::shared_ptr<const Triangle>>;

/// A game as its files state it. Its players are numbers 0 and 1.
class Script {
 public:
  virtual ~Script() = default;
  [[nodiscard]] virtual std::string player(int number) const = 0;
  [[nodiscard]] virtual Rules compile(int hero) const = 0;
  [[nodiscard]] virtual Source source() const = 0;
  /// How to type a move.
  [[nodiscard]] virtual std::string key() const = 0;
  /// The bound that the files themselves give, and what it counts.
  [[nodiscard]] virtual Count bound() const { return kNoBound; }
  [[nodiscard]] virtual std::string unit() const { return "pick"; }
  /// What the hero sets out to do.
  [[nodiscard]] virtual std::string aim(int /*hero*/) const { return "force a win"; }
  /// Whether the question is the value of a game with scores, which the rules alone do not decide.
  [[nodiscard]] virtual bool asks_value() const { return false; }
  /// What a user who asks about that hero should know.
  [[nodiscard]] virtual std::vector<std::string> warnings(int /*hero*/) const { return {}; }
};

struct FrontEnd {
  std::string_view language;
  /// None where the number of files tells.
  std::vector<std::string_view> extensions;
  std::size_t files = 1;
  /// How a source with no file name starts, after its comments.
  std::string_view opening;
  /// The options of `game` that only it takes.
  std::vector<std::string_view> options;
  /// Throws `InputError`.
  std::shared_ptr<const Script> (*read)(const std::vector<SourceFile>& files, const Field& question);
};

FrontEnd language_front_end();
FrontEnd rpg_front_end();
FrontEnd bddl_front_end();
FrontEnd gdl_front_end();

}  // namespace synth
