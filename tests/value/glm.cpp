#include <ez/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <support/test.hpp>

namespace {

struct slerp_row {
    std::array<double, 13> v;

    [[nodiscard]] glm::quat quat(std::size_t at) const {
        return glm::quat{glm::dquat{v[at], v[at + 1], v[at + 2], v[at + 3]}};
    }
};

const slerp_row slerp_rows[] = {
#include <reference/slerp.inc>
};

float gap(glm::quat a, glm::quat b) { return std::min(glm::length(a + b), glm::length(a + -b)); }

glm::quat about_z(float radians) { return glm::angleAxis(radians, glm::vec3{0, 0, 1}); }

glm::mat4 transform(glm::vec3 place, float radians, glm::vec3 scale) {
    return glm::scale(glm::translate(glm::mat4{1}, place) * glm::mat4_cast(about_z(radians)), scale);
}

float gap(const glm::mat4& a, const glm::mat4& b) {
    float sum = 0;
    for (int i = 0; i < 4; ++i) sum += glm::distance(a[i], b[i]);
    return sum;
}

}  // namespace

static_assert(!ez::blendable<glm::mat3>);

TEST_CASE("quaternions match the reference slerp") {
    for (const auto& row : slerp_rows) CHECK(gap(ez::lerp(row.quat(0), row.quat(4), row.v[8]), row.quat(9)) < 1e-5F);
}

TEST_CASE("slerp holds for equal, opposite and overshooting rotations") {
    const glm::quat q = glm::normalize(glm::quat{0.3F, -0.5F, 0.7F, 0.1F});
    for (const float t : {0.1F, 0.5F, 0.9F}) {
        CHECK(ez::lerp(q, q, t) == q);
        CHECK(gap(ez::lerp(q, q * 1.0000002F, t), q) < 1e-6F);
        CHECK(gap(ez::lerp(q, -(about_z(1e-3F) * q), t), q) < 1e-3F);
    }
    CHECK(gap(ez::tween{about_z(0), about_z(1), 1, ez::ease::out_back}.at(0.6F), about_z(ez::ease::out_back(0.6F))) <
          1e-6F);
}

TEST_CASE("glm vectors blend by component") {
    CHECK(ez::lerp(glm::vec1{0}, glm::vec1{4}, 0.5F).x == 2);
    CHECK(ez::lerp(glm::ivec2{0, 10}, glm::ivec2{3, 0}, 0.26F) == glm::ivec2{1, 7});
    CHECK(ez::lerp(glm::dvec3{0}, glm::dvec3{2, 4, 6}, 0.5F) == glm::dvec3{1, 2, 3});
    CHECK(ez::lerp(glm::vec4{0}, glm::vec4{2, 4, 6, 8}, 0.5F) == glm::vec4{1, 2, 3, 4});
}

TEST_CASE("a mat4 blends by translation, rotation and scale") {
    CHECK(gap(ez::lerp(transform({0, 0, 0}, 0, {1, 1, 1}), transform({2, 4, 6}, 3, {3, 5, 1}), 0.5F),
              transform({1, 2, 3}, 1.5F, {2, 3, 1})) < 1e-5F);
    CHECK(gap(ez::lerp(transform({}, 0, {-1, 1, 1}), transform({}, 1, {-3, 1, 1}), 0.5F),
              transform({}, 0.5F, {-2, 1, 1})) < 1e-5F);
    CHECK(gap(ez::lerp(transform({}, 0, {0, 0, 0}), transform({}, 0, {2, 2, 2}), 0.5F), glm::mat4{1}) < 1e-5F);
    CHECK(gap(ez::lerp(transform({}, 1, {0, 1, 1}), transform({}, 1, {2, 1, 1}), 0.5F), transform({}, 1, {1, 1, 1})) <
          1e-5F);
}

TEST_CASE("a mat4 that is mirrored along any axis shrinks along that axis, and does not turn") {
    const int axis = GENERATE(0, 1, 2);
    const float angle = GENERATE(0.0F, 2.0F);
    glm::vec3 mirrored{1};
    glm::vec3 quarter{1};
    mirrored[axis] = -1;
    quarter[axis] = 0.5F;
    CHECK(gap(ez::lerp(transform({}, angle, {1, 1, 1}), transform({}, angle, mirrored), 0.25F),
              transform({}, angle, quarter)) < 1e-5F);
    CHECK(gap(ez::lerp(transform({}, angle, mirrored), transform({}, angle, {1, 1, 1}), 0.75F),
              transform({}, angle, quarter)) < 1e-5F);
}

TEST_CASE("a path of quaternions keeps unit length, and turns at a constant speed") {
    const glm::quat across = glm::angleAxis(1.5F, glm::vec3{1, 0, 0});
    const auto turns = ez::catmull_rom<glm::quat>({about_z(0), about_z(2), -across, about_z(-1)});
    for (int i = 0; i < 100; ++i) {
        const glm::dquat a = turns.sample(static_cast<float>(i) / 100);
        const glm::dquat b = turns.sample(static_cast<float>(i) / 100 + 0.001F);
        const double chord = std::min(glm::length(a - b), glm::length(a + b));
        REQUIRE(glm::length(a) == about(1));
        REQUIRE(4 * std::asin(chord / 2) * 1000 / turns.length() == about(1, 0.005));
    }
    CHECK(gap(ez::polyline({about_z(0), about_z(1)}).over(1, [](float t) { return 1.5F * t; }).at(0.9F),
              about_z(1.35F)) < 1e-4F);
}

TEST_CASE("a quaternion spring turns as a spring of its angle") {
    ez::spring turn{about_z(0)};
    ez::spring angle{0.0F};
    CHECK(gap(turn.target(about_z(2)).step(0.1F), about_z(angle.target(2).step(0.1F))) < 1e-6F);
    CHECK(gap(turn.target(about_z(-1)).step(0.1F), about_z(angle.target(-1).step(0.1F))) < 1e-6F);
    CHECK(turn.velocity().z == about(angle.velocity(), 1e-4));
    CHECK(turn.step(9) == about_z(-1));
}

GAME_TEST("sequences turn quaternions along their arc") {
    glm::quat to = about_z(0);
    glm::quat by = about_z(0.5F);
    glm::quat sprung = about_z(0);
    glm::quat paced = about_z(0);
    glm::vec3 place{0};
    spawn()
        .to(&to, about_z(3), 1)
        .with()
        .by(&by, about_z(1), 1)
        .with()
        .to(&place, {4, 8, 0}, 1)
        .with()
        .spring(&sprung, about_z(1));
    spawn().to(&paced, about_z(2), ez::per_second(1));
    frames(15);
    CHECK(gap(to, about_z(0.75F)) < 1e-6F);
    CHECK(gap(by, about_z(0.75F)) < 1e-6F);
    CHECK(gap(paced, about_z(0.25F)) < 1e-6F);
    CHECK(gap(sprung, about_z(ez::spring{0.0F}.target(1).step(0.25F))) < 1e-6F);
    CHECK(place == glm::vec3{1, 2, 0});
}
