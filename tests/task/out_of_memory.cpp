// When memory runs out, `bad_alloc` is thrown and the scheduler goes on working, for steps and for tasks.
#include <ez/task.hpp>
#include <support/invariants.hpp>
#include <support/test.hpp>

namespace {

/// A memory resource that refuses one allocation.
struct failing_memory {
    int failing_call = 0;
    int calls = 0;
    std::size_t bytes = 0;

    void* allocate(std::size_t size, std::size_t /*align*/) {
        if (++calls == failing_call) throw std::bad_alloc{};
        bytes += size;
        return ::operator new(size);
    }
    void deallocate(void* block, std::size_t size, std::size_t /*align*/) {
        bytes -= size;
        ::operator delete(block);
    }
};

using effect = void (*)(ez::scheduler&, float*);

ez::task nudge(ez::scheduler& scheduler, float* value) { co_await scheduler.spawn().by(value, 1, 0.25F); }

ez::task cutscene(ez::scheduler& scheduler, float* value) {
    co_await ez::all_of(nudge(scheduler, value), scheduler.spawn().delay(0.25F));
    co_await ez::any_of(nudge(scheduler, value), scheduler.spawn().delay(1));
    co_await ez::next_frame;
}

auto property_of(float* value) {
    return ez::property([value] { return *value; }, [value](float given) { *value = given; });
}

const std::pair<const char*, effect> effects[] = {
    {"to and from", [](ez::scheduler& s, float* v) { s.spawn().from(v, 1, 0.5F).with().to(v, 2, 0.5F); }},
    {"by", [](ez::scheduler& s, float* v) { s.spawn().by(v, 1, 0.5F).with().by(v, 1, 0.25F); }},
    {"punch and shake", [](ez::scheduler& s, float* v) { s.spawn().shake(v, 1, 0.5F).with().punch(v, 1, 0.25F); }},
    {"spring", [](ez::scheduler& s, float* v) { s.spawn().to(v, 1, 1).at(0.25F).spring(v, 2); }},
    {"properties",
     [](ez::scheduler& s, float* v) { s.spawn().to(property_of(v), 1, 0.5F).with().by(property_of(v), 1, 0.25F); }},
    {"motions",
     [](ez::scheduler& s, float* v) {
         s.spawn().tween(ez::tween{0.0F, 1.0F, 0.5F}, v);
     }},
    {"lambdas, waits and follow-ups",
     [](ez::scheduler& s, float* v) {
         s.spawn().tween(0.25F, [v](float t) { *v = t; }).wait([] { return true; }).call([&s, v] {
             s.spawn().to(v, 2, 0.25F);
         });
     }},
    {"loops and nesting",
     [](ez::scheduler& s, float* v) {
         s.spawn().then(s.spawn().by(v, 1, 0.25F).repeat(2, ez::yoyo)).label("end").repeat(2, ez::incremental);
     }},
    {"stagger",
     [](ez::scheduler& s, float* v) {
         const std::array ends{1, 2, 3};
         s.spawn().stagger(ends, 0.25F, [v](ez::sequence branch, int end) { branch.to(v, end, 0.5F); });
     }},
    {"ids and callbacks",
     [](ez::scheduler& s, float* v) {
         constexpr auto nothing = [] {};
         s.spawn().to(v, 1, 0.5F).id("name").target(v).bind([] { return true; }).on_update(nothing).on_kill(nothing);
     }},
    {"tasks", [](ez::scheduler& s, float* v) { s.run([&s, v] { return cutscene(s, v); }); }},
};

/// Plays many of one effect while one allocation fails. Gives whether that allocation was reached.
bool play_with_failure(effect start, int padding, int failing_call) {
    failing_memory memory{failing_call};
    std::vector<float> values(120);
    int thrown = 0;
    {
        ez::scheduler scheduler{&memory};
        const auto attempt = [&](const auto& operation) {
            try {
                operation();
            } catch (const std::bad_alloc&) {
                ++thrown;
            }
        };
        // The pool takes memory in slabs, so padding decides which of its callers meets the failure.
        for (int i = 0; i < padding; ++i) attempt([&] { scheduler.spawn().delay(1); });
        for (std::size_t i = 0; i < values.size(); ++i) {
            attempt([&] { start(scheduler, &values[i]); });
            if (i % 30 == 29) attempt([&] { scheduler.update(0.125F); });
        }
        check_invariants(scheduler);
        for (int i = 0; i < 6; ++i) attempt([&] { scheduler.update(i < 4 ? 0.25F : 10.0F); });
        check_invariants(scheduler);
        const bool failed = memory.calls >= failing_call;
        memory.failing_call = 0;
        REQUIRE(thrown == (failed ? 1 : 0));
        REQUIRE(scheduler.size() == 0);

        // Nothing still holds the values: no owner, and no offset.
        for (float& value : values) scheduler.spawn().to(&value, 7, 1);
        scheduler.update(1);
        REQUIRE(std::ranges::count(values, 7.0F) == std::ssize(values));
    }
    REQUIRE(memory.bytes == 0);
    return thrown > 0;
}

}  // namespace

TEST_CASE("a failed allocation is thrown, and the scheduler still works") {
    for (const auto& [name, start] : effects) {
        DYNAMIC_SECTION(name) {
            for (int padding = 0; padding < 100; padding += 7) {
                for (int failing_call = 1;; ++failing_call) {
                    CAPTURE(padding, failing_call);
                    if (!play_with_failure(start, padding, failing_call)) break;
                }
            }
        }
    }
}
