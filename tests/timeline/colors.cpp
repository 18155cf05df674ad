// Colours in sequences: what leaves alpha alone, what is premultiplied, and what a fade takes.
#include <support/test.hpp>

namespace colors {

struct bytes {
    std::uint8_t r, g, b, a;
    bool operator==(const bytes&) const = default;
};

struct alpha_first {
    float a, r, g, b;
};

struct doubles {
    double r, g, b, a;
};

/// As a shader's `vec4` is.
struct four {
    float x, y, z, w;
};

template <class C>
struct sprite {
    C color;
};

struct behind_setters {
    ez::color kept{1, 1, 1, 1};

    [[nodiscard]] ez::color get_color() const { return kept; }
    void set_color(ez::color to) { kept = to; }
};

template <class C>
C make(ez::color from) {
    return ez::color_cast<C>(from);
}

/// What a white page shows through it.
inline float over_white(ez::color c) { return c.r * c.a + 1 - c.a; }

template <class Object, class Read>
void check_flash_in_fade(Object& enemy, Read read) {
    game g;
    g.spawn().fade(enemy, 0, 2);
    g.update(0.5F);
    g.spawn().color(enemy, {1, 0, 0}, 0.5F, ez::ease::arc);
    g.update(0.25F);
    CHECK(read() == ez::color{1, 0, 0, 0.625F});
    // It is hit again at the top of the flash, by a colour whose alpha is to be ignored.
    g.spawn().tint(enemy, {1, 0, 0}, 0.5F, ez::ease::arc);
    g.update(0.75F);
    CHECK(read() == ez::color{1, 1, 1, 0.25F});
}

}  // namespace colors

TEST_CASE("a flash leaves alpha to a fade, wherever the colour lies") {
    using namespace colors;
    sprite<ez::color> plain{{1, 1, 1, 1}};
    check_flash_in_fade(plain, [&] { return plain.color; });
    sprite<alpha_first> reordered{{1, 1, 1, 1}};
    check_flash_in_fade(reordered, [&] { return ez::color_cast<ez::color>(reordered.color); });
    sprite<ez::animated<ez::color>> movable{ez::color{1, 1, 1, 1}};
    check_flash_in_fade(movable, [&] { return *movable.color; });
    sprite<four> vector{{1, 1, 1, 1}};
    check_flash_in_fade(vector, [&] { return std::bit_cast<ez::color>(vector.color); });
    behind_setters hidden;
    check_flash_in_fade(hidden, [&] { return hidden.kept; });
    ez::color bare{1, 1, 1, 1};
    check_flash_in_fade(bare, [&] { return bare; });
}

GAME_TEST("three numbers leave alpha, and four or a whole colour take it") {
    colors::sprite<ez::color> s{{0, 0, 0, 1}};
    float alpha = 0;
    const ez::sequence fading = spawn().fade(s, 0, 1).with();
    SECTION("three") { fading.color(s, {1, 0.5F, 0}, 1); }
    SECTION("a tint") { fading.tint(s, ez::color{1, 0.5F, 0, 0.75F}, 1); }
    SECTION("a computed tint") {
        fading.tint(s, ez::computed([] { return ez::color{1, 0.5F, 0}; }), 1);
    }
    SECTION("four") { fading.color(s, {1, 0.5F, 0, alpha = 0.5F}, 1); }
    SECTION("a whole colour") { fading.color(s, ez::color{1, 0.5F, 0, alpha = 1}, 1); }
    frames(60);
    CHECK(s.color == ez::color{1, 0.5F, 0, alpha});
}

GAME_TEST("a tint follows a colour that a later step moves") {
    colors::sprite<colors::alpha_first> s{{0.5F, 0, 0, 0}};
    colors::alpha_first leader{1, 0, 0, 0};
    spawn().tint(s, ez::follow(&leader), 0.5F).with().to(&leader, {1, 1, 0.5F, 0}, 1);
    update(0.75F);
    CHECK(ez::color_cast<ez::color>(s.color) == ez::color{0.5F, 0.25F, 0, 0.5F});
}

TEMPLATE_TEST_CASE("a transparent end lends no tint", "", ez::color, colors::bytes, colors::alpha_first,
                   colors::doubles) {
    game g;
    const auto clear = colors::make<TestType>({0, 0, 0, 0});
    const auto grey = colors::make<TestType>({0.8F, 0.8F, 0.8F, 1});
    const bool appears = GENERATE(true, false);
    TestType tweened = appears ? clear : grey;
    TestType sprung = tweened;
    TestType chasing = tweened;
    TestType end = appears ? grey : clear;
    ez::spring own{tweened};
    own.target(end);
    g.spawn().to(&tweened, end, 1).with().spring(&sprung, end).with().spring(&chasing, ez::follow(&end));
    for (int frame = 0; frame < 50; ++frame) {
        g.frames(1);
        for (const TestType& shown : {tweened, sprung, chasing, own.step(1 / 60.0F)}) {
            const auto seen = ez::color_cast<ez::color>(shown);
            CHECK(colors::over_white(seen) == about(1 - 0.2F * seen.a, 1e-4));
        }
    }
}

GAME_TEST("the spring of a colour is that of its premultiplied numbers, also when it is aimed anew") {
    const auto premultiplied = [](ez::color c) { return std::array{c.r * c.a, c.g * c.a, c.b * c.a, c.a}; };
    const ez::spring_params bouncy = ez::spring_params::from(0.5F, 0.3F);
    ez::color end{0, 0.25F, 1, 0.9F};
    ez::color respawned{1, 0.5F, 0, 0.2F};
    ez::color chasing = respawned;
    ez::spring own{respawned, bouncy};
    ez::spring expected{premultiplied(respawned), bouncy};
    spawn().spring(&chasing, ez::follow(&end), bouncy);
    for (const ez::color next : {end, {0, 1, 0, 0.3F}, {1, 1, 1, 0.6F}}) {
        end = next;
        spawn().spring(&respawned, end, bouncy);
        update(0.125F);
        const std::array<float, 4> numbers = expected.target(premultiplied(end)).step(0.125F);
        for (const ez::color shown : {respawned, chasing, own.target(end).step(0.125F)}) {
            for (std::size_t i = 0; i < 4; ++i) CHECK(premultiplied(shown)[i] == about(numbers[i]));
        }
    }
}

GAME_TEST("four plain numbers are premultiplied only as the colour of an object") {
    colors::sprite<colors::four> s{{0, 0, 0, 0}};
    colors::four vector{0, 0, 0, 0};
    spawn().color(s, {1, 1, 1, 1}, 1).with().to(&vector, {1, 1, 1, 1}, 1);
    update(0.25F);
    CHECK(s.color.x == 1);
    CHECK(s.color.w == 0.25F);
    CHECK(vector.x == 0.25F);
}

GAME_TEST("an opacity below 2 is a fraction, and is clamped") {
    const auto [end, fraction] =
        GENERATE(table<float, float>({{1.0000001F, 1}, {1.99F, 1}, {-0.25F, 0}, {0.2F, 0.2F}}));
    colors::bytes given{9, 9, 9, 128};
    colors::bytes asked = given;
    ez::color floats{0, 0, 0, 0.5F};
    spawn().fade(given, end, 1).with().fade(&floats, end, 1);
    spawn().fade(asked, ez::computed([end = end] { return end; }), 1);
    update(1);
    CHECK(given == colors::bytes{9, 9, 9, static_cast<std::uint8_t>(std::lround(255 * fraction))});
    CHECK(asked == given);
    CHECK(floats.a == fraction);
}

GAME_TEST("a fade of floats to a byte is reported, and ends opaque") {
    colors::sprite<ez::color> s{{0, 0, 0, 0}};
    spawn().fade(s, 255, 1);
    CHECK(reported(ez::errc::bad_value, "fade(): this alpha runs from 0 to 1"));
    update(0.5F);
    CHECK(s.color.a == 0.5F);
    spawn().fade(s, not_a_number, 1);
    CHECK(reported(ez::errc::bad_value, "NaN"));
}

GAME_TEST("one or three numbers as the size of an offset leave alpha alone, and may be negative") {
    colors::bytes added{100, 100, 100, 200};
    colors::alpha_first punched{0.5F, 0, 0, 0};
    ez::color shaken{0.5F, 0.5F, 0.5F, 1};
    spawn().by(&added, {-40, 0, 80}, 1).with().punch(&punched, {1, 0, 0}, 1);
    spawn().shake(&shaken, {0.1F, 0.1F, 0.1F}, 1, 7).with().shake(&shaken, {0.1F, 0, 0}, 1);
    spawn().punch(&shaken, 0.1F, 1);
    update(0.1F);
    CHECK(added == colors::bytes{96, 100, 108, 200});
    CHECK((punched.r > 0.9F && punched.g == 0 && punched.a == 0.5F));
    CHECK((shaken.g != 0.5F && shaken.a == 1));
}

GAME_TEST("a colour that swings past a faint end goes no further out than a vector would") {
    const ez::color end{0, 0, 1, 0.1F};
    const ez::spring_params bouncy = ez::spring_params::from(0.5F, 0.4F);
    ez::color eased{1, 0, 0, 1};
    ez::color sprung = eased;
    ez::spring own{eased, bouncy};
    spawn().to(&eased, end, 1, ez::ease::out_back).with().spring(&sprung, end, bouncy);
    float lowest = 0;
    for (int frame = 0; frame < 240; ++frame) {
        frames(1, 240);
        lowest = std::min({lowest, eased.r, sprung.r, own.target(end).step(1 / 240.0).r});
    }
    // out_back overshoots by a tenth, and a spring with a damping ratio of 0.6 by exp(-0.75 pi), a little less.
    CHECK(lowest == about(-0.1, 1e-3));
}
