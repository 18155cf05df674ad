// Awaiting from a library that wraps awaiters. The library here is a stand-in; tests/coroutines has real ones.
#include <ez/task.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <support/test.hpp>

namespace {

/// Owns an awaiter, and gives it a frame whose type is erased.
template <class Awaiter>
struct stand_in_wrapper {
    Awaiter inner;

    bool await_ready() { return inner.await_ready(); }
    auto await_suspend(std::coroutine_handle<> frame) { return inner.await_suspend(frame); }
    auto await_resume() { return inner.await_resume(); }
};

/// A stand-in for another library's coroutine type. It starts at once, and is destroyed with its object.
class stand_in {
public:
    struct promise_type {
        stand_in get_return_object() { return stand_in{std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }

        /// Moves the awaiter three times, and destroys what it was moved from before the wait begins.
        template <class Awaitable>
        auto await_transform(Awaitable&& awaited) {
            auto first = operator co_await(std::forward<Awaitable>(awaited));
            const auto second = std::make_unique<decltype(first)>(std::move(first));
            auto third = std::move(*second);
            return stand_in_wrapper<decltype(first)>{std::move(third)};
        }
    };

    explicit stand_in(std::coroutine_handle<> frame) : frame_(frame) {}
    stand_in(stand_in&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
    ~stand_in() {
        if (frame_) frame_.destroy();
    }

    [[nodiscard]] std::coroutine_handle<> frame() const { return frame_; }

private:
    std::coroutine_handle<> frame_;
};

/// Tasks that are awaited from outside run on the default scheduler.
struct wrapping_game : game {
    /// Each task holds a copy, so the count tells how many frames there are.
    std::shared_ptr<int> token = std::make_shared<int>();

    wrapping_game() { ez::set_default_scheduler(&scheduler); }

    [[nodiscard]] long live_tasks() const { return token.use_count() - 1; }
    ez::sequence delay(float seconds) { return spawn().delay(seconds); }
    ez::task nap(float seconds) { return nap_holding(token, seconds); }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): the frame keeps the copy
    ez::task nap_holding([[maybe_unused]] std::shared_ptr<int> held, float seconds) { co_await delay(seconds); }

    void note(ez::outcome how) { log += how == ez::outcome::completed ? "completed" : "killed"; }
    void note(std::size_t winner) { log += std::to_string(winner); }

    template <class Part>
    static std::vector<Part> vector_of(Part first, Part second) {
        std::vector<Part> parts;
        parts.push_back(std::move(first));
        parts.push_back(std::move(second));
        return parts;
    }

    /// Calls `test(awaitable, result)`, in a section each, for every kind of wait. All are over at 1 s.
    template <class Test>
    void for_each_kind(Test test) {
        SECTION("a sequence") { test(delay(1), "completed"); }
        SECTION("a task") { test(nap(1), "completed"); }
        SECTION("all of a list") { test(ez::all_of(delay(0.5F), nap(1)), "completed"); }
        SECTION("all of a list with a lambda") {
            test(ez::all_of(delay(0.5F), [this, held = token] { return nap(1); }), "completed");
        }
        SECTION("all of some sequences") { test(ez::all_of(vector_of(delay(1), delay(0.5F))), "completed"); }
        SECTION("all of some tasks") { test(ez::all_of(vector_of(nap(1), nap(0.5F))), "completed"); }
        SECTION("any of a list") { test(ez::any_of(delay(9), nap(1)), "1"); }
        SECTION("any of some sequences") { test(ez::any_of(vector_of(delay(1), delay(9))), "0"); }
        SECTION("any of some tasks") { test(ez::any_of(vector_of(nap(9), nap(1))), "1"); }
    }
};

// GCC 12 warns of its own frame type, when a coroutine template has internal types and its file is included.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

template <class Awaitable>
stand_in await_wrapped(wrapping_game& g, Awaitable awaited) {
    g.note(co_await std::move(awaited));
    g.spawn().to(&g.x, 1, 1);
}

/// Counts its resumptions, as the frame would that a library puts between an awaiter and its executor.
struct stand_in_relay {
    struct promise_type {
        stand_in_relay get_return_object() {
            return {stand_in{std::coroutine_handle<promise_type>::from_promise(*this)}};
        }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };

    stand_in owner;
};

stand_in_relay count_resumptions(int& count) {
    for (;; co_await std::suspend_always{}) ++count;
}

}  // namespace

TEST_CASE_METHOD(wrapping_game, "a wrapped awaiter resumes at the instant of the end, with its result") {
    for_each_kind([&](auto awaited, const char* result) {
        const stand_in outside = await_wrapped(*this, std::move(awaited));
        update(0.75F);
        CHECK(log.empty());
        update(0.75F);
        CHECK(log == result);
        CHECK(x == 0.5F);
        CHECK(scheduler.size() == 1);
    });
    CHECK(live_tasks() == 0);
}

TEST_CASE_METHOD(wrapping_game, "a coroutine may be destroyed in a wrapped wait, and what it awaited plays on") {
    const bool started = GENERATE(false, true);
    for_each_kind([&](auto awaited, const char* /*result*/) {
        std::optional<stand_in> outside{await_wrapped(*this, std::move(awaited))};
        if (started) update(0.75F);
        const std::size_t playing = scheduler.size();
        outside.reset();
        CHECK(scheduler.size() == playing);
        update(10);
        CHECK(log.empty());
        CHECK(scheduler.size() == 0);
    });
    CHECK(live_tasks() == 0);
}

TEST_CASE_METHOD(wrapping_game, "an awaiter that is moved and dropped starts, kills and leaks nothing") {
    for_each_kind([&](auto awaited, const char* /*result*/) {
        const std::size_t playing = scheduler.size();
        {
            auto first = operator co_await(std::move(awaited));
            STATIC_REQUIRE(std::is_nothrow_move_constructible_v<decltype(first)>);
            const auto second = std::move(first);
        }
        CHECK(scheduler.size() == playing);
        CHECK(live_tasks() == 0);
    });
}

TEST_CASE_METHOD(wrapping_game, "an awaiter that has been moved from waits for nothing and kills nothing") {
    for_each_kind([&](auto awaited, const char* /*result*/) {
        const std::size_t playing = scheduler.size();
        auto first = operator co_await(std::move(awaited));
        const auto second = std::move(first);
        // NOLINTNEXTLINE(bugprone-use-after-move): that is the test
        CHECK((first.await_ready() || !first.await_suspend(std::noop_coroutine())));
        first.await_resume();
        CHECK(scheduler.size() == playing);
    });
}

TEST_CASE_METHOD(wrapping_game, "a wrapped awaiter tells of a kill") {
    const auto awaited = delay(1);
    const stand_in outside = await_wrapped(*this, awaited);
    awaited.kill();
    CHECK(log == "killed");
}

TEST_CASE_METHOD(wrapping_game, "a wrapped awaiter rethrows what its task threw") {
    const auto fail = [this]() -> ez::task {
        co_await delay(1);
        throw std::runtime_error{"boom"};
    };
    const auto catcher = [&]() -> stand_in {
        try {
            co_await fail();
        } catch (const std::runtime_error& fault) {
            log += fault.what();
        }
    };
    const stand_in outside = catcher();
    update(1);
    CHECK(log == "boom");
}

TEST_CASE_METHOD(wrapping_game, "a race is settled once, though its library takes the result later") {
    int resumptions = 0;
    const stand_in_relay relay = count_resumptions(resumptions);
    const auto winner = delay(1);
    const auto loser = delay(2).on_complete(say("completed")).on_kill(say("killed"));
    auto race = operator co_await(ez::any_of(loser, winner));
    REQUIRE(race.await_suspend(relay.owner.frame()));
    update(1);
    CHECK(log == "killed");
    update(2);
    CHECK(resumptions == 1);
    CHECK(race.await_resume() == 1);
}
