// The shapes that go from one value to another: a blend, a `set`, and one that user code samples.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
#include <ez/detail/engine/values/chunk.hpp>
#include <ez/detail/engine/values/shapes.hpp>
#include <ez/detail/engine/values/weights.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// The angle of a point with no negative coordinate, as a share of a whole turn.
[[nodiscard]] inline double turns_to(double x, double y) noexcept {
    // Three halvings bring the tangent under 0.2, where the series is good to 2e-10.
    for (int halving = 0; halving < 3; ++halving) x += libm::sqrt(x * x + y * y);
    const double t = y / x;
    const double s = t * t;
    return t * (1 - s * (1 / 3.0 - s * (1 / 5.0 - s * (1 / 7.0 - s * (1 / 9.0 - s / 11))))) * (8 / (2 * pi));
}

/// A slerp is `from * cos + across * sin`, with `across` at right angles to `from`. With no turn, it plans nothing.
inline void plan_turn(const motion_state& m, lane_plan& plan) noexcept {
    const auto* from = static_cast<const float*>(m.from);
    const auto* to = static_cast<const float*>(m.to);
    double own = 0;
    double along = 0;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        own += static_cast<double>(from[i]) * static_cast<double>(from[i]);
        along += static_cast<double>(from[i]) * static_cast<double>(to[i]);
    }
    double across[4];
    for (std::size_t i = 0; i < 4; ++i)
        across[i] = static_cast<double>(to[i]) - static_cast<double>(from[i]) * (along / own);
    const double size = libm::sqrt(own);
    const double away = norm_of(across, 4);
    if (!(away > 1e-9 && is_finite(away))) return;
    // Of the two quaternions of the end, it goes to the nearer.
    const double scale = (along < 0 ? -1 : 1) / away;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        plan.rows[1][i] = static_cast<float>(static_cast<double>(from[i]) / size);
        plan.rows[2][i] = static_cast<float>(across[i] * scale);
    }
    plan.parameters[angle_parameter] = static_cast<float>(turns_to(abs_of(along) / size, away));
    plan.kind = {row_form::turning, 4, m.curve};
}

/// For integers, doubles and the like.
inline void plan_typed(const motion_state& m, lane_plan& plan) noexcept {
    const value_type& type = m.type();
    if (!m.how->samples_purely || type.extent > sizeof plan.rows[0] || type.align > sizeof plan.rows[0]) return;
    copy_bytes(plan.rows[0], m.from, type.extent);
    copy_bytes(plan.rows[1], m.to, type.extent);
    std::memcpy(plan.rows[2], static_cast<const void*>(&m.how->type), sizeof(void*));
    plan.kind = {row_form::typed, 4, m.curve};
}

inline void plan_blend(motion_state& m, lane_plan& plan) noexcept {
    const value_type& type = m.type();
    if (rest_by_curve(m) != nullptr) return;
    if (type.row == row_type::none) return plan_typed(m, plan);
    if (type.row == row_type::rotation) return plan_turn(m, plan);
    float size = 0;
    for (std::size_t i = 0; i < type.freedom; ++i) {
        plan.rows[0][i] = static_cast<const float*>(m.from)[i];
        plan.rows[1][i] = static_cast<const float*>(m.to)[i] - plan.rows[0][i];
        size += plan.rows[1][i];
    }
    if (!is_finite(size)) return;
    const row_form form = type.row == row_type::color ? row_form::premultiplied : row_form::straight;
    plan.kind = {form, static_cast<std::uint8_t>(type.extent / sizeof(float)), m.curve};
}

/// Between the ends it has the very bits that a kernel gives.
EZ_DETAIL_NOINLINE inline void blend_by_type(motion_state& m, moment now, void* cell) {
    const float share = m.ease(now.progress);
    const value_type& type = m.type();
    const void* from = m.from;
    if (const void* rest = rest_by_curve(m); rest != nullptr && now.elapsed > 0) {
        // What it swings out from moves to the rest, so there is no jump at either end.
        if (!now.at_end()) type.blend(cell, from, rest, now.progress);
        from = now.at_end() ? rest : cell;
    }
    const bool by_formula =
        type.row != row_type::none && type.row != row_type::rotation && !now.at_end() && now.elapsed > 0;
    if (!by_formula && (share == 0 || share == 1)) return put(type, cell, share == 0 ? from : m.to);
    if (type.row != row_type::rotation || from != m.from) return type.blend(cell, from, m.to, share);
    lane_plan plan;
    plan_turn(m, plan);
    if (plan.kind.form == row_form::turning) put_turned(plan, share, cell);
    else type.blend(cell, from, m.to, share);
}

inline void sample_blend(motion_state& m, moment now, void* cell) {
    // Most are lines that are under way, which need none of the checks.
    if (m.how->straight_width == 0 || m.kept != nullptr || !(now.elapsed > 0) || now.at_end())
        return blend_by_type(m, now, cell);
    const float share = m.ease(now.progress);
    m.type().blend(cell, m.from, m.to, share);
}

/// Only a blend that finds its length has settings, and a row of numbers.
inline ticks begin_blend(motion_state& m, ticks planned) {
    if (!m.how->finds_length) return planned;
    m.type().way(m.numbers(), m.from, m.to);
    return time_to_cover(norm_of(m.numbers(), m.type().freedom), m.settings<pace_settings>().speed);
}

inline void sample_set(motion_state& m, moment now, void* cell) { put(m.type(), cell, now.at_end() ? m.to : m.from); }

inline void sample_custom(motion_state& m, moment now, void* cell) {
    m.how->sample(m.code(), now, m.goal(), cell);
    if (!m.how->goes_on || m.from == m.found()) return;
    m.type().way(m.numbers(), m.found(), m.from);
    m.type().displace(cell, m.numbers());
}

inline ticks begin_custom(motion_state& m, ticks planned) {
    return m.how->begin != nullptr ? m.how->begin(m.code(), m.from, m.goal()) : planned;
}

EZ_DETAIL_HOT EZ_DETAIL_BODY float ease_by_data(const curve_data& curve, float progress) { return curve.at(progress); }

EZ_DETAIL_BODY const shape blend_shape{.sample = &sample_blend, .begin = &begin_blend, .plan = &plan_blend};
EZ_DETAIL_BODY const shape set_shape{.sample = &sample_set};
EZ_DETAIL_BODY const shape custom_shape{.sample = &sample_custom, .begin = &begin_custom};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
