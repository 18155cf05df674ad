#include <support/heap.hpp>
#include <support/test.hpp>

namespace {

/// A memory resource that counts what it has handed out.
struct meter {
    std::size_t bytes = 0;

    void* allocate(std::size_t size, std::size_t /*align*/) {
        bytes += size;
        return ::operator new(size);
    }
    void deallocate(void* block, std::size_t size, std::size_t /*align*/) {
        bytes -= size;
        ::operator delete(block);
    }
};

struct busy_game : game {
    std::array<vec3, 600> places{};
    ez::scope scope{scheduler};
    int frame = 0;

    void play(int count) {
        for (; count > 0; --count, ++frame) {
            vec3& place = places[static_cast<std::size_t>(frame % 600)];
            const std::array<char, 56> capture{};
            spawn()
                .tween(0.2F, [this, capture](float t) { x = t + static_cast<float>(capture[0]); })
                .delay(0.1F)
                .call([this] { spawn().to(&y, 1, 0.1F); });
            scope.spawn()
                .to(&place, {1, 2, 3}, 0.3F, ez::ease::table[static_cast<std::size_t>(frame % 31)].function)
                .with()
                .shake(&place, {1, 1, 0}, 0.2F)
                .label("end")
                .id("a name too long for a small string")
                .target(&place)
                .on_complete([] {});
            spawn().then(spawn().by(&place.z, 1, 0.1F).repeat(2)).repeat(2, ez::yoyo);
            spawn().spring(&places[0].x, static_cast<float>(frame % 7));
            if (frame % 5 == 0) scheduler.by_target(&place).kill();
            frames(1);
        }
    }
};

}  // namespace

TEST_CASE_METHOD(busy_game, "a steady game does not allocate") {
    SECTION("after warm-up") {
        CHECK(heap_calls_in([&] { play(1200); }) > 0);
    }
    SECTION("after reserve") { scheduler.reserve(300); }
    CHECK(heap_calls_in([&] { play(3000); }) == 0);
}

GAME_TEST("a queue that is fed for ever does not grow") {
    const auto queue = spawn().delay(0.1F);
    const bool parallel = GENERATE(false, true);
    const auto feed = [&](int count) {
        for (int i = 0; i < count; ++i) {
            queue.label("last").to(&x, i, 0.1F);
            if (parallel) queue.with().then(spawn().to(&y, i, 0.05F));
            update(0.1F);
        }
    };
    feed(500);
    CHECK(heap_calls_in([&] { feed(20000); }) == 0);
    update(0.05F);
    CHECK(x == 19998.5F);
    queue.seek(0);
    CHECK((queue.time() > 2000 && x > 19900));
}

TEST_CASE("a live one-step sequence takes under 650 bytes, and shrink gives a peak back") {
    meter memory;
    std::vector<float> values(10000);
    {
        ez::scheduler scheduler{&memory};
        const auto survivor = scheduler.spawn().to(values.data(), 4, 4);
        const bool lambdas = GENERATE(false, true);
        for (std::size_t i = 1; i < values.size(); ++i) {
            if (lambdas) scheduler.spawn().tween(1, [value = &values[i]](float t) { *value = t; });
            else scheduler.spawn().to(&values[i], 1, 1);
        }
        scheduler.update(0.5F);
        const std::size_t peak = memory.bytes;
        CHECK(peak / values.size() < 650);
        const auto old = scheduler.spawn();
        scheduler.update(0.5F);
        scheduler.shrink();
        CHECK(memory.bytes < peak / 10);
        for (float& value : values) scheduler.spawn().delay(1).call([&value] { value = 7; });
        old.kill();
        scheduler.update(1);
        CHECK((std::count(values.begin() + 1, values.end(), 7.0F) == 9999 && survivor.time() == 2));
    }
    CHECK(memory.bytes == 0);
}
