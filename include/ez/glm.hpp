// glm's matrices. Its vectors and quaternions are recognised by their members, so they blend the same
// in files that include this header and files that do not.
#pragma once

#include <ez/ez.hpp>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// A transform as translation, rotation, and what is left: scale, and any shear.
template <std::floating_point S, glm::qualifier Q>
struct transform_parts {
    using vector = glm::vec<3, S, Q>;
    using basis = glm::mat<3, 3, S, Q>;

    glm::qua<S, Q> turn;
    basis stretch;

    /// A mirror image is taken to be mirrored along the axis `flipped`.
    transform_parts(const glm::mat<4, 4, S, Q>& matrix, int flipped) noexcept {
        const basis whole{matrix};
        basis axes = whole;
        if (glm::determinant(whole) < 0) axes[flipped] = -axes[flipped];
        // An axis that is scaled to nothing takes its direction from the others.
        for (int i = 0; i < 3; ++i) {
            if (axes[i] == vector{0}) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        }
        const vector x = unit(axes[0], perpendicular(axes[1] + axes[2]));
        const vector y = unit(axes[1] - x * glm::dot(x, axes[1]),
                              unit(glm::cross(axes[2], x), unit(glm::cross(vector{0, 0, 1}, x), vector{0, 1, 0})));
        const basis rigid{x, y, glm::cross(x, y)};
        turn = glm::quat_cast(rigid);
        stretch = glm::transpose(rigid) * whole;
    }

    static vector unit(const vector& v, const vector& fallback) noexcept {
        const S size = glm::length(v);
        return size > static_cast<S>(1e-12) ? v / size : fallback;
    }

    /// A unit vector across `v`, as near to the x axis as there is.
    static vector perpendicular(const vector& v) noexcept {
        const vector along = unit(v, vector{0});
        return unit(vector{1, 0, 0} - along * along.x, vector{0, 1, 0});
    }
};

/// Any axis of a mirror image may count as the mirrored one. This gives the one that leaves the least to turn.
template <std::floating_point S, glm::qualifier Q>
int axis_to_mirror(const glm::mat<4, 4, S, Q>& a, const glm::mat<4, 4, S, Q>& b) noexcept {
    using basis = glm::mat<3, 3, S, Q>;
    if (glm::determinant(basis{a}) >= 0 && glm::determinant(basis{b}) >= 0) return 0;
    int best = 0;
    S nearest = -1;
    for (int axis = 0; axis < 3; ++axis) {
        const S closeness = abs_of(glm::dot(transform_parts<S, Q>{a, axis}.turn, transform_parts<S, Q>{b, axis}.turn));
        if (closeness > nearest + static_cast<S>(1e-5)) best = axis, nearest = closeness;
    }
    return best;
}

}  // namespace detail

/// A one-element vector has no `y` to be recognised by.
template <detail::number S, glm::qualifier Q>
struct components<glm::vec<1, S, Q>> {
    /// The address of its number.
    static constexpr std::array<S*, 1> members(glm::vec<1, S, Q>& v) noexcept { return {&v.x}; }
};

/// Blends a `mat4` by translation, rotation and scale, so that it turns instead of collapsing.
template <std::floating_point S, glm::qualifier Q>
struct traits<glm::mat<4, 4, S, Q>> {
    /// The matrix type.
    using matrix = glm::mat<4, 4, S, Q>;

    /// Mirrored, sheared and zero scales are kept.
    static matrix lerp(const matrix& a, const matrix& b, float t) noexcept {
        if (a == b) return a;
        const int flipped = detail::axis_to_mirror(a, b);
        const detail::transform_parts<S, Q> from{a, flipped};
        const detail::transform_parts<S, Q> to{b, flipped};
        matrix out{glm::mat3_cast(ez::lerp(from.turn, to.turn, t)) *
                   (from.stretch + (to.stretch - from.stretch) * static_cast<S>(t))};
        for (int i = 0; i < 3; ++i) out[i].w = ez::lerp(a[i].w, b[i].w, t);
        out[3] = ez::lerp(a[3], b[3], t);
        return out;
    }
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
