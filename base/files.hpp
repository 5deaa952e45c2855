// Reading a file as people save it, and writing one whole or not at all.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace synth {

using Path = std::filesystem::path;

/// A pipe, a device or an open descriptor. It is appended to, as renaming over it would replace it.
bool is_stream(const Path& path);

std::ifstream open_for_reading(const Path& path);

/// UTF-8 from UTF-8, from UTF-16 with a byte order mark, or else from Windows-1252 or Latin-1.
std::string decode_text(std::string bytes);
/// The file's text in UTF-8, without a byte order mark. Files past 1 GB are refused.
std::string read_text(const Path& path);
/// The same, of a file that is open.
std::string read_text(std::istream& in, const Path& path);

/// The folder's entries, or none where it cannot be read. This is the way to look for what another machine writes: NFS
/// may remember for a minute that a name was missing, but it asks the server again when a folder is opened.
std::set<std::string> names_in(const Path& folder);
/// Whether its folder lists it.
bool is_listed(const Path& path);

/// With its parents. It may exist already.
void make_folder(const Path& path);

/// Throws the error that writing each output would, so that it comes before a long solve. It is also an
/// error if one would replace another, or one of the inputs. Empty paths are skipped.
void require_writable(const std::vector<Path>& outputs, std::vector<Path> inputs = {});

/// Writes beside `path`, then renames. If `write` throws, `path` is left as it was.
void write_file(const Path& path, const std::function<void(std::ostream&)>& write);
void write_text(const Path& path, std::string_view text);

}  // namespace synth
