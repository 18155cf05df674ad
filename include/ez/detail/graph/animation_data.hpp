// The tracks of an imported animation, and how they are sampled.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/core/time.hpp>
#include <ez/detail/graph/fields.hpp>
#include <ez/value/keyframes.hpp>
#include <memory>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

enum class interpolation : std::uint8_t { step, linear, cubic };

/// The keys around a time, with what all the rotations between them share.
struct track_span : key_span {
    slerp_share arc{};
};

inline track_span span_at(const std::vector<float>& times, float time) noexcept {
    const key_span keys = keys_around(times.size(), time, [&](std::size_t i) { return times[i]; });
    return {keys, slerp_share{keys.share}};
}

struct animation_track {
    std::string name;
    std::uint32_t times = 0;  ///< In `animation_keys::times`.
    std::uint32_t width = 1;
    interpolation kind = interpolation::linear;
    bool is_rotation = false;
    /// `width` for each key; for a cubic one, a tangent on either side too. Three more follow, so that four can
    /// always be read.
    std::vector<float> values{};

    [[nodiscard]] EZ_DETAIL_INLINE quad item(std::size_t index) const noexcept {
        const float* first = &values[index * width];
        return {static_cast<double>(first[0]), static_cast<double>(first[1]), static_cast<double>(first[2]),
                static_cast<double>(first[3])};
    }

    /// The numbers past `width` mean nothing.
    [[nodiscard]] EZ_DETAIL_INLINE quad at(const track_span& keys) const noexcept {
        if (kind == interpolation::cubic) return on_spline(keys);
        if (kind == interpolation::step || keys.share == 0) return item(keys.before);
        if (is_rotation) return unit_slerp(item(keys.before), item(keys.after), keys.arc);
        return weighted_sum(item(keys.before), 1 - keys.share, item(keys.after), keys.share);
    }

    /// A cubic Hermite spline, whose tangents are in units a second.
    [[nodiscard]] EZ_DETAIL_NOINLINE quad on_spline(const track_span& keys) const noexcept {
        const double t = keys.share;
        const double arrived = t * t * (3 - 2 * t);
        const quad ends = weighted_sum(item(3 * keys.before + 1), 1 - arrived, item(3 * keys.after + 1), arrived);
        const quad bend =
            weighted_sum(item(3 * keys.before + 2), t * (1 - t) * (1 - t), item(3 * keys.after), t * t * (t - 1));
        const quad value = weighted_sum(ends, 1, bend, keys.length);
        return is_rotation ? unit_rotation(value) : value;
    }
};

/// All that was imported of one animation.
struct animation_keys {
    std::vector<std::vector<float>> times{};  ///< Tracks share them, so that a key is looked for once.
    std::vector<animation_track> tracks{};
    std::vector<std::string> values{};  ///< The names of its tracks; those of one value's numbers count once.
    std::vector<error> left_out{};
    bool are_frames = false;  ///< Each key stands for the time after it, so a part that ends on one does not show it.
};

/// The part of some keys that is played.
struct animation_data {
    std::string name;
    std::shared_ptr<const animation_keys> keys;
    ticks length = 0;
    ticks begin = 0;
    float latest = 3e38F;  ///< No later key is looked at.

    /// The time among the keys, `time` into the part.
    [[nodiscard]] float key_time(ticks time) const noexcept {
        return min_of(seconds_of(begin + max_of(time, 0.0)), latest);
    }

    [[nodiscard]] quad sample(const animation_track& track, ticks time) const noexcept {
        return track.at(span_at(keys->times[track.times], key_time(time)));
    }

    /// How long all is still before the first key.
    [[nodiscard]] ticks until_first_key() const noexcept {
        ticks first = keys->times.empty() ? 0 : endless;
        for (const std::vector<float>& times : keys->times) first = min_of(first, duration_ticks(times.front()));
        return clamped(first - begin, 0.0, length);
    }

    /// `from` and `to` lie within its length, in order.
    [[nodiscard]] animation_data part(ticks from, ticks to) const {
        // A float just below the end.
        const float end = seconds_of(begin + to) * (keys->are_frames && to > from ? 0.9999999F : 1);
        return {name, keys, to - from, begin + from, to < length ? end : latest};
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
