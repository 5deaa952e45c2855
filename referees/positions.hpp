// The referee of any game, and the positions that moves lead to.
#pragma once

#include "kernel/games/compiled.hpp"
#include "kernel/games/table.hpp"
#include "referees/referee.hpp"

namespace synth {

/// The game must have a bound. `parameters` are the values of the open ones.
std::unique_ptr<Referee> make_referee(const Game& game, const Values& parameters = {});

/// These throw `InputError`, which names the first move that is illegal.
void replay(Referee& referee, const std::vector<std::string>& moves);
std::unique_ptr<Referee> replayed(const Game& game, const std::vector<std::string>& moves);

/// Throws `InputError` where one player has made a move of a step that both make at once, and the other has not.
void require_whole_steps(const Game& game, const Referee& referee);

/// The same question from the position after these legal moves, with the Angel's square as the new origin.
/// Null where no question can start at that turn.
std::shared_ptr<const Game> game_after(const Game& game, const std::vector<std::string>& moves);

/// A question that is being asked, whose opening moves may be spelt in any way that `play` takes. Throws `InputError`.
Question read_asked(Json question, const Origin& origin);

/// In any case, and without the "the". Throws `InputError`.
Side side_named(const Game& game, const std::string& name);

}  // namespace synth
