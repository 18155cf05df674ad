// Keeps a mix of two rotations from jumping when the short way between them changes sides.
#pragma once

#include <algorithm>
#include <ez/detail/value/displacement.hpp>
#include <span>
#include <vector>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The shortest turn from one quaternion to another, in the axes that both are given in.
inline axis_angle turn_from(const quad& from, const quad& to) noexcept {
    if (from == to) return {};
    return (rotation{to[3], to[0], to[1], to[2]} * rotation{from[3], -from[0], -from[1], -from[2]}).shortest_turn();
}

inline quad turned_by(const quad& q, const axis_angle& turn) noexcept {
    const rotation r = rotation::of_turn(turn);
    return rotation_product({r.x, r.y, r.z, r.w}, unit_rotation(q));
}

inline double dot(const axis_angle& a, const axis_angle& b) noexcept { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// What becomes of the pairs of a mix that is only looked at. Those that are forgotten take the short way from then on.
enum class sampled_pairs : std::uint8_t { unchanged, kept, forgotten };

/// The pairs of rotations in one value's last mix, while any is far apart. Each pair goes on the way round that it
/// began with. It is known again by where it is, so no controller has to say which it is.
class ways_round {
public:
    [[nodiscard]] bool empty() const noexcept { return pairs_.empty(); }
    void reserve(std::size_t count) { pairs_.reserve(count); }

    /// The whole turns to add to `way`, which leads to the quaternion `to` and makes a mix of this `weight`. It is the
    /// short way, unless it `is_amount`: an angle that is added as it is written.
    axis_angle extra_turns(const quad& to, const axis_angle& way, float weight, bool is_amount) {
        const bool is_far = is_amount || norm(way) > pi / 2;
        if (!is_far && empty()) return {};
        pair next{to, way, direction_of(way, {1, 0, 0}), 0, weight, is_far, is_amount};
        if (pair* last = find(next)) {
            last->is_met = true;
            next.is_met = last->way == way && last->to == to;
            // Past half a circle the short way has come out on the other side.
            next.turns = last->turns + floor_of(dot(add_scaled(last->way, way, -1), last->axis) / (2 * pi) + 0.5);
            if (next.turns != 0) next.axis = followed(*last, way);
        }
        pairs_.push_back(next);
        return add_scaled({}, next.axis, 2 * pi * next.turns);
    }

    /// After the mix that is shown.
    void end_update() noexcept {
        pairs_.erase(pairs_.begin(), first_new());
        if (std::none_of(pairs_.begin(), pairs_.end(), [](const pair& one) { return one.is_far || one.turns != 0; }))
            pairs_.clear();
        age();
    }

    /// After a mix that is only looked at, and may be of some layers only.
    void end_sample(sampled_pairs fate) noexcept {
        const auto is_met = [](const pair& one) { return one.is_met; };
        pairs_.erase(fate == sampled_pairs::kept ? std::remove_if(first_new(), pairs_.end(), is_met) : first_new(),
                     pairs_.end());
        if (fate == sampled_pairs::forgotten) std::erase_if(pairs_, is_met);
        age();
    }

private:
    struct pair {
        quad to;
        axis_angle way;
        axis_angle axis;  ///< Of its turns.
        double turns;
        float weight;
        bool is_far;
        bool is_amount;
        bool is_met = false;  ///< An old one has been found again, or a new one is the very same as an old.
    };

    std::vector<pair>::iterator first_new() noexcept {
        return pairs_.begin() + static_cast<std::ptrdiff_t>(old_count_);
    }

    void age() noexcept {
        for (pair& one : pairs_) one.is_met = false;
        old_count_ = pairs_.size();
    }

    static axis_angle direction_of(const axis_angle& way, const axis_angle& otherwise) noexcept {
        return norm(way) > 1e-9 ? add_scaled({}, way, 1 / norm(way)) : otherwise;
    }

    static double moved(const axis_angle& from, const axis_angle& to) noexcept {
        return norm(turn_from(turned_by(no_rotation, from), turned_by(no_rotation, to)));
    }

    /// The axis follows the way, but no faster than that moves, since a way near 0 may point anywhere.
    static axis_angle followed(const pair& last, const axis_angle& way) noexcept {
        const axis_angle ahead = direction_of(way, last.axis);
        const axis_angle gap = add_scaled(add_scaled({}, ahead, dot(ahead, last.axis) < 0 ? -1 : 1), last.axis, -1);
        const double reach = 2 * moved(last.way, way);
        return direction_of(add_scaled(last.axis, gap, reach < norm(gap) ? reach / norm(gap) : 1), last.axis);
    }

    /// The nearest that has moved by less than a quarter of a circle. The weight tells those at one place apart, as in
    /// two copies of a state.
    pair* find(const pair& next) noexcept {
        pair* best = nullptr;
        double least = 1e30;
        for (pair& one : std::span{pairs_}.first(old_count_)) {
            const double angle = max_of(norm(turn_from(one.to, next.to)), moved(one.way, next.way));
            const double distance = angle + static_cast<double>(abs_of(one.weight - next.weight));
            if (angle < pi / 2 && one.is_amount == next.is_amount && distance < least) least = distance, best = &one;
        }
        return best;
    }

    std::vector<pair> pairs_;  ///< Those of the last mix, and then those of this one so far.
    std::size_t old_count_ = 0;
};

}}}  // namespace ez::detail
