// What the tests of characters build their graphs from.
#pragma once

#include <numbers>

#include "support.hpp"

namespace characters {

using doc = ez::graph_document;
using ez::params;

inline params ramp(const char* name, double seconds, params from, params to) {
    return {{"type", "keyframes"},
            {"values",
             {{name, params::list({{{"time", 0}, {"value", std::move(from)}},
                                   {{"time", seconds}, {"value", std::move(to)}}})}}}};
}
inline params clip_of(std::vector<params> steps, bool loop = false) {
    return {{"type", "clip"}, {"steps", params::list(std::move(steps))}, {"loop", loop}};
}
inline params step(const char* verb, const char* name, params value, double seconds) {
    return {{verb, name}, {"value", std::move(value)}, {"duration", seconds}};
}
inline params blend_of(params low, params high, bool sync, double damping = 0) {
    const auto point = [](int at, params inner) {
        return params{{"at", at}, {"controllers", list_of(std::move(inner))}};
    };
    return {{"type", "blend"},
            {"variables", list_of("v")},
            {"sync", sync},
            {"damping", damping},
            {"points", params::list({point(0, std::move(low)), point(1, std::move(high))})}};
}

struct rotation {
    float x = 0, y = 0, z = 0, w = 1;
    [[nodiscard]] rotation conjugate() const { return {-x, -y, -z, w}; }
};

inline constexpr double radian = 180 / std::numbers::pi;

inline params yaw(double degrees) {
    return params::list({0, std::sin(degrees / radian / 2), 0, std::cos(degrees / radian / 2)});
}

/// From -180 to 180.
inline double yaw_of(const rotation& q) {
    return std::remainder(2 * std::atan2(double{q.y}, double{q.w}) * radian, 360);
}

inline double degrees_between(const rotation& a, const rotation& b) {
    const auto distance = [&](float sign) {
        return std::hypot(std::hypot(double{a.x - sign * b.x}, double{a.y - sign * b.y}),
                          std::hypot(double{a.z - sign * b.z}, double{a.w - sign * b.w}));
    };
    return 4 * std::asin(std::min(distance(1), distance(-1)) / 2) * radian;
}

/// Keys that turn steadily by any angle, in quarters of that.
inline params spin(const char* name, double seconds, double from, double by, bool as_angle = false) {
    std::vector<params> keys;
    for (int i = 0; i <= 4; ++i)
        keys.push_back(
            {{"time", seconds * i / 4}, {"value", as_angle ? params{from + by * i / 4} : yaw(from + by * i / 4)}});
    return {{"type", "keyframes"}, {"values", {{name, params::list(keys)}}}};
}

}  // namespace characters
