// Keeps a mix of two rotations from jumping when the short way between them changes sides.
#pragma once

#include <algorithm>
#include <ez/detail/value/displacement.hpp>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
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

/// What becomes of the pairs of a mix that is only looked at. Those that are forgotten take the short way from then on.
enum class sampled_pairs : std::uint8_t { unchanged, kept, forgotten };

/// Says who adds to a mix, by a number that is the same in each update and in a snapshot. A value's rest is 0, a layer
/// is its index, and a state and the controllers within it have hashes.
struct mix_source {
    /// The source of one of its parts.
    [[nodiscard]] constexpr mix_source operator/(std::uint64_t part) const noexcept {
        return {(number + 1) * 0x9e3779b97f4a7c15U + part};
    }

    std::uint64_t number = 0;
};

/// The pairs of rotations in one value's last mix that were far apart, or went the long way round. A pair is what a
/// source adds and all that was mixed before it. Each goes on the way round that it began with.
class ways_round {
public:
    [[nodiscard]] bool empty() const noexcept { return pairs_.empty(); }
    void reserve(std::size_t count) { pairs_.reserve(count); }

    /// The whole turns to add to `way`. It is the short way, unless it `is_amount`: an angle that is added as it is
    /// written.
    axis_angle extra_turns(mix_source source, const axis_angle& way, bool is_amount) {
        pair next{source.number, way, direction_of(way, {1, 0, 0})};
        const auto last = std::find_if(pairs_.begin(), first_new(), [&](const pair& one) {
            return one.source == next.source && !one.is_met && moved(one.way, way) < pi / 2;
        });
        if (last != first_new()) {
            last->is_met = true;
            // Past half a circle the short way has come out on the other side.
            next.turns = last->turns + floor_of(dot(add_scaled(last->way, way, -1), last->axis) / (2 * pi) + 0.5);
            if (next.turns != 0) next.axis = followed(*last, way);
        }
        if (is_amount || next.turns != 0 || norm(way) > pi / 2) pairs_.push_back(next);
        return add_scaled({}, next.axis, 2 * pi * next.turns);
    }

    /// After the mix that is shown.
    void end_update() noexcept {
        pairs_.erase(pairs_.begin(), first_new());
        old_count_ = pairs_.size();
    }

    /// After a mix that is only looked at, and may be of some layers only.
    void end_sample(sampled_pairs fate) noexcept {
        if (fate != sampled_pairs::kept) pairs_.erase(first_new(), pairs_.end());
        if (fate != sampled_pairs::unchanged) std::erase_if(pairs_, [](const pair& one) { return one.is_met; });
        for (pair& one : pairs_) one.is_met = false;
        old_count_ = pairs_.size();
    }

private:
    struct pair {
        std::uint64_t source;
        axis_angle way;
        axis_angle axis;  ///< Of its turns.
        double turns = 0;
        bool is_met = false;  ///< This mix has found it again.
    };

    std::vector<pair>::iterator first_new() noexcept {
        return pairs_.begin() + static_cast<std::ptrdiff_t>(old_count_);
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

    std::vector<pair> pairs_;  ///< Those of the last mix, and then those of this one so far.
    std::size_t old_count_ = 0;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
