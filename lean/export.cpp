#include "lean/export.hpp"

#include <fmt/format.h>

#include "check/angel.hpp"
#include "check/templates.hpp"
#include "explain/explain.hpp"
#include "lean/sources.hpp"

namespace synth {
namespace {

std::string lean_layers(const Angel& game, const Proof& proof) {
  constexpr std::size_t kMostSquares = 20'000;
  std::string text = "def layers : List (List Point) := [\n  [(0, 0)]";
  std::size_t squares = 0;
  for (const auto& layer : layers_of(proof.whole.value())) {
    text += ",\n  [";
    for (const Point square : layer)
      text += fmt::format("{}({}, {})", text.back() == '[' ? "" : ", ", square.x, square.y);
    text += ']';
    squares += layer.size();
  }
  if (squares > kMostSquares)
    throw InputError(
        fmt::format("Lean export takes layers of up to {} squares in all, and these have {}", kMostSquares, squares));
  return text +
         fmt::format("]\n\ntheorem angel_wins : FiniteAngelWins {} {} := layers_sound layers (by decide +kernel)\n",
                     game.power, proof.bound);
}

}  // namespace

std::string lean_of(const Angel& game, const Proofs& proofs) {
  if (game.burns != 1 || game.box || !game.burned.empty()) {
    throw InputError("Lean export covers the plain Angel game, without --burns, --box or --burned");
  }
  const Proof* hero = proof_for(proofs, Side::kHero);
  const Proof* foe = proof_for(proofs, Side::kFoe);
  std::string text = std::string(lean_source("angel")) + "\n/-! ## The certificate -/\n\n";
  const bool counted = hero != nullptr && counting_winner(with_bound(game, hero->bound)) == Side::kHero;
  if ((hero != nullptr && !hero->whole && !counted) || (foe != nullptr && game.power != 0)) {
    throw InputError("Lean export covers the Angel's counting and layers certificates, and this one is made of lemmas");
  }
  if (hero != nullptr && hero->whole && hero->whole->kind == kLayers) {
    text += lean_layers(game, *hero) + '\n';
  } else if (hero != nullptr) {
    text += fmt::format("theorem angel_wins : FiniteAngelWins {} {} := counting_sound (by decide +kernel)\n\n",
                        game.power, hero->bound);
  }
  if (foe == nullptr)
    return text + fmt::format("theorem result : FiniteAngelWins {} {} := angel_wins\n", game.power, proofs[0]->bound);
  if (hero != nullptr)
    return text +
           "theorem result : FiniteAngelWins 0 0 ∧ ∀ n, FiniteAngelWins 0 n → n < 1 := ⟨angel_wins, powerless⟩\n";
  return text + fmt::format("theorem result : ¬ FiniteAngelWins 0 {} := fun h => absurd (powerless _ h) (by decide)\n",
                            foe->bound);
}

std::string lean_file(const Certificate& certificate) {
  const auto* stones = certificate.question.as<Stones>();
  const auto* angel = certificate.question.as<Angel>();
  if (stones == nullptr && angel == nullptr) {
    throw InputError("Lean export covers imo2018 and angel, and this certificate is of " +
                     quote(certificate.question->json()["game"].get<std::string>()));
  }
  const std::string body =
      stones != nullptr ? lean_of(*stones, certificate.proofs) : lean_of(*angel, certificate.proofs);
  return fmt::format(
      "/-! # {}\n\nWritten by synth. It needs Lean 4 and no library. The game comes first, and the theorem last. -/\n\n"
      "set_option maxRecDepth 100000\n\n{}\n#print axioms result\n",
      headline(certificate), body);
}

}  // namespace synth
