// Stand-ins for the types of the libraries that the tests cannot install. Each has the members, the
// alignment and the telling functions of the real declaration, and nothing else. docs/values.md has the versions.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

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

struct Basis {
    Vector3 rows[3];
    Vector3& operator[](int);
    [[nodiscard]] float determinant() const;
    Basis operator+(const Basis&) const;
    Basis operator-(const Basis&) const;
    Basis operator*(const Basis&) const;
    Basis operator*(float) const;
};

/// Its blend knows only turns about the origin.
struct Transform2D {
    Vector2 columns[3];

    static Transform2D turned(float angle) {
        return {{{{std::cos(angle)}, {std::sin(angle)}}, {{-std::sin(angle)}, {std::cos(angle)}}, {}}};
    }
    [[nodiscard]] float get_rotation() const { return std::atan2(columns[0].y, columns[0].x); }
    [[nodiscard]] Transform2D interpolate_with(const Transform2D& end, float share) const {
        return turned(std::lerp(get_rotation(), end.get_rotation(), share));
    }
    [[nodiscard]] float determinant() const { return columns[0].x * columns[1].y - columns[0].y * columns[1].x; }
    bool operator==(const Transform2D& other) const { return get_rotation() == other.get_rotation(); }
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

struct Vector3 {
    float x, y, z;
};

struct Vector4 {
    float x, y, z, w;
};
using Quaternion = Vector4;

struct Transform {
    Vector3 translation;
    Quaternion rotation;
    Vector3 scale;
};

struct Matrix {
    float m0, m4, m8, m12, m1, m5, m9, m13, m2, m6, m10, m14, m3, m7, m11, m15;
};
Matrix operator+(const Matrix&, const Matrix&);
Matrix operator-(const Matrix&, const Matrix&);
Matrix operator*(const Matrix&, const Matrix&);
Matrix operator*(const Matrix&, float);

struct Color {
    unsigned char r, g, b, a;
};

struct Rectangle {
    float x, y, width, height;
};

}  // namespace raylib

namespace sfml3 {

class Angle {
public:
    Angle() = default;
    [[nodiscard]] float asDegrees() const { return radians_ * (180 / std::numbers::pi_v<float>); }
    [[nodiscard]] float asRadians() const { return radians_; }
    friend Angle radians(float);

private:
    float radians_ = 0;
};

inline Angle radians(float amount) {
    Angle made;
    made.radians_ = amount;
    return made;
}
inline Angle degrees(float amount) { return radians(amount * (std::numbers::pi_v<float> / 180)); }
Angle operator+(Angle, Angle);
Angle operator-(Angle, Angle);
Angle operator*(Angle, float);

/// One of angles cannot be made, since it would have this constructor twice.
template <class T>
struct Vector2 {
    T x{}, y{};

    Vector2() = default;
    Vector2(T across, T down) : x(across), y(down) {}
    Vector2(T, Angle);
};

template <class T>
Vector2<T> operator*(T, Vector2<T>);

class View {
public:
    [[nodiscard]] Vector2<float> getCenter() const { return center_; }
    void setCenter(Vector2<float> to) { center_ = to; }
    [[nodiscard]] Angle getRotation() const { return rotation_; }
    void setRotation(Angle to) {
        const float circle = 2 * std::numbers::pi_v<float>;
        rotation_ = radians(to.asRadians() - circle * std::floor(to.asRadians() / circle));
    }

private:
    Vector2<float> center_;
    Angle rotation_;
};

}  // namespace sfml3

namespace box2d3 {

struct b2Vec2 {
    float x, y;
};

struct b2Rot {
    float c, s;
};

struct b2Transform {
    b2Vec2 p;
    b2Rot q;
};

}  // namespace box2d3

namespace directx {

using XMVECTOR = float __attribute__((vector_size(16)));

/// What Microsoft's compiler has in its place.
union alignas(16) MicrosoftXMVECTOR {
    float m128_f32[4];
    std::uint64_t m128_u64[2];
};

struct XMMATRIX {
    XMVECTOR r[4];
    XMMATRIX operator+(const XMMATRIX&) const;
    XMMATRIX operator-(const XMMATRIX&) const;
    XMMATRIX operator*(const XMMATRIX&) const;
    XMMATRIX operator*(float) const;
};

namespace SimpleMath {

struct Color {
    float x, y, z, w;
    void Premultiply();
};

struct Matrix {
    float m[4][4];
};
Matrix operator+(const Matrix&, const Matrix&);
Matrix operator-(const Matrix&, const Matrix&);
Matrix operator*(const Matrix&, const Matrix&);
Matrix operator/(const Matrix&, const Matrix&);
Matrix operator*(const Matrix&, float);

}  // namespace SimpleMath

}  // namespace directx

namespace magnum {

/// Each type that has these would shrink, if it were blended by them.
template <class T>
struct with_operators {
    T operator+(const T&) const;
    T operator-(const T&) const;
    T operator*(float) const;
};

class Quaternion : public with_operators<Quaternion> {
public:
    Quaternion() = default;
    Quaternion(float x, float y, float z, float w) : vector_{x, y, z}, scalar_(w) {}
    std::array<float, 3>& vector() { return vector_; }
    float& scalar() { return scalar_; }
    [[nodiscard]] Quaternion conjugated() const;

private:
    std::array<float, 3> vector_{};
    float scalar_ = 1;
};

class Complex : public with_operators<Complex> {
public:
    Complex() = default;
    explicit Complex(double angle)
        : real_(static_cast<float>(std::cos(angle))), imaginary_(static_cast<float>(std::sin(angle))) {}
    float& real() { return real_; }
    float& imaginary() { return imaginary_; }
    [[nodiscard]] Complex conjugated() const;

private:
    float real_ = 1;
    float imaginary_ = 0;
};

class Deg {
public:
    using Type = float;
    Deg() = default;
    explicit Deg(float amount) : value_(amount) {}
    explicit operator float() const { return value_; }

private:
    float value_ = 0;
};

struct Matrix4 : with_operators<Matrix4> {
    std::array<float, 4> columns[4];
    std::array<float, 4>& operator[](std::size_t);
};

}  // namespace magnum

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
