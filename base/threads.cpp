#include "base/threads.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <exception>
#include <vector>

#include "base/poll.hpp"

namespace synth {
namespace {

// Address space only: a page is resident once the recursion has reached it.
constexpr std::size_t kStackBytes = std::size_t{128} << 20;

struct Worker {
  const std::function<void(int)>* work = nullptr;
  StopFlag* flag = nullptr;
  int index = 0;
  pthread_t thread{};
  bool started = false;
  std::exception_ptr failure;
};

void* run_worker(void* argument) {
  auto& worker = *static_cast<Worker*>(argument);
  StopFlag::watched = worker.flag;
  try {
    (*worker.work)(worker.index);
  } catch (...) {
    worker.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

int affordable_threads(int wanted) {
  // Each also gets a heap of its own, and they may have a quarter of the address space.
  constexpr rlim_t kShareOfOne = 4 * (kStackBytes + (std::size_t{64} << 20));
  rlimit space{};
  return getrlimit(RLIMIT_AS, &space) == 0
             ? static_cast<int>(std::clamp<rlim_t>(space.rlim_cur / kShareOfOne, 1, wanted))
             : wanted;
}

void in_parallel(int threads, const std::function<void(int)>& work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  std::vector<Worker> workers(affordable_threads(threads));
  for (int index = 0; Worker& worker : workers) {
    worker.work = &work;
    worker.flag = StopFlag::watched;
    worker.index = index++;
    worker.started = pthread_create(&worker.thread, &attributes, run_worker, &worker) == 0;
  }
  pthread_attr_destroy(&attributes);
  for (const Worker& worker : workers) {
    if (worker.started) pthread_join(worker.thread, nullptr);
  }
  if (std::ranges::none_of(workers, &Worker::started))
    throw Stopped(Reason::kMemory, "the system refused to start a thread");
  for (const Worker& worker : workers) {
    if (worker.failure) std::rethrow_exception(worker.failure);
  }
}

}  // namespace synth
