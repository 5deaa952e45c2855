// The strategies of a checked certificate, whatever the kind of its proof.
#pragma once

#include "kernel/certificate/certificate.hpp"
#include "strategy/player.hpp"

namespace synth {

struct Strategy {
  /// With its bound.
  std::shared_ptr<const Game> game;
  /// The values of the game's open parameters.
  Values parameters;
  Side side = Side::kHero;
  /// What the player reads, unless the certificate holds it.
  std::shared_ptr<const void> grounds;
  std::unique_ptr<Player> player;
  /// Null unless it is by lemmas.
  const Proof* proof = nullptr;

  /// The game at its start.
  [[nodiscard]] std::unique_ptr<Referee> new_referee() const;
};

/// The open parameters, by name. Most games have none.
std::vector<std::string> parameter_names(const Game& game);
/// From one number for each, joined by commas. Throws `InputError` unless they are of their types, and meet `where`.
Values read_parameters(const Game& game, std::string_view text);

/// The strategy of a side at these values of the parameters. With no side, that of whoever wins there, and of the first
/// to move where there are two. Nothing where the certificate has none. The certificate must outlive it.
std::optional<Strategy> strategy_of(const Certificate& certificate, std::optional<Side> side,
                                    const Values& parameters = {});

}  // namespace synth
