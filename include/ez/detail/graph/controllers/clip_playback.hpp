// Plays one clip on values of its own, up to each event or wait in turn.
#pragma once

#include <atomic>
#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/graph/clip_steps.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The clips of all animators of a graph share one scheduler, in which each is paused but for its own moment. Those
/// animators may be on different threads, so there is a lock. No callback of the game runs under it.
struct clip_stage {
    std::atomic<int> lock{0};
    scheduler player;
};

/// Holds the lock. <mutex> would bring <chrono>, which fails under the `min` and `max` macros of some engines.
class stage_guard {
public:
    explicit stage_guard(clip_stage& stage) noexcept : lock_(stage.lock) {
        if (int found = open; lock_.compare_exchange_strong(found, taken)) return;
        while (lock_.exchange(awaited) != open) lock_.wait(awaited);
    }
    stage_guard(const stage_guard&) = delete;
    stage_guard& operator=(const stage_guard&) = delete;
    ~stage_guard() {
        if (lock_.exchange(open) == awaited) lock_.notify_all();
    }

private:
    static constexpr int open = 0;
    static constexpr int taken = 1;
    static constexpr int awaited = 2;

    std::atomic<int>& lock_;
};

/// A time in ticks that is not to be taken for a nearby whole frame.
struct exact_time {
    struct period {
        static constexpr std::intmax_t num = 1;
        static constexpr auto den = static_cast<std::intmax_t>(ticks_per_second);
    };
    using rep = double;
    static constexpr bool is_exact = true;

    ticks amount;

    [[nodiscard]] constexpr double count() const noexcept { return amount; }
};

class clip_playback {
public:
    explicit clip_playback(clip_stage& stage) noexcept : stage_(stage) {}
    clip_playback(const clip_playback&) = delete;
    clip_playback& operator=(const clip_playback&) = delete;
    ~clip_playback() { stop(); }

    [[nodiscard]] ticks time() const noexcept { return time_; }
    /// The event or wait that it stands before, or null.
    [[nodiscard]] const clip_step* pending() const noexcept { return pending_; }
    [[nodiscard]] bool finished() const noexcept { return finished_; }
    void pass() noexcept { pending_ = nullptr, settled_ = false; }

    /// `add_value(sequence, step)` adds a step that writes, or gives false if nothing is bound to it.
    template <std::predicate<const sequence&, const clip_step&> F>
    void start(const std::vector<clip_step>& steps, F add_value) {
        const stage_guard guard{stage_};
        playing_ = stage_.player.spawn(spawn_site{}).keep().pause();
        add_clip_steps(playing_, steps, 1, loop_mode::restart, [&](const clip_step& next) {
            if (next.kind == clip_step::type::value) return add_value(playing_, next);
            return playing_.call([this, &next] { pending_ = &next, playing_.pause(); }), true;
        });
        time_ = 0;
        finished_ = false;
        pass();
    }

    /// It may write its values.
    void stop() noexcept {
        if (playing_ == sequence{}) return;
        const stage_guard guard{stage_};
        std::exchange(playing_, {}).kill();
    }

    void play_to(ticks wanted) {
        if (pending_ != nullptr || finished_ || (settled_ && time_ >= wanted)) return;
        const stage_guard guard{stage_};
        playing_.play();
        // An update rounds up, and a seek down.
        stage_.player.update(exact_time{max_of(wanted - time_ - 0.25, 0.0)});
        playing_.pause();
        note_time();
        settled_ = true;
    }

    /// Goes on from a new start to just before `wanted`, with no event.
    void skip_to(ticks wanted) {
        if (wanted < 1) return;
        const stage_guard guard{stage_};
        playing_.seek(exact_time{wanted - 0.75});
        note_time();
    }

    /// Of a new start, which cannot be played after this. A spring finds its length as it is
    /// passed.
    [[nodiscard]] ticks measure() {
        const stage_guard guard{stage_};
        if (!is_finite(playing_.duration())) return endless;
        playing_.seek(1e9);
        note_time();
        return time_;
    }

private:
    void note_time() noexcept {
        const located found = locate(detail_handle(playing_));
        finished_ = !found || found.state->completed;
        if (found) time_ = playhead_of(*found.world, *found.state);
    }

    clip_stage& stage_;
    sequence playing_;
    const clip_step* pending_ = nullptr;
    ticks time_ = 0;
    bool settled_ = false;  ///< All that is due at `time_` has been played.
    bool finished_ = false;
};

}}}  // namespace ez::detail
