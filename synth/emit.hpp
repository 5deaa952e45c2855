// A question as an instance for other solvers.
#pragma once

#include "base/files.hpp"
#include "encode/writers.hpp"
#include "kernel/games/game.hpp"

namespace synth {

struct EmitRequest {
  Format format = Format::kQdimacs;
  /// Asks whether this side's template exists, in place of who wins.
  std::optional<Side> template_of;
  /// The formula's truth, for formats that state it.
  std::optional<bool> status;
};

/// Throws `InputError` where the question does not suit the format, or the file would pass 4 GB.
Sizes emit(std::ostream& out, const Question& question, const EmitRequest& request);
/// The sizes end with the file's bytes.
Sizes emit_file(const Path& path, const Question& question, const EmitRequest& request);

}  // namespace synth
