#include "base/field.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"

namespace synth {

void Field::fail(std::string_view cause) const { throw InputError(fmt::format("{} {}", name_, cause)); }

std::optional<Field> Field::find(const std::string& key) const {
  if (!value_->is_object()) fail("must be an object");
  const auto entry = value_->find(key);
  if (entry == value_->end() || entry->is_null()) return std::nullopt;
  return Field(*entry, "\"" + key + "\"");
}

Field Field::operator[](const std::string& key) const {
  if (auto field = find(key)) return *std::move(field);
  fail("has no \"" + key + "\"");
}

std::vector<Field> Field::items() const {
  if (!value_->is_array()) fail("must be a list");
  std::vector<Field> all;
  for (const Json& item : *value_) all.emplace_back(item, "an entry of " + name_);
  return all;
}

std::vector<Field> Field::items(std::size_t exactly) const {
  std::vector<Field> all = items();
  if (all.size() != exactly) fail(fmt::format("must have {} entries", exactly));
  return all;
}

void Field::allow_only(const std::vector<std::string_view>& keys) const {
  if (!value_->is_object()) fail("must be an object");
  for (const auto& entry : value_->items()) {
    if (std::ranges::count(keys, entry.key()) == 0) fail("cannot have the key " + quote(entry.key()));
  }
}

bool Field::boolean() const {
  if (!value_->is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

bool Field::flag(const std::string& key) const {
  const auto field = find(key);
  return field && field->boolean();
}

Count Field::integer(Count least, Count most) const {
  if (!value_->is_number_integer() || number() < static_cast<double>(least) || number() > static_cast<double>(most)) {
    fail(fmt::format("must be a whole number from {} to {}", least, most));
  }
  return value_->get<Count>();
}

std::optional<Count> Field::optional_integer(const std::string& key, Count least, Count most) const {
  const auto field = find(key);
  return field ? std::optional(field->integer(least, most)) : std::nullopt;
}

double Field::number() const {
  if (!value_->is_number()) fail("must be a number");
  return value_->get<double>();
}

std::string Field::text() const {
  if (!value_->is_string()) fail("must be a string");
  return value_->get<std::string>();
}

std::vector<std::string> Field::texts() const {
  std::vector<std::string> all;
  for (const Field& item : items()) all.push_back(item.text());
  return all;
}

std::vector<std::int32_t> Field::integers(Count least, Count most) const {
  if (!value_->is_array()) fail("must be a list");
  std::vector<std::int32_t> all;
  Field item(*value_, "an entry of " + name_);
  for (const Json& value : *value_) {
    item.value_ = &value;
    all.push_back(static_cast<std::int32_t>(item.integer(least, most)));
  }
  return all;
}

std::string dump(const Json& json, int indent) { return json.dump(indent, ' ', false, Json::error_handler_t::replace); }

}  // namespace synth
