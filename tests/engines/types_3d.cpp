// The types of Eigen, Bullet, Ogre, Irrlicht and assimp, and glm's aligned ones.
#define GLM_FORCE_ALIGNED_GENTYPES
#define GLM_FORCE_INTRINSICS
#include <LinearMath/btMatrix3x3.h>
#include <OgreColourValue.h>
#include <OgreCommon.h>
#include <OgreMatrix4.h>
#include <OgreQuaternion.h>
#include <OgreVector.h>
#include <assimp/types.h>
#include <irrlicht.h>

#include <Eigen/Geometry>
#include <glm/glm.hpp>
#include <glm/gtc/type_aligned.hpp>

#include "table.hpp"

TEST_CASE("Eigen's types take every step") {
    CHECK_NUMBERS(Eigen::Vector2f, float, 2, {}, v.x(), v.y());
    CHECK_NUMBERS(Eigen::Vector3d, double, 3, {}, v.x(), v.y(), v.z());
    CHECK_NUMBERS(Eigen::Vector4f, float, 4, {}, v.x(), v.y(), v.z(), v.w());
    CHECK_NUMBERS(Eigen::Vector2i, int, 2, table::whole, v.x(), v.y());
    CHECK_QUATERNION(Eigen::Quaternionf, w_first<Eigen::Quaternionf>, v.x(), v.y(), v.z(), v.w());
}

GAME_TEST("Eigen's vectors of no fixed size blend by their operators") {
    Eigen::VectorXf list = Eigen::VectorXf::Zero(5);
    spawn().to(&list, Eigen::VectorXf::Constant(5, 8), 1);
    update(0.25F);
    CHECK(list.isApproxToConstant(2));
}

template <class... T>
constexpr bool none_blends = (!ez::blendable<T> && ...);

TEST_CASE("no matrix blends number by number") {
    STATIC_REQUIRE(none_blends<Eigen::Matrix2f, Eigen::Matrix3d, Eigen::Matrix4f, Eigen::MatrixXf, Eigen::Affine3f>);
    STATIC_REQUIRE(none_blends<btMatrix3x3, Ogre::Matrix3, Ogre::Matrix4, Ogre::Affine3, irr::core::matrix4>);
    STATIC_REQUIRE(none_blends<aiMatrix3x3, aiMatrix4x4, glm::mat2, glm::mat3, glm::mat3x2>);
}

GAME_TEST("a coin on an Eigen vector arcs, and lands on its end") {
    Eigen::Vector2f coin{0, 0};
    Eigen::Vector2f pocket{8, 4};
    spawn().to(&coin, ez::follow(&pocket), 1).with().by(&coin.y(), 3, 1, ez::ease::arc);
    frames(30);
    CHECK(coin.x() == about(4));
    CHECK(coin.y() == about(5));
    pocket.x() = 10;
    frames(30);
    CHECK(coin.x() == 10);
    CHECK(coin.y() == 4);
}

TEST_CASE("Bullet's types take every step") {
    CHECK_NUMBERS(btVector3, btScalar, 3, {}, v.x(), v.y(), v.z());
    CHECK_NUMBERS(btVector4, btScalar, 4, {}, v.x(), v.y(), v.z(), v.w());
    CHECK_QUATERNION(btQuaternion, w_last<btQuaternion>, v.x(), v.y(), v.z(), v.w());
}

TEST_CASE("Ogre's types take every step") {
    CHECK_NUMBERS(Ogre::Vector2, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(Ogre::Vector3, float, 3, {}, v.x, v.y, v.z);
    CHECK_NUMBERS(Ogre::Vector3i, int, 3, table::whole, v[0], v[1], v[2]);
    CHECK_COLOR(Ogre::ColourValue, float, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_NUMBERS(Ogre::FloatRect, float, 4, {}, v.left, v.top, v.right, v.bottom);
    CHECK_QUATERNION(Ogre::Quaternion, w_first<Ogre::Quaternion>, v.x, v.y, v.z, v.w);
}

GAME_TEST("Ogre's angles are numbers of degrees, whichever unit they keep") {
    Ogre::Radian yaw{0};
    Ogre::Degree pitch{0};
    spawn().to(&yaw, 360, 1).with().to(&pitch, 90, ez::per_second(60));
    update(0.75F);
    CHECK(yaw.valueRadians() == about(1.5 * std::numbers::pi));
    CHECK(pitch.valueDegrees() == about(45));
}

TEST_CASE("Irrlicht's types take every step") {
    using namespace irr;
    CHECK_NUMBERS(core::vector2di, s32, 2, table::whole, v.X, v.Y);
    CHECK_NUMBERS(core::vector3df, f32, 3, {}, v.X, v.Y, v.Z);
    CHECK_NUMBERS(core::dimension2df, f32, 2, {}, v.Width, v.Height);
    CHECK_NUMBERS(core::rectf, f32, 4, {}, v.UpperLeftCorner.X, v.UpperLeftCorner.Y, v.LowerRightCorner.X,
                  v.LowerRightCorner.Y);
    CHECK_COLOR(video::SColorf, f32, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_QUATERNION(core::quaternion, w_last<core::quaternion>, v.X, v.Y, v.Z, v.W);
    table::check_numbers<video::SColor, 4>(
        "SColor", table::bytes, table::construct<video::SColor, u32, 3, 0, 1, 2>,
        [](const video::SColor& v) { return table::list(v.getRed(), v.getGreen(), v.getBlue(), v.getAlpha()); },
        table::premultiplied);
}

TEST_CASE("assimp's types take every step") {
    CHECK_NUMBERS(aiVector2D, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(aiVector3D, float, 3, {}, v.x, v.y, v.z);
    CHECK_NUMBERS(aiColor3D, float, 3, table::fractions, v.r, v.g, v.b);
    CHECK_COLOR(aiColor4D, float, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_QUATERNION(aiQuaternion, w_first<aiQuaternion>, v.x, v.y, v.z, v.w);
}

TEST_CASE("glm's aligned vectors take every step") {
    STATIC_REQUIRE(sizeof(glm::aligned_ivec3) == 16);
    CHECK_NUMBERS(glm::aligned_ivec3, int, 3, table::whole, v.x, v.y, v.z);
    CHECK_NUMBERS(glm::aligned_vec3, float, 3, {}, v.x, v.y, v.z);
}
