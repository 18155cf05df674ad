// set, from_to, computed, jump, along, turn, and the options of shake and punch.
#include <numbers>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace everyday {

struct quat {
    float x = 0, y = 0, z = 0, w = 1;
};

}  // namespace everyday

template <>
struct ez::components<everyday::quat> {
    static constexpr ez::value_kind kind = ez::value_kind::quaternion;
    static std::array<float*, 4> members(everyday::quat& q) { return {&q.x, &q.y, &q.z, &q.w}; }
};

namespace everyday {

struct actor {
    vec2 scale{1, 1};
    struct {
        std::uint8_t r = 0, g = 0, b = 0, a = 0;
    } color;
};

GAME_TEST("set writes any copyable type as the playhead passes, and is undone going backwards") {
    enum class mood { calm, angry };
    bool visible = false;
    mood face = mood::calm;
    std::string text = "a text too long to be kept inside the string";
    const std::string before = text;
    const auto s =
        spawn().keep().delay(1).set(&visible, true).set(&face, mood::angry).delay(1).set(&text, "after").delay(1);
    update(0.5F);
    CHECK_FALSE(visible);
    update(0.5F);
    CHECK((visible && face == mood::angry && text == before));
    update(5);
    CHECK(text == "after");
    s.seek(1.5);
    CHECK((visible && text == before));
    s.backwards();
    update(1);
    CHECK((!visible && face == mood::calm));
}

GAME_TEST("set takes a value over from a tween") {
    spawn().to(&x, 8, 4);
    spawn().delay(1).set(&x, -1);
    update(2);
    CHECK(x == -1);
}

GAME_TEST("from_to shows its start at once, unless an earlier step writes the value") {
    const auto s =
        spawn().keep().delay(1).from_to(&x, 10, 20, 1).from_to(&x, 30, 40, 1).from_to(&y, 5, 9, ez::per_second(2));
    CHECK((x == 10 && y == 5 && s.duration() == 5));
    update(1.5F);
    CHECK(x == 15);
    update(1);
    CHECK(x == 35);
    update(1.5F);
    CHECK((x == 40 && y == 7));
    s.restart();
    CHECK((x == 10 && y == 5));
}

GAME_TEST("a yoyo goes back over a from_to to what lay under it") {
    spawn().to(&x, 1, 1).delay(1).from_to(&x, 10, 20, 1).repeat(2, ez::yoyo);
    update(4.5F);
    CHECK(x == 1);
}

GAME_TEST("a computed end is asked each time that its step starts going forwards") {
    int asked = 0;
    const ez::computed next{[&] { return 10 * ++asked; }};
    SECTION("in a loop that starts over") {
        const auto s = spawn().keep().delay(1).loop(3).to(&x, next, 1);
        update(0.5F);
        CHECK(asked == 0);
        update(2);
        CHECK((asked == 2 && x == 10));
        s.seek(2.25);
        CHECK((asked == 2 && x == 5));
        s.restart();
        update(1.5F);
        CHECK((asked == 3 && x == 15));
    }
    SECTION("in an incremental loop, from where the last pass ended") {
        const auto s = spawn().loop(ez::incremental).to(&x, next, ez::per_second(10));
        update(2.5F);
        CHECK((asked == 3 && x == 25));
        s.seek(200.5);
        CHECK((asked == 201 && x == 2005));
    }
    SECTION("not on the way back of a yoyo") {
        spawn().loop(3, ez::yoyo).to(&x, next, 1);
        update(1.5F);
        CHECK((asked == 1 && x == 5));
        update(5);
        CHECK((asked == 2 && x == 20));
    }
    SECTION("as a delta") {
        spawn().loop(100, ez::incremental).by(&x, next, 1);
        update(1000);
        CHECK(x == 10 * 5050);
    }
    SECTION("as a value to set, an end to spring to, and a delta at a speed") {
        spawn().set(&x, next).by(&x, next, ez::per_second(10)).spring(&y, next);
        update(1);
        CHECK(x == 20);
        update(100);
        CHECK((x == 30 && y == 30));
    }
}

GAME_TEST("a computed NaN is reported, and the step stays where it is") {
    x = 3;
    int count = 4;
    const ez::computed broken{[] { return not_a_number; }};
    spawn().to(&x, broken, 1).by(&x, broken, 1).to(&count, broken, 1).call(say("end"));
    for (int i = 0; i < 3; ++i) {
        update(i == 0 ? 0.5F : 1);
        CHECK(reported(ez::errc::bad_value, "computed()"));
    }
    update(1);
    CHECK((x == 3 && count == 4 && log == "end"));
}

GAME_TEST("a jump is a parabola on a straight line, for each hop") {
    vec2 at{2, 1};
    spawn().jump(&at, {10, 5}, {0, -4}, 1, 2);
    update(0.125F);
    CHECK(at == vec2{3, 1.5F - 3});
    update(0.125F);
    CHECK(at == vec2{4, 2 - 4});
    update(0.25F);
    CHECK(at == vec2{6, 3});
    update(1);
    CHECK(at == vec2{10, 5});
}

GAME_TEST("a jump lands on what it follows, and goes on in an incremental loop") {
    float goal = 4;
    spawn().jump(&x, ez::follow(&goal), 1, 1);
    spawn().loop(1000, ez::incremental).jump(&y, 2, 1, 1);
    update(0.25F);
    goal = 8;
    update(0.25F);
    CHECK(x == 5);
    update(500);
    CHECK((x == 8 && y == 1002));
}

GAME_TEST("a negative number of hops is reported, and it hops once") {
    spawn().jump(&x, 4, 1, 1, -2);
    CHECK(reported(ez::errc::bad_value, "jump()"));
    update(0.5F);
    CHECK(x == 3);
}

GAME_TEST("an overlap may reach back past a set, a jump and a path") {
    const auto s = spawn()
                       .delay(2)
                       .set(&x, 1)
                       .jump(&x, 2, 1, 0.25)
                       .along(&x, ez::polyline({0.0F, 1.0F}).over(0.25))
                       .overlap(1.5)
                       .to(&y, 4, 4);
    CHECK(s.duration() == 5);
}

GAME_TEST("along moves a path to the value found, and tells the direction") {
    vec2 at{100, 200};
    vec2 heading{};
    const auto s = spawn().keep().along(&at, ez::polyline<vec2>({{1, 1}, {4, 1}, {4, 2}}).over(4),
                                        [&](vec2 tangent) { heading = tangent; });
    update(1);
    CHECK((at == vec2{101, 200} && heading == vec2{1, 0}));
    update(2.5F);
    CHECK((at == vec2{103, 200.5F} && heading == vec2{0, 1}));
    s.restart();
    CHECK((at == vec2{100, 200} && heading == vec2{1, 0}));
}

GAME_TEST("spawning a path or keyframes does not allocate") {
    vec2 at{};
    const auto road = ez::catmull_rom<vec2>({{0, 0}, {4, 1}, {6, 5}});
    const auto keys = ez::keyframes{0.0F}.to(1, 1).to(3, 1, ez::ease::out_back);
    const auto play = [&] {
        spawn().along(&at, road).tween(road, &at).tween(keys, &x).tween(keys, [](float) {});
        scheduler.update(10);
    };
    play();
    CHECK(heap_calls_in(play) == 0);
}

GAME_TEST("a turn goes any angle, the way that its sign says") {
    const float sign = GENERATE(1.0F, -1.0F);
    quat q;
    const auto s = spawn().by(&q, ez::turn{vec3{0, 0, 2}, ez::degrees{sign * 720}}, ez::per_second(180));
    CHECK(s.duration() == about(4));
    for (int i = 1; i <= 16; ++i) {
        update(0.25F);
        const double half = static_cast<double>(sign) * i * std::numbers::pi / 8;
        CHECK(std::abs(static_cast<double>(q.z) * std::sin(half) + static_cast<double>(q.w) * std::cos(half)) ==
              about(1));
    }
    spawn().by(&q, ez::turn{{0, 0, 0}, ez::radians{1}}, 1);
    CHECK(reported(ez::errc::bad_value, "no axis"));
}

/// 1 if both are the same rotation.
double likeness(quat a, quat b) { return static_cast<double>(std::abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w)); }

GAME_TEST("turns that overlap are applied in the order in which they started, at any frame rate and in reverse") {
    const float rate = GENERATE(1.0F, 7.0F, 60.0F);
    const double second_length = GENERATE(0.5, 1.0, 2.0);
    quat q;
    const auto s = spawn()
                       .keep()
                       .by(&q, ez::turn{{0, 0, 1}, ez::degrees{450}}, 1)
                       .with()
                       .by(&q, ez::turn{{1, 0, 0}, ez::degrees{90}}, second_length);
    const bool yoyo = GENERATE(false, true);
    if (yoyo) s.repeat(2, ez::yoyo);
    update(static_cast<float>(std::max(1.0, second_length)));
    // A quarter turn about z and then one about x.
    CHECK(likeness(q, {0.5F, -0.5F, 0.5F, 0.5F}) == about(1));
    if (!yoyo) s.backwards();
    frames(3 * static_cast<int>(rate), rate);
    CHECK(likeness(q, {}) == about(1));
}

GAME_TEST("a turn on top of a spinner stays") {
    quat q;
    spawn().loop(GENERATE(ez::incremental, ez::restart)).by(&q, ez::turn{{0, 0, 1}, ez::degrees{360}}, 1);
    spawn().delay(0.3).by(&q, ez::turn{{1, 0, 0}, ez::degrees{90}}, 0.4);
    frames(300);
    CHECK(likeness(q, {std::sqrt(0.5F), 0, 0, std::sqrt(0.5F)}) == about(1));
}

GAME_TEST("a from_to in a later stagger or nested sequence leaves the start of an earlier one") {
    std::array<float, 3> tiles{7, 7, 7};
    x = 7;
    const auto fade = [](float from, float to) {
        return [=](ez::sequence branch, float& tile) { branch.from_to(&tile, from, to, 1); };
    };
    spawn().stagger(tiles, 0.5, fade(0, 1)).stagger(tiles, 0.5, fade(1, 0));
    spawn()
        .to(&x, 9, 1)
        .then(spawn().from_to(&x, 2, 3, 1))
        .stagger(std::array{1, 2, 3}, 1, [this](ez::sequence branch, int n) { branch.from_to(&y, n, 0, 1); });
    CHECK((tiles == std::array<float, 3>{} && x == 7 && y == 1));
    update(0.25F);
    CHECK((tiles == std::array<float, 3>{0.25F, 0, 0} && x == 7.5F));
    update(2);
    CHECK((tiles == std::array<float, 3>{0.75F, 1, 1} && x == 3));
}

GAME_TEST("one number stands for all of a vector's in punch, shake and scale") {
    vec2 one{};
    vec2 both{};
    actor hero;
    spawn().punch(&one, 3, 1).with().shake(&one, 2.0, 1, 7).with().scale(hero, 3, 1);
    spawn()
        .punch(&both, {3, 3}, 1)
        .with()
        .shake(&both, {2, 2}, 1, {.seed = 7})
        .with()
        .fade(hero, ez::computed([] { return 1; }), 0.25);
    update(0.25F);
    CHECK((one == both && one.x != 0 && one.x != one.y));
    CHECK((hero.scale == vec2{1.5F, 1.5F} && hero.color.a == 255));
}

/// The values of `x` in a thousand steps through a second.
std::vector<float> trace(game& played) {
    std::vector<float> all;
    for (int i = 0; i < 1000; ++i) played.update(0.001F), all.push_back(played.x);
    return all;
}

int peaks_in(const std::vector<float>& all) {
    int count = 0;
    for (std::size_t i = 2; i < all.size(); ++i)
        count += all[i - 2] < all[i - 1] && all[i - 1] >= all[i] && all[i - 1] > 0 ? 1 : 0;
    return count;
}

GAME_TEST("a punch reaches its size, swings as often as asked, and rebounds as far") {
    const int swings = GENERATE(1, 3, 8);
    spawn().punch(&x, 2, 1, {.swings = static_cast<float>(swings)});
    const std::vector<float> free = trace(*this);
    CHECK(std::ranges::max(free) == about(2, 1e-3));
    CHECK(peaks_in(free) == swings);
    spawn().punch(&x, 2, 1, {.swings = static_cast<float>(swings), .rebound = 0.25F});
    CHECK(std::ranges::min(trace(*this)) == about(static_cast<double>(std::ranges::min(free)) / 4));
    CHECK(x == 0);
}

GAME_TEST("a shake keeps to its frequency, and without a fade to its size") {
    spawn().shake(&x, 1, 1, {.frequency = 100, .seed = 1});
    const std::vector<float> fading = trace(*this);
    spawn().shake(&x, 1, 1, {.frequency = 100, .fade = false, .seed = 1});
    const std::vector<float> steady = trace(*this);
    CHECK(fading[749] == about(static_cast<double>(steady[749]) / 4));
    CHECK((std::abs(steady[998]) <= 0.101F && x == 0));
    // A third of random points are peaks, and most of those lie above zero.
    CHECK(peaks_in(steady) == about(29, 9));
}

GAME_TEST("options out of range are reported, and the defaults play") {
    spawn().shake(&x, 1, 1, {.frequency = -1, .seed = 3}).with().shake(&y, 1, 1, 3);
    CHECK(reported(ez::errc::bad_value, "shake()"));
    spawn().punch(&x, 1, 1, {.swings = not_a_number}).with().punch(&y, 1, 1);
    CHECK(reported(ez::errc::bad_value, "punch()"));
    update(0.3F);
    CHECK((x == y && x != 0));
}

GAME_TEST("a rest lies between passes and not after the last, and on_loop is told the pass") {
    const auto s = spawn().loop(3).between(0.5).to(&x, 1, 1).on_loop([this](int pass) { log += std::to_string(pass); });
    CHECK(s.duration() == 4);
    update(1.25F);
    CHECK((x == 1 && log.empty()));
    update(0.5F);
    CHECK((x == 0.25F && log == "1"));
    update(2.25F);
    CHECK((log == "12" && !s.alive()));
    spawn().delay(1).between(1);
    CHECK(reported(ez::errc::bad_loop, "between()"));
}

GAME_TEST("a stagger gives the index, shuffles from a random origin, and reports bad options") {
    std::array<float, 16> clocks{};
    const auto tick = [](ez::sequence branch, float& clock, int index) {
        branch.set(&clock, 100 * index).by(&clock, 20, 20);
    };
    std::vector<float> starts;
    const auto note_starts = [&] {
        update(16);
        for (std::size_t i = 0; i < clocks.size(); ++i)
            starts.push_back(std::round(static_cast<float>(100 * i + 16) - clocks[i]));
    };
    SECTION("random") {
        spawn().stagger(clocks, {.each = 1, .from = ez::origin::random}, tick);
        note_starts();
        CHECK_FALSE(std::ranges::is_sorted(starts));
        std::ranges::sort(starts);
    }
    SECTION("no columns") {
        spawn().stagger(clocks, {.each = 1, .columns = 0}, tick);
        CHECK(reported(ez::errc::bad_value, ".columns is zero"));
        note_starts();
    }
    SECTION("no such element") {
        spawn().stagger(clocks, {.each = 1, .from = 16}, tick);
        CHECK(reported(ez::errc::bad_value, ".from"));
        note_starts();
    }
    for (std::size_t i = 0; i < clocks.size(); ++i) CHECK(starts[i] == static_cast<float>(i));
}

GAME_TEST("a yoyo around a loop that starts over comes back to where it began") {
    x = 3;
    SECTION("with a by under a to") { spawn().loop(2, ez::yoyo).loop(2).by(&x, -17, 0.25).with().to(&x, 15, 0.25); }
    SECTION("in each pass of another") { spawn().loop(2, ez::incremental).loop(2, ez::yoyo).loop(2).by(&x, -8, 0.25); }
    frames(150);
    CHECK(x == about(3));
}

}  // namespace everyday

GAME_TEST("a stagger takes a count in place of a range") {
    std::array<float, 3> values{};
    const auto rise = [&](ez::sequence branch, std::size_t index) { branch.to(&values.at(index), 4, 1); };
    SECTION("with a gap") { spawn().stagger(3, 0.25F, rise); }
    SECTION("with options") { spawn().stagger(values.size(), {.total = 0.5F}, rise); }
    spawn().stagger(0, 1, rise).stagger(-1, 1, rise);
    CHECK(reported(ez::errc::bad_value, "stagger(): the count is negative"));
    update(0.75F);
    CHECK(values == std::array<float, 3>{3, 2, 1});
}
