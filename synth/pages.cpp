#include "synth/pages.hpp"

#include <sys/mman.h>

#include "base/errors.hpp"

namespace synth {

Pages::Pages(std::size_t words) : size_(words) {
  constexpr std::size_t kWorthHugePages = 1 << 18;
  void* memory =
      mmap(nullptr, words * sizeof(Word), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    throw Stopped(Reason::kMemory, "the system refused memory for the search: try a lower --memory");
  data_ = static_cast<Word*>(memory);
  if (words >= 2 * kWorthHugePages)
    madvise(data_ + kWorthHugePages, (words - kWorthHugePages) * sizeof(Word), MADV_HUGEPAGE);
}

Pages::~Pages() { munmap(data_, size_ * sizeof(Word)); }

void Pages::release() { madvise(data_, size_ * sizeof(Word), MADV_DONTNEED); }

}  // namespace synth
