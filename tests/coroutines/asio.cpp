// Asio's `awaitable` accepts only Asio's own types, so an ez task does the awaiting and calls Asio's handler.
#include <utility>  // Asio 1.22 uses std::exchange without it.
// The rest come after that.
#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/use_awaitable.hpp>

#include "script.hpp"

template <class T>
concept accepted_by_asio = requires(std::coroutine_traits<asio::awaitable<void>>::promise_type& promise, T awaited) {
    promise.await_transform(std::move(awaited));
};

static_assert(accepted_by_asio<asio::awaitable<int>>);
static_assert(!accepted_by_asio<ez::sequence> && !accepted_by_asio<ez::task>);

template <class Handler>
ez::task tell_when_over(ez::sequence awaited, Handler handler) {
    const ez::outcome how = co_await awaited;
    const auto executor = asio::get_associated_executor(handler);
    asio::post(executor, [how, told = std::move(handler)]() mutable { told(how); });
}

asio::awaitable<ez::outcome> end_of(ez::sequence awaited) {
    return asio::async_initiate<decltype(asio::use_awaitable), void(ez::outcome)>(
        [](auto handler, ez::sequence s) { ez::run(tell_when_over(s, std::move(handler))); }, asio::use_awaitable,
        awaited);
}

asio::awaitable<void> await_two(diary& log) {
    log.note(co_await end_of(lasting(2)));
    const ez::sequence doomed = lasting(9);
    lasting(1).call([doomed] { doomed.kill(); });
    log.note(co_await end_of(doomed));
}

int main() {
    diary log;
    asio::io_context context;
    asio::co_spawn(context, await_two(log), asio::detached);
    return play(log, "2:completed 3:killed ", [&] { context.poll(); });
}
