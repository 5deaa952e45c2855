#include "base/json.hpp"

#include <fmt/format.h>

#include <sstream>

#include "base/poll.hpp"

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
