// The types of Jolt Physics. With no assertions, its mathematics needs no library.
#define JPH_NO_DEBUG
#include <Jolt/Jolt.h>
// Jolt.h must come first.
#include <Jolt/Core/Color.h>
#include <Jolt/Math/DMat44.h>

#include "table.hpp"

TEST_CASE("Jolt's types take every step, and its matrices are refused") {
    CHECK_NUMBERS(JPH::Vec3, float, 3, {}, v.GetX(), v.GetY(), v.GetZ());
    CHECK_QUATERNION(JPH::Quat, w_last<JPH::Quat>, v.GetX(), v.GetY(), v.GetZ(), v.GetW());
    CHECK(ez::lerp(JPH::Vec4{0, 0, 4, 8}, JPH::Vec4{4, 8, 0, 0}, 0.25F) == JPH::Vec4{1, 2, 3, 6});
    CHECK(ez::lerp(JPH::DVec3{0, 0, 4}, JPH::DVec3{4, 8, 0}, 0.25F) == JPH::DVec3{1, 2, 3});
    CHECK(ez::lerp(JPH::Color{0, 0, 0, 0}, JPH::Color{200, 100, 0, 200}, 0.25F) == JPH::Color{200, 100, 0, 50});
    STATIC_REQUIRE_FALSE(ez::blendable<JPH::Mat44> || ez::blendable<JPH::DMat44>);
}
