// Rules 7 and 13: a sequence that is sought, reversed or restarted shows what playing to that time does.
#include "places.hpp"

using namespace places;

namespace {

/// Critically damped, at 32 radians a second.
constexpr ez::spring_params stiff{.stiffness = 1024, .damping = 64};

using two_value_program = std::function<void(const ez::sequence&, float*, float*)>;

/// Plays a program to each of some times, and compares that with getting there in other ways.
void check_ways_to_each_time(const two_value_program& build, double until) {
    for (int stop = 0; stop < until * 16; ++stop) {
        // No step starts or ends at such a time.
        const double time = stop / 16.0 + 1 / 8192.0;
        CAPTURE(time);
        const auto values_after = [&](const std::function<void(game&, const ez::sequence&)>& go) {
            game g;
            const ez::sequence s = g.spawn().keep();
            build(s, &g.x, &g.y);
            go(g, s.delay(until + 1));
            return vec2{g.x, g.y};
        };
        const vec2 played = values_after([&](game& g, auto&) {
            g.scheduler.update(1 / 8192.0);
            g.frames(stop, 16);
        });
        const auto check = [&](const char* way, const vec2& found) {
            CAPTURE(way);
            CHECK(found.x == about(static_cast<double>(played.x), 1e-3));
            CHECK(found.y == about(static_cast<double>(played.y), 1e-3));
        };
        check("one update", values_after([&](game& g, auto&) { g.scheduler.update(time); }));
        check("a seek", values_after([&](game&, auto& s) { s.seek(time); }));
        check("a seek while reversed", values_after([&](game&, auto& s) { s.reverse().seek(time); }));
        check("a seek backwards", values_after([&](game&, auto& s) { s.seek(until).seek(time); }));
        check("reversing", values_after([&](game& g, auto& s) {
                  g.scheduler.update(until);
                  s.reverse();
                  g.scheduler.update(until - time);
              }));
    }
}

}  // namespace

TEST_CASE("a seek takes back a value that another tween has taken") {
    in_each_place([](auto& g) {
        const auto timeline = g.spawn().keep().pause().to(g.where(), 10, 1);
        timeline.seek(0.2);
        const bool rival_ends = GENERATE(false, true);
        g.spawn().to(g.where(), -10, rival_ends ? 0.1 : 1);
        g.frames(12);
        timeline.seek(0.5);
        CHECK(g.value() == about(5));
        g.frames(60);
        CHECK(g.value() == about(5));
    });
}

TEST_CASE("a change of direction takes back a value that another tween has taken") {
    in_each_place([](auto& g) {
        const auto timeline = g.spawn().keep().to(g.where(), 8, 1);
        g.update(0.5F);
        g.spawn().to(g.where(), -10, 0.125);
        g.update(0.25F);
        CHECK(g.value() == -10);
        timeline.reverse();
        g.update(0.5F);
        CHECK(g.value() == about(2));
    });
}

GAME_TEST("a step that overlaps a nested spring plays the same after a restart") {
    const auto s = spawn().keep().delay(0.2).then(spawn().spring(&x, 1)).overlap(0.1).to(&y, 1, 0.2);
    const auto play = [this] {
        std::vector<float> shown;
        for (int i = 0; i < 300; ++i) {
            frames(1);
            shown.push_back(y);
        }
        return shown;
    };
    const std::vector<float> first = play();
    s.restart();
    CHECK(play() == first);
    CHECK(y == 1);
}

GAME_TEST("a set has been made at its own instant, however the playhead comes there") {
    const auto s = spawn().keep().delay(0.5).set(&x, 1).delay(1);
    SECTION("by playing") { frames(30); }
    SECTION("by a seek") { s.seek(0.5); }
    SECTION("by a seek backwards") { s.seek(1).seek(0.5); }
    SECTION("by reversing") {
        frames(60);
        s.reverse();
        frames(30);
    }
    CHECK(s.time() == 0.5F);
    CHECK(x == 1);
}

GAME_TEST("an incremental loop that plays for an hour does not drift") {
    spawn().loop(ez::incremental).by(&x, 0.1, 0.1);
    spawn().pause().loop(ez::incremental).by(&y, 0.1, 0.1).seek(3600);
    for (int i = 0; i < 3600 * 60; ++i) scheduler.update(1 / 60.0F);
    CHECK(x == about(3600, 1e-3));
    CHECK(y == about(3600, 1e-3));
}

TEST_CASE("a restart loop of a yoyo by and a set shows the same, however the playhead comes there") {
    const double set_after = GENERATE(0.0, 0.125, 0.375, 0.75);
    const int passes = GENERATE(2, 3);
    CAPTURE(set_after, passes);
    check_ways_to_each_time(
        [&](const ez::sequence& s, float* x, float*) {
            s.loop(4).loop(passes, ez::yoyo).by(x, 4, 0.25).end_loop().with(set_after).set(x, 9).end_loop();
        },
        3);
}

TEST_CASE("a spring shows the same, however the playhead comes there") {
    SECTION("when it takes over from a tween") {
        check_ways_to_each_time([](const ez::sequence& s, float* x,
                                   float* y) { s.to(x, 8, 0.5).with(0.25).spring(x, -3, stiff).to(y, 5, 0.5); },
                                2);
    }
    SECTION("when it takes over from a tween in a loop") {
        check_ways_to_each_time(
            [](const ez::sequence& s, float* x, float*) {
                s.by(x, 13, 0.125).with().loop(3).to(x, 8, 0.375).end_loop().with(0.375).spring(x, 12, stiff);
            },
            2);
    }
    SECTION("with a computed end, in incremental loops within each other") {
        check_ways_to_each_time(
            [](const ez::sequence& s, float* x, float*) {
                s.loop(3, ez::incremental).to(x, 8, 0.25).loop(3, ez::incremental).by(x, 2, 0.25);
                s.spring(x, ez::computed([] { return -4.5F; }), stiff).end_loop().end_loop();
            },
            6);
    }
}

GAME_TEST("seeking back through a loop plays a spring that was added in a later pass") {
    const ez::loop_mode mode = GENERATE(ez::loop_mode::restart, ez::yoyo);
    const ez::sequence s = spawn().keep().loop().loop(2, mode).to(&x, 8, 0.25);
    update(1.375F);
    s.stagger(std::array{&y}, 0, [](ez::sequence branch, float* value) { branch.spring(value, 4); });
    s.seek(0.125);
    check();
    CHECK(x == 4);
    s.restart();
    CHECK(x == 0);
    CHECK(y == 0);
}

GAME_TEST("going back through a yoyo whose pass has grown since it was played restores its values") {
    const ez::sequence inner = spawn().to(&x, 8, 0.25);
    const ez::sequence s = spawn().keep().loop(ez::yoyo).then(inner);
    update(1.125F);
    SECTION("by a step that reaches past its end") { inner.with(0.125).to(&y, 4, 0.25); }
    SECTION("by an endless loop") { s.loop().to(&y, 4, 0.125); }
    update(GENERATE(0.0F, 0.0625F, 0.5F));
    s.seek(0);
    check();
    CHECK(x == 0);
    CHECK(y == 0);
}
