// glm's matrices. Its vectors and quaternions are recognised by their members, so they blend the same
// in files that include this header and files that do not.
#pragma once

#include <ez/ez.hpp>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

template <class S, glm::qualifier Q>
struct layout<glm::vec<1, S, Q>> : row<S, 1> {};

/// A transform as translation, rotation, and what is left: scale, and any shear.
template <std::floating_point S, glm::qualifier Q>
struct transform_parts {
    using vector = glm::vec<3, S, Q>;
    using basis = glm::mat<3, 3, S, Q>;

    glm::qua<S, Q> turn;
    basis stretch;

    explicit transform_parts(const glm::mat<4, 4, S, Q>& matrix) noexcept {
        const basis whole{matrix};
        basis axes = whole;
        if (glm::determinant(whole) < 0) axes[0] = -axes[0];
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

}  // namespace detail

/// Blends a one-element vector, which has no `y` to be recognised by.
template <detail::number S, glm::qualifier Q>
struct traits<glm::vec<1, S, Q>> {
    /// As the number itself.
    static glm::vec<1, S, Q> lerp(const glm::vec<1, S, Q>& a, const glm::vec<1, S, Q>& b, float t) noexcept {
        return glm::vec<1, S, Q>{ez::lerp(a.x, b.x, t)};
    }
};

/// Blends a `mat4` by translation, rotation and scale, so that it turns instead of collapsing.
template <std::floating_point S, glm::qualifier Q>
struct traits<glm::mat<4, 4, S, Q>> {
    /// The matrix type.
    using matrix = glm::mat<4, 4, S, Q>;

    /// Mirrored, sheared and zero scales are kept.
    static matrix lerp(const matrix& a, const matrix& b, float t) noexcept {
        if (a == b) return a;
        const detail::transform_parts<S, Q> from{a};
        const detail::transform_parts<S, Q> to{b};
        matrix out{glm::mat3_cast(ez::lerp(from.turn, to.turn, t)) *
                   (from.stretch + (to.stretch - from.stretch) * static_cast<S>(t))};
        for (int i = 0; i < 3; ++i) out[i].w = ez::lerp(a[i].w, b[i].w, t);
        out[3] = ez::lerp(a[3], b[3], t);
        return out;
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION
