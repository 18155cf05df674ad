// The types of Eigen, Bullet, Ogre, Irrlicht and assimp, and glm's aligned ones.
#define GLM_FORCE_ALIGNED_GENTYPES
#define GLM_FORCE_INTRINSICS
#include <LinearMath/btQuaternion.h>
#include <OgreColourValue.h>
#include <OgreCommon.h>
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

GAME_TEST("Eigen's matrices and vectors of no fixed size blend by their operators") {
    Eigen::Matrix2f matrix = Eigen::Matrix2f::Zero();
    Eigen::VectorXf list = Eigen::VectorXf::Zero(5);
    spawn().to(&matrix, Eigen::Matrix2f::Constant(4), 1).with().to(&list, Eigen::VectorXf::Constant(5, 8), 1);
    update(0.25F);
    CHECK(matrix.isApproxToConstant(1));
    CHECK(list.isApproxToConstant(2));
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
    CHECK_NUMBERS(Ogre::ColourValue, float, 4, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_NUMBERS(Ogre::FloatRect, float, 4, {}, v.left, v.top, v.right, v.bottom);
    CHECK_QUATERNION(Ogre::Quaternion, w_first<Ogre::Quaternion>, v.x, v.y, v.z, v.w);
}

TEST_CASE("Irrlicht's types take every step") {
    using namespace irr;
    CHECK_NUMBERS(core::vector2di, s32, 2, table::whole, v.X, v.Y);
    CHECK_NUMBERS(core::vector3df, f32, 3, {}, v.X, v.Y, v.Z);
    CHECK_NUMBERS(core::dimension2df, f32, 2, {}, v.Width, v.Height);
    CHECK_NUMBERS(core::rectf, f32, 4, {}, v.UpperLeftCorner.X, v.UpperLeftCorner.Y, v.LowerRightCorner.X,
                  v.LowerRightCorner.Y);
    CHECK_NUMBERS(video::SColorf, f32, 4, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_QUATERNION(core::quaternion, w_last<core::quaternion>, v.X, v.Y, v.Z, v.W);
    table::check_numbers<video::SColor, 4>(
        "SColor", table::bytes, table::construct<video::SColor, u32, 3, 0, 1, 2>,
        [](const video::SColor& v) { return table::list(v.getRed(), v.getGreen(), v.getBlue(), v.getAlpha()); });
}

TEST_CASE("assimp's types take every step") {
    CHECK_NUMBERS(aiVector2D, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(aiVector3D, float, 3, {}, v.x, v.y, v.z);
    CHECK_NUMBERS(aiColor3D, float, 3, table::fractions, v.r, v.g, v.b);
    CHECK_NUMBERS(aiColor4D, float, 4, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_QUATERNION(aiQuaternion, w_first<aiQuaternion>, v.x, v.y, v.z, v.w);
}

TEST_CASE("glm's aligned vectors take every step") {
    STATIC_REQUIRE(sizeof(glm::aligned_ivec3) == 16);
    CHECK_NUMBERS(glm::aligned_ivec3, int, 3, table::whole, v.x, v.y, v.z);
    CHECK_NUMBERS(glm::aligned_vec3, float, 3, {}, v.x, v.y, v.z);
}
