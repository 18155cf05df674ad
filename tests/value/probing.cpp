// What ez takes the types of a game's own to be. Their functions are only declared, or would not compile.
#include <support/test.hpp>

// NOLINTBEGIN(readability-identifier-naming)
namespace probing {

template <class T>
struct with_operators {
    T operator+(const T&) const;
    T operator-(const T&) const;
    T operator*(float) const;
};

template <int Spelling>
struct four {
    float x, y, z, w;
};
four<1> slerp(four<1>, four<1>, float);
four<2> Slerp(const four<2>&, const four<2>&, double);
four<3> Conjugate(const four<3>&);
four<4> slerp(four<4>, four<4>, float);
four<4> operator/(four<4>, four<4>);

template <class Q>
auto conjugate(const Q& q) {
    return Q{-q.vector, q.scalar};
}

template <class Q>
Q slerp(Q from, Q to, float share);

template <int Count>
struct vector {
    float all[Count];

    float& x() { return all[0]; }
    float& y() { return all[1]; }
    float& z() {
        static_assert(Count > 2);
        return all[2];
    }
    void setW(float to) {
        static_assert(Count > 3);
        all[3] = to;
    }
    [[nodiscard]] float getW() const { return all[3]; }
};

struct flat_matrix : with_operators<flat_matrix> {
    float m[16];
};

struct affine : with_operators<affine> {
    float a, b, c, d, tx, ty;
    using with_operators::operator*;
    affine operator*(const affine&) const;
};

struct frame : with_operators<frame> {
    std::array<vec3, 3> basis;
    vec3 origin;
};

struct tagged_pose : with_operators<tagged_pose> {
    vec3 position;
    four<0> rotation;
    int tag;
};

struct pose {
    vec3 Translation;
    four<0> Rotation;
    vec3 Scale;
};

/// Half way through half a turn.
template <int Spelling>
float middle() {
    return ez::lerp(four<Spelling>{0, 0, 0, 1}, four<Spelling>{0, 0, 1, 0}, 0.5F).z;
}

}  // namespace probing
// NOLINTEND(readability-identifier-naming)

TEST_CASE("a free slerp or conjugate marks a quaternion, unless it takes any type or the type divides as a vector") {
    for (const float z : {probing::middle<1>(), probing::middle<2>(), probing::middle<3>()})
        CHECK(z == about(std::sqrt(0.5)));
    CHECK(probing::middle<0>() == 0.5F);
    CHECK(probing::middle<4>() == 0.5F);
}

TEST_CASE("accessors that a vector of its size refuses are never compiled") {
    CHECK(ez::lerp(probing::vector<2>{{0, 0}}, probing::vector<2>{{4, 8}}, 0.25F).y() == 2);
    CHECK(ez::lerp(probing::vector<3>{{0, 0, 0}}, probing::vector<3>{{4, 8, 12}}, 0.25F).z() == 3);
}

TEST_CASE("a game's own matrices and transforms turn, or are refused") {
    using namespace probing;
    STATIC_REQUIRE_FALSE(ez::blendable<flat_matrix> || ez::blendable<affine>);
    STATIC_REQUIRE_FALSE(ez::blendable<frame> || ez::blendable<tagged_pose>);
    const pose between = ez::lerp(pose{{}, {0, 0, 0, 1}, {1, 1, 1}}, pose{{}, {0, 0, 1, 0}, {3, 3, 3}}, 0.5F);
    CHECK(between.Rotation.z == about(std::sqrt(0.5)));
    CHECK(between.Scale.x == 2);
}

GAME_TEST("a short array of C is a vector, a rotation or a colour") {
    struct {
        float position[3]{};
        float rotation[4]{0, 0, 0, 1};
        float color[4]{1, 1, 1, 1};
    } body;
    spawn()
        .move(body, {4, 8, 12}, 1)
        .with()
        .rotate(body, {0, 0, 1, 0}, 1)
        .with()
        .fade(body, 0, 1)
        .with()
        .tint(body, {1, 0, 0}, 1);
    update(0.5F);
    CHECK(body.position[2] == 6);
    CHECK(body.rotation[2] == about(std::sqrt(0.5)));
    CHECK(std::to_array(body.color) == std::array{1.0F, 0.5F, 0.5F, 0.5F});
}
