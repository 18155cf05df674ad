// The parts of a scheduler, side by side. The functions that join them are in the files above this.
#pragma once

#include <exception>
#include <ez/detail/engine/play/page.hpp>
#include <ez/detail/engine/play/run_list.hpp>
#include <ez/detail/engine/play/scheduler_calls.hpp>
#include <ez/detail/engine/program/sequence_state.hpp>
#include <ez/detail/engine/store/asked_table.hpp>
#include <ez/detail/engine/store/handle_table.hpp>
#include <ez/detail/engine/store/spawn_site.hpp>
#include <ez/detail/engine/values/record.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

// The fuzzers lower it, so that they do not spend their time reaching it.
#if !defined(EZ_DETAIL_STEP_LIMIT)
#define EZ_DETAIL_STEP_LIMIT 100'000
#endif

inline constexpr std::uint32_t step_limit = EZ_DETAIL_STEP_LIMIT;

struct branch_list;

/// An instant of an update, by what one clock shows at it.
struct clock_reading {
    ticks when = 0;
    std::uint32_t clock = 0;
};

/// The sequence that is having its visit in an update.
struct visit_state {
    sequence_state* root = nullptr;
    birth start;
    ticks began = 0;  ///< What its clock showed at the start of the visit.
    std::uint32_t steps_taken = 0;
    bool is_first = false;             ///< It started at `began`.
    bool spawns_inherit_time = false;  ///< The code that is running is of a kind whose spawns follow it.
    bool opens_gate = false;           ///< It is the first code behind a gate, which may take no time itself.
    bool applying = false;             ///< Its events are over.

    /// Of the event that is being played. A clock that stands still cannot tell it, so the birth does until time
    /// passes.
    [[nodiscard]] clock_reading present() const noexcept {
        return start.follows && root->synced == began ? clock_reading{start.when, start.clock}
                                                      : clock_reading{root->synced, root->clock};
    }
};

/// One more visit in this update, for a sequence whose gate has opened or that has nothing left to play.
struct extra_visit {
    handle root;
    birth start;
    ticks when = 0;            ///< On the unscaled clock.
    std::uint32_t serial = 0;  ///< Orders those of one instant.
    bool only_ends = false;
};

enum class play_mode : std::uint8_t {
    update,    ///< All fires, and a wait holds the playhead.
    advance,   ///< The same with no clock, up to a time.
    seek,      ///< No call or hook fires, and waits are passed.
    complete,  ///< All fires, waits are passed, and what is endless is cut short.
};

/// What a step is told when the playhead crosses one of its edges.
struct step_context {
    scheduler_state& world;
    sequence_state& root;
    playhead& head;
    step_context* outer;  ///< The player whose callback started this one.
    play_mode mode;
    bool changed = false;          ///< User code has changed the sequence, so the event must be found again.
    bool superseded = false;       ///< It has started another jump.
    bool skips_calls = false;      ///< A silent `complete`.
    compound* replayed = nullptr;  ///< Set while a loop, or the root, goes over the same ground again.
};

/// The sequences that have been stopped and have yet to be told.
struct stopped_list {
    slot_header* first = nullptr;
    slot_header* last = nullptr;
};

/// The parts that a snapshot does not simply copy.
struct lasting_state {
    lasting_state(upstream source, std::size_t first_slab)
        : memory(source, first_slab), apart(source), clocks(apart.memory) {}

    pool memory;
    apart_set apart;
    clock_set clocks;  ///< The game's time groups point into it.
    ring keepers;      ///< The snapshots and outside clocks, which end with the scheduler.
    std::uint32_t snapshots = 0;
    error_handler* handler = nullptr;
    /// Asks the clocks of driven groups. This and the next are null until a game uses them, so others do not compile
    /// them.
    void (*ask_outside_clocks)(scheduler_state&, ticks dt) = nullptr;
    /// Has a step obey `reduce_motion` and `intensity`.
    void (*fit_to_comfort)(scheduler_state&, motion_step&) = nullptr;
    std::exception_ptr first_exception;
};

/// Plain data, which points only to itself, into `memory`, and to what lies apart. A snapshot copies its bytes.
struct playing_parts {
    playing_parts(pool& memory, apart_set& apart, scheduler_state* world)
        : handles(memory, world),
          order(memory),
          values(memory, apart),
          tags(memory),
          labels(memory),
          sites(memory),
          asked_values(memory),
          births(memory),
          families(memory),
          extra_visits(memory),
          late_visits(memory),
          losers(memory),
          step_stack(memory),
          owed(memory),
          handle_stack(memory),
          time_stack(memory) {}

    handle_table<sequence_state> handles;
    run_list order;
    value_set values;
    tag_index tags;
    hash_chain<label_step> labels;
    site_table sites;
    asked_table asked_values;

    walk cursor;
    visit_state visit;
    step_context* player = nullptr;  ///< The innermost that is running.
    stopped_list stopped;
    slot_header* pending_free = nullptr;   ///< Dead sequences.
    slot_header* pending_empty = nullptr;  ///< Those that stay in their parents as gaps.
    step* dropped_steps = nullptr;         ///< Linked by `sibling`.
    ticks max_dt = endless;
    double pass_begun = 0;                    ///< For the `on_loop` that is running.
    const motion_step* taking_off = nullptr;  ///< A swing that may write though its sequence has stopped.
    branch_list* branches = nullptr;          ///< Of the innermost stagger that is being built.
    std::uint64_t frame = 0;
    std::uint64_t seeds_used = 0;
    std::uint32_t first_born = 0;  ///< The position of this update's first spawn.
    std::uint32_t depth = 0;       ///< Calls in progress. Memory is freed only when it is safe for all.
    std::uint32_t visits_queued = 0;
    std::uint32_t runaways = 0;         ///< How many have been reported.
    std::uint32_t task_time_group = 0;  ///< The time group of the task that is running, which its spawns join.
    int task_depth = 0;                 ///< The `depth` of its own code. Any deeper is a callback that it has set off.
    bool updating = false;
    bool walking = false;       ///< The lanes of this update have run.
    bool closing = false;       ///< It is being destroyed.
    bool has_ties = false;      ///< It has had one, so a step that starts must ask those of its rivals.
    bool hears_losses = false;  ///< It has had an `on_interrupted`.
    bool cascading = false;     ///< A gate is passing a change on to other sequences.

    buffer<birth> births;  ///< For each sequence spawned in this update.
    buffer<std::uint32_t> families;
    buffer<extra_visit> extra_visits;
    buffer<extra_visit> late_visits;  ///< A heap of those that wait until all others have had their visit.
    /// Plays `extra_visits`. Those who fill that set it, so that a file which never updates need not compile the
    /// player.
    void (*play_extra_visits)(scheduler_state&) noexcept = nullptr;
    buffer<handle> losers;  ///< The sequences whose `on_interrupted` is to run as soon as user code may.
    buffer<step*> step_stack;
    buffer<step*> owed;  ///< Lambdas and loops that a player going backwards has yet to call.
    buffer<handle> handle_stack;
    buffer<ticks> time_stack;

    error_handler* reporting = nullptr;  ///< The handler that is running, if any.
};

struct scheduler_state : lasting_state, playing_parts {
    scheduler_state(upstream source, std::size_t first_slab)
        : lasting_state(source, first_slab), playing_parts(memory, apart, this) {}

    [[nodiscard]] ticks now(std::uint32_t clock) const noexcept { return clocks[clock].now; }
    /// What it showed before the latest update.
    [[nodiscard]] ticks previous(std::uint32_t clock) const noexcept { return clocks[clock].previous; }

    /// What one clock shows at the moment of this update at which another shows `time`.
    [[nodiscard]] ticks on_clock(std::uint32_t wanted, std::uint32_t known, ticks time) const noexcept {
        return EZ_DETAIL_LIKELY(wanted == known) ? time : clocks.convert(wanted, known, time);
    }

    /// What a clock shows at the event that is being played, or else now.
    [[nodiscard]] ticks instant(std::uint32_t clock) const noexcept {
        if (visit.root == nullptr) return now(clock);
        const clock_reading at = visit.present();
        return on_clock(clock, at.clock, at.when);
    }

    /// When a sequence with this birth starts, on its own clock.
    [[nodiscard]] ticks start_of(const sequence_state& root, const birth& born) const noexcept {
        return on_clock(root.clock, born.clock, born.when);
    }

    /// The time up to which a sequence has been played. Within an update that depends on its visit.
    [[nodiscard]] ticks present(const sequence_state& root) const noexcept {
        if (root.driven) return root.synced;
        const bool played = !updating || (walking && root.position <= cursor.page_start + cursor.lane);
        return max_of(root.synced, played ? now(root.clock) : previous(root.clock));
    }

    [[nodiscard]] ticks time_of(const sequence_state& root) const noexcept {
        return max_of(root.time_at(present(root)), 0.0);
    }

    /// Brings `root.time` up to the present, before its direction, speed or clock changes.
    void sync(sequence_state& root) const noexcept {
        root.time = time_of(root);
        root.synced = present(root);
    }

    /// Runs user code. Gives false if it threw; the outermost call then rethrows the first exception.
    template <callable F>
    bool attempt(F fn) noexcept {
#if EZ_DETAIL_EXCEPTIONS
        try {
            fn();
        } catch (...) {
            if (!first_exception) first_exception = std::current_exception();
            return false;
        }
#else
        fn();
#endif
        return true;
    }
};

/// A handle looked up. `state` is null if the sequence is dead, and `world` too if its scheduler is.
struct located {
    scheduler_state* world = nullptr;
    sequence_state* state = nullptr;

    explicit operator bool() const noexcept { return state != nullptr; }
};

inline located locate(const handle& h) noexcept {
    scheduler_state* world = h.world();
    return {world, world != nullptr ? world->handles.find(h) : nullptr};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
