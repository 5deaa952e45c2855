// The games that come from a file.
#include "base/errors.hpp"
#include "games/positional/reader.hpp"

namespace synth {

GameRow file_row() {
  using enum Option::Kind;
  return {"game",
          "A game from a file",
          "  synth game examples/tic-tac-toe.pg --for white\n  synth game examples/hex.pg --shortest",
          {{"FILE", kFile, "", "A .pg file"},
           {"for", kText, "PLAYER", "Whose win to ask about (default: the first player's)"},
           {"depth", kCount, "D", "The win must come within so many picks, of both players together"},
           {"shortest", kFlag, "", "Find the least such depth"}},
          {"file"},
          read_positional};
}

}  // namespace synth
