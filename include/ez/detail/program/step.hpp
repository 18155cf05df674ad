// The program of a sequence: a list of steps, of which loops, staggers and nested sequences hold a list too.
#pragma once

#include <ez/timeline/step.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct scheduler_state;
struct sequence_state;
struct track;

/// How far into a step the playhead is.
struct moment {
    ticks elapsed;
    float progress;
    bool at_end;
};

inline constexpr moment step_start{0, 0, false};
inline constexpr moment step_end{endless, 1, true};

/// Where a step lies on a clock, while the speed and direction around it stay as they are.
struct timing {
    ticks start;  ///< What the clock shows at the step's start.
    double rate;  ///< Ticks of the step for each of the clock; negative backwards.
    float span;   ///< Its length on the clock, with the sign of `rate`.
    std::uint32_t clock;

    /// The progress has the same bits as in the batches.
    [[nodiscard]] EZ_DETAIL_INLINE moment at(ticks now, ticks length) const noexcept {
        const ticks elapsed = (now - start) * rate;
        if (!EZ_DETAIL_LIKELY(elapsed < length && elapsed > 0)) return elapsed >= length ? step_end : step_start;
        return {elapsed,
                EZ_DETAIL_LIKELY(!is_endless(length)) ? min_of(static_cast<float>(now - start) / span, 1.0F) : 0,
                false};
    }
};

/// The playhead is never in one of the first five. A delay is only a gap: passing its start moves what comes
/// after it. The last three are groups.
enum class step_kind : std::uint8_t {
    label,
    delay,
    call,
    wait,
    gate,
    endless_delay,
    lambda,
    value,
    loop,
    stagger,
    nested
};

/// Where a step is from the playhead.
enum class phase : std::uint8_t { pending, active, done };

/// When a step starts. The first two form the chain of a track, which starts in the order of the list.
/// The others are pinned: they may start before steps that come earlier in it.
enum class placement : std::uint8_t {
    after,        ///< When all before it have ended.
    with,         ///< With the step before it.
    with_pinned,  ///< With the step before it, which is pinned.
    at_time,      ///< At its own `start`.
    at_label,     ///< With the label that lists it.
    relative,     ///< Only as the next placing. It makes a marker, and the step starts with that.
};

/// False in a new step.
struct step_flags {
    bool touched : 1;    ///< It has started since the last rewind.
    bool leads : 1;      ///< Pinned steps start with it.
    bool pure : 1;       ///< It runs no user code, so it may be drawn before any.
    bool batched : 1;    ///< A batch draws it.
    bool lost : 1;       ///< Newer steps have taken all of its value.
    bool filed : 1;      ///< It is in the table of addresses.
    bool shared : 1;     ///< Other steps have a hand in its value.
    bool remembers : 1;  ///< It has a `writer_memory`.
};

struct step {
    explicit step(step_kind what) noexcept : kind(what) {}
    step(const step&) = delete;
    step& operator=(const step&) = delete;

    virtual void release(scheduler_state& world) noexcept = 0;

    [[nodiscard]] EZ_DETAIL_INLINE bool is_instant() const noexcept { return kind <= step_kind::gate; }
    [[nodiscard]] EZ_DETAIL_INLINE bool is_group() const noexcept { return kind >= step_kind::loop; }
    [[nodiscard]] EZ_DETAIL_INLINE bool is_drawn() const noexcept {
        return kind == step_kind::lambda || kind == step_kind::value;
    }
    [[nodiscard]] EZ_DETAIL_INLINE bool is_pinned() const noexcept { return placed > placement::with; }
    [[nodiscard]] EZ_DETAIL_INLINE ticks end() const noexcept { return start + length; }

    /// Holds when the numbers wrap round, as they may in a queue.
    [[nodiscard]] EZ_DETAIL_INLINE bool added_before(const step& other) const noexcept {
        return static_cast<std::int32_t>(order - other.order) < 0;
    }

    step* next;     ///< In the order added. The last leads back to the first.
    step* sibling;  ///< With `child`, its links in one of its track's heaps.
    step* child;
    track* parent;
    ticks start = 0;  ///< In the time of its track. It is set when the step is due, or by `lay_out`.
    ticks length = 0;
    std::uint32_t order;  ///< Goes up by two, which leaves room for a marker.
    step_kind kind;
    phase state = phase::pending;
    placement placed : 3 = placement::after;
    // These are for writers, which have no room for them.
    std::uint8_t captured : 1 = 0;   ///< It has read the value that it starts from.
    std::uint8_t took_over : 1 = 0;  ///< From a step of its own sequence.
    std::uint8_t restores : 1 = 0;   ///< Rule 11: it ends where the step that it replaces would have.
    std::uint8_t retired : 1 = 0;    ///< Such a step replaced it, so its later passes write nothing.
    std::uint8_t promises : 1 = 0;   ///< It stays filed while it is not active, to tell where it will end.
    step_flags is{};

protected:
    ~step() = default;
};

/// A list of steps with a playhead in it.
struct track {
    step* last = nullptr;
    step* cursor = nullptr;      ///< The next step of the chain to start.
    step* active = nullptr;      ///< A heap of the steps that the playhead is in, by their next event.
    step* waiting = nullptr;     ///< A heap of those that it is known to come to.
    ticks reach = 0;             ///< The latest end so far of the steps before the cursor.
    std::uint32_t blocking = 0;  ///< How many steps before the cursor have yet to end.
    bool cursor_waits = false;   ///< The cursor is in `waiting`.
    bool forward : 1 = true;     ///< The direction that the heaps are ordered for.
    bool stale : 1 = false;      ///< The heaps and the cursor must be worked out again from the phases.
    bool in_group : 1 = false;
    bool has_markers : 1 = false;  ///< The starts of some steps are worked out from the lengths of others.
    std::uint16_t site = 0;        ///< For a sequence, which has no room for it: where it was spawned.

    [[nodiscard]] EZ_DETAIL_INLINE step* first() const noexcept { return last != nullptr ? last->next : nullptr; }
    [[nodiscard]] EZ_DETAIL_INLINE step* after(const step& s) const noexcept { return &s == last ? nullptr : s.next; }

    template <callable<step&> F>
    EZ_DETAIL_INLINE void each(F fn) const {
        for (step* s = first(); s != nullptr; s = after(*s)) fn(*s);
    }
};

/// A step that plays a track of its own through a map of time. For a loop the map jumps after each pass.
struct group final : step, track {
    explicit group(step_kind what) noexcept : step(what) { in_group = true; }

    void release(scheduler_state& world) noexcept override;

    [[nodiscard]] EZ_DETAIL_INLINE ticks to_inner(ticks time) const noexcept {
        return mirrored ? pass_length - (time - origin) : (time - origin) * speed;
    }

    [[nodiscard]] EZ_DETAIL_INLINE ticks to_outer(ticks time) const noexcept {
        return origin + (mirrored ? pass_length - time : (speed == 1 ? time : time / speed));
    }

    /// From the start of one pass to that of the next.
    [[nodiscard]] EZ_DETAIL_INLINE ticks period() const noexcept { return pass_length + gap; }

    [[nodiscard]] bool is_even_yoyo() const noexcept {
        return mode == loop_mode::yoyo && !is_endless(count) && !cut && floor_of(count / 2) * 2 == count;
    }

    ticks origin = 0;       ///< Where the present pass begins, in the time of the parent.
    ticks pass_length = 0;  ///< Of the last whole pass.
    ticks gap = 0;          ///< The rest between two passes.
    ticks due = 0;          ///< Its key in the parent's heap. Its next event is no sooner.
    ticks least_reach = 0;  ///< What is left of steps that it no longer has.
    double speed = 1;
    double count = 1;
    double pass = 0;
    sequence_state* nested = nullptr;  ///< The sequence whose steps these are, until that is killed.
    loop_mode mode = loop_mode::restart;
    std::uint8_t due_rank = 0;
    bool mirrored = false;  ///< The present pass runs backwards.
    bool played = false;    ///< Each of its steps has run, so `pass_length` is known.
    bool idle = false;      ///< Its pass took no time, so the next waits for the next update.
    bool cut = false;       ///< It was endless until `complete`.
    bool seen = false;      ///< Its passes are known to run user code.
};

/// Null for the track of a sequence that is not nested.
[[nodiscard]] EZ_DETAIL_INLINE group* group_of(track& t) noexcept {
    return t.in_group ? static_cast<group*>(&t) : nullptr;
}

[[nodiscard]] EZ_DETAIL_INLINE group* group_around(const step& s) noexcept { return group_of(*s.parent); }

/// The innermost loop of more than one pass that a step lies in, or null.
[[nodiscard]] inline const group* loop_around(const step& s) noexcept {
    const group* g = group_around(s);
    while (g != nullptr && g->count <= 1) g = group_around(*g);
    return g;
}

[[nodiscard]] inline bool lies_within(const step& s, const group* outer) noexcept {
    const group* g = group_around(s);
    while (g != nullptr && g != outer) g = group_around(*g);
    return g != nullptr;
}

/// Calls `fn` for every step within a track, at any depth; for a group, before its steps.
template <callable<step&> F>
EZ_DETAIL_NOINLINE void each_within(const track& t, const F& fn) {
    t.each([&](step& s) {
        fn(s);
        if (s.is_group()) each_within(static_cast<const group&>(s), fn);
    });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
