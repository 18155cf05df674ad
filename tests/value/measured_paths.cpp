// The speed, the cost and the rings of paths.
#include <support/heap.hpp>
#include <support/test.hpp>

namespace measured {

using point = std::array<double, 3>;

double gap(const point& a, const point& b) { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }

std::vector<point> random_points(dice& random, bool flat) {
    std::vector<point> all(10);
    const auto any = [&] { return static_cast<double>(random.between(-50, 50)); };
    for (point& p : all) p = {any(), any(), flat ? 0 : any()};
    return all;
}

/// The largest relative error of the speed, over steps so short that they are straight.
double unevenness(const ez::path<point>& way) {
    constexpr float step = 0x1p-22F;
    double worst = 0;
    for (int i = 0; i < 512; ++i) {
        const float at = static_cast<float>(i) / 512;
        const double speed = gap(way.sample(at), way.sample(at + step)) / static_cast<double>(step);
        worst = std::max(worst, std::abs(speed / static_cast<double>(way.length()) - 1));
    }
    return worst;
}

TEST_CASE("every kind of path, open or closed, keeps its speed to half a percent") {
    dice random{11};
    for (int i = 0; i < 12; ++i) {
        const std::vector<point> points = random_points(random, i % 2 == 0);
        for (const auto& way : {ez::catmull_rom(points), ez::bspline(points), ez::bezier(points)}) {
            CHECK(unevenness(way) < 0.005);
            CHECK(unevenness(way.closed()) < 0.005);
        }
    }
}

TEST_CASE("a path of ten points allocates less than 4 KB") {
    dice random{12};
    for (int i = 0; i < 100; ++i) {
        const std::vector<point> points = random_points(random, i % 2 == 0);
        const std::size_t before = heap_bytes_asked();
        const auto way = ez::catmull_rom(points);
        const std::size_t bytes = heap_bytes_asked() - before;
        CHECK(bytes < 4096);
    }
}

TEST_CASE("a closed path ends where it starts, with no corner") {
    dice random{13};
    const std::vector<point> points = random_points(random, false);
    for (const auto& open : {ez::catmull_rom(points), ez::bspline(points), ez::bezier(points)}) {
        const auto ring = open.over(3).closed();
        CHECK((ring.sample(0) == ring.sample(1) && ring.duration() == 3));
        CHECK(gap(ring.sample(1e-6F), ring.sample(1 - 1e-6F)) < 3e-6 * static_cast<double>(ring.length()));
        CHECK(gap(ring.tangent(0), ring.tangent(1)) < 1e-9);
        CHECK(ring.closed().length() == ring.length());
    }
}

TEST_CASE("a ring through the corners of a square has the square's symmetry") {
    std::vector<point> corners{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    if (GENERATE(false, true)) corners.push_back(corners[0]);
    for (std::size_t i = 0; i < 4; ++i) {
        const float at = static_cast<float>(i) / 4;
        CHECK(gap(ez::catmull_rom(corners).closed().sample(at), corners[i]) < 1e-6);
        CHECK(gap(ez::polyline(corners).closed().sample(at), corners[i]) < 1e-6);
        // A uniform B-spline weighs a point and its neighbours 1, 4 and 1.
        CHECK(gap(ez::bspline(corners).closed().sample(at), corners[i]) == about(1.0 / 3));
    }
}

TEST_CASE("an easing that overshoots goes on round a ring, and a ring of one point stays there") {
    const auto ring = ez::polyline({0.0F, 4.0F}).closed().over(1, [](float t) { return 1.25F * t; });
    CHECK(ring.at(1) == about(2));
    CHECK(ez::catmull_rom({3.0F, 3.0F}).closed().at(0.5) == 3);
    CHECK(ez::bspline(std::vector<float>{}).closed().at(0.5) == 0);
}

}  // namespace measured
