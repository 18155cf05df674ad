// The state of one sequence. What most sequences never use lives apart, in `extras`.
#pragma once

#include <ez/timeline/closure.hpp>
#include <ez/timeline/step.hpp>
#include <ez/timeline/storage/ring.hpp>

namespace ez {

/// How a sequence ended.
enum class outcome : std::uint8_t {
    completed,  ///< It played to its end.
    killed,     ///< It was stopped before that.
};

namespace detail {

enum hook_kind : std::uint8_t { complete_hook, kill_hook, loop_hook, update_hook, guard_hook, hook_kinds };

/// A callback, or the condition of a `bind`. Its closure follows it in memory.
struct hook {
    hook* next = nullptr;  ///< Circular: the list is held by its last hook.

    [[nodiscard]] closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }
    bool run() { return run_action(action()); }

    void release(pool& memory) noexcept {
        action().destroy();
        memory.deallocate(this, sizeof(hook) + action().type->size);
    }
};

/// Someone who waits for a sequence to end. It is taken off the list before it is told.
struct waiter : ring {
    /// Must run no user code. With `later`, none may be queued to run before the next update.
    virtual void ended(stage& world, outcome how, bool later) = 0;

protected:
    ~waiter() = default;
};

enum class death : std::uint8_t {
    completion,
    kill,
    unbound,    ///< The object may be gone, so nothing is written.
    destroyed,  ///< The object is gone, so no callback runs either.
};

/// What a sequence stands for, if it is the handle of a task.
struct delegate {
    bool restless = false;  ///< Its gate must be asked in every update.

    /// The sequence was paused, played or bound. Must run no user code.
    virtual void changed(stage& world) = 0;
    /// Must run no user code.
    virtual void doomed(stage& world, death how) = 0;
    /// Runs all that is left.
    virtual void skip(stage& world) = 0;

protected:
    ~delegate() = default;
};

struct tag;

/// A sequence's place in a scope's list.
struct membership : ring {
    record* member = nullptr;
};

/// Where the next step goes.
struct placement {
    /// Null for after all that is there.
    void (*place)(stage&, track&, step&, const placement&) = nullptr;
    ticks time = 0;
    const step* label = nullptr;
};

struct extras : track_links {
    hook* hooks[hook_kinds] = {};
    tag* tags = nullptr;
    delegate* stands_for = nullptr;
    track* open = nullptr;  ///< The body of the loop that takes new steps, if any.
    ring waiters;
    membership scope;
    placement pending;
    double speed = 1;
    bool condemned = false;    ///< Killed while finishing.
    bool retraced = false;     ///< Has been reversed since its last rewind.
    std::uint16_t height = 0;  ///< The levels of sequences nested in this one.
};

/// The flags that the short paths test, all at once.
struct course {
    bool live : 1 = false;
    bool started : 1 = false;
    bool paused : 1 = false;
    bool reversed : 1 = false;
    bool completed : 1 = false;  ///< At its end, with nothing left to play.
    bool guarded : 1 = false;    ///< It, or a sequence within it, is bound.
    bool rewound : 1 = false;
    bool intricate : 1 = false;  ///< Has had a placing, a loop, a speed, `on_update` or a change of clock in mid-turn.

    /// Whether it is a live chain that runs forwards at the pace of its clock, as most are.
    [[nodiscard]] EZ_DETAIL_INLINE bool is_plain(bool has_started) const noexcept {
        return __builtin_bit_cast(std::uint8_t, *this) == __builtin_bit_cast(std::uint8_t, course{true, has_started});
    }
};

struct standing {
    bool kept : 1 = false;
    bool persistent : 1 = false;
    bool unscaled : 1 = false;
    bool finishing : 1 = false;  ///< Running its `on_complete`, and over unless that revives it.
    bool held : 1 = false;       ///< Stopped at a wait or gate.
    bool driven : 1 = false;     ///< Being played by a call further up the stack.
    bool silenced : 1 = false;   ///< Its object is gone: none of its code may run.
    bool visited : 1 = false;
};

struct record : track, course, standing {
    /// Changes when a callback moves the playhead, so that whoever was playing it stops.
    std::uint16_t version = 0;
    std::uint32_t position = 0;  ///< In the roster; of a free record, the next free slot.
    // The playhead was at `time` when its clock showed `synced`, and has run on evenly since.
    ticks time = 0;
    ticks synced = 0;
    std::uint32_t generation = 0;
    std::uint32_t slot : 26 = 0;
    std::uint32_t history : 6 = 0;  ///< Whether the slot's last sequences completed, newest lowest.

    [[nodiscard]] EZ_DETAIL_INLINE extras* more() const noexcept {
        return links != nullptr && links->in_extras ? static_cast<extras*>(links) : nullptr;
    }
    [[nodiscard]] EZ_DETAIL_INLINE std::uint32_t clock() const noexcept { return unscaled ? 1 : 0; }
    [[nodiscard]] EZ_DETAIL_INLINE bool has(hook_kind kind) const noexcept {
        return more() != nullptr && more()->hooks[kind] != nullptr;
    }
    [[nodiscard]] EZ_DETAIL_INLINE double speed() const noexcept { return more() != nullptr ? more()->speed : 1; }
    [[nodiscard]] EZ_DETAIL_INLINE double velocity() const noexcept { return reversed ? -speed() : speed(); }

    /// Where the playhead is when its clock shows `now`, if nothing stops it.
    [[nodiscard]] EZ_DETAIL_INLINE ticks time_at(ticks now) const noexcept {
        return paused || held || completed ? time : time + (now - synced) * velocity();
    }
};

inline extras& extras_of(pool& memory, record& r) {
    if (extras* found = r.more()) return *found;
    auto* made = memory.make<extras>();
    made->holder = r.holder();
    made->in_extras = true;
    r.links = made;
    return *made;
}

/// Makes `r` the body of `holder`, or with null, takes it out again.
inline void set_holder(record& r, group* holder) noexcept {
    if (extras* more = r.more()) more->holder = holder;
    else r.links = holder != nullptr ? &holder->body_links : nullptr;
}

/// The sequence that a track's steps were added to.
inline record& owner_of(track& where) noexcept {
    track* at = &where;
    while (at->holder() != nullptr && at->holder()->kind != step_kind::nested) at = at->holder()->parent;
    return static_cast<record&>(*at);
}

/// The outermost sequence, whose playhead moves the track.
EZ_DETAIL_INLINE record& root_of(track& where) noexcept {
    track* at = &where;
    while (at->holder() != nullptr) at = at->holder()->parent;
    return static_cast<record&>(*at);
}

/// The sequence that `s` plays, if it is a nested one.
inline record* nested_in(const step& s) noexcept {
    return s.kind == step_kind::nested ? static_cast<record*>(static_cast<const group&>(s).body) : nullptr;
}

inline bool is_over(record& r) noexcept {
    const record& root = root_of(r);
    return !r.live || (root.finishing && root.completed && !root.kept);
}

}  // namespace detail
}  // namespace ez
