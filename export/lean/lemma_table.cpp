#include "export/lean/lemma_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "export/lean/table.hpp"

namespace synth {

std::string lean_lemma_table(const std::vector<LemmaRow>& lemmas) {
  constexpr int kLemmasInRow = 64;
  constexpr int kFieldBits = 16;
  const auto width = [](Count number) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(number))); };
  int mask_bits = 0;
  int move_bits = 0;
  int lemma_bits = 0;
  for (const LemmaRow& lemma : lemmas) {
    mask_bits = std::max(mask_bits, static_cast<int>(mpz_sizeinbase(lemma.mask.get_mpz_t(), 2)));
    for (const LemmaRow::Link& link : lemma.links) {
      move_bits = std::max(move_bits, width(link.move));
      lemma_bits = std::max(lemma_bits, width(link.lemma));
    }
  }
  LeanTable table{"table", "(Nat × Nat)"};
  mpz_class heads;
  mpz_class links;
  Count first = 0;
  for (Count number = 0; const LemmaRow& lemma : lemmas) {
    mpz_class head = lemma.mask;
    for (const Count field : {Count{std::ssize(lemma.links)}, first, lemma.place}) {
      require_fits_lean(static_cast<double>(field), (1 << kFieldBits) - 1, "links in 64 lemmas");
      head = shifted(head, kFieldBits) + field;
    }
    heads += shifted(head, (number % kLemmasInRow) * ((3 * kFieldBits) + mask_bits));
    for (const LemmaRow::Link& link : lemma.links)
      links += shifted(shifted(link.lemma, move_bits) + link.move, first++ * (move_bits + lemma_bits));
    ++number;
    if (number % kLemmasInRow != 0 && number < std::ssize(lemmas)) continue;
    table.rows[(number - 1) / kLemmasInRow] = fmt::format("0x{}, 0x{}", heads.get_str(16), links.get_str(16));
    heads = links = first = 0;
  }
  return fmt::format("{}noncomputable def lemmas : Lemmas := .unpack table {} {} {} {}\n\n", table.definitions(),
                     lemmas.size(), mask_bits, move_bits, lemma_bits);
}

std::string lean_batches(std::string_view name, std::string_view test, Count size, Count batch, bool native) {
  std::string text;
  std::string all = fmt::format("{}0", name);
  const Count step = std::max<Count>(native ? size : batch, 1);
  for (Count first = 0; first == 0 || first < size; first += step) {
    text += fmt::format("theorem {}{} : allFrom ({}) {} {} = true := by {}\n", name, first / step, test, first,
                        std::min(step, size - first), lean_tactic(native));
    if (first > 0) all = fmt::format("allFrom_more ({}) {}{}", all, name, first / step);
  }
  return text + fmt::format("theorem {} : allFrom ({}) 0 {} = true := {}\n", name, test, size, all);
}

}  // namespace synth
