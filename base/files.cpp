#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <iostream>
#include <random>
#include <system_error>

#include "base/budget.hpp"
#include "base/text.hpp"

namespace synth {
namespace {

std::optional<std::string> convert(std::string& bytes, const char* from, const char* to, std::size_t growth) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string converted(growth * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = converted.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = converted.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  converted.resize(converted.size() - out_left);
  return converted;
}

namespace fs = std::filesystem;

[[noreturn]] void fail_on(std::string_view verb, const Path& path, int code) {
  throw InputError(fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(code)));
}

/// Standard output or error, where the path leads to the same file.
std::ostream* standard_stream(const Path& path) {
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat named{};
    struct stat open{};
    if (stat(path.c_str(), &named) == 0 && fstat(descriptor, &open) == 0 && named.st_dev == open.st_dev &&
        named.st_ino == open.st_ino)
      return descriptor == STDOUT_FILENO ? &std::cout : &std::cerr;
  }
  return nullptr;
}

/// A write that fails throws at once, while errno still says why.
void write_checked(std::ostream& target, const Path& path, const std::function<void(std::ostream&)>& write) {
  std::ostream out(target.rdbuf());
  try {
    out.exceptions(std::ios::badbit);
    write(out);
    out.flush();
  } catch (const std::ios::failure&) {
    fail_on("write", path, errno != 0 ? errno : EIO);
  }
}

/// A new file beside the target of `path`, which is removed again unless it is committed.
class Draft {
 public:
  explicit Draft(const Path& path) : path_(path) {
    std::error_code code;
    if (path.empty()) fail_on("write", path, ENOENT);
    if (fs::is_directory(path, code)) fail_on("write", path, EISDIR);
    target_ = fs::weakly_canonical(fs::absolute(path), code);
    if (code) fail_on("write", path, code.value());
    if (fs::exists(target_, code) && access(target_.c_str(), W_OK) != 0) fail_on("write", path, errno);
    draft_ = target_.parent_path() / fmt::format(".synth-{}-{:x}.tmp", getpid(), std::random_device()());
    stream_.open(draft_, std::ios::binary);
    if (!stream_) fail_on("write", path, errno);
  }
  ~Draft() { unlink(draft_.c_str()); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  std::ostream& stream() { return stream_; }

  void commit() {
    stream_.close();
    if (!stream_) fail_on("write", path_, errno);
    if (const int descriptor = open(draft_.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
      fdatasync(descriptor);
      close(descriptor);
    }
    std::error_code code;
    if (const auto old = fs::status(target_, code); !code) fs::permissions(draft_, old.permissions(), code);
    fs::rename(draft_, target_, code);
    if (code) fail_on("write", path_, code.value());
  }

 private:
  Path path_;
  Path target_;
  Path draft_;
  std::ofstream stream_;
};

}  // namespace

std::string decode_text(std::string bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; })) return bytes;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    if (auto text = convert(bytes, "UTF-16", "UTF-8", 2)) return *text;
  }
  if (bytes.starts_with("\ufeff")) bytes.erase(0, 3);
  if (convert(bytes, "UTF-8", "UTF-16LE", 2)) return bytes;
  if (auto text = convert(bytes, "CP1252", "UTF-8", 3)) return *text;
  return convert(bytes, "ISO-8859-1", "UTF-8", 2).value();
}

bool is_stream(const Path& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored)) || standard_stream(path) != nullptr ||
         fs::equivalent(path.parent_path(), "/proc/self/fd", ignored);
}

std::ifstream open_for_reading(const Path& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) fail_on("read", path, EISDIR);
  std::ifstream in(path, std::ios::binary);
  if (!in) fail_on("read", path, errno);
  return in;
}

std::string read_text(const Path& path) {
  std::ifstream in = open_for_reading(path);
  return read_text(in, path);
}

std::string read_text(std::istream& in, const Path& path) {
  constexpr std::uintmax_t kMostBytes = 1'000'000'000;
  const auto require_small = [&](std::uintmax_t bytes) {
    if (bytes > kMostBytes) throw InputError(fmt::format("{}: larger than the limit of 1 GB", path.string()));
  };
  std::string bytes;
  std::error_code code;
  if (const std::uintmax_t size = fs::file_size(path, code); !code) {
    require_small(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (in.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), in.gcount());
    require_small(bytes.size());
    poll();
  }
  if (in.bad()) fail_on("read", path, errno);
  return decode_text(std::move(bytes));
}

std::set<std::string> names_in(const Path& folder) {
  std::set<std::string> names;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code); entry != fs::directory_iterator(); entry.increment(code))
    names.insert(entry->path().filename());
  return names;
}

bool is_listed(const Path& path) { return names_in(path.parent_path()).contains(path.filename()); }

void make_folder(const Path& path) {
  std::error_code code;
  fs::create_directories(path, code);
  if (code) fail_on("create", path, code.value());
}

void require_writable(const std::vector<Path>& outputs, std::vector<Path> inputs) {
  const auto resolved = [](const Path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  for (const Path& path : outputs) {
    if (path.empty() || is_stream(path)) continue;
    const Draft draft(path);
    for (const Path& input : inputs) {
      if (resolved(input) == resolved(path))
        throw InputError(fmt::format("writing {} would replace another file of this command", path.string()));
    }
    inputs.push_back(path);
  }
}

void write_file(const Path& path, const std::function<void(std::ostream&)>& write) {
  if (is_stream(path)) {
    if (std::ostream* standard = standard_stream(path)) return write_checked(*standard, path, write);
    std::ofstream out(path, std::ios::binary | std::ios::app);
    if (!out) fail_on("write", path, errno);
    write_checked(out, path, write);
    return;
  }
  Draft draft(path);
  write_checked(draft.stream(), path, write);
  draft.commit();
}

void write_text(const Path& path, std::string_view text) {
  write_file(path, [&](std::ostream& out) { out << text; });
}

}  // namespace synth
