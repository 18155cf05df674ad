// Mixes what the controllers of all active states want for one bound value, and writes it.
#pragma once

#include <ez/graph/clip.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The mix of one value so far. Only `weight` is set until something is added.
struct mix_slot {
    quad value;
    float weight;
    float heaviest;  ///< Of a discrete value: the weight of the one that it holds.
};

/// Each value is blended into the mix so far by its share of the weight so far. For two values that is
/// their own `lerp`, so quaternions, angles and colours mix as they tween.
class mixer_channel {
public:
    /// `value` may be null.
    void attach(bound_value* value) noexcept {
        value_ = value;
        direct_ = value != nullptr ? value->float_at(0) : nullptr;
        rule_ = value != nullptr ? value->rule : mix_rule::linear;
        count_ = direct_ != nullptr ? static_cast<std::uint8_t>(value->count) : 0;
        for (std::size_t i = 0; i < count_; ++i) offsets_[i] = static_cast<std::int8_t>(value->float_at(i) - direct_);
    }

    [[nodiscard]] bound_value* value() const noexcept { return value_; }
    /// How many plain floats it is; 0 if writing it may run the game's code.
    [[nodiscard]] std::size_t float_count() const noexcept { return count_; }
    [[nodiscard]] float* float_at(std::size_t index) const noexcept { return direct_ + offsets_[index]; }
    /// What an additive layer starts from.
    [[nodiscard]] quad neutral() const noexcept {
        return rule_ == mix_rule::discrete ? value_->rest : (value_->is_rotation ? no_rotation : quad{});
    }

    [[nodiscard]] EZ_DETAIL_INLINE quad blend(const quad& a, const quad& b, float t) const {
        if (t == 0) return a;
        if (t == 1) return b;
        const auto share = static_cast<double>(t);
        if (rule_ == mix_rule::linear)
            return {a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share,
                    a[3] + (b[3] - a[3]) * share};
        if (rule_ == mix_rule::rotation) return unit_slerp(unit_rotation(a), unit_rotation(b), slerp_share{share});
        return value_->blend(a, b, t);
    }

    /// `strength` is what it counts for among discrete values.
    EZ_DETAIL_INLINE void add(mix_slot& slot, const quad& value, float weight, float strength) const {
        if (weight <= 0 || value_ == nullptr) return;
        if (slot.weight == 0) return void(slot = {value, weight, strength});
        slot.weight += weight;
        if (rule_ != mix_rule::discrete) slot.value = blend(slot.value, value, weight / slot.weight);
        else if (strength >= slot.heaviest) slot.value = value, slot.heaviest = strength;
    }

    EZ_DETAIL_INLINE void add(mix_slot& slot, const quad& value, float weight) const {
        add(slot, value, weight, weight);
    }

    /// The mix, with `under` for the weight that nothing has claimed.
    [[nodiscard]] EZ_DETAIL_INLINE quad over(const mix_slot& slot, const quad& under) const {
        if (EZ_DETAIL_LIKELY(slot.weight > 0.999999F)) return slot.value;
        if (slot.weight == 0) return under;
        if (rule_ == mix_rule::discrete) return slot.heaviest >= 1 - slot.weight ? slot.value : under;
        return blend(slot.value, under, 1 - slot.weight);
    }

    /// Lays the mix of a layer of this weight over what is below.
    EZ_DETAIL_INLINE void cover(mix_slot& below, const mix_slot& layer, float weight, bool additive) const {
        const float share = weight * (layer.weight > 0.999999F ? 1 : layer.weight);
        if (share <= 0 || value_ == nullptr) return;
        if (rule_ == mix_rule::discrete) {
            if (share >= 0.5F) below = {layer.value, 1, 1};
        } else if (additive) {
            const quad base = over(below, value_->rest);
            below = {value_->is_rotation
                         ? rotation_product(unit_rotation(base), unit_slerp(no_rotation, unit_rotation(layer.value),
                                                                            slerp_share{static_cast<double>(share)}))
                         : weighted_sum(base, 1, layer.value, static_cast<double>(share)),
                     1, 1};
        } else {
            below.weight = min_of(below.weight, 1.0F) * (1 - share);
            add(below, layer.value, share);
        }
    }

    /// `text` is what a string is to be.
    EZ_DETAIL_INLINE void write(const quad& value, const std::string* text) const {
        if (direct_ == nullptr) return value_->write(value, text);
        const auto [x, y, z, w] = offsets_;
        const std::size_t count = count_;
        float* const first = direct_;
        first[x] = static_cast<float>(value[0]);
        if (count > 1) first[y] = static_cast<float>(value[1]);
        if (count > 2) first[z] = static_cast<float>(value[2]);
        if (count > 3) first[w] = static_cast<float>(value[3]);
    }

    [[nodiscard]] bool is_discrete() const noexcept { return rule_ == mix_rule::discrete; }
    [[nodiscard]] bool is_text() const noexcept { return is_discrete() && value_->count == width_of_text; }

    std::uint32_t layers = ~0U;      ///< A bit for each whose mask lets it through.
    std::uint32_t whole = no_index;  ///< The channel of the value that this is one number of.
    std::uint8_t part = 0;           ///< Which number of `whole`.
    bool driven = false;             ///< In the last update.

private:
    mix_rule rule_ = mix_rule::linear;
    std::uint8_t count_ = 0;
    std::array<std::int8_t, 4> offsets_{};
    bound_value* value_ = nullptr;
    float* direct_ = nullptr;
};

}}}  // namespace ez::detail
