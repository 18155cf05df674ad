// The program of a sequence: a list of steps, of which loops, staggers and nested sequences hold a list too.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/step/options.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct compound;
struct loop_step;

/// The first two are gaps, which only move the steps after them. The next four take no time. The last three are
/// compounds.
enum class step_kind : std::uint8_t {
    delay,
    marker,
    label,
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

/// When a step starts. The last two are only for markers.
enum class placement : std::uint8_t {
    after,    ///< When all before it have ended.
    with,     ///< With the last step before it that is no label.
    fixed,    ///< At its own `start`.
    overlap,  ///< Before all before it have ended.
    at_label,
};

/// The order of events at one time. Going backwards is the mirror image of going forwards.
enum event_rank : std::uint8_t {
    rank_first,        ///< Going forwards out of a step that took time.
    rank_in_order,     ///< By the order in which the steps were added.
    rank_last,         ///< Going backwards into a step that takes time.
    rank_next_update,  ///< The next pass of a loop that takes no time.
};

struct step {
    constexpr explicit step(step_kind what) noexcept : kind(what) {}

    [[nodiscard]] bool is_gap() const noexcept { return kind <= step_kind::marker; }
    [[nodiscard]] bool is_instant() const noexcept { return kind <= step_kind::gate; }
    [[nodiscard]] bool is_compound() const noexcept { return kind >= step_kind::loop; }
    [[nodiscard]] ticks end() const noexcept { return start + length; }

    /// Holds when the numbers wrap round, as they may in a queue.
    [[nodiscard]] bool added_before(const step& other) const noexcept {
        return static_cast<std::int32_t>(order - other.order) < 0;
    }

    step* next = nullptr;     ///< In the order added. The last leads back to the first.
    step* sibling = nullptr;  ///< With `child`, its links in one of the playhead's heaps.
    step* child = nullptr;
    compound* parent = nullptr;
    step* next_applied = nullptr;  ///< In the list of those that run user code in each update.
    ticks start = endless;         ///< In the time of its parent. It is endless until the step is placed.
    ticks length = 0;
    ticks due = 0;  ///< The time of its next event in the root, negated while that goes backwards.
    std::uint32_t order = 0;
    step_kind kind;
    phase state = phase::pending;  ///< Not kept up for a gap, nor for a compound that is not watched.
    event_rank rank : 2 = rank_in_order;
    placement placed : 3 = placement::after;
    bool touched : 1 = false;      ///< It has started, or for a compound, it has been laid out.
    bool keeps_start : 1 = false;  ///< It had begun when its parent was last laid out.
    bool is_sequence : 1 = false;
    bool guessed : 1 = false;    ///< It finds its length when it first starts.
    bool quiet : 1 = false;      ///< It ends by itself, so the playhead need not wake for that.
    bool watched : 1 = false;    ///< A compound whose start and end are events.
    bool cancelled : 1 = false;  ///< Its sequence was killed, but it may still be in a heap.
};

/// Which pass of the loops around it a step is in.
/// A step keeps what it found under the loop that `pass` names, so going back can put that back.
struct lap {
    const loop_step* pass = nullptr;    ///< The innermost loop that is past its first pass and is no yoyo.
    const loop_step* origin = nullptr;  ///< The innermost such loop that is incremental.
    loop_step* innermost = nullptr;     ///< Of those with more than one pass.
    loop_step* outermost = nullptr;
    const loop_step* returning = nullptr;  ///< The outermost yoyo that is even or endless.
    bool bounced = false;                  ///< A yoyo within `pass` is past its first pass.

    [[nodiscard]] bool is_past_first() const noexcept { return bounced || pass != nullptr; }
};

inline constexpr lap no_lap{};

/// A step that holds steps. Its cursor places them, as far as their lengths are known.
struct compound : step {
    using step::step;

    [[nodiscard]] step* first() const noexcept { return last != nullptr ? last->next : nullptr; }
    [[nodiscard]] step* after(const step& s) const noexcept { return &s == last ? nullptr : s.next; }

    template <callable<step&> F>
    void each(F fn) const {
        for (step* s = first(); s != nullptr; s = after(*s)) fn(*s);
    }

    step* last = nullptr;
    step* cursor = nullptr;  ///< The first step that has yet to be counted.
    ticks reach = 0;         ///< The latest known end of the steps before the cursor.
    ticks least = 0;         ///< The latest end of the steps that a queue has dropped.
    ticks floor = 0;         ///< The latest start of a guessed step before the cursor. No overlap reaches further back.
    double speed = 1;
    const lap* laps = &no_lap;   ///< Of its steps. This and the next two hold from the time that it is laid out.
    ticks origin = 0;            ///< Its time `t` is `origin + t * pace` in the root,
    std::int32_t pace = 1;       ///< with a pace of 1 or -1. Any other map has 0 here, and takes `to_root`.
    std::uint32_t blocking = 0;  ///< How many steps before the cursor have no length yet.
    bool forward = true;         ///< The way that the playhead goes through its steps.
    bool retraced = false;       ///< It or a compound around it is going backwards, so no call fires.
    bool has_pins = false;       ///< Some of its steps are `fixed`.
    bool has_overlaps = false;   ///< Not all of its steps are placed `after` those before them.
};

/// A block that plays once, such as a clip, is a loop of one pass.
struct loop_step final : compound {
    loop_step() noexcept : compound(step_kind::loop) { pace = 0; }

    /// It has no pass, or its last ones were skipped. Then its steps are not laid out.
    [[nodiscard]] bool is_past_last() const noexcept { return pass >= count; }
    [[nodiscard]] bool is_odd_pass() const noexcept { return static_cast<std::int64_t>(pass) % 2 != 0; }
    [[nodiscard]] bool is_even_yoyo() const noexcept {
        return mode == loop_mode::yoyo && !is_endless(count) && !cut && static_cast<std::int64_t>(count) % 2 == 0;
    }

    [[nodiscard]] bool repeats() const noexcept { return count > 1 || pass != 0; }

    void go_to_first_pass() noexcept {
        pass = offset = 0;
        mirrored = idle = false;
    }

    lap own_lap;
    ticks offset = 0;       ///< From its start to that of the present pass.
    ticks pass_length = 0;  ///< Of the last pass that was played forwards.
    ticks gap = 0;          ///< The rest between two passes.
    double count = 1;
    double pass = 0;
    loop_mode mode = loop_mode::restart;
    bool mirrored = false;      ///< The present pass runs backwards.
    bool idle = false;          ///< Its pass took no time, so the next waits for the next update.
    bool tangled = false;       ///< It plays beside a step outside it that writes one of its values.
    bool holds_tangle = false;  ///< A loop within it does so.
    bool settled = false;       ///< Its steps lie as they do in every pass, so a new pass need not place them anew.
    bool cut = false;           ///< It was endless until `complete`.
};

/// The lap of the steps of a loop that repeats, and that lies in `outer`.
[[nodiscard]] inline lap lap_within(loop_step& loop, lap outer) noexcept {
    const bool is_yoyo = loop.mode == loop_mode::yoyo;
    outer.innermost = &loop;
    if (outer.outermost == nullptr) outer.outermost = &loop;
    if (outer.returning == nullptr && is_yoyo && (is_endless(loop.count) || loop.is_even_yoyo()))
        outer.returning = &loop;
    if (loop.pass == 0) return outer;
    outer.bounced = is_yoyo;
    if (!is_yoyo) outer.pass = &loop;
    if (loop.mode == loop_mode::incremental) outer.origin = &loop;
    return outer;
}

/// The step after it starts with it, `offset` from where its placement says.
struct marker_step final : step {
    marker_step() noexcept : step(step_kind::marker) {}

    ticks offset = 0;
    const step* label = nullptr;
    marker_step* next_of_label = nullptr;
};

/// A step that markers may count from.
struct anchor_step : step {
    anchor_step() noexcept : step(step_kind::label) {}

    marker_step* markers = nullptr;
};

[[nodiscard]] inline loop_step* as_loop(step& s) noexcept {
    return s.kind == step_kind::loop ? static_cast<loop_step*>(&s) : nullptr;
}
[[nodiscard]] inline const loop_step* as_loop(const step& s) noexcept { return as_loop(const_cast<step&>(s)); }

[[nodiscard]] inline bool lies_within(const step& s, const compound* outer) noexcept {
    const compound* g = s.parent;
    while (g != nullptr && g != outer) g = g->parent;
    return g != nullptr;
}

/// The step after `s` among all within `outer`, at any depth. A compound comes before its steps.
[[nodiscard]] inline step* next_within(const compound& outer, const step& s) noexcept {
    if (step* first = s.is_compound() ? static_cast<const compound&>(s).first() : nullptr) return first;
    const step* at = &s;
    while (at == at->parent->last && at->parent != &outer) at = at->parent;
    return at->parent->after(*at);
}

template <callable<step&> F>
void each_within(const compound& g, const F& fn) {
    for (step* s = g.first(); s != nullptr; s = next_within(g, *s)) fn(*s);
}

/// Adds a new step to the end of a compound.
inline void link_step(compound& g, step& s) noexcept {
    s.parent = &g;
    s.order = g.last != nullptr ? g.last->order + 1 : 0;
    s.next = g.last != nullptr ? std::exchange(g.last->next, &s) : &s;
    g.last = &s;
}

/// Climbs from two steps to those around them that have one parent. They meet if one lies within the other.
inline void climb_to_siblings(const step*& a, const step*& b) noexcept {
    int deeper = 0;
    for (const step *x = a, *y = b; x != y;) {
        deeper += (x != nullptr ? 1 : 0) - (y != nullptr ? 1 : 0);
        if (x != nullptr) x = x->parent;
        if (y != nullptr) y = y->parent;
    }
    for (; deeper > 0; --deeper) a = a->parent;
    for (; deeper < 0; ++deeper) b = b->parent;
    for (; a->parent != b->parent; b = b->parent) a = a->parent;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
