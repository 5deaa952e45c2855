// Which cells matter, by Shannon's analogy: the board is a circuit between two borders, and a connection is a wire.
#pragma once

#include <cmath>

#include "synth/best_first/h_search.hpp"

namespace synth {

/// Adds to each free cell's score its share of the current.
template <class Set>
void add_currents(const PathGraph<Set>& graph, const HSearch<Set>& search, const Set& free,
                  std::vector<float>& scores) {
  constexpr float kLeak = 1e-4F;
  const Cell sink = graph.border(1);
  std::vector<Cell> vertices;
  for (const Cell vertex : (free | graph.groups()) - Set::only(sink)) vertices.push_back(vertex);
  const int size = static_cast<int>(vertices.size());
  const auto conductance = [&](Cell a, Cell b) {
    if (!search.linked(a).test(b)) return 0.0F;
    return free.test(a) && free.test(b) ? 1.0F : (free.test(a) || free.test(b) ? 2.0F : 50.0F);
  };
  // The last vertex is the source. The matrix is symmetric, so its upper half is enough.
  std::vector<float> matrix(static_cast<std::size_t>(size) * size);
  const auto row = [&](int i) { return matrix.data() + (static_cast<std::size_t>(i) * size); };
  for (int i = 0; i < size; ++i) {
    row(i)[i] += kLeak + conductance(vertices[i], sink);
    for (int j = i + 1; j < size; ++j) {
      const float wire = conductance(vertices[i], vertices[j]);
      row(i)[j] = -wire;
      row(i)[i] += wire;
      row(j)[j] += wire;
    }
  }
  for (int i = 0; i < size; ++i) {
    for (int j = i + 1; j < size; ++j) {
      const float factor = row(i)[j] / row(i)[i];
      for (int k = j; factor != 0 && k < size; ++k) row(j)[k] -= factor * row(i)[k];
    }
  }
  std::vector<float> voltage(sink + 1);
  for (int i = size - 1; i >= 0; --i) {
    float current = i == size - 1 ? 1 : 0;
    for (int j = i + 1; j < size; ++j) current -= row(i)[j] * voltage[vertices[j]];
    voltage[vertices[i]] = current / row(i)[i];
  }
  for (const Cell cell : free) {
    for (const Cell other : search.linked(cell))
      scores[cell] += conductance(cell, other) * std::abs(voltage[cell] - voltage[other]);
  }
}

}  // namespace synth
