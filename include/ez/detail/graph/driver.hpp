// What an animator asks of each controller that it plays. The built-in ones are drivers, and one wraps the game's own.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/detail/graph/mixer.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The lap that a time lies in. A lap has the bound at which it is entered, so going backwards that is its end.
constexpr double lap_of(ticks elapsed, ticks length, bool backwards) noexcept {
    return backwards ? -floor_of(-elapsed / length) - 1 : floor_of(elapsed / length);
}

/// Where in its length a state is, `elapsed` into its time.
constexpr ticks phase_of(ticks elapsed, ticks length, bool loop, bool backwards = false) noexcept {
    if (length == 0 || (elapsed < length && elapsed > 0)) return elapsed;
    return clamped(loop ? elapsed - lap_of(elapsed, length, backwards) * length : elapsed, 0.0, length);
}

/// What the drivers of one state must keep to go on from where they are: some numbers each, under the name of its type.
using saved_drivers = std::vector<std::pair<std::string_view, std::vector<double>>>;

/// Hands each driver the next numbers of its type, so that a reload keeps what it can of an edited state.
class saved_reader {
public:
    saved_reader(const saved_drivers& all, bool for_reload) noexcept : is_reload(for_reload), all_(all) {}

    const std::vector<double>* take(std::string_view type) noexcept {
        cursor* own = cursors_.data();
        while (!own->type.empty() && own->type != type) ++own;
        own->type = type;
        while (own->next < all_.size() && all_[own->next].first != type) ++own->next;
        return own->next < all_.size() ? &all_[own->next++].second : nullptr;
    }

    static constexpr std::size_t most_types = 24;

    const bool is_reload;

private:
    struct cursor {
        std::string_view type;
        std::size_t next = 0;
    };

    const saved_drivers& all_;
    std::array<cursor, most_types> cursors_{};
};

/// A state at one instant, as a driver within it sees it.
struct state_moment {
    animator_core& core;
    const state_node& node;
    ticks elapsed;  ///< At the state's speed, through all laps.
    ticks length;
    ticks age;  ///< In the animator's time.
    bool loop;
    bool backwards = false;
    bool joins_late = false;          ///< The driver is entered after its state was.
    bool sampling = false;            ///< The mix is only looked at, so no code of the game may run.
    std::span<mix_slot> into{};       ///< Where it mixes.
    mix_source source{};              ///< As whom it mixes.
    std::span<const quad> present{};  ///< When it is entered: the values as they are, if it needs them.
    saved_reader* saved = nullptr;    ///< When it is entered: what it is to go on from.

    [[nodiscard]] ticks phase() const noexcept { return phase_of(elapsed, length, loop, backwards); }
    [[nodiscard]] const std::vector<double>* take(std::string_view type) const noexcept {
        return saved != nullptr ? saved->take(type) : nullptr;
    }
};

struct driver_timing {
    ticks length = 0;
    ticks origin = 0;      ///< The `elapsed` from which that counts.
    ticks pace = 0;        ///< How long a lap of its state is to take; 0 if it does not mind.
    ticks wake = endless;  ///< The `age` at which it must be asked again.
};

/// The next thing that a driver does at an exact instant.
struct cue {
    ticks elapsed = endless;
    bool starts_lap = false;  ///< So it comes after a transition at the same instant, which ends the lap before.
    const driver* who = nullptr;

    [[nodiscard]] bool before(const cue& other, bool backwards) const noexcept {
        if (elapsed == other.elapsed) return !starts_lap && other.starts_lap;
        return is_endless(other.elapsed) || (elapsed < other.elapsed) != backwards;
    }
};

/// An entry is `choose`, perhaps `timing`, and then `enter`.
class driver {
public:
    virtual ~driver() = default;

    /// Settles what it is going to play.
    virtual void choose(const state_moment& /*at*/) {}
    virtual void enter(const state_moment& /*at*/) {}
    virtual void exit(const state_moment& /*at*/) {}
    /// Follows the variables.
    virtual void react(const state_moment& /*at*/) {}
    [[nodiscard]] virtual driver_timing timing(const state_moment& /*at*/) { return {}; }
    /// The `elapsed` up to which it has moved, if that may be past the end of its state.
    [[nodiscard]] virtual ticks moved_until(const state_moment& /*at*/) { return 0; }
    /// Its first cue, if its time comes to that no later than to `limit`.
    [[nodiscard]] virtual cue next_cue(const state_moment& /*at*/, ticks /*limit*/) { return {}; }
    /// `heard` is false where it has no weight.
    virtual void fire(const state_moment& /*at*/, const cue& /*due*/, bool /*heard*/) {}
    /// Adds its change of the root motion since its time was `before`.
    virtual void travel(const state_moment& /*at*/, ticks /*before*/, float /*weight*/) {}
    virtual void mix(const state_moment& /*at*/, float /*weight*/) {}
    [[nodiscard]] virtual bool holds(const state_moment& /*at*/) { return false; }
    virtual void save(saved_drivers& /*into*/) const {}
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
