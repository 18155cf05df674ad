// Folly moves each awaiter into a wrapper, and resumes through a frame of its own and then an executor.
#include <folly/coro/Task.h>
#include <folly/executors/ManualExecutor.h>

#include "script.hpp"

int main() {
    diary log;
    folly::ManualExecutor executor;
    const auto running = co_withExecutor(&executor, script<folly::coro::Task<>>(log)).start();
    const int status = play(log, script_diary, [&] { executor.drain(); });
    return running.isReady() && running.hasValue() ? status : 1;
}
