// How `by`, `punch` and `shake` move. Each adds a share of its size, which is its goal.
#pragma once

#include <ez/detail/engine/values/blend_shape_impl.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
    for (int round = 0; round < 16; ++round) t = libm::atan2(rate * (1 - t), 2) / rate;
    own.first_peak = libm::sin(rate * t) * (1 - t) * (1 - t);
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

EZ_DETAIL_BODY const shape by_shape{
    .sample = &sample_by, .begin = &begin_custom, .plan = &plan_by, .is_offset = true, .lasts = true};
EZ_DETAIL_BODY const shape punch_shape{
    .sample = &sample_punch, .begin = &begin_punch, .plan = &plan_punch, .is_offset = true};
EZ_DETAIL_BODY const shape shake_shape{
    .sample = &sample_shake, .begin = &begin_shake, .plan = &plan_shake, .is_offset = true};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
