// How `by`, `punch` and `shake` move. Each adds a share of its size, which is its goal.
#pragma once

#include <ez/detail/values/blend_shape_impl.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline void sample_by(motion_state& m, moment now, void* cell) {
    scale_delta(m.type(), cell, m.goal(), static_cast<double>(m.ease(now.progress)));
}

[[nodiscard]] inline double punch_wave(const punch_settings& own, double t) noexcept {
    return libm::sin(own.rate * t) * (1 - t) * (1 - t);
}

/// Swings that die away; the first reaches the full size.
inline void sample_punch(motion_state& m, moment now, void* cell) {
    const auto& own = m.settings<punch_settings>();
    const double out = min_of(punch_wave(own, static_cast<double>(now.progress)) / own.first_peak, 1.0);
    scale_delta(m.type(), cell, m.goal(), out < 0 ? out * own.rebound : out);
}

inline ticks begin_punch(motion_state& m, ticks planned) noexcept {
    auto& own = m.settings<punch_settings>();
    if (own.first_peak != 0) return planned;
    // At a peak, tan(rate * t) = rate * (1 - t) / 2. Each round at least halves the error.
    double t = 0;
    for (int round = 0; round < 16; ++round) t = libm::atan2(own.rate * (1 - t), 2) / own.rate;
    own.first_peak = punch_wave(own, t);
    return planned;
}

/// Draws the noise of the two knots that a shake has come between.
inline void pass_knot(shake_settings& own, std::int64_t knot, double* before, std::size_t count) noexcept {
    double* after = before + count;
    const bool is_next = knot == own.knot + 1;
    for (std::size_t part = 0; part < count; ++part) {
        const auto at = [&](std::int64_t k) {
            return 2 * noise(own.seed, static_cast<std::uint64_t>(k) * 64 + part) - 1;
        };
        before[part] = is_next ? after[part] : (knot == 0 ? 0 : at(knot));
        after[part] = at(knot + 1);
    }
    own.knot = knot;
}

/// Smooth noise that dies away, different for each number.
inline void sample_shake(motion_state& m, moment now, void* cell) {
    const value_type& type = m.type();
    if (now.elapsed <= 0 || now.at_end()) return scale_delta(type, cell, m.goal(), 0);
    auto& own = m.settings<shake_settings>();
    const auto knot = static_cast<std::int64_t>(now.elapsed * own.knots_a_tick);
    const std::size_t count = max_of(type.freedom, 1U);
    double* before = m.numbers() + count;
    if (knot != own.knot) pass_knot(own, knot, before, count);
    const double t = now.elapsed * own.knots_a_tick - static_cast<double>(knot);
    const double smooth = t * t * (3 - 2 * t);
    // What does not fade still comes to rest, within the time of one knot.
    const double left = (1 - now.elapsed / own.length) * own.fade +
                        (1 - own.fade) * min_of(1.0, (own.length - now.elapsed) * own.knots_a_tick);
    const auto share = [=](std::size_t part) {
        return (before[part] + (before[count + part] - before[part]) * smooth) * left;
    };
    if (type.freedom == 0) return type.scale(cell, m.goal(), static_cast<float>(share(0)));
    const auto* size = static_cast<const double*>(m.goal());
    for (std::size_t part = 0; part < count; ++part) static_cast<double*>(cell)[part] = size[part] * share(part);
}

/// A short shake passes at least four knots.
inline ticks begin_shake(motion_state& m, ticks planned) noexcept {
    auto& own = m.settings<shake_settings>();
    own.length = planned;
    own.knots_a_tick = max_of(own.knots_a_tick, 4 / max_of(planned, 1.0));
    return planned;
}

EZ_DETAIL_BODY const shape by_shape{.sample = &sample_by, .begin = &begin_custom, .is_offset = true, .lasts = true};
EZ_DETAIL_BODY const shape punch_shape{.sample = &sample_punch, .begin = &begin_punch, .is_offset = true};
EZ_DETAIL_BODY const shape shake_shape{.sample = &sample_shake, .begin = &begin_shake, .is_offset = true};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
