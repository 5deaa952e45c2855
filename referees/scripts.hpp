// The literal interpreter of each language. It shares nothing with that language's compiler but the reader.
#pragma once

#include "kernel/games/front_end.hpp"
#include "referees/referee.hpp"

namespace synth {

/// `hero` is a player's number, and `parameters` are the values of the open ones.
std::unique_ptr<Referee> script_referee(std::shared_ptr<const language::Program> source, int hero, Count bound,
                                        const Values& parameters);
std::unique_ptr<Referee> script_referee(std::shared_ptr<const bddl::Problem> source, int hero, Count bound,
                                        const Values& parameters);
std::unique_ptr<Referee> script_referee(std::shared_ptr<const gdl::Match> source, int hero, Count bound,
                                        const Values& parameters);
std::unique_ptr<Referee> script_referee(std::shared_ptr<const rpg::Program> source, int hero, Count bound,
                                        const Values& parameters);
std::unique_ptr<Referee> script_referee(const std::shared_ptr<const Triangle>& source, int hero, Count bound,
                                        const Values& parameters);

}  // namespace synth
