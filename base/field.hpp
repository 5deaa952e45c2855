// Strict access to JSON that someone else wrote. Each failure is an `InputError` that names the key. This header only
// declares the type: base/json.hpp defines it, which is slow to compile.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/text.hpp"

namespace synth {

using Json = nlohmann::ordered_json;

/// A value, with its name for messages.
class Field {
 public:
  Field(const Json& value, std::string name) : value_(&value), name_(std::move(name)) {}

  [[nodiscard]] Field operator[](const std::string& key) const;
  /// Nothing where the key is absent or null.
  [[nodiscard]] std::optional<Field> find(const std::string& key) const;
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<Field> items(std::size_t exactly) const;

  /// Throws for any other key, which would otherwise be a condition that is silently ignored.
  void allow_only(const std::vector<std::string_view>& keys) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] bool flag(const std::string& key) const;
  [[nodiscard]] Count integer(Count least = 0, Count most = kMostCount) const;
  [[nodiscard]] std::optional<Count> optional_integer(const std::string& key, Count least = 0,
                                                      Count most = kMostCount) const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] std::vector<std::int32_t> integers(Count least = -2 * kMostCount, Count most = 2 * kMostCount) const;

  [[nodiscard]] const Json& json() const { return *value_; }
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  const Json* value_;
  std::string name_;
};

/// Bytes that are not UTF-8 become replacement characters.
std::string dump(const Json& json, int indent = -1);

}  // namespace synth
