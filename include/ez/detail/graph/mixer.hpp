// Mixes what the controllers of all active states want for one bound value, and writes it.
#pragma once

#include <ez/detail/graph/ways_round.hpp>
#include <ez/graph/clip.hpp>

EZ_DETAIL_BEGIN_EXACT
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
        turns_ = value != nullptr && (value->is_rotation || value->circle > 0);
    }

    /// One that is not bound, to blend keys with.
    static mixer_channel unbound(bool is_rotation) noexcept {
        mixer_channel made;
        made.rule_ = is_rotation ? mix_rule::rotation : mix_rule::linear;
        return made;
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

    /// A blend within a mix, which must not jump from one update to the next.
    [[nodiscard]] EZ_DETAIL_INLINE quad mix(const quad& a, const quad& b, float t, const mix_source& source) {
        if (rule_ == mix_rule::rotation && t < 1) {
            const quad from = unit_rotation(a);
            const quad to = unit_rotation(b);
            // Within a quarter of a circle of each other, they are far from changing sides.
            if (const double cosine = quad_dot(from, to);
                EZ_DETAIL_LIKELY(max_of(cosine, -cosine) > 0.7 && ways.empty()))
                return unit_slerp(from, to, slerp_share{static_cast<double>(t)});
        }
        return turns_ ? mix_turning(a, b, t, source) : blend(a, b, t);
    }

    /// Whether it is a quaternion or an angle.
    [[nodiscard]] bool turns() const noexcept { return turns_; }

    /// The change from one value to another. For one that turns, that is the short way, as an axis times radians.
    [[nodiscard]] quad way(const quad& from, const quad& to) const noexcept {
        if (!turns_) return add_scaled(to, from, -1);
        if (!value_->is_rotation) return {short_way(from[0], to[0], value_->circle) * radians_in_unit()};
        const axis_angle turn = turn_from(from, to);
        return {turn[0], turn[1], turn[2]};
    }

    [[nodiscard]] quad moved(const quad& value, const quad& way, double share) const noexcept {
        if (!value_->is_rotation) return add_scaled(value, way, turns_ ? share / radians_in_unit() : share);
        return turned_by(value, {way[0] * share, way[1] * share, way[2] * share});
    }

    /// `strength` is what it counts for among discrete values.
    EZ_DETAIL_INLINE void add(mix_slot& slot, const quad& value, float weight, float strength,
                              const mix_source& source) {
        if (weight <= 0 || value_ == nullptr) return;
        if (slot.weight == 0) return void(slot = {value, weight, strength});
        slot.weight += weight;
        if (rule_ != mix_rule::discrete) slot.value = mix(slot.value, value, weight / slot.weight, source);
        else if (strength >= slot.heaviest) slot.value = value, slot.heaviest = strength;
    }

    EZ_DETAIL_INLINE void add(mix_slot& slot, const quad& value, float weight, const mix_source& source) {
        add(slot, value, weight, weight, source);
    }

    /// The mix, with `under` for the weight that nothing has claimed.
    [[nodiscard]] EZ_DETAIL_INLINE quad over(const mix_slot& slot, const quad& under) {
        if (EZ_DETAIL_LIKELY(slot.weight > 0.999999F)) return slot.value;
        if (slot.weight == 0) return under;
        if (rule_ == mix_rule::discrete) return slot.heaviest >= 1 - slot.weight ? slot.value : under;
        return mix(slot.value, under, 1 - slot.weight, {});
    }

    /// Lays the mix of a layer of this weight over what is below.
    EZ_DETAIL_INLINE void cover(mix_slot& below, const mix_slot& layer, float weight, bool additive,
                                const mix_source& source) {
        const float share = weight * (layer.weight > 0.999999F ? 1 : layer.weight);
        if (share <= 0 || value_ == nullptr) return;
        if (rule_ == mix_rule::discrete) {
            if (share >= 0.5F) below = {layer.value, 1, 1};
        } else if (additive) {
            below = {added(over(below, value_->rest), layer.value, share, source), 1, 1};
        } else {
            // A mix of rotations depends on its order, so what is below is mixed whole first.
            if (below.weight <= 0.999999F && turns_) below = {over(below, value_->rest), 1, 1};
            below.weight = min_of(below.weight, 1.0F) * (1 - share);
            add(below, layer.value, share, source);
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
    ways_round ways;

private:
    [[nodiscard]] double radians_in_unit() const noexcept { return 2 * pi / value_->circle; }

    [[nodiscard]] quad extra_turns(mix_source source, const quad& turn, bool is_amount) {
        const axis_angle extra = ways.extra_turns(source, {turn[0], turn[1], turn[2]}, is_amount);
        return {extra[0], extra[1], extra[2]};
    }

    [[nodiscard]] EZ_DETAIL_NOINLINE quad mix_turning(const quad& a, const quad& b, float t, mix_source source) {
        // At half a circle only `blend` itself can say which side it takes.
        const quad extra = extra_turns(source, add_scaled({}, way(a, blend(a, b, 0.5F)), 2), false);
        return extra == quad{} ? blend(a, b, t) : moved(blend(a, b, t), extra, static_cast<double>(t));
    }

    /// `base` with a share of what an additive layer has.
    [[nodiscard]] quad added(const quad& base, const quad& amount, float share, const mix_source& source) {
        if (value_->is_rotation)
            return rotation_product(unit_rotation(base), unit_rotation(mix(no_rotation, amount, share, source)));
        // An angle that has gone the short way to its amount may be whole turns from it.
        const quad extra = turns_ && share < 1 ? extra_turns(source, {amount[0] * radians_in_unit()}, true) : quad{};
        return moved(weighted_sum(base, 1, amount, static_cast<double>(share)), extra, static_cast<double>(share));
    }

    bool turns_ = false;
    mix_rule rule_ = mix_rule::linear;
    std::uint8_t count_ = 0;
    std::array<std::int8_t, 4> offsets_{};
    bound_value* value_ = nullptr;
    float* direct_ = nullptr;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
