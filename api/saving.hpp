// Saving a run's certificate, so that neither its verdict nor an earlier run's proof is lost.
#pragma once

#include "api/enquiry.hpp"

namespace synth {

/// A reply that is not complete keeps the file's complete certificate of any question, and its stronger bounds for the
/// same one, with a warning. No signal stops it, and a run that has used up its `seconds` gets a little more.
/// Throws `InputError` where the file cannot be written in time.
void save_reply(const Path& path, Bulletin& reply, const Enquiry& enquiry, double seconds);

}  // namespace synth
