// Boost.Cobalt's coroutines pass what they await through unchanged, and its `join` keeps the awaiters itself.
#include <boost/asio/io_context.hpp>
#include <boost/cobalt/join.hpp>
#include <boost/cobalt/promise.hpp>

#include "script.hpp"

namespace cobalt = boost::cobalt;

cobalt::promise<void> script_then_join(diary& log) {
    co_await script<cobalt::promise<void>>(log);
    const auto [how, winner] = co_await cobalt::join(task_lasting(1), ez::any_of(lasting(9), lasting(1)));
    log.note(how);
    log.note(winner);
}

int main() {
    boost::asio::io_context context;
    cobalt::this_thread::set_executor(context.get_executor());
    diary log;
    const auto running = script_then_join(log);
    const int status = play(log, script_diary + std::string{"13:completed 13:won by 1 "}, [&] {
        context.restart();
        context.poll();
    });
    return running.ready() ? status : 1;
}
