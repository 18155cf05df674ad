// The parts of a scheduler, side by side. The functions that join them are in the files above this.
#pragma once

#include <exception>
#include <ez/core/error.hpp>
#include <ez/timeline/batches.hpp>
#include <ez/timeline/closure_loops.hpp>
#include <ez/timeline/handle_table.hpp>
#include <ez/timeline/offsets.hpp>
#include <ez/timeline/tags.hpp>

namespace ez::detail {

/// Data that few steps need, filed under a key of the step's choosing.
struct annex {
    annex* chained = nullptr;
    std::uint64_t filed_as = 0;

    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }
};

/// What is needed only once something has played. It is reached through pointers, so that a file which
/// only builds sequences need not compile it.
struct play_services {
    void (*after_change)(stage&, record& root, const track& where);
    void (*claim)(const cue&, pointer_step&, std::size_t size);
    void (*hand_back)(const cue&, const pointer_step&);
};

struct error_handler {
    /// Hands the error to the user's code, as one public call.
    virtual void report(stage& world, const error& fault) = 0;
    virtual void release(pool& memory) noexcept = 0;

protected:
    ~error_handler() = default;
};

inline constexpr std::uint32_t no_family = ~0U;

/// The sequence that is having its turn in an update.
struct turn_state {
    const record* root = nullptr;
    ticks born = -1;  ///< When it started, if that is in this turn.
    /// A sequence and its follow-ups share one count of steps.
    std::uint32_t family = no_family;
    std::uint32_t steps_taken = 0;
    std::uint8_t generations = 0;  ///< How many parents in a row took no time to get here.
    bool hands_on = false;         ///< The code that is running is of a kind whose spawns follow it.
    bool starts_task = false;
};

/// How a sequence came to be spawned within an update.
struct birth {
    ticks when = 0;
    std::uint32_t family = no_family;
    std::uint8_t clock = 0;  ///< The one that showed `when`.
    std::uint8_t generations = 0;
    bool follows = false;  ///< It gets the rest of the update.
};

/// An extra turn for a task whose wait has ended.
struct encore {
    handle host;
    birth start;
};

/// A step or a sequence with something left to do or to free.
struct remains {
    record* owner;
    step* part;
};

struct stage {
    explicit stage(upstream source)
        : memory(source),
          handles(memory, this),
          order(memory),
          hot(memory),
          owners(memory.source()),
          moved(memory),
          index(memory),
          annexes(memory.source()),
          labels(memory.source()),
          births(memory),
          families(memory),
          encores(memory),
          last_encores(memory),
          farewells(memory),
          graveyard(memory),
          step_stack(memory),
          handle_stack(memory) {}

    pool memory;
    handle_table handles;
    roster order;
    batches hot;
    claims owners;
    offsets moved;
    tags index;
    hash_chain<annex> annexes;
    hash_chain<annex> labels;

    walk cursor;
    clocks previous;
    turn_state turn;
    double speed = 1;
    clocks last_frame;  ///< How far each clock moved in the latest update.
    std::uint64_t frame = 0;
    std::uint64_t steps_added = 0;
    std::uint64_t seeds_drawn = 0;
    std::uint32_t first_born = 0;  ///< The roster position of this update's first spawn.
    std::uint32_t depth = 0;       ///< Calls in progress. Memory is freed only when it is safe for all.
    bool updating = false;
    bool walking = false;
    bool cascading = false;

    buffer<birth> births;  ///< For each sequence spawned in this update.
    buffer<std::uint32_t> families;
    buffer<encore> encores;
    buffer<encore> last_encores;  ///< Wait until all others have had their turn.
    buffer<remains> farewells;
    buffer<remains> graveyard;
    buffer<step*> step_stack;
    buffer<handle> handle_stack;

    void (*play_encores)(stage&) noexcept = nullptr;  ///< Set by the layer that queues them.
    const play_services* services = nullptr;          ///< Set by each update and jump.
    error_handler* handler = nullptr;
    error_handler* reporting = nullptr;  ///< The handler that is running, if any.
    std::exception_ptr first_exception;

    [[nodiscard]] EZ_DETAIL_INLINE const clocks& now() const noexcept { return cursor.now; }

    /// What one clock shows at the moment of this update at which another shows `time`.
    [[nodiscard]] EZ_DETAIL_INLINE ticks on_clock(std::uint32_t wanted, std::uint32_t known,
                                                  ticks time) const noexcept {
        return EZ_DETAIL_LIKELY(wanted == known) ? time : on_other_clock(known, time);
    }

    [[nodiscard]] EZ_DETAIL_NOINLINE ticks on_other_clock(std::uint32_t own, ticks time) const noexcept {
        const ticks own_frame = now().at[own] - previous.at[own];
        const ticks other_frame = now().at[1 - own] - previous.at[1 - own];
        ticks into = time - previous.at[own];
        if (own_frame != other_frame) into = own_frame > 0 ? floored(into / own_frame * other_frame) : 0;
        return previous.at[1 - own] + into;
    }

    /// What a clock shows at the event that is being played, or else now.
    [[nodiscard]] EZ_DETAIL_INLINE ticks instant(std::uint32_t clock) const noexcept {
        return turn.root == nullptr ? now().at[clock] : on_clock(clock, turn.root->clock(), turn.root->synced);
    }

    /// When a sequence with this birth starts, on its own clock.
    [[nodiscard]] EZ_DETAIL_INLINE ticks start_of(const record& root, const birth& born) const noexcept {
        return on_clock(root.clock(), born.clock, born.when);
    }

    /// The time up to which a sequence has been played. Within an update that depends on its turn.
    [[nodiscard]] ticks present(const record& root) const noexcept {
        if (root.driven) return root.synced;
        const bool played = !updating || (walking && root.position <= cursor.page_start + cursor.lane);
        return greater(root.synced, (played ? now() : previous).at[root.clock()]);
    }

    [[nodiscard]] ticks time_of(const record& root) const noexcept {
        return clamped(root.time_at(present(root)), 0.0, root.length);
    }

    /// Brings `root.time` up to the present, before its direction, speed or clock changes.
    void sync(record& root) const noexcept {
        root.time = time_of(root);
        root.synced = present(root);
    }

    /// Keeps the exception being handled, to be rethrown when the outermost call ends.
    void keep_exception() noexcept {
        if (!first_exception) first_exception = std::current_exception();
    }

    /// Runs user code. Gives false if it threw.
    template <callable F>
    EZ_DETAIL_INLINE bool attempt(F fn) noexcept {
#if EZ_DETAIL_EXCEPTIONS
        try {
            fn();
        } catch (...) {
            keep_exception();
            return false;
        }
#else
        fn();
#endif
        return true;
    }
};

}  // namespace ez::detail
