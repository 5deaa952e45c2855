// Users' names for cells and vertices, numbered in the order in which they first appear.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kernel/games/arena.hpp"

namespace synth {

class Names {
 public:
  /// The name's number, which is new if the name is.
  Cell add(std::string_view name) {
    if (const auto known = find(name)) return *known;
    numbers_.emplace(name, size());
    names_.emplace_back(name);
    return size() - 1;
  }
  [[nodiscard]] std::optional<Cell> find(std::string_view name) const {
    const auto entry = numbers_.find(name);
    return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
  }
  [[nodiscard]] const std::string& operator[](std::size_t cell) const { return names_[cell]; }
  [[nodiscard]] int size() const { return static_cast<int>(names_.size()); }
  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::vector<std::string> names_;
  std::unordered_map<std::string, Cell, Hash, std::equal_to<>> numbers_;
};

}  // namespace synth
