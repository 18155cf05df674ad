// The one player. `advance` takes a sequence's events in order up to a target, for an update, a seek or
// `complete`; the mode says what fires on the way.
#pragma once

#include <ez/detail/play/drawing.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

enum class play_mode : std::uint8_t {
    update,    ///< All fires, and a wait holds the playhead.
    seek,      ///< No call or hook fires, and waits are passed.
    complete,  ///< All fires, waits are passed, and what is endless is cut short.
};

/// Why the player stopped.
enum class halt : std::uint8_t { none, arrived, at_end, held, at_gate, paused, over };

/// The calls of lambdas that a replay has put off, so that each gets only its last.
struct put_off_calls {
    struct call {
        callback_step* who;  ///< Null once it has been made or replaced.
        bool at_end;
    };

    explicit put_off_calls(pool& memory) noexcept : calls(memory) {}

    buffer<call> calls;
    std::size_t from_rewind = 0;  ///< How many of them the rewind added.
};

class player : public step_context {
public:
    EZ_DETAIL_INLINE player(scheduler_state& home, sequence_state& played, play_mode how) noexcept
        : step_context{home, played, home.player}, mode_(how), was_driven_(played.driven) {
        home.player = this;
        played.driven = true;
    }
    player(const player&) = delete;
    player& operator=(const player&) = delete;
    EZ_DETAIL_INLINE ~player() {
        world.player = outer;
        root.driven = was_driven_;
    }

    /// Plays from where the sequence is to the end of the update, draws it and parks it.
    void play_update();
    /// Goes to a time, or if `label` is given, to where that turns out to be.
    void seek(ticks time, const step* label);
    /// Runs all that is left, in the direction of play.
    void complete();
    /// Undoes every step, the latest first, and puts the playhead at the start.
    void rewind();

private:
    template <bool Updating>
    halt advance_as();
    halt advance();
    halt take_in_changes();
    void aim_at_now() noexcept;
    template <bool Updating>
    void move_to(ticks time) noexcept;
    template <bool Updating>
    halt play(const event& e);
    template <bool Updating>
    halt play_instant(const event& e);
    halt ask(step& s);
    halt count_repeat(const step& s);
    halt run_away();
    void enter_group(const event& e);
    void leave_group(const event& e);
    halt turn(const event& e);
    void leave_callback(callback_step& s, bool at_end);
    bool cut_endless(const event& e);
    void finish();
    void finish_with_hooks();
    void park();
    void stand_still(halt why);
    [[nodiscard]] bool interrupted() const noexcept { return !root.live || superseded; }

    // Rule 14.
    halt skip_passes(group& loop, const event& e);
    [[nodiscard]] bool is_periodic(group& loop) const noexcept;
    ticks next_other_event(track& t, const step* except, const group& loop);
    void repeat_values(const track& t, double times);

    // Rule 13.
    void replay(ticks time, const step* label);
    void restore_values();
    void put_off(callback_step& s, bool at_end);
    void make_put_off_calls(const group* within);

    ticks target_ = 0;
    ticks next_time_;
    ticks lap_began_;
    double speed_;
    /// The pure steps that this turn has entered, if they are few. Only they are left to draw then.
    place_step* entered_[8];
    std::uint32_t entered_count_ = 0;
    put_off_calls* put_off_ = nullptr;
    const step* sought_label_ = nullptr;
    const track* asked_ = nullptr;  ///< Its bindings have held since user code last ran.
    std::uint32_t events_ = 0;
    std::uint32_t repeats_ = 0;  ///< Of steps that run user code, in `complete`.
    std::uint32_t newest_order_ = 0;
    play_mode mode_;
    bool was_driven_;
    bool keep_calls_ = false;  ///< A seek has arrived, and leaves the calls of that instant for the next update.
};

/// Makes a loop with no steps play once, and reports it.
void ignore_empty_loop(scheduler_state& world, sequence_state& root, group& loop);

/// For a step that starts for the first time. Reports if many endless loops write its value.
void watch_for_pile_up(scheduler_state& world, const place_step& s);

/// Gives a sequence its turn from where it is. If one of its callbacks throws, it is killed.
void play_turn(scheduler_state& world, sequence_state& root, bool is_first, const birth& start) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
