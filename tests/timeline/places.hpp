// Fixtures that hold one number in each kind of place, and a quaternion type with a little geometry.
#pragma once

#include <numbers>
#include <support/test.hpp>

namespace places {

template <class T>
auto property_of(T* value) {
    return ez::property([value] { return *value; }, [value](const T& given) { *value = given; });
}

template <class T>
struct pointer_game : game {
    T stored = 0;

    T* where() { return &stored; }
    void set(int given) { stored = static_cast<T>(given); }
    [[nodiscard]] double value() const { return static_cast<double>(stored); }
};

/// Each step gets a property of its own, as when a game calls one function again.
struct property_game : pointer_game<float> {
    auto where() { return property_of(&stored); }
};

struct lookup_game : pointer_game<float> {
    auto where() {
        return ez::lookup(ez::key{this}, [this] { return &stored; });
    }
};

struct animated_game : game {
    ez::animated<float> stored;

    ez::animated<float>* where() { return &stored; }
    void set(int given) { stored = static_cast<float>(given); }
    [[nodiscard]] double value() const { return static_cast<double>(*stored); }
};

/// Runs `test(fixture)` with a pointer to a float and to a double, and with each other kind of place.
template <class F>
void in_each_place(F test) {
    SECTION("a float") {
        pointer_game<float> fixture;
        test(fixture);
    }
    SECTION("a double") {
        pointer_game<double> fixture;
        test(fixture);
    }
    SECTION("a property") {
        property_game fixture;
        test(fixture);
    }
    SECTION("a lookup") {
        lookup_game fixture;
        test(fixture);
    }
    SECTION("an animated value") {
        animated_game fixture;
        test(fixture);
    }
}

struct quat {
    float w = 1, x = 0, y = 0, z = 0;

    [[nodiscard]] quat conjugate() const { return {w, -x, -y, -z}; }
    bool operator==(const quat&) const = default;
};

inline constexpr vec3 x_axis{1, 0, 0};
inline constexpr vec3 y_axis{0, 1, 0};
inline constexpr vec3 z_axis{0, 0, 1};

inline quat turn(float degrees, vec3 axis) {
    const float half = degrees * std::numbers::pi_v<float> / 360;
    return {std::cos(half), axis.x * std::sin(half), axis.y * std::sin(half), axis.z * std::sin(half)};
}

inline double degrees_between(quat a, quat b) {
    const float sign = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z < 0 ? -1 : 1;
    const float chord = std::hypot(a.w - sign * b.w, std::hypot(a.x - sign * b.x, a.y - sign * b.y, a.z - sign * b.z));
    return 720 / std::numbers::pi * std::asin(static_cast<double>(chord) / 2);
}

}  // namespace places
