// The clocks of a scheduler. Time group `g` has two: `2 * g`, and `2 * g + 1` for its unscaled sequences.
// Group 0 is the scheduler itself, so clock 1 is real time.
#pragma once

#include <ez/detail/core/simd.hpp>
#include <ez/detail/core/time.hpp>
#include <ez/detail/engine/store/buffer.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct clock_state {
    ticks now = 0;
    ticks previous = 0;
    ticks frozen = 0;     ///< The real time for which it stood still at the start of the latest update.
    double rate = 1;      ///< Its ticks for each of its source after that.
    ticks source = 0;     ///< How far real time went in that update, or the outside clock that drives it.
    bool halted = false;  ///< A pause held it in that update, so none of its sequences plays.
};

[[nodiscard]] inline ticks least_of(const ticks* times, std::uint64_t wanted) noexcept {
    ticks least = endless;
    if (wanted == ~std::uint64_t{0}) {
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < 64; ++i) least = min_of(times[i], least);
    } else {
        for (; wanted != 0; wanted &= wanted - 1) least = min_of(times[lowest_bit(wanted)], least);
    }
    return least;
}

/// A bit for each of 64 `times` that is `wanted` and has come. `earliest` says when to look again. One that
/// has come is likely to be followed by another, so it is worked out anew only after two updates with none.
inline std::uint64_t find_due(const ticks* times, std::uint64_t wanted, const clock_state& clock,
                              ticks& earliest) noexcept {
    const std::uint64_t due = bits_up_to(times, clock.now) & wanted;
    if (due != 0) {
        earliest = clock.now;
    } else if (earliest != clock.previous) {
        earliest = least_of(times, wanted);
    }
    return due;
}

/// How far a clock of this rate goes in so much real time.
constexpr ticks scaled_frame(ticks real, double rate) noexcept {
    return rate == 1 ? real : min_of(-floor_of(1e-3 - real * rate), longest_update);
}

/// What a group's settings and those of its parents come to for the next update.
struct clock_outlook {
    double rate = 1;
    ticks freeze = 0;
    ticks stood = 0;
    bool halted = false;
};

/// How much motion a player wants to see.
struct comfort {
    float intensity = 1;
    bool reduced = false;
};

/// What a snapshot keeps of a time group.
struct group_settings {
    double speed = 1;
    ticks freeze = 0;   ///< The real time that is left of its hit-stop.
    ticks reached = 0;  ///< For a driven group: the time of the outside clock that it has come to,
    ticks answer = 0;   ///< and the latest that it was told.
    double pace = 1;    ///< How fast that went in the latest update, against real time.
    comfort wanted{};
    bool paused = false;
    bool unscaled = false;
};

struct outside_clock;

struct time_group_state : group_settings {
    std::uint64_t advanced_in = 0;
    std::uint32_t parent = 0;  ///< In a free group, the next free one.
    std::uint32_t users = 1;   ///< Its handle, its children, its sequences, scopes, animators and snapshots.
    bool abandoned = false;    ///< Its handle is gone, so it only passes on its parent's time.
    ticks stood = 0;           ///< The real time that its hit-stops and its parents' have taken so far.
    outside_clock* driver = nullptr;
    std::uint32_t drivers = 0;  ///< How often that has been replaced.
};

class clock_set {
public:
    explicit clock_set(pool& memory) : clocks_(memory), groups_(memory) { add(); }

    [[nodiscard]] const clock_state& operator[](std::uint32_t clock) const noexcept { return clocks_[clock]; }
    [[nodiscard]] time_group_state& group(std::uint32_t number) const noexcept { return groups_[number]; }

    /// Within an update it has kept its parent's time so far, so that follow-ups lose none.
    std::uint32_t make_group(std::uint32_t parent, bool updating) {
        skip_abandoned_above(parent);
        if (!updating) reuse_retired();
        if (free_ == 0) add();
        const std::uint32_t number = std::exchange(free_, groups_[free_].parent);
        groups_[number] = {{}, updates_, parent};
        for (const std::uint32_t twin : {0U, 1U}) clocks_[2 * number + twin] = clocks_[2 * parent + twin];
        retain(parent);
        return number;
    }

    void retain(std::uint32_t number) noexcept { groups_[number].users += number != 0 ? 1 : 0; }

    void release(std::uint32_t number) noexcept {
        while (number != 0 && --groups_[number].users == 0) {
            const std::uint32_t next = std::exchange(retired_, number);
            number = std::exchange(groups_[number].parent, next);
        }
    }

    /// For a group whose handle is gone. It stays while sequences or scopes use it.
    void abandon(std::uint32_t number) noexcept {
        time_group_state& old = groups_[number];
        old = {{}, old.advanced_in, old.parent, old.users, true, old.stood};
        release(number);
    }

    void advance(ticks dt) noexcept {
        ++updates_;
        reuse_retired();
        for (std::uint32_t number = 0; number < groups_.size(); ++number) {
            if (groups_[number].users > 0) advance_group(number, dt);
        }
    }

    [[nodiscard]] clock_outlook outlook(std::uint32_t number, bool unscaled = false) const noexcept {
        clock_outlook all{.stood = groups_[number].stood};
        for (;; number = groups_[number].parent) {
            const time_group_state& own = groups_[number];
            if (number == 0 && unscaled) return all;
            if (own.driver != nullptr)
                return {all.rate * own.pace, all.freeze, all.stood,
                        all.halted || own.paused || outlook(own.parent).halted};
            all = {min_of(all.rate * own.speed, 1e24), max_of(all.freeze, own.freeze), all.stood,
                   all.halted || own.paused};
            if (number == 0) return all;
            unscaled = unscaled || own.unscaled;
        }
    }

    /// What a group's settings and those of its parents come to.
    [[nodiscard]] comfort comfort_of(std::uint32_t number) const noexcept {
        comfort all = groups_[number].wanted;
        while (number != 0) {
            number = groups_[number].parent;
            const comfort above = groups_[number].wanted;
            all = {min_of(all.intensity * above.intensity, 1e18F), all.reduced || above.reduced};
        }
        return all;
    }

    [[nodiscard]] std::uint32_t group_count() const noexcept { return static_cast<std::uint32_t>(groups_.size()); }

    /// All of a group that time changes.
    struct saved_group {
        std::uint32_t number;
        std::uint32_t drivers;
        group_settings settings;
        clock_state clocks[2];
        ticks before_reset;
    };

    [[nodiscard]] saved_group save(std::uint32_t number) const noexcept {
        return {number,
                groups_[number].drivers,
                groups_[number],
                {clocks_[2 * std::size_t{number}], clocks_[2 * std::size_t{number} + 1]},
                before_reset_};
    }

    /// One whose handle has gone since only passes on its parent's time, as before.
    void load(const saved_group& saved) noexcept {
        time_group_state& own = groups_[saved.number];
        const group_settings present = own;
        if (!own.abandoned) static_cast<group_settings&>(own) = saved.settings;
        // The times of another outside clock say nothing of this one.
        if (own.drivers != saved.drivers) own.reached = present.reached, own.answer = present.answer;
        for (const std::uint32_t twin : {0U, 1U}) {
            clocks_[2 * saved.number + twin] = saved.clocks[twin];
            latest_ = max_of(latest_, saved.clocks[twin].now);
        }
        before_reset_ = saved.before_reset;
    }

    /// The scheduler's own time so far. Unlike its clock, this never starts again from zero.
    [[nodiscard]] ticks uptime() const noexcept { return before_reset_ + clocks_[0].now; }

    /// Whether a clock is about to grow too large for a double to count single ticks.
    [[nodiscard]] bool is_worn() const noexcept { return latest_ > 0x1p50; }

    void reset() noexcept {
        before_reset_ = uptime();
        for (clock_state& clock : clocks_) clock.now = clock.previous = 0;
        latest_ = 0;
    }

    /// What one clock shows at the moment of the latest update at which another shows `time`.
    [[nodiscard]] EZ_DETAIL_NOINLINE ticks convert(std::uint32_t wanted, std::uint32_t known,
                                                   ticks time) const noexcept {
        const clock_state& from = clocks_[known];
        const clock_state& to = clocks_[wanted];
        const ticks from_frame = from.now - from.previous;
        const ticks to_frame = to.now - to.previous;
        const ticks into = time - from.previous;
        if (from_frame == to_frame && from.frozen == to.frozen) return to.previous + into;
        // Steps that take no time do not wait for the end of a freeze.
        if (into <= 0 || from_frame <= 0 || to_frame <= 0) return to.previous;
        const ticks dt = clocks_[1].now - clocks_[1].previous;
        const ticks real = from.frozen + into / from_frame * (dt - from.frozen);
        return to.previous + clamped(floor_of((real - to.frozen) / (dt - to.frozen) * to_frame + 1e-3), 0.0, to_frame);
    }

private:
    /// Adds a free group, or at first the scheduler's own.
    EZ_DETAIL_COLD void add() {
        const auto number = static_cast<std::uint32_t>(groups_.size());
        while (clocks_.size() < 2 * (std::size_t{number} + 1)) clocks_.push({});
        groups_.push({{}, 0, free_, number == 0 ? 1U : 0U});
        free_ = number;
    }

    void reuse_retired() noexcept {
        while (retired_ != 0) {
            const std::uint32_t next = std::exchange(free_, retired_);
            retired_ = std::exchange(groups_[free_].parent, next);
        }
    }

    /// Or `g = g.child()` would keep every group that `g` has been.
    void skip_abandoned_above(std::uint32_t number) noexcept {
        for (std::uint32_t& parent = groups_[number].parent; groups_[parent].abandoned;) {
            retain(groups_[parent].parent);
            release(std::exchange(parent, std::uint32_t{groups_[parent].parent}));
        }
    }

    void advance_group(std::uint32_t number, ticks dt) noexcept {
        time_group_state& own = groups_[number];
        if (std::exchange(own.advanced_in, updates_) == updates_) return;
        advance_group(own.parent, dt);
        skip_abandoned_above(number);
        const ticks frozen = min_of(own.freeze, dt);
        own.freeze -= frozen;
        // An outside clock goes on through a pause, so the group then has that to make up.
        const bool halted = own.paused || (number != 0 && clocks_[2 * std::size_t{own.parent}].halted);
        const ticks driven = halted ? 0 : clamped(own.answer - own.reached, 0.0, longest_update);
        own.reached += driven;
        own.pace = dt > 0 ? driven / dt : 0;
        for (const std::uint32_t twin : {0U, 1U}) {
            const bool is_source = number == 0 ? twin == 1 : own.driver != nullptr;
            const clock_state above =
                number == 0 ? clock_state{.source = dt} : clocks_[2 * own.parent + (own.unscaled ? 1 : twin)];
            clock_state& clock = clocks_[2 * number + twin];
            clock.halted = halted;
            clock.rate = halted ? 0 : (is_source ? 1 : min_of(above.rate * own.speed, 1e24));
            clock.frozen = is_source ? 0 : max_of(above.frozen, frozen);
            clock.source = own.driver != nullptr ? driven : above.source;
            const ticks stood =
                clock.source == dt || clock.frozen == 0 ? clock.frozen : floor_of(clock.source * clock.frozen / dt);
            clock.previous = clock.now;
            clock.now += scaled_frame(clock.source - stood, clock.rate);
            latest_ = max_of(latest_, clock.now);
        }
        own.stood += clocks_[2 * std::size_t{number}].frozen;
    }

    buffer<clock_state> clocks_;
    buffer<time_group_state> groups_;
    ticks latest_ = 0;
    ticks before_reset_ = 0;
    std::uint64_t updates_ = 0;
    std::uint32_t free_ = 0;
    std::uint32_t retired_ = 0;  ///< Freed groups whose clocks a birth of this update may still name.
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
