// Zeroed memory that becomes resident only where it is touched.
#pragma once

#include <cstddef>

#include "base/bits.hpp"

namespace synth {

class Pages {
 public:
  explicit Pages(std::size_t words);
  ~Pages();
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;

  /// Gives the memory back, and makes it zero again.
  void release();

  [[nodiscard]] Word* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::size_t size_;
  Word* data_;
};

}  // namespace synth
