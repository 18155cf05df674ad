// Properties that need no model: the frame rate, a seek and a reversal all lead to the same values.
// Here steps do overlap on one variable, with ownership and offsets.
#include <support/test.hpp>

namespace {

struct run {
    std::array<float, 3> values{1, 2, 3};
    std::vector<int> calls;
    ez::scheduler scheduler;
    dice random;
    bool yoyo_only;
    int ids = 0;
    ez::sequence root = build(0).keep();

    run(std::uint64_t seed, bool mirrored) : random{seed}, yoyo_only(mirrored) {}

    ez::sequence build(int depth) {
        const auto s = scheduler.spawn().delay(0.125F);
        for (int i = 1 + random.below(5); i > 0; --i) {
            if (random.one_in(3)) random.one_in(2) ? s.with() : s.at(static_cast<float>(random.below(8)) / 8);
            add_step(s, depth);
        }
        if (random.one_in(3))
            s.repeat(2 + random.below(2), yoyo_only ? ez::yoyo : static_cast<ez::loop_mode>(random.below(3)));
        return s;
    }

    void add_step(const ez::sequence& s, int depth) {
        float* value = &values[static_cast<std::size_t>(random.below(3))];
        const float length = static_cast<float>(random.below(8)) / 8;
        const auto amount = static_cast<float>(random.below(21) - 10);
        const ez::easing curve = ez::ease::table[static_cast<std::size_t>(random.below(31))].function;
        switch (random.below(depth < (yoyo_only ? 0 : 2) ? 9 : 7)) {
            case 0:
            case 1: s.to(value, amount, length, curve); break;
            case 2: s.to(&values, {amount, 0, -amount}, length, curve); break;
            case 3: s.by(value, amount, length, curve); break;
            case 4: s.shake(value, amount, length, ids); break;
            case 5: s.call([this, id = ++ids] { calls.push_back(id); }); break;
            case 6: s.delay(length); break;
            default: s.then(build(depth + 1));
        }
    }

    void play(int ticks, dice& splits) {
        while (ticks > 0) {
            const int part = std::min(ticks, splits.below(40));
            scheduler.update(part / 128.0);
            ticks -= part;
        }
    }
};

void require_same(const run& a, const run& b) {
    for (std::size_t i = 0; i < 3; ++i) REQUIRE(a.values[i] == about(b.values[i], 1e-3));
}

}  // namespace

TEST_CASE("random frame splits, one large update and a seek agree") {
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        run whole{seed, false};
        run split{seed, false};
        run sought{seed, false};
        dice splits{seed + 1};
        const int length = static_cast<int>(whole.root.duration() * 128);
        const int stop = splits.one_in(2) ? length : splits.below(length) | 1;
        whole.scheduler.update(stop / 128.0);
        split.play(stop, splits);
        REQUIRE(whole.calls == split.calls);
        require_same(whole, split);
        sought.play(splits.below(length), splits);
        sought.root.seek(splits.below(length) / 128.0).seek(stop / 128.0);
        require_same(whole, sought);
    }
}

TEST_CASE("playing backwards shows what playing forwards showed") {
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        run forwards{seed, true};
        run backwards{seed, true};
        dice splits{seed + 1};
        const int length = static_cast<int>(forwards.root.duration() * 128);
        const int stop = splits.below(length) | 1;
        forwards.play(stop, splits);
        backwards.play(length, splits);
        backwards.root.reverse();
        backwards.play(length - stop, splits);
        require_same(forwards, backwards);
    }
}

TEST_CASE("chains of follow-ups give the same values at any frame split") {
    struct relay {
        ez::scheduler scheduler;
        dice random;
        float x = 0;
        float y = 0;
        std::vector<float> seen;

        void next() {
            const auto s =
                scheduler.spawn().to(&x, random.between(-9, 9), random.between(0.01F, 0.3F), ez::ease::out_quad);
            s.loop(1 + random.below(3))
                .tween(random.between(0.01F, 0.1F), [this](float t) { y = t; })
                .call([this] { seen.push_back(x + y); })
                .end_loop();
            random.one_in(2) ? s.call([this] { next(); }) : s.on_complete([this] { next(); });
        }
    };
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        relay whole{{}, {seed}};
        relay split{{}, {seed}};
        whole.next();
        split.next();
        whole.scheduler.update(10);
        for (int i = 0; i < 600; ++i) split.scheduler.update(1 / 60.0F);
        REQUIRE((whole.seen.size() > 10 && whole.seen == split.seen));
        REQUIRE((whole.x == about(split.x, 2e-6) && whole.y == split.y));
    }
}

TEST_CASE("offsets and a tween of separate sequences add up in every frame, in any order of spawning") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        dice random{seed};
        ez::scheduler scheduler;
        float x = 0;
        double wide = 0;
        const int tween_at = random.below(4);
        std::vector<int> starts;
        for (int i = 0; i < 4; ++i) {
            const auto s = scheduler.spawn();
            if (i == tween_at) s.to(&x, 64, 64).with().to(&wide, 64, 64);
            else s.delay(starts.emplace_back(1 + random.below(20))).by(&x, 80, 8).with().by(&wide, 80, 8);
        }
        for (int time = 0; time < 40;) {
            const int part = 1 + random.below(6);
            scheduler.update(part);
            int expected = time += part;
            for (const int start : starts) expected += 10 * std::clamp(time - start, 0, 8);
            REQUIRE((x == expected && wide == expected));
        }
    }
}
