// The data of an animator.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>
#include <ez/detail/graph/mixer.hpp>
#include <ez/graph/controller.hpp>
#include <ez/graph/graph.hpp>
#include <string>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The type of a graph's variable.
enum class variable_type : std::uint8_t {
    number,   ///< A double.
    flag,     ///< A bool.
    text,     ///< A string.
    trigger,  ///< A bool that the transition it starts clears.
};

namespace detail {

/// A text variable's number is its place in `texts`.
struct variable_values {
    std::vector<double> numbers;
    std::vector<std::string> texts;

    [[nodiscard]] const std::string& text(std::uint32_t index) const noexcept {
        return texts[static_cast<std::size_t>(numbers[index])];
    }
};

}  // namespace detail

}}  // namespace ez

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A state or a group that is playing. A state that fades into itself is here twice.
struct playing_state {
    const state_node* node = nullptr;
    driver* instance = nullptr;  ///< Owned by the graph, or by the animator.
    ticks entered = 0;
    ticks since = 0;  ///< When it got its `rate`, and its time was `base`.
    ticks base = 0;
    double rate = 1;
    ticks length = 0;
    float weight = 1;  ///< When the present fade began.
    bool announced = false;
    bool backwards = false;    ///< The way that it last went, while its rate is 0 too.
    std::uint16_t serial = 0;  ///< Tells it from other copies of its state.
    ticks origin = 0;          ///< The time at which its first lap began.
    double event_lap = 0;
    std::size_t next_event = 0;  ///< Going backwards, the next is the one before this.

    ticks least = -endless;  ///< Where its time stops, going backwards.

    [[nodiscard]] EZ_DETAIL_INLINE ticks elapsed_at(ticks now) const noexcept {
        if (rate == 1) return base + (now - since);
        return backwards ? max_of(base - floor_of((since - now) * rate), least) : base + floor_of((now - since) * rate);
    }

    /// The first instant from `now` on at which its time has reached `elapsed`.
    [[nodiscard]] ticks time_when(ticks elapsed, ticks now) const noexcept {
        if (is_endless(elapsed)) return endless;
        const auto is_short = [&](ticks time) {
            return backwards ? elapsed_at(time) > elapsed : elapsed_at(time) < elapsed;
        };
        if (!is_short(now)) return now;
        if (rate == 0 || elapsed < least) return endless;
        const ticks guess = since - floor_of((base - elapsed) / rate);
        return is_short(guess) ? guess + 1 : (is_short(guess - 1) ? guess : guess - 1);
    }
};

/// What a transition adds to one value of its layer's mix, so that the value goes on from where it was.
struct value_gap {
    quad value{};
    quad velocity{};  ///< In a tick.
    bool is_set = false;
};

/// See `gaps.hpp`.
struct layer_gaps {
    std::vector<value_gap> all;  ///< By channel; empty while there are none.
    float weight = 1;            ///< The layer's, when they were taken.
    bool is_inertial = false;
    bool is_open = false;  ///< No time has passed since, so they still hold the old values themselves.
};

struct layer_state {
    std::vector<playing_state> states;  ///< The last is the current one.
    ticks fade_length = 0;              ///< 0 while there is no fade.
    ticks fade_began = 0;
    const curve* fade_shape = nullptr;   ///< Null for a linear one.
    std::uint32_t fade_edge = no_index;  ///< None for a fade of `play`.
    std::vector<playing_state> groups;   ///< Each comes before those within it.
    std::uint32_t goal = no_index;
    std::uint32_t next_hop = no_index;
    ticks rests_until = -1;      ///< A cycle of transitions has come round, and none may start before this.
    bool may_interrupt = false;  ///< The route has yet to take its first transition.
    bool replan = false;
    std::uint16_t last_serial = 0;
    layer_gaps gaps;
};

/// A float that has the same value in every update.
struct held_float {
    float* address = nullptr;
    float value = 0;
};

/// It lies within the animator, so that an update follows no pointer to it. `stepper.hpp` and `mixing.hpp` work on it.
struct animator_core {
    ticks now = 0;
    ticks held_until = -1;  ///< Before this time, writing the held floats is all there is to do.
    held_float first_held;
    bool has_more_held = false;
    bool updating = false;
    bool change_waits = false;  ///< A callback has asked for a reload or a restore.
    bool disturbed = false;
    bool has_parts = false;  ///< Some channel is one number of another.
    bool has_open_gaps = false;
    bool has_turns = false;  ///< Some channel is a quaternion or an angle.
    ticks quiet_until = -1;  ///< Nothing happens before this time but that values change.
    graph definition;
    std::vector<mixer_channel> channels;  ///< Those of the graph, and then the other values that controllers may write.
    layer_state base;
    std::vector<layer_state> upper;
    std::unique_ptr<animator_extras> more;
    std::uint64_t updates = 0;

    variable_values values;
    binding_list bound;
    void* game_object = nullptr;
    std::uint64_t seed = 0;
    std::uint32_t choices_made = 0;
    std::uint32_t clips_started = 0;
    std::uint32_t bindings_changed = 0;

    [[nodiscard]] EZ_DETAIL_INLINE std::uint32_t layer_count() const noexcept {
        return 1 + static_cast<std::uint32_t>(upper.size());
    }
    [[nodiscard]] EZ_DETAIL_INLINE layer_state& layer(std::uint32_t index) noexcept {
        return index == 0 ? base : upper[index - 1];
    }
    [[nodiscard]] EZ_DETAIL_INLINE const layer_state& layer(std::uint32_t index) const noexcept {
        return index == 0 ? base : upper[index - 1];
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
