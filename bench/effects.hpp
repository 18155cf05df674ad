// The objects and the timing of the effect rows, which ez and the flat tweener share.
#pragma once

#include <array>
#include <ez/fwd.hpp>
#include <optional>
#include <utility>

#include "harness.hpp"

namespace bench {

enum class effect : std::uint8_t {
    chain,
    popup,
    scoped_popup,
    nested_popup,
    property_popup,
    bound_popup,
    shortcut_popup,
    lambda_popup,
    task_popup,
    grouped_popup,
    animated_popup,
    lookup_popup,
    stagger,
    yoyo,
    hover,
    shake,
    spring,
    quaternion,
};

inline constexpr std::size_t effect_count = static_cast<std::size_t>(effect::quaternion) + 1;

struct effect_row {
    const char* name;
    effect kind;
    int budget;  ///< The most instructions that `./dev budget` allows for one object and frame.
};

inline constexpr std::array<effect_row, effect_count> effect_rows{{
    {"plain chain", effect::chain, 110},
    {"popup", effect::popup, 185},
    {"popup from a scope", effect::scoped_popup, 200},
    {"popup nested by then", effect::nested_popup, 230},
    {"popup through properties", effect::property_popup, 310},
    {"popup with bind", effect::bound_popup, 260},
    {"popup by move, scale and fade", effect::shortcut_popup, 220},
    {"popup by three lambdas", effect::lambda_popup, 240},
    {"popup in a task", effect::task_popup, 220},
    {"popup in a time group", effect::grouped_popup, 200},
    {"popup on animated values", effect::animated_popup, 200},
    {"popup on lookups", effect::lookup_popup, 350},
    {"stagger of eight", effect::stagger, 620},
    {"endless yoyo", effect::yoyo, 95},
    {"hover", effect::hover, 290},
    {"shake over a move", effect::shake, 450},
    {"spring", effect::spring, 120},
    {"quaternion with cubic_bezier", effect::quaternion, 260},
}};

/// Calls `fn` with `kind` as a type.
template <std::copy_constructible F>
void with_effect(effect kind, F fn) {
    [&]<std::size_t... K>(std::index_sequence<K...>) {
        ((effect{K} == kind ? fn(std::integral_constant<effect, effect{K}>{}) : void()), ...);
    }
    (std::make_index_sequence<effect_count>{});
}

inline constexpr float hold_length = 0.1F;
inline constexpr float fade_length = 0.2F;
inline constexpr float stagger_gap = 0.03F;
inline constexpr float yoyo_length = 0.25F;
inline constexpr float hover_length = 0.25F;
inline constexpr std::size_t hover_period = 6;  ///< In frames.
inline constexpr float shake_size = 0.2F;

struct tint {
    float r = 1, g = 1, b = 1, a = 0;
};

/// Each round of an effect takes it to the other of two poses.
struct sprite {
    vec3 position{};
    vec3 scale{1, 1, 1};
    tint color;
    float length = 0;  ///< Of its main tween: 10 to 20 frames.
    float side = 0;    ///< The pose that it is going to: 0 or 1.
    quat rotation{0, 0, 0, 1};
    std::array<float, 8> items{};

    void turn_round() { side = 1 - side; }

    /// All springs last equally long, so a delay spreads their starts over the frames.
    [[nodiscard]] float spring_delay() const { return length - 9 * dt; }

    static vec3 position_at(float side) { return {side, side / 2, side / 4}; }
    static vec3 scale_at(float side) { return {1 + side, 1 + side, 1 + side}; }
    static quat rotation_at(float side) { return side > 0 ? quat{0.5F, 0.5F, 0.5F, 0.5F} : quat{0, 0, 0, 1}; }

    /// The bodies of the three lambdas.
    void slide(float t) { position = position_at(1 - side + (2 * side - 1) * t); }
    void grow(float t) { scale = scale_at(1 - side + (2 * side - 1) * t); }
    void show(float t) { color.a = t; }
};

/// The store of an ECS: an entity is an index into a table of slots, which it may have left.
struct sprite_registry {
    std::vector<sprite>* dense = nullptr;
    std::vector<std::uint32_t> slots;

    [[nodiscard]] sprite* try_get(std::uint32_t entity) const {
        return slots[entity] < dense->size() ? &(*dense)[slots[entity]] : nullptr;
    }
};

/// Sprites that all play one effect, or with none given, each a random one.
struct sprites : contender {
    std::vector<sprite> all;
    std::vector<std::uint32_t> hovering;
    std::vector<std::shared_ptr<int>> lives;  ///< What bound popups are bound to.
    sprite_registry registry{&all, {}};
    std::optional<effect> only;
    std::size_t frames = 0;

    sprites(std::size_t count, std::optional<effect> kind) : all(count), only(kind) {
        if (uses(effect::bound_popup)) lives.resize(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            all[i].length = seconds_between(10 * dt, 20 * dt, i);
            if (uses(effect::lookup_popup)) registry.slots.push_back(i);
            if (effect_of(i) == effect::hover) hovering.push_back(i);
            if (effect_of(i) == effect::bound_popup) lives[i] = std::make_shared<int>();
        }
    }

    [[nodiscard]] bool uses(effect kind) const { return only.value_or(kind) == kind; }

    [[nodiscard]] effect effect_of(std::size_t i) const {
        return only.value_or(static_cast<effect>(static_cast<int>(uniform(i, 3) * effect_count)));
    }

    /// Calls `fn` with the indices into `hovering` whose turn to be aimed anew is in this frame.
    template <std::invocable<std::size_t> F>
    void each_hover_due(F fn) {
        for (std::size_t i = frames++ % hover_period; i < hovering.size(); i += hover_period) fn(i);
    }

    [[nodiscard]] virtual sprite shown(std::size_t i) const { return all[i]; }

    /// One number a sprite, with unequal weights so that errors do not cancel.
    [[nodiscard]] std::vector<float> values() const override {
        std::vector<float> out;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const sprite s = shown(i);
            float sum = 0;
            float weight = 1;
            for (const float part : {s.position.x, s.position.y, s.position.z, s.scale.x, s.scale.y, s.scale.z,
                                     s.color.a, s.rotation.x, s.rotation.y, s.rotation.z, s.rotation.w})
                sum += part * (weight += 0.1F);
            for (const float part : s.items) sum += part * (weight += 0.1F) / 8;
            out.push_back(sum);
        }
        return out;
    }
};

std::unique_ptr<contender> make_ez_effects(std::size_t count, std::optional<effect> kind);
std::unique_ptr<contender> make_flat_effects(std::size_t count, std::optional<effect> kind);
entry enter_tweeny_popups();

/// For what `make_ez_effects` gave.
ez::scheduler& scheduler_of(contender& effects);

/// How long ez lets the spring of the effect rows swing. The flat tweener is told, and ends its own then.
float spring_length();

}  // namespace bench
