// A checked proof by sums, as a player. The proof must outlive it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "kernel/sums/sums.hpp"
#include "strategy/check_options.hpp"
#include "strategy/strategies.hpp"

namespace synth::sums {

/// Checks the certificate, and plays its strategy on the literal rules. Throws `Refusal`.
Validation validate(const Certificate& certificate, const CheckOptions& options);

/// As `strategy_of`.
std::optional<Strategy> strategy_by_sums(const Certificate& certificate, std::optional<Side> side,
                                         const Values& parameters);

/// By a move's name, whether it wins for the player who makes it.
using SettledMoves = std::map<std::string, bool>;
/// Checks the certificate of one position's nimber, and gives the moves there that leave only known nimbers.
SettledMoves settled_first_moves(const Certificate& certificate, int threads);
SettledMoves first_moves_by_nimbers(Parts& game, const Nimbers& nimbers);

// One for each kind of lemma.
std::unique_ptr<Player> nimber_player(Parts& game, const Sums& start, std::function<int(Part)> nimber_of);
std::unique_ptr<Player> race_player(Reserves& reserves, const Losses& losses, int player);
std::unique_ptr<Player> row_player(Rows& rows, const LostSums& lost, int player);

}  // namespace synth::sums
