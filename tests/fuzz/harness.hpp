// A reader may reject its input, or run into the limit. Anything else is a finding.
#pragma once

#include <functional>

#include "base/budget.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace synth::test {

inline int survive(const std::uint8_t* data, std::size_t size, const std::function<void(const std::string&)>& read) {
  Budget budget(0.2, 1500);
  const Budget::Scope scope(&budget);
  try {
    read(decode_text({data, data + size}));
  } catch (const InputError&) {
    return 0;
  } catch (const Refusal&) {
    return 0;
  } catch (const Stopped&) {
    return 0;
  }
  return 0;
}

}  // namespace synth::test
