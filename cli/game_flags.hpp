// A row of the table of games, as flags.
#pragma once

#include "api/table.hpp"
#include "cli/common/command.hpp"

namespace synth {

/// The command stores their values in `given`, which must outlive it.
void add_game_flags(CLI::App& command, const GameRow& row, QuestionFlags& given);

/// From the words of a command line, such as "imo2018 --board 3..5 --k 4". Throws `InputError`.
Entries questions_in(std::vector<std::string> words);

}  // namespace synth
