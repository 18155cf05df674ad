// How fast the owners of a value move it.
#pragma once

#include <ez/detail/engine/play/rivals.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Whether a step is a share of a straight way. Its easing then tells its velocity better than rounded values do.
[[nodiscard]] inline bool moves_by_share(const motion_step& s) noexcept {
    const value_type& type = s.type();
    const bool is_straight =
        type.row == row_type::linear || (type.numbers > number_type::real && type.alpha == nullptr);
    return s.how->form == &blend_shape && is_straight && rest_by_curve(s) == nullptr;
}

/// Gives the units a second of an owner at a moment, and what its value has lost to rounding. Both start as zero.
EZ_DETAIL_COLD inline void find_velocity(pool& memory, motion_step& s, moment now, double* velocity,
                                         double* remainder) {
    const value_type& type = s.type();
    const scratch cells[3] = {{memory, type}, {memory, type}, {memory, type}};
    if (now.at_end()) return;
    if (s.how->form->velocity != nullptr) {
        s.how->form->sample(s, now, cells[0]);
        return s.how->form->velocity(s, now, cells[0], velocity, remainder);
    }
    const ticks reach = max_of(ticks_per_second / 1000, is_endless(s.length) ? 0 : s.length / 4000);
    const ticks before = max_of(0.0, now.elapsed - reach);
    const ticks after = min_of(s.length, now.elapsed + reach);
    if (after <= before) return;
    const bool by_share = moves_by_share(s);
    ticks times[3] = {before, (before + after) / 2, after};
    double shares[3] = {};
    for (std::size_t i = 0; i < 3; ++i) {
        const moment then = moment_in(s, times[i]);
        if (!by_share) s.how->form->sample(s, then, cells[i]);
        if (by_share) shares[i] = static_cast<double>(s.ease(then.progress));
        if (by_share && !is_endless(s.length)) times[i] = static_cast<double>(then.progress) * s.length;
    }
    const auto gap = [&](std::size_t i) {
        return by_share ? abs_of(shares[i + 1] - shares[i]) : distance_between(memory, type, cells[i], cells[i + 1]);
    };
    // A jump, as of a staircase, lies in one half and is no velocity.
    const std::size_t first = gap(0) > 8 * gap(1) ? 1 : 0;
    const std::size_t last = gap(1) > 8 * gap(0) ? 1 : 2;
    type.way(velocity, by_share ? s.from : cells[first], by_share ? s.to : cells[last]);
    const double share = by_share ? shares[last] - shares[first] : 1;
    scale_delta(type, velocity, velocity, share * ticks_per_second / (times[last] - times[first]));
}

/// Whether the numbers of an owner are numbers of a value that it overlaps.
[[nodiscard]] inline bool shares_numbers(const motion_step& owner, const window& value) noexcept {
    const value_type& type = owner.type();
    const bool is_whole = type.goes_round || value.type->goes_round;
    return type.freedom > 0 && type.unit == value.type->unit &&
           (!is_whole || (owner.range() == value.range() && type.freedom == value.type->freedom));
}

/// Copies the numbers that an owner holds from a row of its own to the row of `value`, times `factor`.
inline void copy_held_numbers(const motion_step& owner, const double* own, const window& value, double factor) {
    const std::uint32_t unit = owner.type().unit;
    for (std::size_t i = 0; i < owner.type().freedom; ++i) {
        const std::uint64_t address = owner.address + i * unit;
        const auto index = static_cast<std::size_t>(unit != 0 ? (address - value.address) / unit : i);
        if (address >= value.address && index < value.type->freedom && holds_any(owner, {address, address + 1}))
            static_cast<double*>(value.bytes)[index] = own[i] * factor;
    }
}

/// Gives a step the velocity of the steps that it replaces, in two rows of its own numbers.
EZ_DETAIL_COLD inline void inherit_velocity(scheduler_state& world, motion_step& s, double* velocity,
                                            double* remainder) {
    const sequence_state& root = root_of(*s.parent);
    each_rival(s, [&](motion_step& other) {
        if (!shares_numbers(other, window_of(s, nullptr)) || is_hidden_from(other, s)) return;
        const value_type& type = other.type();
        const scratch rows[2] = {{world.memory, *type.delta}, {world.memory, *type.delta}};
        double rate = 1 / max_of(root.speed, 1e-30);
        if (other.is_note) {
            if (!still_holds(other) || other.kept == nullptr) return;
            put(*type.delta, rows[0], find_kept(other, slot::velocity)->cell);
            put(*type.delta, rows[1], find_kept(other, slot::remainder)->cell);
        } else {
            const rival seen = rival_of(world, other);
            if (seen.newer) return;
            // Within one sequence it must not matter how the playhead came there.
            rate = &root_of(*other.parent) == &root ? rate_in(*other.parent) : seen.rate * rate;
            find_velocity(world.memory, other, seen.now, rows[0].numbers(), rows[1].numbers());
        }

        copy_held_numbers(other, rows[0].numbers(), window_of(s, velocity), rate / abs_of(rate_in(*s.parent)));
        copy_held_numbers(other, rows[1].numbers(), window_of(s, remainder), 1);
    });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
