// Strict access to JSON that someone else wrote. Each failure is an `InputError` that names the key.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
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

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json(nullptr);
}

/// Bytes that are not UTF-8 become replacement characters.
std::string dump(const Json& json, int indent = -1);

/// A list or an object that is still being parsed, and the key that is being read in it.
struct OpenValue {
  Json value;
  std::string key;
};
/// Sees each entry of a list, with all that it lies in, outermost first. An entry that it takes is not stored.
using Divert = std::function<bool(std::span<const OpenValue> path, const Json& entry)>;

/// Throws `InputError`, with the line.
Json parse_json(std::istream& in, const Divert& divert = nullptr);

/// Calls `read` on the file's text, and adds the file's name to its errors. A file that `is_binary` at its start is
/// passed on as it is.
void read_json_file(const Path& path, const std::function<void(std::istream&)>& read,
                    bool (*is_binary)(std::istream&) = nullptr);

/// Throws unless `format` is a version from 1 to `newest`.
void require_format(const Field& document, int newest);

}  // namespace synth
