// Four plain floats as a rotation, and structs that are transforms.
#include <ez/graph.hpp>
#include <numbers>
#include <support/test.hpp>

namespace rotations {

/// Its w comes first, so its order in memory is not that of its meaning.
struct floats {
    float w, x, y, z;
};

struct joint {
    vec3 position;
    floats rotation;
};

inline floats about_y(double degrees) {
    const double half = degrees * std::numbers::pi / 360;
    return {static_cast<float>(std::cos(half)), 0, static_cast<float>(std::sin(half)), 0};
}

inline bool is_turned(const floats& q, double degrees) {
    const floats wanted = about_y(degrees);
    return q.w == about(wanted.w) && q.y == about(wanted.y) && q.x == about(0) && q.z == about(0);
}

}  // namespace rotations

GAME_TEST("as_rotation slerps four floats at any kind of place") {
    using namespace rotations;
    floats plain = about_y(0);
    floats hidden = plain;
    floats found = plain;
    float array[4] = {0, 0, 0, 1};
    std::vector<ez::animated<floats>> moving{plain};
    const floats end = about_y(160);
    spawn().to(ez::as_rotation(&plain), end, 1);
    spawn().to(ez::as_rotation(ez::property([&] { return hidden; }, [&](floats to) { hidden = to; })), end, 1);
    spawn().to(ez::as_rotation(ez::lookup(ez::key{1}, [&] { return &found; })), ez::follow(&end), 1);
    spawn().to(ez::as_rotation(&array), {0, end.y, 0, end.w}, 1);
    spawn().by(ez::as_rotation(moving.data()), ez::turn{{0, 1, 0}, ez::degrees{160}}, 1);
    moving.reserve(100);
    update(0.25F);
    for (const floats& q : {plain, hidden, found, *moving[0], floats{array[3], array[0], array[1], array[2]}})
        CHECK(is_turned(q, 40));
}

GAME_TEST("a rotation and the floats under it are one value") {
    using namespace rotations;
    joint bone{{}, about_y(0)};
    spawn().to(&bone.rotation, {9, 9, 9, 9}, 2);
    spawn().rotate(bone, about_y(160), 1);
    update(0.25F);
    CHECK(is_turned(bone.rotation, 40));
    CHECK(scheduler.writers_of(ez::rotation_of(bone)).size() == 1);
    frames(120);
    CHECK(is_turned(bone.rotation, 160));
}

GAME_TEST("as_rotation makes values for lerp, keyframes and springs") {
    using namespace rotations;
    CHECK(is_turned(ez::lerp(ez::as_rotation(about_y(0)), ez::as_rotation(about_y(160)), 0.25F), 40));
    floats q = about_y(0);
    spawn().tween(ez::keyframes{ez::as_rotation(q)}.to(about_y(160), 1), ez::as_rotation(&q));
    update(0.25F);
    CHECK(is_turned(q, 40));
    // Critically damped at 10 radians a second, what is left is (1 + 10 t) e^(-10 t).
    ez::spring turning{ez::as_rotation(about_y(0)), {.stiffness = 100, .damping = 20}};
    CHECK(is_turned(turning.target(about_y(160)).step(0.2), 160 * (1 - 3 * std::exp(-2.0))));
}

TEST_CASE("a graph fades four floats as a rotation") {
    using namespace rotations;
    const auto pose = [](floats q) {
        return ez::params{{"type", "pose"}, {"values", {{"v", ez::params::list({q.x, q.y, q.z, q.w})}}}};
    };
    ez::graph_document source;
    source.state("a").controller(pose(about_y(0)));
    source.state("b").controller(pose(about_y(160))).transition("a", "b", {.duration = 1});
    floats q = about_y(0);
    ez::animator actor{ez::make_graph(source).value()};
    actor.bind("v", ez::as_rotation(&q)).go("b");
    actor.update(0.25F);
    CHECK(is_turned(q, 40));
}

GAME_TEST("a struct of a position and a rotation blends by them, and one that holds more is no transform") {
    using namespace rotations;
    joint bone{{0, 0, 0}, about_y(0)};
    spawn().to(&bone, {{8, 0, 0}, about_y(160)}, 1);
    update(0.25F);
    CHECK(bone.position.x == 2);
    CHECK(is_turned(bone.rotation, 40));
    spawn().to(&bone, {{8, 0, 0}, {not_a_number, 0, 0, 0}}, 1);
    CHECK(reported(ez::errc::bad_value, "NaN"));

    struct actor : joint {
        int health;
    };
    STATIC_REQUIRE_FALSE(ez::blendable<actor>);
}

GAME_TEST("move takes the accessors of a position before a member named translation") {
    struct {
        vec2 translation{};
        vec2 kept{};

        [[nodiscard]] vec2 get_position() const { return kept; }
        void set_position(vec2 to) { kept = to; }
    } node;
    spawn().move(node, {8, 4}, 1);
    update(0.25F);
    CHECK(node.kept == vec2{2, 1});
    CHECK(node.translation == vec2{0, 0});
}
