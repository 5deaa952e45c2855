#include "kernel/games/game.hpp"

#include <nlohmann/json.hpp>

namespace synth {

void Game::write_json(std::ostream& out) const { out << dump(json()); }

}  // namespace synth
