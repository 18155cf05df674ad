// All that a scheduler keeps of one sequence.
#pragma once

#include <ez/detail/program/hook.hpp>
#include <ez/detail/program/step.hpp>
#include <ez/detail/store/handle.hpp>
#include <ez/detail/store/pool.hpp>
#include <ez/detail/store/ring.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct draw_list;
struct label_step;
struct tag;

/// Why a sequence stops. From `unbound` on nothing is written, and `destroyed` runs no callback either.
enum class ending : std::uint8_t { completed, killed, unbound, destroyed };

/// Something outside the engine that waits for a sequence to end.
struct waiter : ring {
    /// It has been taken off the list. With `later`, it must run no user code before the next update.
    virtual void ended(scheduler_state& world, outcome how, bool later) = 0;
    /// A sequence whose bindings count for the awaited one too, once that is marked as `bound`.
    [[nodiscard]] virtual handle shares_bindings_of() const noexcept = 0;

protected:
    ~waiter() = default;
};

/// A step that holds the playhead for something outside the engine, and hears what happens to its sequence.
struct gate_step : step {
    enum class answer : std::uint8_t { open, ask_next_update, ask_when_woken };

    gate_step() noexcept : step(step_kind::gate) {}

    virtual answer ask() = 0;
    /// `complete` has passed it.
    virtual void force_open() = 0;
    /// The sequence was paused, played or bound.
    virtual void sequence_changed() = 0;
    /// It may stop other sequences, but must run no user code of this scheduler.
    virtual void sequence_stopped(ending how) noexcept = 0;

protected:
    ~gate_step() = default;
};

/// Rule 11 across `replace`: where one component of a value was going when its sequence was killed.
struct rest_note {
    rest_note* next;
    std::uint64_t address;
    double velocity;
    char bytes[sizeof(long double)];
    std::uint8_t size;
    bool restores;  ///< Its step was a `from`, or one that comes back.
    bool has_started;
};

struct scope_link : ring {
    sequence_state* member = nullptr;
};

/// What only some sequences need.
struct side_data {
    hook* last_hook = nullptr;
    draw_list* drawn = nullptr;
    double speed = 1;
    tag* tags = nullptr;
    gate_step* gate = nullptr;
    group* open_loop = nullptr;
    scope_link scope;
    ring waiters;
    rest_note* notes = nullptr;
    label_step* next_label = nullptr;  ///< With `next_time` and `next_overlaps`, where the next step is pinned.
    ticks next_time = 0;
    ticks length = 0;                  ///< Valid while `length_known`.
    ticks least_reach = 0;             ///< The latest end of the steps that a queue has dropped.
    std::uint32_t drops_to_sweep = 0;  ///< Steps to drop before their targets are looked for.
    std::uint32_t time_group = 0;
    std::uint8_t hook_kinds = 0;
    bool next_overlaps : 1 = false;
    bool length_known = false;
    bool has_dropped : 1 = false;
    bool has_idled : 1 = false;    ///< A loop has taken updates instead of time, so a replay would differ.
    bool unbound : 1 = false;      ///< A binding has been found to be over.
    bool asking_bindings = false;  ///< Sequences may share each other's.
    bool finishing = false;        ///< Its `on_complete` is running.
    bool killed_while_finishing : 1 = false;
};

/// False or zero in a new sequence.
struct sequence_flags {
    bool live : 1;
    bool paused : 1;
    bool reversed : 1;
    bool completed : 1;
    bool kept : 1;
    bool persistent : 1;
    bool unscaled : 1;
    bool is_nested : 1;  ///< Its steps have moved to a group, to which `last` points.
    bool started : 1;    ///< It has been played, sought or nested.
    bool had_turn : 1;   ///< An update has played it.
    bool held : 1;       ///< The playhead stands at a wait or a gate.
    bool rewound : 1;    ///< It was sent back during its own turn.
    bool driven : 1;     ///< A player is moving it now.
    bool jumped : 1;     ///< It was sought or completed since drawing began.
    bool parked : 1;     ///< All that was active at the end of its last turn is still drawn by the batches.
    bool silenced : 1;   ///< Its object is destroyed, so none of its code may run.
    bool bound : 1;      ///< It has a binding, or one within it has.
    bool has_loops : 1;
    bool has_by : 1;
    bool has_batched : 1;
    placement next_placed : 3;
    std::uint32_t height : 9;  ///< How deep sequences are nested in it.
};

struct sequence_state : track, slot_header, sequence_flags {
    ticks time = 0;  ///< The playhead, at the instant when its clock showed `synced`.
    ticks synced = 0;
    side_data* side = nullptr;

    [[nodiscard]] EZ_DETAIL_INLINE std::uint32_t time_group() const noexcept {
        return side != nullptr ? side->time_group : 0;
    }
    [[nodiscard]] EZ_DETAIL_INLINE std::uint32_t clock() const noexcept {
        return 2 * time_group() + (unscaled ? 1 : 0);
    }
    [[nodiscard]] EZ_DETAIL_INLINE double speed() const noexcept { return side != nullptr ? side->speed : 1; }

    /// Ticks of the playhead for each of the clock.
    [[nodiscard]] EZ_DETAIL_INLINE double velocity() const noexcept {
        return paused || completed || held ? 0 : (reversed ? -speed() : speed());
    }

    [[nodiscard]] EZ_DETAIL_INLINE ticks time_at(ticks now) const noexcept {
        return time + (now - synced) * velocity();
    }

    [[nodiscard]] EZ_DETAIL_INLINE bool has(hook_kind kind) const noexcept {
        return side != nullptr && ((side->hook_kinds >> static_cast<unsigned>(kind)) & 1) != 0;
    }

    [[nodiscard]] bool is_awaited() const noexcept { return side != nullptr && !side->waiters.alone(); }
    /// It is in its `on_complete`, and will be dead after that.
    [[nodiscard]] bool is_over() const noexcept { return completed && !kept && !is_nested; }

    [[nodiscard]] EZ_DETAIL_INLINE group* holder() const noexcept {
        return is_nested ? static_cast<group*>(last) : nullptr;
    }

    /// The track that its own steps are in.
    [[nodiscard]] EZ_DETAIL_INLINE track& body() noexcept { return is_nested ? static_cast<track&>(*holder()) : *this; }

    /// The track that new steps go to.
    [[nodiscard]] EZ_DETAIL_INLINE track& open_track() noexcept {
        return side != nullptr && side->open_loop != nullptr ? *side->open_loop : body();
    }

    /// The earliest time that its playhead can have: 0, unless it is a queue that has dropped steps.
    [[nodiscard]] ticks beginning() const noexcept {
        return side != nullptr && side->has_dropped ? min_of(first()->start, side->least_reach) : 0;
    }
};

EZ_DETAIL_INLINE side_data& side_of(pool& memory, sequence_state& s) {
    return s.side != nullptr ? *s.side : *(s.side = memory.make<side_data>());
}

/// The innermost sequence that a track belongs to.
[[nodiscard]] EZ_DETAIL_INLINE sequence_state& owner_of(track& inner) noexcept {
    track* t = &inner;
    for (; t->in_group; t = static_cast<group*>(t)->parent) {
        if (sequence_state* nested = static_cast<group*>(t)->nested) return *nested;
    }
    return static_cast<sequence_state&>(*t);
}

/// The outermost one.
[[nodiscard]] EZ_DETAIL_INLINE sequence_state& root_around(track& inner) noexcept {
    track* t = &inner;
    while (t->in_group) t = static_cast<group*>(t)->parent;
    return static_cast<sequence_state&>(*t);
}

[[nodiscard]] EZ_DETAIL_INLINE sequence_state& root_of(sequence_state& s) noexcept {
    return s.is_nested ? root_around(s.body()) : s;
}

[[nodiscard]] EZ_DETAIL_INLINE sequence_state* nested_in(const step& s) noexcept {
    return s.kind == step_kind::nested ? static_cast<const group&>(s).nested : nullptr;
}

/// Where the steps of a track reach before any of them has played.
[[nodiscard]] inline ticks least_reach_of(track& t) noexcept {
    if (const group* g = group_of(t)) return g->least_reach;
    const side_data* side = static_cast<sequence_state&>(t).side;
    return side != nullptr ? side->least_reach : 0;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
