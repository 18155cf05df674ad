// The steps that hold user code or show a value, as the player sees them.
#pragma once

#include <ez/detail/program/sequence_state.hpp>
#include <ez/detail/store/address_entry.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// What a step is told when the playhead crosses one of its edges.
struct step_context {
    scheduler_state& world;
    sequence_state& root;
    step_context* outer = nullptr;  ///< The player whose callback started this one.
    bool forward = true;            ///< In the step's own track.
    bool heading = true;            ///< In the root's.
    bool changed = false;           ///< User code has changed the sequence, so the event must be found again.
    bool superseded = false;        ///< It has started another jump.
    bool replaying = false;         ///< It is going over the same ground again, so ends are not asked for anew.
    bool skips_calls = false;       ///< A silent `complete`.
    bool restoring = false;         ///< This is a replay of what has happened, so it takes nothing from others.
};

struct delay_step final : step {
    explicit delay_step(ticks time) noexcept : step(is_endless(time) ? step_kind::endless_delay : step_kind::delay) {}

    void release(scheduler_state& world) noexcept override;
};

/// A `call`, or a `wait`. Its closure follows it in memory.
struct action_step final : step {
    using step::step;

    void release(scheduler_state& world) noexcept override;
    [[nodiscard]] EZ_DETAIL_INLINE closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }
};

/// A step with something to show in each update.
struct drawn_step : step {
    using step::step;

    virtual void draw(scheduler_state& world, moment now) = 0;

protected:
    ~drawn_step() = default;
};

/// A step that hands its progress or its value to user code.
struct callback_step : drawn_step {
    callback_step() noexcept : drawn_step(step_kind::lambda) {}

    /// Set if it takes nothing but the progress. It lies apart, packed with others of its size.
    closure* tween = nullptr;
    std::uint32_t put_off = 0;        ///< One more than its index among the calls that a replay has put off.
    phase last_call = phase::active;  ///< Whether that was for its start, its end or neither.

protected:
    ~callback_step() = default;
};

struct lambda_step final : callback_step {
    explicit lambda_step(closure& made) noexcept { tween = &made; }

    void release(scheduler_state& world) noexcept override;
    void draw(scheduler_state& world, moment now) override;
};

/// A step that changes a place. It moves the playhead over its own edges, after it has read and before it
/// writes, so that user code never runs in the middle of that.
struct place_step : drawn_step, address_entry {
    place_step(std::size_t bytes, bool pure) noexcept
        : drawn_step(step_kind::value),
          address_entry(0, bytes, false),
          lane(0),
          curve(0),
          is_property(0),
          is_linked(0) {
        is.pure = pure;
    }

    virtual void enter(step_context& at) = 0;
    virtual void leave(step_context& at) = 0;
    /// Puts back what it found. The playhead has gone back to the start.
    virtual void undo(step_context& at) = 0;
    /// Does to its value what it would in so many passes of an incremental loop.
    virtual void repeat(step_context& at, double times) = 0;
    /// Draws a pure step at `now`, and has the batches go on with that.
    virtual void join_batch(scheduler_state& world, const timing& when, moment now) = 0;
    /// Draws a pure step at `wanted`, unless the game has changed the value since it was drawn at `shown`.
    virtual void redraw(scheduler_state& world, moment shown, moment wanted) = 0;
    /// Lets go of its value. Gives true if it is an offset that `take_off` must still remove.
    virtual bool withdraw(scheduler_state& world, bool may_write) noexcept = 0;
    /// `owner` has been killed. Nothing is written once that is silenced.
    virtual void take_off(scheduler_state& /*world*/, const sequence_state& /*owner*/) {}
    /// Its value has moved in memory.
    virtual void move_to(scheduler_state& world, std::uint64_t new_address) noexcept = 0;
    /// Whether its length is only a guess until it starts.
    [[nodiscard]] virtual bool finds_length() const noexcept = 0;
    /// Whether it runs user code each time that it starts, so that no pass may be skipped.
    [[nodiscard]] virtual bool asks() const noexcept = 0;
    /// Whether the order matters in which it and others of its kind are repeated.
    [[nodiscard]] virtual bool turns() const noexcept = 0;

    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
    [[nodiscard]] EZ_DETAIL_INLINE char* bytes() const noexcept { return reinterpret_cast<char*>(address); }

    EZ_DETAIL_INLINE void set_lane(std::size_t index) noexcept { lane = index & (most_lanes - 1); }

    static constexpr std::uint32_t most_lanes = 1U << 24U;

    std::uint32_t lane : 24;
    std::uint32_t curve : 6;        ///< The number of a named curve, or one of the `own_curve` values.
    std::uint32_t is_property : 1;  ///< Else its place is a pointer.
    std::uint32_t is_linked : 1;    ///< Its value is `animated`, and a `value_link` lies in front of it.

protected:
    ~place_step() = default;
};

struct timed_step {
    step* who;
    timing when;
};

/// The steps of one sequence that run user code in each update, in order. They follow it in memory.
struct draw_list {
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;

    [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t count) noexcept {
        return sizeof(draw_list) + count * sizeof(timed_step);
    }
    [[nodiscard]] EZ_DETAIL_INLINE timed_step* items() noexcept { return reinterpret_cast<timed_step*>(this + 1); }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
