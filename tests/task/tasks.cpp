#include <ez/task.hpp>
#include <memory>
#include <stdexcept>
#include <support/heap.hpp>
#include <support/test.hpp>
#include <thread>

namespace {

/// Logs its own destruction.
struct local {
    std::string& log;
    explicit local(std::string& where) : log(where) {}
    local(const local&) = delete;
    ~local() { log += '~'; }
};

/// Another library's coroutine type: eager, and destroyed with its object.
struct foreign {
    struct promise_type {
        foreign get_return_object() { return foreign{std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };

    std::coroutine_handle<> frame;
    explicit foreign(std::coroutine_handle<> made) : frame(made) {}
    foreign(foreign&& other) noexcept : frame(std::exchange(other.frame, {})) {}
    ~foreign() {
        if (frame) frame.destroy();
    }
};

const char* text_of(ez::outcome how) { return how == ez::outcome::completed ? "c" : "k"; }

ez::task log_outcome(game& g, ez::sequence awaited) { g.log += text_of(co_await awaited); }

ez::task pause_for(game& g, float seconds) { co_await g.spawn().delay(seconds); }

ez::task fail_after(game& g, float seconds) {
    co_await pause_for(g, seconds);
    throw std::runtime_error{"boom"};
}

ez::task descend(game& g, int depth, bool side_by_side, int& unwound) {
    if (depth == 0) co_await g.spawn().delay(1000);
    else if (side_by_side) co_await ez::all_of(descend(g, depth - 1, true, unwound));
    else co_await descend(g, depth - 1, false, unwound);
    ++unwound;
}

foreign await_from_outside(game& g, ez::sequence awaited) {
    const local guard{g.log};
    g.log += text_of(co_await awaited);
    co_await g.spawn().to(&g.x, 1, 1);
}

}  // namespace

GAME_TEST("ten awaited tweens of 0.1 s end at 1 s at any frame rate") {
    const int rate = GENERATE(1, 7, 30, 47, 60, 144);
    const auto s = scheduler
                       .run([&]() -> ez::task {
                           for (int i = 1; i <= 10; ++i) co_await spawn().to(&x, i, 0.1F);
                       })
                       .on_complete(say("done"));
    frames(rate - 1, static_cast<float>(rate));
    CHECK((s.alive() && x == about(10 - 10.0 / rate, 1e-4)));
    frames(1, static_cast<float>(rate));
    CHECK((x == 10 && log == "done" && scheduler.size() == 0));
}

GAME_TEST("run keeps a lambda's captures alive, and starts in the next update") {
    scheduler
        .run([this, text = std::string(50, 'a')]() -> ez::task {
            log += text[0];
            co_await spawn().delay(1);
            log += text[49];
        })
        .to(&x, 1, 1);
    CHECK(log.empty());
    update(1.5F);
    CHECK((log == "aa" && x == 0.5F));
}

GAME_TEST("the handle of a task that has ended can be fed and controlled") {
    const auto s = scheduler.run(pause_for(*this, 1)).delay(1);
    for (int i = 1; i <= 40; ++i) {
        s.to(&x, i, 1);
        update(1);
    }
    s.pause().kill();
    CHECK(x == 38);
}

GAME_TEST("a task that awaits a sequence nested after it can be killed") {
    const auto inner = spawn().delay(1).on_kill(say("k"));
    const auto s = scheduler.run(log_outcome(*this, inner)).then(inner);
    update(1);
    s.kill();
    update(1);
    CHECK((log == "k" && scheduler.size() == 0));
}

GAME_TEST("a task that is never run is destroyed") {
    auto life = std::make_shared<int>();
    const auto make = [](std::shared_ptr<int> held) -> ez::task { co_return void(++*held); };
    static_cast<void>(make(life));
    scheduler.run(make(life)).kill();
    update(1);
    CHECK((life.use_count() == 1 && *life == 0));
}

TEST_CASE("a killed task has its locals destroyed once, and never resumes") {
    std::string log;
    auto scheduler = std::make_unique<ez::scheduler>();
    auto scope = std::make_unique<ez::scope>(*scheduler);
    auto value = std::make_shared<float>();
    ez::sequence awaited;
    const auto s = scope->run([&]() -> ez::task {
        const local guard{log};
        awaited = scheduler->spawn().to(value.get(), 1, 1).with().shake(value.get(), 1, 1);
        co_await awaited;
        log += '?';
    });
    scheduler->update(0.1F);
    scheduler->update(0.1F);
    SECTION("by kill") { s.kill(); }
    SECTION("by its scope") {
        value.reset();
        scope.reset();
    }
    SECTION("by clear_scene") {
        value.reset();
        scheduler->clear_scene();
    }
    SECTION("by the end of its scheduler") { scheduler.reset(); }
    SECTION("by a binding") {
        s.bind(value);
        value.reset();
    }
#if defined(__cpp_lib_jthread)
    SECTION("by a stop token") {
        std::stop_source stop;
        s.bind(stop.get_token());
        stop.request_stop();
    }
#endif
    if (scheduler) scheduler->update(5);
    CHECK((log == "~" && !s.alive() && !awaited.alive()));
}

GAME_TEST("a task may kill itself or destroy its own scope") {
    auto scope = std::make_unique<ez::scope>(scheduler);
    const bool by_scope = GENERATE(false, true);
    const bool awaits_dead = GENERATE(false, true);
    ez::sequence self;
    self = scope->run([&]() -> ez::task {
        const local guard{log};
        by_scope ? scope.reset() : void(self.kill());
        const ez::sequence next = awaits_dead ? ez::sequence{} : spawn().call(say("?"));
        co_await next;
        log += '?';
    });
    frames(3);
    CHECK((log == "~" && scheduler.size() == 0));
}

GAME_TEST("two tasks await one sequence") {
    const auto shared = spawn().delay(1);
    const auto first = scheduler.run(log_outcome(*this, shared));
    scheduler.run(log_outcome(*this, shared));
    update(0.5F);
    std::string expected = "cc";
    SECTION("that completes") {}
    SECTION("that is killed") { shared.kill(), expected = "kk"; }
    SECTION("and one of them is killed") { first.kill(), expected = "k"; }
    update(0.5F);
    CHECK(log == expected);
}

GAME_TEST("tasks that await each other can still be paused, bound and killed") {
    ez::sequence second;
    bool wanted = true;
    const auto first = scheduler.run([&]() -> ez::task { co_await second; });
    second = scheduler.run(log_outcome(*this, first));
    update(1);
    first.pause().play().bind([&] { return wanted; });
    second.bind([] { return true; });
    update(1);
    CHECK(scheduler.size() == 2);
    wanted = false;
    update(1);
    CHECK((scheduler.size() == 0 && log.empty()));
}

GAME_TEST("completing a task gives up once what it awaits has run away") {
    int passes = 0;
    const auto awaited = spawn().loop(1'000'000).call([&] { ++passes; }).delay(1);
    scheduler.run(log_outcome(*this, awaited)).complete();
    CHECK(reported(ez::errc::runaway, "complete()"));
    CHECK(passes <= 200'000);
}

GAME_TEST("a dead sequence resumes at once, with how it ended") {
    const auto completed = spawn().complete();
    const auto killed = spawn().kill();
    for (const auto& dead : {completed, killed, ez::sequence{}}) scheduler.run(log_outcome(*this, dead));
    update(0);
    CHECK(log == "ckk");
}

GAME_TEST("a task waits for a paused sequence, and pausing a task pauses what it awaits") {
    const auto awaited = spawn().to(&x, 1, 1).pause();
    const auto s = scheduler.run(log_outcome(*this, awaited));
    update(5);
    awaited.play();
    update(0.5F);
    s.pause();
    update(5);
    CHECK((x == 0.5F && log.empty()));
    s.play();
    update(0.5F);
    CHECK(log == "c");
}

GAME_TEST("a task outlives the object whose sequence it awaits, and goes on in full") {
    auto scope = std::make_unique<ez::scope>(scheduler);
    scheduler.run([&]() -> ez::task {
        log += text_of(co_await scope->spawn().delay(9));
        log += text_of(co_await spawn().to(&x, 1, 1));
    });
    update(1);
    scope.reset();
    CHECK(log.empty());
    update(0.5F);
    CHECK((log == "k" && x == 0.5F));
    update(0.5F);
    CHECK(log == "kc");
}

GAME_TEST("a kept sequence resumes a task on each completion") {
    const auto kept = spawn().to(&x, 1, 1).keep();
    scheduler.run([&]() -> ez::task {
        log += text_of(co_await kept);
        log += text_of(co_await kept.restart());
        log += text_of(co_await kept.reverse());
    });
    for (const char* expected : {"c", "cc", "ccc"}) {
        update(1);
        CHECK(log == expected);
    }
}

GAME_TEST("a foreign coroutine can await, and be destroyed while it does") {
    const auto awaited = spawn().delay(1);
    auto outside = std::make_unique<foreign>(await_from_outside(*this, awaited));
    SECTION("it loses no time") {
        update(1.5F);
        CHECK((log == "c" && x == 0.5F));
        outside.reset();
    }
    SECTION("it is destroyed") {
        outside.reset();
        update(2);
        CHECK(log == "~");
    }
    SECTION("it is destroyed between the kill and its resumption") {
        awaited.kill();
        auto scope = std::make_unique<ez::scope>(scheduler);
        outside = std::make_unique<foreign>(await_from_outside(*this, scope->spawn().delay(1)));
        scope.reset();
        outside.reset();
        update(2);
        CHECK(log == "k~~");
    }
}

GAME_TEST("a foreign coroutine can await a task") {
    ez::set_default_scheduler(&scheduler);
    const foreign outside = [](game& g) -> foreign { g.log += text_of(co_await pause_for(g, 1)); }(*this);
    update(1);
    CHECK(log == "c");
}

GAME_TEST("a million awaits in a row need no stack") {
    int n = 0;
    scheduler.run([&]() -> ez::task {
        for (; n < 1'000'000; n += 2) {
            co_await ez::sequence{};
            co_await []() -> ez::task { co_return; }();
        }
    });
    update(0);
    CHECK(n == 1'000'000);
}

GAME_TEST("10,000 nested tasks finish, pause and die without a deep stack") {
    int unwound = 0;
    const auto s = scheduler.run(descend(*this, 10'000, GENERATE(false, true), unwound));
    frames(200);
    s.pause().play();
    const bool killed = GENERATE(false, true);
    if (killed) s.kill();
    update(1000);
    CHECK((unwound == (killed ? 0 : 10'001) && scheduler.size() == 0));
}

GAME_TEST("all_of resumes when the last has ended, and loses no time") {
    scheduler.run([&]() -> ez::task {
        log += text_of(co_await ez::all_of(spawn().delay(1), pause_for(*this, 0.5F), spawn().delay(0.25F)));
        std::vector<ez::sequence> more;
        more.push_back(spawn().to(&x, 1, 1));
        more.push_back(spawn().kill());
        log += text_of(co_await ez::all_of(more));
    });
    const int count = GENERATE(1, 90);
    for (int i = 0; i < count; ++i) update(1.5F / static_cast<float>(count));
    CHECK((log == "c" && x == 0.5F));
    update(1);
    CHECK(log == "ck");
}

GAME_TEST("any_of gives the one that ends first in time, and kills the rest") {
    const bool with_task = GENERATE(false, true);
    std::size_t winner = 9;
    scheduler.run([&]() -> ez::task {
        const auto slow = spawn().delay(1.25F);
        const auto endless = spawn().loop().delay(1).on_kill(say("k"));
        if (with_task) winner = co_await ez::any_of(slow, pause_for(*this, 1), endless);
        else winner = co_await ez::any_of(slow, spawn().delay(1), endless);
        co_await spawn().to(&x, 1, 1);
    });
    const int count = GENERATE(1, 90);
    for (int i = 0; i < count; ++i) update(1.5F / static_cast<float>(count));
    CHECK((winner == 1 && log == "k" && x == 0.5F));
}

GAME_TEST("next_frame gives each later update's dt") {
    scheduler.run([&]() -> ez::task {
        while (x < 1) x += co_await ez::next_frame;
    });
    update(9);
    scheduler.speed(0.5F);
    frames(3, 2);
    CHECK(x == 0.75F);
    frames(3, 2);
    CHECK((x == 1 && scheduler.size() == 0));
}

GAME_TEST("awaiting what takes no time runs once an update") {
    scheduler.run([&]() -> ez::task {
        for (;;) co_await spawn().call(say("a"));
    });
    frames(3);
    CHECK(log == "aaa");
}

GAME_TEST("an exception reaches whoever awaits the task, or else update") {
    const int way = GENERATE(0, 1, 2);
    scheduler.run([&]() -> ez::task {
        try {
            if (way == 0) co_await fail_after(*this, 1);
            if (way == 1) co_await scheduler.run(fail_after(*this, 1));
            if (way == 2) co_await ez::all_of(fail_after(*this, 1), pause_for(*this, 99));
        } catch (const std::runtime_error& caught) {
            log += caught.what();
        }
        co_await fail_after(*this, 1);
    });
    CHECK_NOTHROW(update(1.5F));
    CHECK(log == "boom");
    CHECK_THROWS_WITH_TEXT(update(1), "boom");
    CHECK(scheduler.size() == 0);
}

GAME_TEST("complete skips through a task") {
    const auto s = scheduler
                       .run([&]() -> ez::task {
                           co_await spawn().to(&x, 1, 9).call(say("a"));
                           co_await ez::next_frame;
                           co_await ez::all_of(pause_for(*this, 9), spawn().to(&y, 1, 9));
                           log += 'b';
                       })
                       .on_complete(say("!"));
    frames(GENERATE(0, 5));
    s.complete();
    CHECK((x == 1 && y == 1 && log == "ab!" && scheduler.size() == 0));
}

GAME_TEST("steady tasks do not allocate") {
    const auto play = [&] {
        for (int i = 0; i < 300; ++i) {
            scheduler.run([&]() -> ez::task {
                co_await pause_for(*this, 0.1F);
                co_await ez::any_of(pause_for(*this, 0.1F), spawn().to(&x, 1, 0.2F));
            });
            frames(1);
        }
    };
    play();
    CHECK(heap_calls_in(play) == 0);
}

GAME_TEST("an any_of that is ended by the winner of another resumes in the same update") {
    const auto never = [&] { return scheduler.run([&]() -> ez::task { co_await spawn().delay(100); }); };
    const auto signal = spawn().delay(100);
    scheduler.run([&, other = never()]() -> ez::task {
        co_await ez::any_of(spawn().delay(0.5F), other);
        log += "first ";
        signal.complete();
    });
    scheduler.run([&, other = never()]() -> ez::task {
        co_await ez::any_of(signal, other);
        log += "second";
    });
    update(1);
    CHECK(log == "first second");
    scheduler.shrink();
    update(1);
    CHECK(scheduler.size() == 0);
}

GAME_TEST("killing a task kills what it awaits on another scheduler") {
    ez::scheduler other;
    const auto awaited = other.spawn().delay(9).on_kill(say("killed"));
    const auto s = scheduler.run(log_outcome(*this, awaited));
    update(1);
    s.kill();
    CHECK((!awaited.alive() && log == "killed"));
}

GAME_TEST("a named task can be awaited, and a second time does nothing") {
    scheduler.run([&]() -> ez::task {
        ez::task pause = pause_for(*this, 1);
        co_await pause;
        co_await pause;
        log += "done";
    });
    update(1);
    CHECK(log == "done");
}

GAME_TEST("bad input to tasks is reported") {
    scheduler.run(std::function<ez::task()>{});
    CHECK(reported(ez::errc::null_argument, "run()"));
    const auto endless = scheduler.run([&]() -> ez::task {
        for (;;) co_await spawn().delay(1);
    });
    spawn().then(endless);
    CHECK(reported(ez::errc::bad_nesting, "task"));
    endless.complete();
    CHECK((reported(ez::errc::runaway, "complete()") && !endless.alive()));
}

TEST_CASE("after reserve_tasks, the first tasks on a thread do not allocate") {
    std::size_t calls = 1;
    float x = 0;
    std::thread{[&] {
        ez::scheduler scheduler;
        scheduler.reserve(8);
        ez::reserve_tasks(4);
        calls = heap_calls_in([&] {
            for (int i = 0; i < 4; ++i) scheduler.run([&]() -> ez::task { co_await scheduler.spawn().by(&x, 1, 1); });
            scheduler.update(2);
        });
    }}.join();
    CHECK(x == 4);
    CHECK(calls == 0);
}
