#include "base/json.hpp"

#include <fmt/format.h>

#include <sstream>

#include "base/budget.hpp"

namespace synth {
namespace {

/// Builds the document from the parser's events.
class DocumentBuilder final : public Json::json_sax_t {
 public:
  explicit DocumentBuilder(const Divert& divert) : divert_(divert) {}
  Json take() { return std::move(document_); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& name) override {
    if (open_.back().value.contains(name)) throw InputError("an object has the key " + quote(name) + " twice");
    open_.back().key = name;
    return true;
  }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view cause = error.what();
    throw InputError("not JSON: " + printable(cause.substr(cause.find(' ') + 1, 200)));
  }

 private:
  bool open(Json container) {
    constexpr std::size_t kMostDepth = 32;
    poll();
    if (open_.size() > kMostDepth) throw InputError("it is nested too deeply");
    open_.push_back({std::move(container), ""});
    return true;
  }
  bool close() {
    Json done = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(done));
  }
  bool add(Json value) {
    if (open_.empty()) {
      document_ = std::move(value);
    } else if (open_.back().value.is_object()) {
      open_.back().value[open_.back().key] = std::move(value);
    } else if (!divert_ || !divert_(open_, value)) {
      open_.back().value.push_back(std::move(value));
    }
    return true;
  }

  const Divert& divert_;
  std::vector<OpenValue> open_;
  Json document_;
};

}  // namespace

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

Json parse_json(std::istream& in, const Divert& divert) {
  DocumentBuilder builder(divert);
  Json::sax_parse(in, &builder);
  // The parser takes a zero byte for the end of the input.
  if (!in.eof()) throw InputError("not JSON: it has a zero byte");
  return builder.take();
}

void read_json_file(const Path& path, const std::function<void(std::istream&)>& read,
                    bool (*is_binary)(std::istream&)) {
  // A large file is ours, so it is UTF-8, and can be streamed.
  constexpr std::uintmax_t kLarge = 16 << 20;
  std::error_code unknown;
  std::ifstream file = open_for_reading(path);
  const bool streamed =
      (std::filesystem::file_size(path, unknown) > kLarge && !unknown) || (is_binary != nullptr && is_binary(file));
  std::istringstream text(streamed ? "" : read_text(file, path));
  try {
    read(streamed ? static_cast<std::istream&>(file) : text);
  } catch (const InputError& error) {
    throw InputError(printable(path.string()) + ": " + error.what());
  }
}

void require_format(const Field& document, int newest) {
  if (const Count format = document["format"].integer(1); format > newest) {
    throw InputError(fmt::format("it has format {}, and this release reads up to format {}", format, newest));
  }
}

}  // namespace synth
