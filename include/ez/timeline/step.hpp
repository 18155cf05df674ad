// What a timeline is made of: steps, and tracks that hold them.
#pragma once

#include <ez/core/time.hpp>
#include <ez/timeline/storage/buffer.hpp>

namespace ez {

/// How a loop plays its later passes.
enum class loop_mode : std::uint8_t {
    restart,      ///< Each step starts over when the playhead reaches it.
    yoyo,         ///< Every other pass runs backwards.
    incremental,  ///< `to` and `by` go on from where the last pass ended.
};

/// @{
/// The loop modes, by their short names.
inline constexpr loop_mode restart = loop_mode::restart;
inline constexpr loop_mode yoyo = loop_mode::yoyo;
inline constexpr loop_mode incremental = loop_mode::incremental;
/// @}

namespace detail {

struct stage;
struct record;
struct track;
struct group;
struct closure;

enum class step_kind : std::uint8_t {
    label,
    call,
    wait,
    gate,  ///< A wait that sleeps until it is told to go on.
    delay,
    lambda,
    motion,   ///< Hands a value to user code.
    value,    ///< Writes a value, and has work to do on entering and leaving.
    pointer,  ///< A value step that owns an address.
    loop,
    branches,
    nested,
};

/// The circumstances in which a step is asked to act.
struct cue {
    stage& world;
    record& root;
    /// The way through the step's own track, which a yoyo turns round.
    bool forward = true;
    /// If not null, the step only brings the bytes from here to `only_end` up to date.
    const char* only = nullptr;
    const char* only_end = nullptr;
};

/// A step's progress as a function of a clock: `(now - start) / span`.
struct timing {
    ticks start;
    float span;
    std::uint32_t clock;
};

struct step {
    step* previous = nullptr;  ///< Of the first step in a chain, the last.
    step* next = nullptr;
    track* parent = nullptr;
    ticks start = 0;
    ticks length = 0;
    std::uint32_t order = 0;  ///< When it was added to its track; settles ties.
    step_kind kind : 6;
    bool direct : 1 = false;      ///< A pointer step whose closure may be writing with no checks.
    bool took_over : 1 = false;   ///< Has taken an address from an older step of its sequence.
    bool beside : 1 = false;      ///< Placed by `with` or `at`, and so not in the chain.
    bool inside : 1 = false;      ///< The playhead has entered it and not left.
    bool passed : 1 = false;      ///< The playhead last left by its end.
    bool listed : 1 = false;      ///< Among its track's active side steps.
    bool touched : 1 = false;     ///< Has acted since the last rewind.
    bool unmeasured : 1 = false;  ///< Its length depends on the value that it will find.
    bool captured : 1 = false;    ///< Knows the value that it starts from.
    bool claimed : 1 = false;     ///< In the table of address owners.
    std::uint16_t batch : 9 = 0;  ///< One more than the number of the batch that plays it, if any.
    std::uint16_t level : 5 = 0;  ///< The size class of its address.
    std::uint16_t overlapped : 1 = 0;
    std::uint16_t remembers : 1 = 0;

    explicit step(step_kind what) noexcept : kind(what) {}
    step(const step&) = delete;
    step& operator=(const step&) = delete;

    [[nodiscard]] bool is_instant() const noexcept { return kind < step_kind::delay; }
    [[nodiscard]] bool is_group() const noexcept { return kind >= step_kind::loop; }
    [[nodiscard]] bool is_drawn() const noexcept { return kind >= step_kind::lambda && kind <= step_kind::pointer; }
    [[nodiscard]] ticks end() const noexcept { return capped(start + length); }
    /// Holds across a wrap of the counter in a queue that is fed for ever.
    [[nodiscard]] bool added_before(const step& other) const noexcept {
        return static_cast<std::int32_t>(order - other.order) < 0;
    }

    /// Destroys the step and frees its memory.
    virtual void release(stage& world) noexcept = 0;
    /// Runs a call, or asks a wait or gate whether the playhead may pass.
    virtual bool run(const cue& /*now*/) { return true; }
    /// Works out the length of an unmeasured step, just before it starts.
    virtual ticks measure(const cue& /*now*/) { return length; }
    virtual void enter(const cue& /*now*/) {}
    /// Writes the value for a time within the step. Its edges are -1 and `endless`, since it may be empty.
    virtual void draw(const cue& /*now*/, ticks /*elapsed*/) {}
    /// Writes the value of the edge that the playhead leaves by.
    virtual void leave(const cue& now) { draw(now, now.forward ? endless : -1); }
    /// Puts back what was there before the step first started.
    virtual void undo(const cue& now) { draw(now, -1); }
    /// Stops in mid-step, running no user code. Gives true to have `run` called once that is safe.
    virtual bool abandon(stage& /*world*/, bool /*may_write*/) { return false; }
    /// Readies the step to play between its edges. Gives whether it must be drawn in each update, which it
    /// need not be if it has joined a batch or has nothing to write.
    virtual bool heat(stage& /*world*/, const timing& /*when*/) { return false; }
    /// A closure that does what `draw` would from the progress alone, if there is one for now.
    virtual closure* as_closure(const stage& /*world*/) { return nullptr; }

protected:
    ~step() = default;
};

enum class edge : std::uint8_t { enter, leave, turn };

/// The next thing that happens in a track.
struct event {
    ticks time = 0;
    step* who = nullptr;  ///< Null if nothing is left.
    step* via = nullptr;  ///< `who`, or the group around it that is a step of this track.
    edge what = edge::enter;
    std::uint8_t rank = 0;   ///< Orders events at one time.
    bool forward = true;     ///< The way through the track of `who`.
    bool retracing = false;  ///< Some track on the way to `who` runs backwards.
};

/// The steps of a track that may overlap others.
struct side_steps {
    struct placed {
        step* who;
        const step* anchor;  ///< Starts with this step; if null, at a fixed time.
    };

    explicit side_steps(pool& memory) noexcept : all(memory), pending(memory), active(memory) {}

    buffer<placed> all;
    buffer<event> pending;  ///< A heap of each unfinished step's next event.
    buffer<step*> active;   ///< Those entered; the ones that were left are swept out on reading.
    std::size_t trim_at = 0;
    bool heap_valid = false;
    bool heap_forward = true;
    bool top_moved = false;
};

/// What only some tracks have. It lies apart, so that a sequence fits one cache line.
struct track_links {
    side_steps* sides = nullptr;
    group* holder = nullptr;
    bool in_extras = false;  ///< It is the base of a sequence's `extras`.
};

/// A reference to something to call for each of some steps, so that one walk of a tree serves all.
class step_visitor {
public:
    template <callable<step&> F>
    explicit step_visitor(const F& fn) noexcept
        : fn_(&fn), call_([](const void* held, step& s) { (*static_cast<const F*>(held))(s); }) {}

    void operator()(step& s) const { call_(fn_, s); }

private:
    const void* fn_;
    void (*call_)(const void*, step&);
};

/// A chain of steps that never overlap, with a cursor, and any steps beside it.
struct track {
    step* first = nullptr;
    step* cursor = nullptr;  ///< The step that the playhead is in or before; null at the end.
    ticks length = 0;
    track_links* links = nullptr;

    [[nodiscard]] EZ_DETAIL_INLINE side_steps* sides() const noexcept {
        return links != nullptr ? links->sides : nullptr;
    }
    /// Null for the track of a sequence that is not nested.
    [[nodiscard]] EZ_DETAIL_INLINE group* holder() const noexcept { return links != nullptr ? links->holder : nullptr; }
    [[nodiscard]] step* last() const noexcept { return first != nullptr ? first->previous : nullptr; }
    [[nodiscard]] bool has_steps() const noexcept {
        return first != nullptr || (sides() != nullptr && !sides()->all.empty());
    }

    /// Calls `fn` for every step. It may release the step.
    template <callable<step&> F>
    void each(F fn) const {
        for (step* s = first; s != nullptr;) fn(*std::exchange(s, s->next));
        if (sides() == nullptr) return;
        for (const side_steps::placed& side : sides()->all) fn(*side.who);
    }
};

/// A step that plays a track of its own: a loop, the branches of a stagger, or a nested sequence.
struct group : step {
    explicit group(step_kind what) noexcept : step(what) {}

    track_links body_links{nullptr, this};
    track* body = nullptr;  ///< Null once a nested sequence was killed; its time stays as a gap.
    double count = 1;
    double pass = 0;
    double speed = 1;
    ticks pass_length = 0;
    ticks slip = 0;  ///< How far the passes have moved because earlier ones took another time.
    loop_mode mode = loop_mode::restart;
    bool idling = false;  ///< An empty pass is waiting for the next update.
    bool cut = false;     ///< Was endless until `complete`; a rewind makes it so again.

    [[nodiscard]] bool flipped() const noexcept {
        return mode == loop_mode::yoyo && (static_cast<std::uint64_t>(pass) & 1U) != 0;
    }
    [[nodiscard]] ticks pass_start() const noexcept {
        return pass == 0 ? start + slip : start + slip + pass * pass_length;
    }

    [[nodiscard]] ticks to_inner(ticks outer) const noexcept {
        const ticks elapsed = (outer - pass_start()) * speed;
        return flipped() ? body->length - elapsed : elapsed;
    }

    [[nodiscard]] ticks to_outer(ticks inner) const noexcept {
        return greater(start, pass_start() + (flipped() ? body->length - inner : inner) / speed);
    }

protected:
    ~group() = default;
};

EZ_DETAIL_NOINLINE inline ticks time_within(const group& g, ticks root_time) noexcept {
    const group* outer = g.parent->holder();
    return g.to_inner(outer == nullptr ? root_time : time_within(*outer, root_time));
}

/// The time in `where` when its sequence is at `root_time`.
inline ticks time_in(const track& where, ticks root_time) noexcept {
    return where.holder() == nullptr ? root_time : time_within(*where.holder(), root_time);
}

/// How fast `where` runs against its sequence; negative if backwards.
EZ_DETAIL_NOINLINE inline double rate_in(const track& where) noexcept {
    double rate = 1;
    for (const group* g = where.holder(); g != nullptr; g = g->parent->holder())
        rate *= g->flipped() ? -g->speed : g->speed;
    return rate;
}

/// The innermost group around `s` that satisfies `wanted`, or null.
template <callable<const group&> F>
const group* enclosing(const step& s, F wanted) noexcept {
    const group* g = s.parent->holder();
    while (g != nullptr && !wanted(*g)) g = g->parent->holder();
    return g;
}

/// Whether a `restart` loop around `s` is past its first pass.
inline bool is_repeating(const step& s) noexcept {
    return enclosing(s, [](const group& g) { return g.mode == loop_mode::restart && g.pass > 0; }) != nullptr;
}

/// Names the pass that the `incremental` loops around `s` are in; 0 for the first.
inline std::uint64_t lap_of(const step& s) noexcept {
    std::uint64_t lap = 0;
    for (const group* g = s.parent->holder(); g != nullptr; g = g->parent->holder()) {
        if (g->mode == loop_mode::incremental) lap = lap * 0x100000001b3ULL + static_cast<std::uint64_t>(g->pass);
    }
    return lap;
}

}  // namespace detail
}  // namespace ez
