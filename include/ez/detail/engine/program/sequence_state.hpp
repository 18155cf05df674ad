// All that a scheduler keeps of one sequence.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/detail/engine/program/held_steps.hpp>
#include <ez/detail/engine/program/playhead.hpp>
#include <ez/detail/engine/store/closure.hpp>
#include <ez/detail/engine/store/handle.hpp>
#include <ez/detail/engine/store/links.hpp>
#include <ez/detail/engine/store/tag_index.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::uint32_t no_family = ~0U;

/// How a sequence came to be spawned within an update.
struct birth {
    ticks when = 0;
    std::uint32_t family = no_family;  ///< A sequence and its follow-ups share one count of steps.
    std::uint32_t clock = 0;           ///< The one that showed `when`.
    std::uint8_t generations = 0;      ///< How many parents in a row took no time to get here.
    bool follows = false;              ///< It gets the rest of the update.
};

/// For a sequence that was there before the update.
inline constexpr birth no_birth{};

struct sequence_state;

/// Why a sequence stops. From `untied` on its objects may be gone, and `destroyed` runs no callback either.
enum class ending : std::uint8_t { completed, killed, untied, destroyed };

/// Something outside the engine that waits for a sequence to end.
struct waiter : ring {
    /// It has been taken off the list. With `later`, it must run no user code before the next update.
    virtual void ended(scheduler_state& world, outcome how, bool later) = 0;
    /// A sequence whose ties count for the awaited one too, once that is marked as `tied`.
    [[nodiscard]] virtual handle shares_ties_of() const noexcept = 0;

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
    /// The sequence was paused, played or tied.
    virtual void sequence_changed() = 0;
    /// It may stop other sequences, but must run no user code of this scheduler.
    virtual void sequence_stopped(ending how) noexcept = 0;
    virtual void release(scheduler_state& world) noexcept = 0;

protected:
    ~gate_step() = default;
};

struct label_step final : anchor_step {
    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }

    label_step* chained = nullptr;
    std::uint64_t filed_as = 0;  ///< Zero unless it is in the table of labels.
    pooled_text name;
};

/// What only some sequences need.
struct side_data {
    hook* last_hook = nullptr;
    hook* ties = nullptr;  ///< In a list of their own, since they are asked in every update.
    tag* tags = nullptr;
    gate_step* gate = nullptr;
    loop_step* open_loop = nullptr;
    sequence_link scope;
    ring waiters;
    sequence_link inside;   ///< A root's list of the watched sequences that its playhead is in, or their links in it.
    step* notes = nullptr;  ///< Rule 11 across `replace`: where the values of the sequence before it were going.
    label_step* next_label = nullptr;  ///< With `next_time`, where the next step is to be placed.
    ticks next_time = 0;
    std::uint32_t drops_to_sweep = 0;  ///< Steps to drop before their targets are looked for.
    std::uint8_t hook_kinds = 0;
    bool untied = false;           ///< A tie has been found to be over.
    bool asking_ties = false;      ///< Sequences may share each other's.
    bool finishing = false;        ///< Its `on_complete` is running.
    bool resumes = false;          ///< It resumes a coroutine of another library.
    bool was_interrupted = false;  ///< Its `on_interrupted` has been set off.
    bool killed_while_finishing = false;
};

/// False or zero in a new sequence.
struct sequence_flags {
    bool live : 1;
    bool paused : 1;
    bool reversed : 1;
    bool completed : 1;
    bool kept : 1;
    bool held : 1;         ///< The playhead stands at a wait or a gate.
    bool started : 1;      ///< It has been played, sought or nested.
    bool was_visited : 1;  ///< An update has played it.
    bool persistent : 1;
    bool rewound : 1;   ///< It was sent back during its own visit.
    bool driven : 1;    ///< A player is moving it now.
    bool jumped : 1;    ///< It was sought or completed since applying began.
    bool parked : 1;    ///< All that was active at the end of its last visit is still written by lanes.
    bool silenced : 1;  ///< Its object is destroyed, so none of its code may run.
    bool tied : 1;      ///< It has a tie, or one within it has.
    bool has_lanes : 1;
    bool tangled : 1;  ///< See play/loops.hpp.
    bool tangles_known : 1;
    bool has_swings : 1;    ///< It has stopped with a punch or a shake still on a value.
    bool shows_start : 1;   ///< It has a `from_to` that has shown its start.
    bool has_losses : 1;    ///< A root with steps that are retired or stopped, or with sequences that were interrupted.
    bool is_essential : 1;  ///< It is exempt from reduced motion.
    bool goes_towards : 1;  ///< `towards` spawned it.
    placement next_placed : 3;
};

/// A sequence is a compound, so nesting only links it to its parent. Then its own playhead is not used.
struct sequence_state : compound, playhead, slot_header, sequence_flags {
    sequence_state() noexcept : compound(step_kind::nested), sequence_flags{} { is_sequence = true; }

    [[nodiscard]] bool is_nested() const noexcept { return parent != nullptr; }
    [[nodiscard]] std::uint32_t time_group() const noexcept { return clock / 2; }
    [[nodiscard]] bool is_unscaled() const noexcept { return clock % 2 == 1; }

    /// Ticks of the playhead for each of the clock.
    [[nodiscard]] double velocity() const noexcept {
        return paused || completed || held ? 0 : (reversed ? -speed : speed);
    }
    [[nodiscard]] ticks time_at(ticks now) const noexcept { return time + (now - synced) * velocity(); }

    [[nodiscard]] bool has(hook_kind wanted) const noexcept {
        return side != nullptr && ((side->hook_kinds >> static_cast<unsigned>(wanted)) & 1) != 0;
    }

    [[nodiscard]] bool is_awaited() const noexcept { return side != nullptr && !side->waiters.alone(); }

    /// It is in its `on_complete`, and will be dead after that.
    [[nodiscard]] bool is_over() const noexcept { return completed && !kept && !is_nested(); }

    /// The compound that new steps go to.
    [[nodiscard]] compound& open_compound() noexcept {
        return side != nullptr && side->open_loop != nullptr ? static_cast<compound&>(*side->open_loop) : *this;
    }

    /// The earliest time that its playhead can have: 0, unless it is a queue that has dropped steps.
    [[nodiscard]] ticks beginning() const noexcept { return least > 0 ? min_of(first()->start, least) : 0; }

    std::uint16_t height = 0;  ///< How deep sequences are nested in it.
    std::uint16_t site = 0;    ///< Where it was spawned.
    ticks synced = 0;          ///< What its clock showed when the playhead was at `time`.
    side_data* side = nullptr;
    std::uint32_t clock = 0;     ///< See clock_set.hpp.
    std::uint32_t position = 0;  ///< In the run list.
};

inline side_data& side_of(pool& memory, sequence_state& s) {
    if (s.side == nullptr) s.side = memory.make<side_data>();
    return *s.side;
}

/// The innermost sequence that a compound is or lies in.
[[nodiscard]] inline sequence_state& owner_of(compound& inner) noexcept {
    compound* g = &inner;
    while (!g->is_sequence) g = g->parent;
    return static_cast<sequence_state&>(*g);
}

/// The outermost one.
[[nodiscard]] inline sequence_state& root_of(compound& inner) noexcept {
    compound* g = &inner;
    while (g->parent != nullptr) g = g->parent;
    return static_cast<sequence_state&>(*g);
}

[[nodiscard]] inline sequence_state* nested_in(step& s) noexcept {
    return s.kind == step_kind::nested ? static_cast<sequence_state*>(&s) : nullptr;
}

/// Lists the steps that the playhead of a root is in.
inline void list_active(sequence_state& root, borrowed<step*>& list) {
    face(root, root, root.heading);
    list_heap(root.active, list);
}

/// Gives every step of a root a start and a length, if need be by guessing, and gives the length of all.
EZ_DETAIL_NOINLINE inline ticks lay_out_all(sequence_state& root) noexcept {
    if (!root.driven) face(root, root, root.heading);
    return root.stale || !is_laid_out(root) ? plan(root) : root.reach;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
