// A little of everything, with no test framework, for compilers and flags that the suite cannot take.
#include <ez/graph.hpp>
#include <ez/immediate.hpp>
// The standard library of Debian's Emscripten has no coroutines.
#if __has_include(<coroutine>)
#include <ez/task.hpp>
#endif

// Under Clang, `std::find` of Microsoft's toolset 14.51 fails to compile for such a type of more than eight bytes.
#if defined(__clang__)
#if __has_builtin(__is_trivially_equality_comparable)
static_assert(!__is_trivially_equality_comparable(ez::sequence) &&
              !__is_trivially_equality_comparable(ez::detail::handle));
#endif
#endif

namespace {

int failures = 0;

void expect(bool holds, std::string_view claim) {
    if (!holds) std::printf("FAILED: %.*s\n", static_cast<int>(claim.size()), claim.data());
    failures += holds ? 0 : 1;
}

struct vec3 {
    float x, y, z;
};

struct penner_row {
    std::string_view name;
    double t, value;
};

const penner_row penner_rows[] = {
#include "../reference/penner.inc"
};

void batches_match_the_reference() {
    for (const penner_row& row : penner_rows) {
        ez::scheduler scheduler;
        const ez::easing curve = *ez::parse_easing(row.name);
        std::array<float, 21> values{};
        vec3 place{};
        for (float& value : values) scheduler.spawn().to(&value, 1, 1, curve);
        scheduler.spawn().to(&place, {0, 0, 1}, 1, curve);
        scheduler.update(0);
        scheduler.update(row.t);
        for (const float value : {values[0], values[7], values[20], place.z, curve(static_cast<float>(row.t))}) {
            expect(std::abs(static_cast<double>(value) - row.value) < 1e-5, row.name);
        }
    }
}

void ends_are_exact_and_on_time() {
    for (const auto& entry : ez::ease::table) {
        ez::scheduler scheduler;
        float x = 1e8F;
        float last = 0;
        float shaken = 1000.1F;
        scheduler.spawn().to(&x, 0.1F, 0.3F, entry.function).with().shake(&shaken, 9, 0.3F);
        scheduler.spawn().tween(0.3F, entry.function, [&](float t) { last = t; });
        int frames = 0;
        for (; scheduler.size() > 0; ++frames) scheduler.update(1 / 50.0F);
        expect(frames == 15 && x == 0.1F && last == 1 && shaken == 1000.1F, entry.name);
    }
}

void nan_is_caught() {
    const volatile std::uint32_t bits = 0x7fc00000;
    const auto nan = __builtin_bit_cast(float, std::uint32_t{bits});
    int reports = 0;
    float x = 0;
    ez::scheduler scheduler;
    scheduler.on_error([&](const ez::error& /*fault*/) { ++reports; });
    scheduler.spawn().to(&x, nan, 1).to(&x, 2, nan).speed(nan);
    scheduler.update(nan);
    scheduler.update(0);
    expect(reports == 4 && x == 2, "NaN is caught");
}

void tasks_and_graphs_play() {
    float height = 0;
    ez::animator actor{*ez::make_graph(ez::graph_document{}
                                           .state("a")
                                           .state("b")
                                           .controller({{"type", "pose"}, {"values", {{"height", 4}}}})
                                           .transition("a", "b", {.duration = 1}))};
    actor.bind("height", &height).go("b");
    actor.update(0.25F);
    expect(height == 1, "a graph plays");
#if __has_include(<coroutine>)
    float x = 0;
    ez::run([&]() -> ez::task {
        co_await ez::any_of(ez::spawn().spring(&x, 1, {.stiffness = 1}), ez::spawn().delay(0.5F));
        const auto way = ez::polyline({0.0F, 8.0F});
        co_await ez::spawn().tween(way, &x);
    });
    ez::update(0.75F);
    expect(x == 2, "a task plays");
#endif
}

/// Is built before the default scheduler is first used, and so destroyed after it would be.
struct last_to_go {
    ez::scope scope;
    ez::sequence handle;

    ~last_to_go() {
        handle.kill();
        scope.spawn().delay(1);
    }
} survivor;

}  // namespace

int main() {
    survivor.handle = survivor.scope.spawn().loop().delay(1);
    batches_match_the_reference();
    ends_are_exact_and_on_time();
    nan_is_caught();
    tasks_and_graphs_play();
    return failures;
}
