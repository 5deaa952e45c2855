#include "synth/rules/sieve.hpp"

#include <map>

namespace synth {

Sieve::Sieve(const std::vector<std::optional<std::vector<Mask>>>& tests)
    : all_((words_for(static_cast<int>(tests.size())) + kLanes - 1) / kLanes * std::size_t{kLanes}) {
  std::map<int, std::vector<std::pair<std::size_t, std::uint8_t>>> readers;
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (!tests[test]) continue;
    all_[test / kWordBits] |= Word{1} << (test % kWordBits);
    for (const auto& [word, facts] : *tests[test]) {
      for (int place = word * int{sizeof(Word)};
           const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof(Word)>>(facts)) {
        if (byte != 0) readers[place].emplace_back(test, byte);
        ++place;
      }
    }
  }
  tables_.assign(readers.size() * (all_.size() / kLanes) * kByteValues, ~Lanes{});
  for (const auto& [place, some] : readers) {
    for (const auto& [test, byte] : some) {
      Lanes* table = &tables_[((test / kWordBits / kLanes * readers.size()) + bytes_.size()) * kByteValues];
      for (std::size_t value = 0; value < kByteValues; ++value) {
        if ((value & byte) != 0) table[value][test / kWordBits % kLanes] &= ~(Word{1} << (test % kWordBits));
      }
    }
    bytes_.push_back(place);
  }
}

}  // namespace synth
