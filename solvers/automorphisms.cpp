#include "solvers/automorphisms.hpp"

#include <mutex>
#include <numeric>

// nauty's header is C, and spells this keyword in C's way.
#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
#include <nauty/nausparse.h>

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

std::vector<Symmetry> automorphisms(const std::vector<std::uint64_t>& colours, const std::vector<Edge>& edges,
                                    int most_vertices) {
  const int size = static_cast<int>(colours.size());
  if (size < 2 || size > most_vertices) return {};
  std::vector<int> degrees(size);
  for (const auto& [a, b] : edges) ++degrees[a], ++degrees[b];
  std::vector<std::size_t> starts(size);
  std::exclusive_scan(degrees.begin(), degrees.end(), starts.begin(), std::size_t{0});
  std::vector<int> neighbours((2 * edges.size()) + 1);
  for (std::vector<std::size_t> next = starts; const auto& [a, b] : edges) {
    neighbours[next[a]++] = b;
    neighbours[next[b]++] = a;
  }
  SG_DECL(lists);
  lists.nv = size;
  lists.nde = 2 * edges.size();
  lists.v = starts.data();
  lists.d = degrees.data();
  lists.e = neighbours.data();
  std::vector<int> order = identity(size);
  std::ranges::stable_sort(order, {}, [&](int vertex) { return colours[vertex]; });
  std::vector<int> colour_goes_on(size);
  for (int i = 0; i + 1 < size; ++i) colour_goes_on[i] = colours[order[i]] == colours[order[i + 1]] ? 1 : 0;

  const std::scoped_lock lock(nauty_mutex);
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.userautomproc = keep_generator;
  options.usernodeproc = count_node;
  nauty_nodes = 0;
  nauty_kill_request = 0;
  statsblk statistics;
  std::vector<int> orbits(size);
  sparsenauty(&lists, order.data(), colour_goes_on.data(), orbits.data(), &options, &statistics, nullptr);
  nauty_freedyn();
  nautil_freedyn();
  nausparse_freedyn();
  return std::exchange(nauty_generators, {});
}

}  // namespace synth
