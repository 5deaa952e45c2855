// A check of every lemma, on all cores.
#pragma once

#include <fmt/format.h>

#include <atomic>

#include "base/poll.hpp"
#include "base/threads.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// Each thread makes a checker, and calls its `step`. Blocks are taken from the root down, which suits the arenas'
/// caches.
template <class NewChecker, class Step>
void for_each_lemma(const Lemmas& lemmas, int threads, const NewChecker& new_checker, Step step) {
  constexpr int kBlock = 256;
  std::atomic<int> unclaimed = lemmas.size();
  in_parallel(std::min(threads, 1 + (lemmas.size() / kBlock)), [&](int /*thread*/) {
    auto checker = new_checker();
    for (int end = 0; (end = unclaimed.fetch_sub(kBlock)) > 0;) {
      for (int lemma = end - 1; lemma >= std::max(0, end - kBlock); --lemma) {
        poll();
        try {
          (checker.*step)(LemmaId{lemma});
        } catch (const Refusal& refusal) {
          unclaimed = 0;
          throw Refusal(fmt::format("lemma {}: {}", lemma, refusal.what()));
        }
      }
    }
  });
}

}  // namespace synth
