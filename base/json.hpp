// JSON, from text and from files.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/field.hpp"
#include "base/files.hpp"

namespace synth {

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json(nullptr);
}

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
