// Mixes what the controllers of all active states want for each bound value, and writes it.
#pragma once

#include <ez/graph/bindings.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Values by the number of their channel.
struct pose_values {
    std::vector<std::pair<std::uint32_t, numbers>> all;
};

/// Each value is blended into the mix so far by its share of the weight so far. For two values that is
/// their own `lerp`, so quaternions, angles and colours mix as they tween.
class mixer_channel {
public:
    /// `value` may be null.
    void attach(bound_value* value) noexcept {
        value_ = value;
        direct_ = value != nullptr ? value->as_float() : nullptr;
        rest_ = direct_ != nullptr ? value->float_rest() : 0;
    }

    [[nodiscard]] bound_value* value() const noexcept { return value_; }

    /// Adds the value `t` of the way from `a` to `b`.
    EZ_DETAIL_INLINE void add(const numbers& a, const numbers& b, float t, float weight) {
        if (weight <= 0) return;
        if (direct_ != nullptr)
            add_float(ez::lerp(static_cast<float>(a.part[0]), static_cast<float>(b.part[0]), t), weight);
        else if (value_ != nullptr) value_->mix(a, b, t, share_of(weight));
    }

    /// Writes a value that has all the weight, unless that may run the game's code. Gives whether it is done.
    EZ_DETAIL_INLINE bool try_hold(const numbers& value) noexcept {
        if (direct_ == nullptr) return value_ == nullptr;
        *direct_ = static_cast<float>(value.part[0]);
        return true;
    }

    /// Writes a value that has all the weight.
    EZ_DETAIL_INLINE void hold(const numbers& value) {
        if (try_hold(value)) return;
        value_->mix(value, value, 0, 1);
        value_->write_mix(0);
    }

    void add_shadow(const bound_value& shadow, float weight) {
        if (weight <= 0) return;
        if (direct_ != nullptr) add_float(*shadow.as_float(), weight);
        else value_->mix_shadow(shadow, share_of(weight));
    }

    /// A value that nothing drives any more gets its first value back once, and is then left to the game.
    EZ_DETAIL_INLINE void write() {
        if (!std::exchange(driven_, weight_ > 0) && !driven_) return;
        const float unclaimed = weight_ > 0.999999F ? 0 : 1 - weight_;
        weight_ = 0;
        if (direct_ != nullptr) *direct_ = ez::lerp(mixed_, rest_, unclaimed);
        else if (value_ != nullptr) value_->write_mix(unclaimed);
    }

private:
    EZ_DETAIL_INLINE float share_of(float weight) noexcept {
        const bool first = weight_ == 0;
        weight_ += weight;
        return first ? 1 : weight / weight_;
    }

    EZ_DETAIL_INLINE void add_float(float value, float weight) noexcept {
        mixed_ = ez::lerp(mixed_, value, share_of(weight));
    }

    bound_value* value_ = nullptr;
    float* direct_ = nullptr;
    float rest_ = 0;
    float mixed_ = 0;
    float weight_ = 0;
    bool driven_ = false;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
