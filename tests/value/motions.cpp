#include <chrono>
#include <support/test.hpp>

using namespace std::chrono_literals;

namespace {

struct spring_row {
    float stiffness, damping, mass;
    double t, value, velocity;
};

const spring_row spring_rows[] = {
#include <reference/springs.inc>
};

float distance(vec3 a, vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

constexpr float stepped() {
    ez::tween fade{0.0F, 8.0F, 2, ez::ease::in_quad};
    fade.step(1.5F);
    return fade.step(-0.5F);
}

}  // namespace

static_assert(stepped() == 2);
static_assert(std::is_trivially_copyable_v<ez::tween<vec3>> && std::is_trivially_copyable_v<ez::spring<vec3>>);
static_assert(std::is_same_v<decltype(ez::tween{0.0F, 1.0F, 1, ez::ease::out_back}), ez::tween<float>>);

TEST_CASE("a tween value has a playhead of its own") {
    ez::tween walk{10.0F, 20.0F, 2s};
    CHECK(walk.duration() == 2);
    CHECK(walk.step(500ms) == 12.5F);
    CHECK(walk.progress() == 0.25F);
    CHECK(walk.at(1) == 15);
    CHECK(walk.sample(0.75F) == 17.5F);
    CHECK(walk.step(not_a_number) == 12.5F);
    CHECK(walk.step(-9) == 10);
    CHECK_FALSE(walk.done());
    CHECK(walk.seek(99) == 20);
    CHECK(walk.done());
    CHECK(ez::tween{1.0F, 2.0F, -1}.value() == 2);
    CHECK(ez::tween{0.0F, 1.0F, 1, [power = 3.0F](float t) { return std::pow(t, power); }}.at(0.5F) == 0.125F);
}

TEST_CASE("a tween value of ten minutes ends on its frame") {
    ez::tween slow{0.0F, 1.0F, 600};
    int frames = 0;
    for (; !slow.done(); ++frames) slow.step(1 / 50.0F);
    CHECK(frames == 30000);
}

TEST_CASE("step plays many tweens as each would play alone") {
    std::vector<ez::tween<vec2>> tweens;
    for (std::size_t i = 0; i < 64 * 31 + 9; ++i)
        tweens.emplace_back(vec2{1, 2}, vec2{0.1F, 7}, 0.1 * static_cast<double>(i % 9),
                            ez::ease::table[i < 64 ? i % 31 : i / 64 % 31].function);
    auto alone = tweens;
    std::vector<vec2> out(tweens.size() + 1);
    for (const float dt : {0.0F, 0.25F, -0.1F, 9.0F}) {
        CHECK(ez::step(tweens, dt, out) == tweens.size());
        for (std::size_t i = 0; i < tweens.size(); ++i) REQUIRE(out[i].y == about(alone[i].step(dt).y));
    }
    CHECK(std::count(out.begin(), out.end(), vec2{0.1F, 7}) == std::ssize(tweens));
}

TEST_CASE("keyframes pass exactly through their keys") {
    const auto keys = ez::keyframes{0.0F}.to(100, 1).to(200, 1).hold(1).to(0, 2, ez::ease::in_quad).to(7, 0);
    CHECK(keys.duration() == 5);
    const float expected[][2] = {{-1, 0},     {0, 0},   {0.5F, 50}, {1, 100}, {2, 200},
                                 {2.5F, 200}, {4, 150}, {5, 7},     {9, 7}};
    for (const auto& [time, value] : expected) CHECK(keys.at(time) == value);
    CHECK(ez::keyframes{1.0F}.to(2, 1, ez::ease::beat).hold(1).at(1.5F) == 1);

    ez::keyframes many{0};
    for (int i = 1; i <= 10000; ++i) many.to(i * 10, 0.1F);
    CHECK(many.at(777.7F) == 77770);
}

TEST_CASE("paths have the lengths and shapes of their geometry") {
    const auto corner = ez::polyline({vec2{0, 0}, vec2{3, 0}, vec2{3, 0}, vec2{3, 1}}).over(2);
    CHECK(corner.length() == 4);
    CHECK(corner.at(1) == vec2{2, 0});
    CHECK(corner.tangent(0.9F) == vec2{0, 1});
    // The parabola y = x^2 from -1 to 1.
    const auto parabola = ez::bezier({vec2{-1, 1}, vec2{0, -1}, vec2{1, 1}});
    CHECK(parabola.length() == about(std::sqrt(5.0) + std::asinh(2.0) / 2, 1e-4));
    CHECK(parabola.sample(0.3F).y == about(std::pow(parabola.sample(0.3F).x, 2)));
    // The middle knot of this cubic B-spline is at (p1 + 2 p2 + p3) / 4.
    CHECK(ez::bspline({vec2{-2, 0}, vec2{-1, 0}, vec2{0, 4}, vec2{1, 0}, vec2{2, 0}}).sample(0.5F).y == about(2));
    // An interior knot of a uniform one is at (p + 4 q + r) / 6.
    CHECK(ez::bspline({vec2{-3, 0}, vec2{-2, 0}, vec2{-1, 0}, vec2{0, 6}, vec2{1, 0}, vec2{2, 0}, vec2{3, 0}})
              .sample(0.5F)
              .y == about(4));
    CHECK(ez::catmull_rom({vec2{-1, 0}, vec2{0, 5}, vec2{1, 0}}).sample(0.5F).y == about(5));
    CHECK(ez::polyline({0.0F, 10.0F}).over(1, ez::ease::out_back).at(0.6F) == about(10 * ez::ease::out_back(0.6F)));
}

TEST_CASE("paths travel at constant speed, with repeated points too") {
    dice random{3};
    for (int round = 0; round < 60; ++round) {
        std::vector<vec3> points;
        for (int i = 2 + random.below(7); i > 0; --i) {
            points.push_back(
                {random.between(-9, 9), random.between(-9, 9), round % 2 == 0 ? 0 : random.between(-9, 9)});
            if (random.one_in(4)) points.push_back(points.back());
        }
        for (const auto& path :
             {ez::bezier(points), ez::catmull_rom(points), ez::bspline(points), ez::polyline(points)}) {
            REQUIRE((path.sample(0) == points.front() && path.sample(1) == points.back()));
            for (int i = 0; i < 500; ++i) {
                const float t = static_cast<float>(i) / 512;
                const float next = t + 1.0F / 512;
                const float speed = distance(path.sample(t), path.sample(next)) * 512 / path.length();
                REQUIRE(distance(path.tangent(t), {}) == about(1));
                REQUIRE(speed < 1.005F);
                // A chord is shorter than its arc where the path turns sharply.
                if (distance(path.tangent(t), path.tangent(next)) < 0.1F) REQUIRE(speed > 0.995F);
            }
        }
    }
}

TEST_CASE("a path of one point, or none, stays put") {
    for (const std::vector<vec2>& points : {std::vector<vec2>{}, {{1, 2}}, {6, vec2{1, 2}}}) {
        for (const auto& path :
             {ez::bezier(points), ez::catmull_rom(points), ez::bspline(points), ez::polyline(points)}) {
            CHECK(path.length() == 0);
            CHECK(path.sample(0.5F) == (points.empty() ? vec2{} : vec2{1, 2}));
            CHECK(path.tangent(0.5F) == vec2{});
        }
    }
}

TEST_CASE("springs match a numerical solution") {
    for (const auto& row : spring_rows) {
        CAPTURE(row.stiffness, row.damping, row.t);
        ez::spring spring{0.0F, {.stiffness = row.stiffness, .damping = row.damping, .mass = row.mass}};
        spring.target(1);
        CHECK(spring.step(row.t) == about(row.value, 1e-4));
        CHECK(spring.velocity() == about(row.velocity, 1e-3));
    }
}

TEST_CASE("a spring gives the same at any frame split") {
    dice random{4};
    for (int round = 0; round < 300; ++round) {
        ez::spring whole{vec2{0, 1}, {random.between(1, 900), random.between(0, 90), random.between(0.1F, 4)}};
        auto split = whole;
        for (int leg = 0; leg < 3; ++leg) {
            const vec2 goal{random.between(-5, 5), random.between(-5, 5)};
            int total = 0;
            for (int i = random.below(20); i >= 0; --i) {
                const int part = random.below(40);
                total += part;
                split.target(goal).step(part / 1024.0);
            }
            REQUIRE(whole.target(goal).step(total / 1024.0) == split.value());
            REQUIRE(whole.velocity() == split.velocity());
        }
    }
}

TEST_CASE("a spring is stable at any step, and smooth through critical damping") {
    for (const float damping : {std::nextafter(200.0F, 0.0F), 200.0F, std::nextafter(200.0F, 999.0F)}) {
        ez::spring spring{0.0, {.stiffness = 10000, .damping = damping}};
        CHECK(spring.target(1).step(0.01) == about(1 - 2 * std::exp(-1.0), 1e-6));
        const double speed = spring.velocity();
        CHECK(spring.target(-3).velocity() == speed);
        CHECK_FALSE(spring.settled());
        CHECK(spring.step(5) == -3);
        CHECK(spring.settled());
    }
    const auto params = ez::spring_params::from(0.5F, 0.25F);
    CHECK(params.stiffness == about(std::pow(4 * std::acos(-1.0), 2), 1e-3));
    CHECK(params.damping / (2 * std::sqrt(params.stiffness)) == about(0.75));
}
