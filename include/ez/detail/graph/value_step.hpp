// What a clip or an animation asks of one value, whatever its type.
#pragma once

#include <ez/detail/graph/animation_data.hpp>
#include <ez/step/options.hpp>
#include <ez/step/velocity.hpp>
#include <ez/value/path.hpp>
#include <memory>
#include <optional>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

enum class value_verb : std::uint8_t { to, from, by, from_to, along, jump, punch, shake, spring, fling, set, track };

[[nodiscard]] inline per_component components_in(const numbers& given) noexcept {
    per_component all{given.part[0], given.part[1], given.part[2], given.part[3]};
    all.count = given.count;
    return all;
}

/// What only some verbs have. A file may have a million keys, so a step holds these by a pointer.
struct verb_settings {
    spring_params spring{};
    punch_options punch{};
    shake_options shake{};
    fling_options fling{};
    int hops = 1;
    std::vector<quad> points{};
    path_kind path = path_kind::catmull_rom;
    bool is_closed = false;
};

/// A step of a clip or a track of an animation, which writes a value.
struct value_step {
    value_verb verb = value_verb::to;
    numbers value;
    numbers second;  ///< The start of a `from_to`, the rise of a `jump`, or the velocity of a `spring`.
    double duration = 0;
    double speed = 0;  ///< In place of the duration, if above 0.
    curve shape;
    std::optional<std::uint32_t> seed;
    std::shared_ptr<const verb_settings> settings;
    std::shared_ptr<const animation_data> source;
    const animation_track* track = nullptr;

    /// Whether its value is an offset, and no place to go to.
    [[nodiscard]] bool adds() const noexcept {
        return verb == value_verb::by || verb == value_verb::punch || verb == value_verb::shake;
    }

    /// Whether its value is one number that may stand for each of a vector's.
    [[nodiscard]] bool fills() const noexcept { return value.count == 1 && verb != value_verb::track; }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
