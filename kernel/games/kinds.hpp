// Every kind of game, as `match` needs them.
#pragma once

#include "kernel/games/angel/angel.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/positional/rules.hpp"
#include "kernel/games/stones/stones.hpp"
