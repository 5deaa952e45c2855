// Worker threads with stacks deep enough for a search that recurses once a ply.
#pragma once

#include <functional>

namespace synth {

/// So many, or as many as the limit on address space leaves room for.
int affordable_threads(int wanted);

/// Runs `work(0)` to `work(threads - 1)` at once, each under the caller's budget, and waits for all.
/// Only as many run as the system will start, so any one of them must be able to do all the work.
/// Rethrows the exception of the lowest thread that threw one.
void in_parallel(int threads, const std::function<void(int)>& work);

}  // namespace synth
