// Plays one clip on values of its own, up to each event or wait in turn.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/graph/animator_extras.hpp>
#include <ez/detail/graph/clip_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A clip is a sequence, so that it keeps all the rules. No update plays it: its playhead is moved by hand.
class clip_playback {
public:
    clip_playback() = default;
    clip_playback(const clip_playback&) = delete;
    clip_playback& operator=(const clip_playback&) = delete;
    ~clip_playback() { stop(); }

    [[nodiscard]] ticks time() const noexcept { return time_; }
    /// The event or wait that it stands before, or null.
    [[nodiscard]] const clip_step* pending() const noexcept { return pending_; }
    [[nodiscard]] bool finished() const noexcept { return finished_; }

    void pass() noexcept {
        pending_ = nullptr;
        settled_ = false;
    }

    /// `give` is as for `add_clip_steps`. `add_value(sequence, name, action)` adds a step that writes, or gives false
    /// if nothing is bound to it.
    template <gives_names Give, std::predicate<const sequence&, const std::string&, value_step&> F>
    void start(animator_core& core, const std::vector<clip_step>& steps, const Give& give, F add_value) {
        playing_ = sequence{spawn_sequence(clip_store_of(core), false)}.keep();
        add_clip_steps(playing_, steps, give, [&](const clip_step& next, value_step& action) {
            if (next.kind == clip_step::type::value) return add_value(playing_, next.name, action);
            playing_.call([this, &next] {
                pending_ = &next;
                playing_.pause();
            });
            return true;
        });
        time_ = 0;
        finished_ = false;
        pass();
    }

    /// It may write its values.
    void stop() noexcept { std::exchange(playing_, {}).kill(); }

    void play_to(ticks wanted) {
        if (pending_ != nullptr || finished_ || (settled_ && time_ >= wanted)) return;
        const located found = locate(detail_handle(playing_));
        finished_ = !found || advance_sequence(*found.world, *found.state, max_of(wanted, time_));
        note_time();
        settled_ = true;
    }

    /// Goes on from a new start to just before `wanted`, with no event.
    void skip_to(ticks wanted) {
        if (wanted >= 1) seek(wanted - 1);
    }

    /// Of a new start, which cannot be played after this. A spring finds its length as it is passed.
    [[nodiscard]] ticks measure() {
        if (!is_finite(playing_.duration())) return endless;
        seek(longest_time * ticks_per_second);
        return time_;
    }

private:
    void seek(ticks time) {
        if (const located found = locate(detail_handle(playing_)))
            seek_sequence(*found.world, *found.state, time, nullptr);
        note_time();
    }

    void note_time() noexcept {
        if (const located found = locate(detail_handle(playing_))) time_ = found.state->time;
    }

    sequence playing_;
    const clip_step* pending_ = nullptr;
    ticks time_ = 0;
    bool settled_ = false;  ///< All that is due at `time_` has been played.
    bool finished_ = false;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
