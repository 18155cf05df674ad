// A clock for many sequences.
#pragma once

#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// A clock that sequences join by `sequence::group`, to be slowed, paused or frozen together. A change holds from the
/// next update on, and costs the same however many have joined. It can be moved, which leaves a dead group behind.
class time_group {
public:
    /// A group of the default scheduler.
    time_group();
    /// A group of `owner`. It is dead once that is gone.
    time_group(scheduler& owner);
    /// Takes over the clock of `other`.
    time_group(time_group&& other) noexcept : clock_(std::exchange(other.clock_, {})) {}

    /// Gives up its own clock as the destructor does, and takes over that of `other`.
    time_group& operator=(time_group&& other) noexcept {
        const time_group old{std::exchange(clock_, std::exchange(other.clock_, {}))};
        return *this;
    }

    /// Its sequences, scopes and children go on in its parent.
    ~time_group();

    /// A new group within this one. Its speed multiplies with this one's, and it stops whenever this one does.
    [[nodiscard]] time_group child() const;

    /// Plays `factor` times as fast, from 0 up.
    template <detail::number T>
    time_group& speed(T factor) {
        return set_speed(static_cast<double>(factor));
    }

    /// Stops it until `play`. None of its sequences writes or calls anything meanwhile.
    time_group& pause();
    /// Goes on after `pause`.
    time_group& play();

    /// A hit-stop: it stands still for this much real time, or for as long as it was going to already.
    template <time_span D>
    time_group& freeze(D duration) {
        return freeze_for(duration);
    }

    /// It and its children ignore the scheduler's `speed` and `freeze`.
    time_group& unscaled();

    /// Has it follow `clock()` in place of `dt`. That gives a time, such as the position of the music, and is asked now
    /// and once in each update. If it steps back a little the group waits, and if by over a second, its kept sequences
    /// are sought back with it. An empty function has it follow `dt` again.
    template <detail::callable F>
    requires time_span<std::invoke_result_t<F&>> time_group& drive(F clock) {
        detail::scheduler_state* world = clock_.world();
        if (world == nullptr || detail::is_empty(clock)) return set_driver(nullptr);
        detail::apart_set& apart = detail::apart_of(*world);
        return set_driver(&apart.make<detail::outside_clock_of<F>>(apart.held, std::move(clock)));
    }

    /// The same as with an empty function.
    time_group& drive(std::nullptr_t) { return set_driver(nullptr); }

    /// Multiplies the size of its shakes and punches by `factor`, from 0 up, and by those of its parents.
    template <detail::number T>
    time_group& intensity(T factor) {
        return set_intensity(static_cast<double>(factor));
    }

    /// What `scheduler::reduce_motion` does, for it and its children.
    time_group& reduce_motion(bool wanted);

    /// The factor that `intensity` set.
    [[nodiscard]] float intensity() const noexcept;

    /// Whether `reduce_motion` is on, apart from its parents.
    [[nodiscard]] bool reduce_motion() const noexcept;

    /// The factor that `speed` set.
    [[nodiscard]] float speed() const noexcept;
    /// Whether `pause` holds it, apart from its parents.
    [[nodiscard]] bool paused() const noexcept;

    /// For the library's own use. Its `slot` is the number of the group.
    friend const detail::handle& detail_clock(const time_group& self) noexcept { return self.clock_; }

private:
    explicit time_group(const detail::handle& clock) noexcept : clock_(clock) {}

    time_group& set_speed(double factor);
    time_group& set_driver(detail::outside_clock* driver);
    time_group& set_intensity(double factor);
    time_group& freeze_for(detail::given_time duration);

    detail::handle clock_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
