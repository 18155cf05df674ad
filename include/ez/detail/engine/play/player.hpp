// The one player. `advance` takes a sequence's events in order up to a target, for an update, a seek or
// `complete`; the mode says what fires on the way.
#pragma once

#include <ez/detail/engine/play/applying.hpp>
#include <ez/detail/engine/play/offset_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Why the player stopped.
enum class halt : std::uint8_t { none, arrived, at_end, held, at_gate, paused, over };

class player : public step_context {
public:
    /// A replay has a playhead of its own.
    player(scheduler_state& home, sequence_state& played, playhead& moved, play_mode how) noexcept
        : step_context{home, played, moved, home.player, how},
          first_owed_(home.owed.size()),
          was_driven_(how != play_mode::update && played.driven) {
        home.player = this;
        played.driven = true;
    }

    player(const player&) = delete;
    player& operator=(const player&) = delete;

    ~player() {
        world.player = outer;
        world.owed.truncate(first_owed_);
        if (!was_driven_) root.driven = false;
    }

    /// Plays from where the sequence is to the end of the update, applies it and parks it.
    void play_update();
    /// Goes to a time, or if `label` is given, to where that comes to lie.
    void seek(ticks time, const step* label);
    /// Plays forwards to a time, or until a call pauses it, and applies it there.
    halt play_to(ticks time);
    /// The same for `sequence::advance_to`, which also completes it. With `pauses` it is left paused.
    void advance_to(ticks time, bool pauses);

    /// Runs all that is left, in the direction of play.
    void complete();
    /// Undoes every step, the latest first.
    void rewind();

private:
    template <bool Updating>
    halt advance_as();
    halt advance();
    halt refresh();
    [[nodiscard]] ticks limit() const noexcept;
    halt take_in_changes();
    void aim_at_now() noexcept;
    template <bool Updating>
    void move_to(ticks distance) noexcept;
    template <bool Updating>
    halt play(step& s);
    template <bool Updating>
    halt play_instant(step& s);
    bool is_playable(step& s);
    halt ask(step& s);
    template <bool Updating>
    halt play_motion(motion_step& s);
    template <bool Updating>
    bool may_start(const step& s);
    halt run_away();
    void cross_edge(sequence_state& child);
    void leave_lambda(lambda_step& s, bool at_end, ticks time);
    bool cut_endless(step& s);
    void finish();
    void finish_with_hooks();
    void park();
    void stand_still(halt why);
    [[nodiscard]] bool interrupted() const noexcept { return !root.live || superseded; }

    // Loops.
    halt next_pass(loop_step& loop);
    bool waits_for_update(loop_step& loop, bool retraced);
    bool count_pass(loop_step& loop, bool is_empty);
    void fire_on_loop(loop_step& loop);
    halt go_back_a_pass(loop_step& loop, double skipped);
    halt replay(loop_step& loop, double last_pass);
    void rewind_compound(compound& g, ticks until, bool for_good);
    double passes_to_skip(loop_step& loop, bool forward);
    void repeat_values(const compound& g, double times);

    // Going back.
    void go_back_to(ticks time, bool inclusive);
    void settle_after_going_back(bool inclusive);
    void owe(step& s);
    void call_owed(bool of_loops);

    std::size_t first_owed_;
    ticks began_ = head.time;
    ticks target_;
    ticks now_;  ///< In an update, what the clock of the root shows at its end.
    ticks lap_began_;
    /// The steps that this visit has entered. In a parked sequence only they are left to apply.
    step* entered_ = nullptr;
    ticks undid_until_ = 0;  ///< Just after the latest edge of a step on a value that it has gone back over, or 0.
    double last_pass_ = 0;   ///< Of the loop that is being replayed.
    const step* sought_label_ = nullptr;
    const compound* asked_ = nullptr;  ///< Its ties have held since user code last ran.
    std::uint32_t passes_ = 0;         ///< Of loops.
    std::uint32_t repeats_ = 0;        ///< Of steps that run user code, in `complete`.
    std::uint32_t newest_order_ = 0;
    /// A seek is to leave the calls of its instant for the next update. Going back, it undoes that instant too.
    bool keep_calls_ = false;
    bool heading_ = true;
    bool was_driven_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
