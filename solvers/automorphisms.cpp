#include "solvers/automorphisms.hpp"

#include <mutex>

// nauty's header is C, and spells this keyword in C's way.
#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
#include <nauty/nauty.h>

namespace synth {
namespace {

constexpr int kMostNautyNodes = 1000;

// nauty's callbacks take no context.
std::mutex nauty_mutex;
std::vector<Symmetry> nauty_generators;
int nauty_nodes = 0;

void keep_generator(int /*count*/, int* permutation, int* /*orbits*/, int /*orbit_count*/, int /*fixed*/, int size) {
  nauty_generators.emplace_back(permutation, permutation + size);
}

template <class... Unused>
void count_node(Unused... /*unused*/) {
  if (++nauty_nodes > kMostNautyNodes) nauty_kill_request = 1;
}

}  // namespace

std::vector<Symmetry> automorphisms(const std::vector<std::uint64_t>& colours, const std::vector<Edge>& edges) {
  const int size = static_cast<int>(colours.size());
  if (size < 2 || size > kMostSymmetryVertices) return {};
  const int words = SETWORDSNEEDED(size);
  std::vector<graph> matrix(static_cast<std::size_t>(words) * size);
  for (const auto& [a, b] : edges) {
    ADDONEEDGE(matrix.data(), a, b, words);
  }
  std::vector<int> order = identity(size);
  std::ranges::stable_sort(order, {}, [&](int vertex) { return colours[vertex]; });
  std::vector<int> colour_goes_on(size);
  for (int i = 0; i + 1 < size; ++i) colour_goes_on[i] = colours[order[i]] == colours[order[i + 1]] ? 1 : 0;

  const std::scoped_lock lock(nauty_mutex);
  DEFAULTOPTIONS_GRAPH(options);
  options.defaultptn = FALSE;
  options.userautomproc = keep_generator;
  options.usernodeproc = count_node;
  nauty_nodes = 0;
  nauty_kill_request = 0;
  statsblk statistics;
  std::vector<int> orbits(size);
  densenauty(matrix.data(), order.data(), colour_goes_on.data(), orbits.data(), &options, &statistics, words, size,
             nullptr);
  nauty_freedyn();
  nautil_freedyn();
  naugraph_freedyn();
  return std::exchange(nauty_generators, {});
}

}  // namespace synth
