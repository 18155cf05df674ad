// The shapes of shapes.hpp whose length is given: blends, steps of the user's own, and offsets.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
#include <ez/detail/engine/values/lanes.hpp>
#include <ez/detail/engine/values/shapes.hpp>
#include <ez/detail/engine/values/weights.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The angle of a point with no negative coordinate, as a share of a whole turn.
[[nodiscard]] inline double turns_to(double x, double y) noexcept {
    // Three halvings bring the tangent under 0.2, where the series is good to 2e-10.
    for (int halving = 0; halving < 3; ++halving) x += math::sqrt(x * x + y * y);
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
    const double size = math::sqrt(own);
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

EZ_DETAIL_CONSTANT const shape blend_shape{.sample = &sample_blend, .begin = &begin_blend, .plan = &plan_blend};
EZ_DETAIL_CONSTANT const shape set_shape{.sample = &sample_set};
EZ_DETAIL_CONSTANT const shape custom_shape{.sample = &sample_custom, .begin = &begin_custom};

// How `by`, `punch` and `shake` move. Each adds a share of its size, which is its goal.

/// Plans an offset of `w0` times its size. Gives false if it is not on floats that lie at a pointer.
inline bool plan_offset(motion_state& m, lane_plan& plan, std::uint8_t curve) noexcept {
    const value_type& type = m.type();
    if (!m.pure || type.row == row_type::none || type.rotates) return false;
    for (std::size_t part = 0; part < type.freedom; ++part) {
        plan.rows[0][part] = 1;
        plan.rows[2][part] = static_cast<float>(static_cast<const double*>(m.goal())[part]);
    }
    plan.kind = {row_form::adding, static_cast<std::uint8_t>(type.freedom), curve};
    return true;
}

inline void sample_by(motion_state& m, moment now, void* cell) {
    scale_delta(m.type(), cell, m.goal(), static_cast<double>(m.ease(now.progress)));
}

inline void plan_by(motion_state& m, lane_plan& plan) noexcept { plan_offset(m, plan, m.curve); }

inline void sample_punch(motion_state& m, moment now, void* cell) {
    const auto& own = m.settings<punch_settings>();
    const float share = punching_weight(now.progress, own.swings, static_cast<float>(own.first_peak), own.rebound);
    scale_delta(m.type(), cell, m.goal(), static_cast<double>(share));
}

inline ticks begin_punch(motion_state& m, ticks planned) noexcept {
    auto& own = m.settings<punch_settings>();
    if (own.first_peak != 0) return planned;
    // At a peak, tan(rate * t) = rate * (1 - t) / 2. Each round at least halves the error.
    const double rate = 2 * pi * static_cast<double>(own.swings);
    double t = 0;
    for (int round = 0; round < 16; ++round) t = math::atan2(rate * (1 - t), 2) / rate;
    own.first_peak = math::sin(rate * t) * (1 - t) * (1 - t);
    return planned;
}

inline void plan_punch(motion_state& m, lane_plan& plan) noexcept {
    const auto& own = m.settings<punch_settings>();
    if (!plan_offset(m, plan, punch_wave)) return;
    plan.parameters[0] = own.swings;
    plan.parameters[1] = static_cast<float>(own.first_peak);
    plan.parameters[2] = own.rebound;
}

/// A float progress tells where a shake is between two knots only if it has no more than these.
inline constexpr float most_knots_in_floats = 4096;

[[nodiscard]] inline float knots_of(const shake_settings& own) noexcept {
    return static_cast<float>(own.length * own.knots_a_tick);
}

/// Smooth noise that dies away, different for each number.
EZ_DETAIL_HOT inline void sample_shake(motion_state& m, moment now, void* cell) {
    const value_type& type = m.type();
    if (now.elapsed <= 0 || now.at_end()) return scale_delta(type, cell, m.goal(), 0);
    const auto& own = m.settings<shake_settings>();
    const float knots = knots_of(own);
    const double place =
        knots <= most_knots_in_floats ? static_cast<double>(now.progress * knots) : now.elapsed * own.knots_a_tick;
    const auto knot = static_cast<std::int64_t>(place);
    float w0 = 0;
    float w1 = 0;
    shaking_weights(now.progress, static_cast<float>(place - static_cast<double>(knot)), knots, own.fade, w0, w1);
    const auto share = [&, key = own.key, first = static_cast<std::uint64_t>(knot)](std::size_t part) {
        return (first == 0 ? 0 : noise_at(key, first, part)) * w0 + noise_at(key, first + 1, part) * w1;
    };
    if (type.freedom == 0) return type.scale(cell, m.goal(), share(0));
    const auto* size = static_cast<const double*>(m.goal());
    for (std::size_t part = 0, count = type.freedom; part < count; ++part)
        static_cast<double*>(cell)[part] = size[part] * static_cast<double>(share(part));
}

/// A short shake passes at least four knots.
inline ticks begin_shake(motion_state& m, ticks planned) noexcept {
    auto& own = m.settings<shake_settings>();
    own.length = planned;
    own.knots_a_tick = max_of(own.knots_a_tick, 4 / max_of(planned, 1.0));
    return planned;
}

inline void plan_shake(motion_state& m, lane_plan& plan) noexcept {
    const auto& own = m.settings<shake_settings>();
    if (knots_of(own) > most_knots_in_floats || !plan_offset(m, plan, shake_noise)) return;
    plan.parameters[0] = knots_of(own);
    plan.parameters[1] = own.fade;
    // The second row is zero, as it would be just before the first knot.
    plan.parameters[2] = -1;
}

EZ_DETAIL_CONSTANT const shape by_shape{
    .sample = &sample_by, .begin = &begin_custom, .plan = &plan_by, .is_offset = true, .lasts = true};
EZ_DETAIL_CONSTANT const shape punch_shape{
    .sample = &sample_punch, .begin = &begin_punch, .plan = &plan_punch, .is_offset = true};
EZ_DETAIL_CONSTANT const shape shake_shape{
    .sample = &sample_shake, .begin = &begin_shake, .plan = &plan_shake, .is_offset = true};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
