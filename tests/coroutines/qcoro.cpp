// QCoro's tasks start at once, and pass what they await through unchanged.
#include <qcorotask.h>

#include "script.hpp"

int main() {
    diary log;
    const auto running = script<QCoro::Task<>>(log);
    const int status = play(log, script_diary, [] {});
    return running.isReady() ? status : 1;
}
