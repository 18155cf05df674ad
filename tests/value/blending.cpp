#include <support/test.hpp>
#include <tuple>

namespace {

// The shapes of other libraries' structs.
struct sdl_color {
    std::uint8_t r, g, b, a;
};
struct sdl_rect {
    int x, y, w, h;
};
struct raylib_rectangle {
    float x, y, width, height;
};
struct sfml_vector {
    sfml_vector(float first, float second) : x(first), y(second) {}
    float x, y;
};

struct money {
    double cents;
    money operator+(money other) const { return {cents + other.cents}; }
    money operator-(money other) const { return {cents - other.cents}; }
    money operator*(float k) const { return {cents * k}; }
};

struct zoom {
    float factor;
};
struct labelled_point {
    float x, y;
    const char* name;
};

struct color_row {
    std::string_view space;
    const char *from, *to;
    double t, r, g, b, a;
};

const color_row color_rows[] = {
#include <reference/colors.inc>
};

}  // namespace

template <>
struct ez::traits<zoom> {
    static zoom lerp(const zoom& a, const zoom& b, float t) { return {a.factor * std::pow(b.factor / a.factor, t)}; }
};

static_assert(ez::lerp(2.0F, 4.0F, 0.5F) == 3 && ez::lerp(vec2{0, 2}, vec2{4, 4}, 0.5F) == vec2{2, 3});
static_assert(!ez::blendable<std::string> && !ez::blendable<labelled_point> && !ez::blendable<bool>);

TEST_CASE("lerp has exact ends, and gives no NaN for finite input") {
    dice random{1};
    const auto any = [&] { return std::ldexp(random.between(-1, 1), random.below(250) - 121); };
    for (int i = 0; i < 20000; ++i) {
        const float a = any();
        const float b = any();
        const float t = random.between(-2, 3);
        REQUIRE((ez::lerp(a, b, 0) == a && ez::lerp(a, b, 1) == b && ez::lerp(a, a, t) == a));
        REQUIRE_FALSE(std::isnan(ez::lerp(a, b, t)));
    }
    CHECK(ez::lerp(-3e38F, 3e38F, 0.5F) == 0);
    CHECK(ez::lerp(0.0F, 10.0F, 1.5F) == 15);
    CHECK(ez::lerp_clamped(0.0F, 10.0F, 1.5F) == 10);
    CHECK(ez::lerp(0, 1.0, 0.1) == 0.1);
}

TEST_CASE("inverse_lerp and remap turn a reading into a value") {
    CHECK(ez::inverse_lerp(10.0F, 20.0F, 25.0F) == 1.5F);
    CHECK(ez::inverse_lerp(3, 3, 7) == 0);
    CHECK(ez::remap(4.0F, 5, 1, 0.0F, 90.0F) == 22.5F);
    CHECK(ez::remap(-9.0F, 5, 1, 0.0F, 90.0F) == 90);
    CHECK(ez::remap(1, 0, 2, vec2{0, 0}, vec2{4, 8}, ez::ease::in_quad) == vec2{1, 2});
}

TEST_CASE("integers round to nearest, saturate, and end exactly") {
    CHECK(ez::lerp(0, 10, 0.26F) == 3);
    CHECK(ez::lerp(0, -10, 0.26F) == -3);
    CHECK(ez::lerp(0, 5, 0.5F) == std::lround(2.5));
    CHECK(ez::lerp(0, -5, 0.5F) == std::lround(-2.5));
    CHECK(ez::lerp(10U, 0U, 0.3F) == 7U);
    for (const auto& entry : ez::ease::table) CHECK(ez::tween{0, -369, 1, entry.function}.at(1) == -369);
    CHECK(ez::tween{0, -369, 1, ez::ease::steps(7)}.at(1) == -369);
    CHECK(ez::tween<std::uint8_t>{10, 250, 1, ez::ease::out_back}.at(0.6F) == 255);
    CHECK(ez::tween<std::uint8_t>{250, 10, 1, ez::ease::out_back}.at(0.6F) == 0);
    CHECK(ez::tween<std::int64_t>{0, 9'007'199'254'740'993, 1}.at(1) == 9'007'199'254'740'993);
    CHECK(ez::lerp(INT64_MIN, INT64_MAX, 2.0F) == INT64_MAX);
    CHECK(ez::lerp(INT64_MAX - 10, INT64_MAX, 0.5F) == INT64_MAX - 5);
}

TEST_CASE("containers, structs and types with operators blend with no set-up") {
    CHECK(ez::lerp(std::array{0.0F, 2.0F}, std::array{2.0F, 6.0F}, 0.5F) == std::array{1.0F, 4.0F});
    CHECK(ez::lerp(std::pair{0, 2.0}, std::pair{4, 6.0}, 0.5F) == std::pair{2, 4.0});
    CHECK(ez::lerp(std::tuple{0, vec2{0, 0}}, std::tuple{4, vec2{2, 4}}, 0.5F) == std::tuple{2, vec2{1, 2}});
    CHECK(ez::lerp(sdl_color{0, 0, 0, 255}, sdl_color{255, 100, 0, 255}, 0.5F).r == 128);
    CHECK(ez::lerp(sdl_rect{0, 0, 0, 0}, sdl_rect{2, 4, 6, 8}, 0.5F).h == 4);
    CHECK(ez::lerp(raylib_rectangle{}, raylib_rectangle{2, 4, 6, 8}, 0.5F).height == 4);
    CHECK(ez::lerp(sfml_vector{0, 0}, sfml_vector{2, 4}, 0.5F).y == 2);
    CHECK(ez::lerp(money{100}, money{200}, 0.25F).cents == 125);
    CHECK(ez::lerp(std::array{zoom{1}}, std::array{zoom{16}}, 0.5F)[0].factor == about(4));
}

TEST_CASE("angles turn the short way") {
    CHECK(ez::lerp(ez::degrees{350}, ez::degrees{10}, 0.5F).value == 360);
    CHECK(ez::lerp(ez::degrees{10}, ez::degrees{350 + 720}, 0.25F).value == 5);
    CHECK(ez::lerp(ez::degrees{0}, ez::degrees{180}, 0.5F).value == 90);
    CHECK(ez::lerp(ez::degrees{350}, ez::degrees{10}, 1).value == 10);
    CHECK(ez::lerp(ez::radians{3}, ez::radians{-3}, 0.5F).value == about(std::acos(-1.0)));
    CHECK(ez::lerp(std::array{ez::degrees{350}}, std::array{ez::degrees{10}}, 0.5F)[0].value == 360);
}

TEST_CASE("colours mix as a browser mixes them") {
    const std::string_view names[] = {"srgb", "linear", "oklab", "oklch", "hsl"};
    for (const auto& row : color_rows) {
        CAPTURE(row.space, row.from, row.to, row.t);
        const auto space = static_cast<ez::space>(std::find(names, names + 5, row.space) - names);
        const ez::color mixed =
            ez::mix(*ez::parse_color(row.from), *ez::parse_color(row.to), static_cast<float>(row.t), space);
        CHECK(mixed.r == about(row.r, 1e-3));
        CHECK(mixed.g == about(row.g, 1e-3));
        CHECK(mixed.b == about(row.b, 1e-3));
        CHECK(mixed.a == about(row.a, 1e-3));
    }
}

TEST_CASE("a transparent or grey end lends no tint") {
    const ez::color red{1, 0, 0, 1};
    CHECK(ez::lerp(red, ez::color{0, 0, 0, 0}, 0.5F) == ez::color{1, 0, 0, 0.5F});
    for (const ez::color grey : {ez::color{1, 1, 1}, ez::color{0.5F, 0.5F, 0.5F}}) {
        for (const float t : {0.1F, 0.5F, 0.9F}) {
            const ez::color hsl = ez::mix(red, grey, t, ez::space::hsl);
            CHECK((hsl.g == about(hsl.b) && hsl.r > hsl.g));
            // A straight line to a grey in Oklab keeps the hue, so the two must agree.
            CHECK(ez::mix(red, grey, t, ez::space::oklch).b == about(ez::mix(red, grey, t, ez::space::oklab).b, 1e-4));
        }
    }
}

TEST_CASE("colour mixes have exact ends and no NaN") {
    dice random{2};
    const auto part = [&] { return random.one_in(3) ? static_cast<float>(random.below(2)) : random.between(0, 1); };
    for (int i = 0; i < 5000; ++i) {
        const ez::color a{part(), part(), part(), part()};
        const ez::color b{part(), part(), part(), part()};
        const auto space = static_cast<ez::space>(i % 5);
        const ez::color c = ez::mix(a, b, random.between(-0.5F, 1.5F), space);
        REQUIRE((ez::mix(a, b, 0, space) == a && ez::mix(a, b, 1, space) == b));
        REQUIRE(std::isfinite(c.r + c.g + c.b + c.a));
    }
}

TEST_CASE("parse_color reads the four hexadecimal forms") {
    CHECK(*ez::parse_color("#f00") == ez::color{1, 0, 0, 1});
    CHECK(*ez::parse_color(" #F003\n") == ez::color{1, 0, 0, 0.2F});
    CHECK(*ez::parse_color("#336699") == ez::color{0.2F, 0.4F, 0.6F, 1});
    CHECK(*ez::parse_color("#336699cc") == ez::color{0.2F, 0.4F, 0.6F, 0.8F});
    for (const char* text : {"", " ", "#", "f00", "#ff", "#ff000", "#ggg", "#ff0000ff0"})
        CHECK(contains(ez::parse_color(text).error().message, "#rrggbb"));
}

TEST_CASE("typewriter never cuts a UTF-8 sequence") {
    const std::string_view text = "a\xc3\xa9\xe2\x82\xac\xf0\x9f\x99\x82";
    const std::size_t lengths[] = {0, 1, 3, 6, 10};
    for (int i = 0; i <= 40; ++i) CHECK(ez::typewriter(text, static_cast<float>(i) / 40).size() == lengths[i / 10]);
    CHECK(ez::typewriter(text, not_a_number).empty());
    CHECK(ez::typewriter(text, 7) == text);
}

TEST_CASE("small integers round to nearest with halves away from zero, and stop at their ends") {
    dice roll{5};
    for (int i = 0; i < 20000; ++i) {
        const auto a = static_cast<std::int16_t>(roll.below(65536) - 32768);
        const auto b = static_cast<std::int16_t>(roll.below(65536) - 32768);
        const float t = static_cast<float>(roll.below(33) - 8) / 16;
        REQUIRE(ez::lerp(a, b, t) == std::clamp(std::lround(a + (b - a) * static_cast<double>(t)), -32768L, 32767L));
    }
}
