// Types of each form that ez finds components in.
#pragma once

#include <support/test.hpp>

namespace shapes {

/// It keeps its numbers the other way round, and gives no references to them.
class point {
public:
    point() = default;
    point(float first, float second) : y_(second), x_(first) {}

    [[nodiscard]] float x() const { return x_; }
    [[nodiscard]] float y() const { return y_; }
    void set_x(float to) { x_ = to; }
    void set_y(float to) { y_ = to; }
    bool operator==(const point&) const = default;

private:
    float y_ = 0;
    float x_ = 0;
};

struct alignas(32) wide {
    double x, y, z;
};

struct byte_color {
    std::uint8_t r, g, b, a;
};

}  // namespace shapes
