// The forms in which components are found, the trait that gives them, and places of one component.
#include <span>

#include "types.hpp"

namespace {

struct alignas(16) aligned {
    float x, y, z;
};
struct padded {
    float x, y, z, pad;
};
struct alignas(16) particle {
    float x, y, z, mass;
};
struct indexed {
    float data[3];
    float& operator[](std::size_t i) { return data[i]; }
};
struct sized {
    int data[6];
    static constexpr std::size_t size() { return 6; }
    int& operator[](std::size_t i) { return data[i]; }
};
struct view_of_doubles {
    double* first;
    std::size_t count;
    double& operator[](std::size_t i) const { return first[i]; }
};
struct cents {
    int amount;
    cents operator+(cents) const;
    cents operator-(cents) const;
    cents operator*(int) const;
};
struct any_scale {
    double amount;
    any_scale operator+(any_scale other) const { return {amount + other.amount}; }
    any_scale operator-(any_scale other) const { return {amount - other.amount}; }
    auto operator*(auto k) const { return any_scale{amount * static_cast<double>(k)}; }
};

struct margins {
    float north, south;
};
struct body {
    int id;
    float across, along;
};
struct polar {
    double radius, angle;
};

}  // namespace

template <>
struct ez::components<margins> {
    static auto members(margins& m) { return std::array{&m.north, &m.south}; }
};

template <>
struct ez::components<body> {
    static auto members(body& b) { return std::array{&b.across, &b.along}; }
};

template <>
struct ez::components<polar> {
    static std::array<double, 2> get(const polar& p) {
        return {p.radius * std::cos(p.angle), p.radius * std::sin(p.angle)};
    }
    static void set(polar& p, const std::array<double, 2>& to) {
        p = {std::hypot(to[0], to[1]), std::atan2(to[1], to[0])};
    }
};

static_assert(!ez::blendable<particle> && !ez::blendable<view_of_doubles> && !ez::blendable<std::span<float, 2>>);
static_assert(!ez::blendable<cents> && ez::blendable<any_scale>);

GAME_TEST("padded and indexed vectors move at a speed over their own components") {
    aligned a{};
    padded p{0, 0, 0, 0};
    indexed i{};
    sized s{};
    const ez::per_second speed{3.5};
    spawn().to(&a, {2, 3, 6}, speed).with().to(&p, {2, 3, 6, 99}, speed).with().to(&i, {{2, 3, 6}}, speed);
    spawn().to(&s, {{0, 0, 0, 2, 3, 6}}, speed);
    update(1);
    CHECK(a.z == 3);
    CHECK(p.z == 3);
    CHECK(i[2] == 3);
    CHECK(s[5] == 3);
}

GAME_TEST("an array of padded vectors blends each of them") {
    std::array<aligned, 2> both{};
    spawn().to(&both, {{{4, 0, 0}, {0, 0, 8}}}, 1);
    update(0.25F);
    CHECK(both[0].x == 1);
    CHECK(both[1].z == 2);
}

GAME_TEST("a type with the trait is batched, and shares its members with pointers to them") {
    margins m{};
    spawn().to(&m, {8, 4}, 1);
    spawn().delay(0.5F).to(&m.south, 0, 0.25F);
    update(0.25F);
    CHECK(detail_state(scheduler).values.lanes.batches()[0]->kind.form == ez::detail::row_form::straight);
    update(0.75F);
    CHECK(m.north == 8);
    CHECK(m.south == 0);
}

GAME_TEST("a type that holds more than its components keeps the rest under offsets and springs") {
    body b{7, 0, 0};
    spawn().by(&b, {0, 4, 8}, 1).with().shake(&b, {0, 1, 1}, 0.5F);
    update(0.75F);
    CHECK(b.id == 7);
    CHECK(b.across == 3);
    CHECK(b.along == 6);
}

GAME_TEST("a tween leaves to the game what a type holds beside its components") {
    body b{7, 0, 0};
    spawn().to(&b, {0, 4, 8}, 1);
    update(0.5F);
    b.id = 9;
    update(0.5F);
    CHECK(b.id == 9);
    CHECK(b.along == 8);
}

GAME_TEST("a type with get and set moves in the space of its components, and ends on the very value") {
    polar p{1, 0};
    const polar end{1, 1.5707963267948966 + 6.283185307179586};
    spawn().to(&p, end, 1);
    update(0.5F);
    CHECK(p.radius == about(std::sqrt(0.5)));
    update(0.5F);
    CHECK(p.angle == end.angle);
    CHECK(ez::lerp(end, end, 0.3F).angle == end.angle);
    CHECK(ez::spring{polar{1, 0}}.target(end).step(60).angle == end.angle);
}

GAME_TEST("a type behind accessors plays motions, froms and steps of the game's own") {
    struct slide {
        shapes::point first;

        void start(const shapes::point& found) { first = found; }
        [[nodiscard]] float duration() const { return 1; }
        [[nodiscard]] shapes::point sample(float t) const { return {first.x() + t, first.y()}; }
        [[nodiscard]] shapes::point end() const { return sample(1); }
    };
    shapes::point a;
    shapes::point b{4, 4};
    shapes::point c{1, 2};
    spawn().tween(ez::keyframes{shapes::point{}}.to({8, 4}, 1), &a).with().from(&b, {0, 8}, 1).with().step(&c, slide{});
    CHECK(b == shapes::point{0, 8});
    update(0.25F);
    CHECK(a == shapes::point{2, 1});
    CHECK(b == shapes::point{1, 7});
    CHECK(c == shapes::point{1.25F, 2});
}

GAME_TEST("a component of any place takes only that from a tween of the whole") {
    vec2 plain{};
    shapes::point hidden;
    const auto play = [&](auto where) {
        spawn().to(where, {8, 8}, 2);
        spawn().to(ez::component<1>(where), -4, 1);
        frames(120);
    };
    SECTION("a pointer") { play(&plain); }
    SECTION("a property") {
        play(ez::property([&] { return plain; }, [&](vec2 to) { plain = to; }));
    }
    SECTION("a lookup") {
        play(ez::lookup(ez::key{1}, [&] { return &plain; }));
    }
    SECTION("a type behind accessors") { play(&hidden), plain = {hidden.x(), hidden.y()}; }
    CHECK(plain == vec2{8, -4});
}

GAME_TEST("a component of a null pointer is reported") {
    spawn().to(ez::component<1>(static_cast<vec2*>(nullptr)), 1, 1);
    CHECK(reported(ez::errc::null_argument, "to()"));
    spawn().to(ez::component<1>(static_cast<ez::animated<vec2>*>(nullptr)), 1, 1);
    CHECK(reported(ez::errc::null_argument, "to()"));
}

GAME_TEST("fade counts from 0 to 1 on a colour of bytes, and above that in bytes") {
    struct {
        shapes::byte_color color;
    } sprite{};
    const auto after_a_second = [&](auto end, auto pace) {
        sprite.color.a = 100;
        const auto fading = spawn().fade(sprite, end, pace);
        update(1);
        fading.kill();
        return int{sprite.color.a};
    };
    CHECK(after_a_second(1, 1) == 255);
    CHECK(after_a_second(0.5F, 1) == 128);
    CHECK(after_a_second(0, 2) == 50);
    CHECK(after_a_second(2, 1) == 2);
    CHECK(after_a_second(255.0, 1) == 255);
    CHECK(after_a_second(std::uint8_t{1}, 1) == 1);
    CHECK(after_a_second(1, ez::per_second(0.2)) == 151);
    CHECK(after_a_second(0, ez::per_second(0.2)) == 49);
    CHECK(after_a_second(0, ez::per_second(51)) == 49);
    CHECK(after_a_second(not_a_number, 1) == 100);
    CHECK(reported(ez::errc::bad_value, "fade()"));
}
