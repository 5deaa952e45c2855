// The two programs. Their `main` files include only this, and so take no time to compile.
#pragma once

namespace synth {

/// Each returns the exit code.
int run_synth(int argc, const char* const* argv);
int run_synth_check(int argc, const char* const* argv);

}  // namespace synth
