// Stand-ins for the types of Godot 4, raylib 5 and Unreal 5, which Debian does not have. Each has the members, the
// alignment and the telling functions of the published declaration, and nothing else.
#include "table.hpp"

// NOLINTBEGIN(readability-identifier-naming)
namespace godot {

struct Vector2 {
    union {
        float x;
        float width;
    };
    union {
        float y;
        float height;
    };
};

struct Vector2i {
    union {
        std::int32_t x;
        std::int32_t width;
    };
    union {
        std::int32_t y;
        std::int32_t height;
    };

    Vector2i operator+(const Vector2i&) const;
    Vector2i operator-(const Vector2i&) const;
    Vector2i operator*(std::int32_t) const;
};

struct Vector3 {
    float x, y, z;
    [[nodiscard]] Vector3 slerp(const Vector3&, float) const;
};

struct Vector4 {
    float x, y, z, w;
    [[nodiscard]] Vector4 inverse() const;
};

struct Rect2 {
    Vector2 position, size;
};

struct Color {
    float r, g, b, a;
};

struct Quaternion {
    float x, y, z, w;
    [[nodiscard]] Quaternion slerp(const Quaternion&, float) const;
};

class Node2D {
public:
    [[nodiscard]] Vector2 get_position() const { return position_; }
    void set_position(const Vector2& to) { position_ = to; }
    [[nodiscard]] float get_rotation() const { return rotation_; }
    void set_rotation(float to) { rotation_ = to; }
    [[nodiscard]] Color get_modulate() const { return modulate_; }
    void set_modulate(const Color& to) { modulate_ = to; }

private:
    Vector2 position_{};
    float rotation_ = 0;
    Color modulate_{1, 1, 1, 1};
};

}  // namespace godot

namespace raylib {

struct Vector4 {
    float x, y, z, w;
};
using Quaternion = Vector4;

struct Color {
    unsigned char r, g, b, a;
};

struct Rectangle {
    float x, y, width, height;
};

}  // namespace raylib

namespace unreal {

struct FVector {
    double X, Y, Z;
};

struct alignas(16) FVector4f {
    float X, Y, Z, W;
};

struct FRotator {
    double Pitch, Yaw, Roll;
};

struct alignas(16) FQuat {
    double X, Y, Z, W;
    static FQuat Slerp(const FQuat&, const FQuat&, double);
};

struct FLinearColor {
    float R, G, B, A;
};

struct alignas(4) FColor {
    FColor() = default;
    FColor(std::uint8_t r, std::uint8_t g, std::uint8_t b, std::uint8_t a) : B(b), G(g), R(r), A(a) {}
    std::uint8_t B, G, R, A;
};

}  // namespace unreal
// NOLINTEND(readability-identifier-naming)

// The lines that the manual gives.
template <>
struct ez::components<raylib::Quaternion> {
    static constexpr ez::value_kind kind = ez::value_kind::quaternion;
    static auto members(raylib::Quaternion& q) { return std::array{&q.x, &q.y, &q.z, &q.w}; }
};

TEST_CASE("stand-ins for Godot's types take every step") {
    CHECK_NUMBERS(godot::Vector2, float, 2, {}, v.x, v.y);
    CHECK_NUMBERS(godot::Vector2i, int, 2, table::whole, v.x, v.y);
    CHECK_NUMBERS(godot::Vector3, float, 3, {}, v.x, v.y, v.z);
    CHECK_NUMBERS(godot::Vector4, float, 4, {}, v.x, v.y, v.z, v.w);
    CHECK_NUMBERS(godot::Rect2, float, 4, {}, v.position.x, v.position.y, v.size.x, v.size.y);
    CHECK_NUMBERS(godot::Color, float, 4, table::fractions, v.r, v.g, v.b, v.a);
    CHECK_QUATERNION(godot::Quaternion, w_last<godot::Quaternion>, v.x, v.y, v.z, v.w);
}

GAME_TEST("the shortcuts find the accessors of a stand-in for Godot's node") {
    godot::Node2D node;
    spawn().move(node, {{4}, {8}}, 1).with().rotate(node, 2, 1).with().fade(node, 0, 1);
    update(0.25F);
    CHECK(node.get_position().y == 2);
    CHECK(node.get_rotation() == 0.5F);
    CHECK(node.get_modulate().a == 0.75F);
}

TEST_CASE("stand-ins for raylib's types take every step") {
    CHECK_NUMBERS(raylib::Color, unsigned char, 4, table::bytes, v.r, v.g, v.b, v.a);
    CHECK_NUMBERS(raylib::Rectangle, float, 4, {}, v.x, v.y, v.width, v.height);
    CHECK_QUATERNION(raylib::Quaternion, w_last<raylib::Quaternion>, v.x, v.y, v.z, v.w);
}

TEST_CASE("stand-ins for Unreal's types take every step") {
    CHECK_NUMBERS(unreal::FVector, double, 3, {}, v.X, v.Y, v.Z);
    CHECK_NUMBERS(unreal::FVector4f, float, 4, {}, v.X, v.Y, v.Z, v.W);
    CHECK_NUMBERS(unreal::FRotator, double, 3, {}, v.Pitch, v.Yaw, v.Roll);
    CHECK_NUMBERS(unreal::FLinearColor, float, 4, table::fractions, v.R, v.G, v.B, v.A);
    CHECK_NUMBERS(unreal::FColor, std::uint8_t, 4, table::bytes, v.R, v.G, v.B, v.A);
    CHECK_QUATERNION(unreal::FQuat, (w_last<unreal::FQuat, double>), v.X, v.Y, v.Z, v.W);
}
