// The owner of sequences.
#pragma once

#include <ez/detail/engine/play/scheduler_calls.hpp>
#include <ez/detail/engine/store/spawn_site.hpp>
#include <ez/sequence/selection.hpp>
#include <ez/sequence/sequence.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The type of `persistent`.
struct persistent_t {
    /// Explicit, so that `spawn({})` is not persistent by accident.
    explicit persistent_t() = default;
};

/// Marks a sequence that `clear_scene` spares.
inline constexpr persistent_t persistent{};

class scheduler;

template <detail::object T>
class result;
class scheduler_snapshot;

namespace detail {

/// The version, after bytes with which no pointer starts.
inline constexpr std::uint64_t version_stamp =
    0x657a'2076'0000'0000ULL | EZ_VERSION_MAJOR << 24U | EZ_VERSION_MINOR << 16U | EZ_VERSION_PATCH << 8U;

/// The scheduler that the host chose for the free functions, if any.
inline scheduler* chosen_scheduler = nullptr;

template <class Body>
struct task_launcher;  // To run a task, include <ez/task.hpp>.

template <class W>
struct writer_search;  // For writers_of, include <ez/ez.hpp>.

template <class W>
struct value_calls;  // For stop and velocity_of, include <ez/sequence.hpp>.

template <class T>
struct immediate;  // For animate and towards, include <ez/immediate.hpp>.

/// How a value of immediate mode gets to its goal: in a time, at a speed, on a spring or by a half-life.
template <class P>
concept approach = pace<P> || std::same_as<P, spring_params> || std::same_as<P, half_life>;

template <std::invocable<const error&> F>
struct error_handler_of final : error_handler {
    explicit error_handler_of(F made) : fn(std::move(made)) {}

    void report(const error& fault) override { fn(fault); }
    void release(pool& memory) noexcept override { memory.destroy(this); }

    F fn;
};

/// For the functions that belong to no scheduler.
void report_to_default(errc code, const char* call, const char* text);

void run_batch_job(const scheduler_state& world, std::size_t index) noexcept;

/// One of the jobs of a parallel update.
struct batch_job {
    const scheduler_state* world;

    template <std::integral I>
    void operator()(I index) const noexcept {
        run_batch_job(*world, static_cast<std::size_t>(index));
    }
};

}  // namespace detail

/// Owns sequences and plays them. It belongs to one thread at a time, and two share nothing.
class scheduler {
public:
    /// Takes its memory from `operator new`.
    constexpr scheduler() noexcept = default;

    /// Takes its memory from a `std::pmr::memory_resource`, which must outlive it.
    template <detail::memory_resource R>
    explicit scheduler(R* resource) noexcept : source_(resource) {}

    /// Takes over the sequences of `other`; their handles stay good.
    scheduler(scheduler&& other) noexcept : source_(other.source_), world_(std::exchange(other.world_, nullptr)) {}

    /// Ends its own sequences as the destructor does, and takes over those of `other`.
    scheduler& operator=(scheduler&& other) noexcept {
        if (this == &other) return *this;
        close();
        source_ = other.source_;
        world_ = std::exchange(other.world_, nullptr);
        return *this;
    }

    /// Kills its sequences, and runs none of their callbacks or lookups. Not from one of them.
    ~scheduler() {
        close();
        if (detail::chosen_scheduler == this) detail::chosen_scheduler = nullptr;
    }

    /// A new, empty sequence. Nothing of it runs until the next update.
    sequence spawn(detail::spawn_site site = EZ_DETAIL_CALLER);

    /// A new sequence that outlasts `clear_scene`.
    sequence spawn(persistent_t tag, detail::spawn_site site = EZ_DETAIL_CALLER);

    /// Starts a task in the next update, and keeps `body` alive for it. Needs <ez/task.hpp>.
    template <detail::object Body>
    sequence run(Body body, detail::spawn_site site = EZ_DETAIL_CALLER) {
        return detail::task_launcher<Body>::launch(spawn(site), std::move(body));
    }

    /// The same, for a task that outlasts `clear_scene`.
    template <detail::object Body>
    sequence run(persistent_t tag, Body body, detail::spawn_site site = EZ_DETAIL_CALLER) {
        return detail::task_launcher<Body>::launch(spawn(tag, site), std::move(body));
    }

    /// Plays `dt` of time. If callbacks threw, rethrows the first exception when all sequences have been played.
    template <time_span D>
    void update(D dt) {
        advance(dt);
    }

    /// The same, with the pointer tweens spread over the host's threads. `parallel_for(n, job)` must
    /// call `job(i)` for every `i < n`, and return when all are done.
    template <time_span D, std::invocable<std::size_t, const detail::batch_job&> ParallelFor>
    void update(D dt, ParallelFor&& parallel_for) {
        advance(dt, [&](std::size_t count, const detail::batch_job& job) { parallel_for(count, job); });
    }

    /// Multiplies the pace of every sequence that is not `unscaled` by `factor`, from the next update on.
    template <detail::number T>
    void speed(T factor) {
        set_speed(static_cast<double>(factor));
    }

    /// The factor that `speed` set.
    [[nodiscard]] float speed() const noexcept;

    /// A hit-stop: all that are not `unscaled` stand still for this much real time, from the next update on, or for as
    /// long as they were going to already.
    template <time_span D>
    void freeze(D duration) {
        freeze_for(duration);
    }

    /// Multiplies the size of every shake and punch by `factor`, from 0 up.
    template <detail::number T>
    void intensity(T factor) {
        set_intensity(static_cast<double>(factor));
    }

    /// The factor that `intensity` set.
    [[nodiscard]] float intensity() const noexcept;

    /// While this is on, steps that move something show their end at once, and their endless loops, shakes and punches
    /// stay at rest. Every step keeps its length.
    void reduce_motion(bool wanted);

    /// Whether `reduce_motion` is on.
    [[nodiscard]] bool reduce_motion() const noexcept;

    /// An update plays no more than this, so that a hitch does not swallow an animation. Infinity lifts the cap.
    template <time_span D>
    void max_dt(D longest) {
        set_max_dt(longest);
    }

    /// Kills all that are not persistent. It writes only to take their shakes and punches off values that are known to
    /// be alive, for which it may call a `lookup`.
    void clear_scene();

    /// The sequences with this name.
    [[nodiscard]] selection by_id(detail::name_argument name) { return select(detail::id_key(name.text)); }

    /// The sequences with this number.
    template <detail::integer_id Id>
    [[nodiscard]] selection by_id(Id number) {
        return select(detail::id_key(number));
    }

    /// The sequences with this target.
    [[nodiscard]] selection by_target(const volatile void* object) { return select(detail::target_key(object)); }
    /// All sequences that are not nested.
    [[nodiscard]] selection all() { return select({}); }
    /// A `std::vector<sequence>` of those that write a place now: its owner, and then those of its offsets.
    template <detail::object W>
    requires place<W> || std::is_pointer_v<W>
    [[nodiscard]] auto writers_of(const W& where) const { return detail::writer_search<W>::run(world_, where); }

    /// How fast its owner moves a value now, in units for each second of `dt`; zero if it has none. Offsets do not
    /// count.
    template <place W>
    requires detail::measurable<value_at<W>>
    [[nodiscard]] detail::velocity_as<value_at<W>> velocity_of(const W& where) {
        return detail::value_calls<W>::velocity(world(), where);
    }

    /// The same for a pointer to const.
    template <detail::object T>
    requires place<T*>
    [[nodiscard]] detail::velocity_as<value_at<T*>> velocity_of(const T* where) {
        return velocity_of<T*>(const_cast<T*>(where));
    }

    /// Ends every step on a value, playing or waiting. The value stays where it is, and the sequences go on.
    template <place W>
    void stop(const W& where) {
        detail::value_calls<W>::stop(world(), where);
    }

    /// To be called in each frame. Gives a value that is kept under `name`, and goes to each new `goal` from where it
    /// is. `how` is a time, a `feel`, a `per_second`, `spring_params` or a `half_life`. The first call gives the goal.
    /// Needs <ez/immediate.hpp>.
    template <detail::object T, detail::approach P = spring_params, easing_function E = detail::linear_curve>
    [[nodiscard]] T animate(detail::key_argument name, const T& goal, const P& how, const E& curve = {}) {
        return detail::immediate<T>::animate(world(), "animate()", name.name, goal, goal, how, curve);
    }

    /// The same, but it starts at `first`.
    template <detail::object T, detail::approach P = spring_params, easing_function E = detail::linear_curve>
    [[nodiscard]] T animate_from(detail::key_argument name, const std::type_identity_t<T>& first, const T& goal,
                                 const P& how, const E& curve = {}) {
        return detail::immediate<T>::animate(world(), "animate_from()", name.name, first, goal, how, curve);
    }

    /// To be called in each frame. Has a place go to each new `goal` by a `to` or a `spring`. Needs <ez/immediate.hpp>.
    template <place W, detail::end_for<value_at<W>> Goal = value_at<W>, detail::approach P = spring_params,
              easing_function E = detail::linear_curve>
    void towards(W where, Goal goal, const P& how, E curve = {}, detail::spawn_site site = EZ_DETAIL_CALLER) {
        detail::immediate<value_at<W>>::towards(world(), std::move(where), std::move(goal), how, std::move(curve),
                                                site);
    }

    /// How many sequences are alive, without the nested ones.
    [[nodiscard]] std::size_t size() const noexcept;

    /// All that is playing, to `restore` later. It fails while a task is alive, and in a callback. Needs <ez/ez.hpp>.
    [[nodiscard]] EZ_DETAIL_BODY result<scheduler_snapshot> snapshot();

    /// The same, in the memory that `into` has. Gives false, with a report, where that would fail.
    EZ_DETAIL_BODY bool snapshot(scheduler_snapshot& into);

    /// Goes on bit for bit as it did after `saved` was taken. It writes no value and runs no callback, so put the
    /// game's own objects back first. Gives false, with a report, if it is refused.
    EZ_DETAIL_BODY bool restore(const scheduler_snapshot& saved);

    /// Takes memory now for `count` live sequences of a few steps each: 2 KiB apiece, touched only as used.
    void reserve(std::size_t count);

    /// Gives back the memory that a peak left unused. Does nothing from within a callback, or while a snapshot lives.
    void shrink();

    /// Sends reports of bad input to `fn(const ez::error&)` instead of stderr. An empty one restores that.
    template <std::invocable<const error&> F>
    void on_error(F fn) {
        set_handler(detail::is_empty(fn)
                        ? nullptr
                        : detail::apart_of(world()).memory.make<detail::error_handler_of<F>>(std::move(fn)));
    }

    /// For the library's own use.
    friend detail::scheduler_state& detail_state(scheduler& self) { return self.world(); }
    /// For the library's own use; null until it is first used.
    friend const detail::scheduler_state* detail_state_if_any(const scheduler& self) noexcept { return self.world_; }

private:
    friend void set_default_scheduler(scheduler* chosen) noexcept;

    EZ_DETAIL_INLINE detail::scheduler_state& world() { return world_ != nullptr ? *world_ : open(); }

    detail::scheduler_state& open();

    void close() noexcept;

    void advance(detail::given_time dt);

    void advance(detail::given_time dt, detail::function_ref<std::size_t, const detail::batch_job&> parallel_for);
    void set_speed(double factor);
    void set_intensity(double factor);
    void freeze_for(detail::given_time duration);
    void set_max_dt(detail::given_time longest);
    void set_handler(detail::error_handler* handler);
    selection select(detail::tag_key key);

    // It is first in every version, so that any can read it.
    std::uint64_t version_ = detail::version_stamp;
    detail::upstream source_;
    detail::scheduler_state* world_ = nullptr;
};

// The scheduler that needs no set-up, and the free functions that use it.

/// The scheduler of the free functions. The built-in one is never destroyed, so it is safe to use from
/// the destructors of static objects.
scheduler& default_scheduler() noexcept;

/// Points the free functions of this program or shared library at `chosen`, or with null at the
/// built-in scheduler. A plug-in calls it with the host's, so that both share one.
/// A scheduler of another version of ez is refused, with a report.
void set_default_scheduler(scheduler* chosen) noexcept;

/// @{
/// The function of the same name on `default_scheduler()`.
sequence spawn(detail::spawn_site site = EZ_DETAIL_CALLER);
inline sequence spawn(persistent_t tag, detail::spawn_site site = EZ_DETAIL_CALLER) {
    return default_scheduler().spawn(tag, site);
}

template <detail::object Body>
sequence run(Body body, detail::spawn_site site = EZ_DETAIL_CALLER) {
    return default_scheduler().run(std::move(body), site);
}

template <detail::object Body>
sequence run(persistent_t tag, Body body, detail::spawn_site site = EZ_DETAIL_CALLER) {
    return default_scheduler().run(tag, std::move(body), site);
}

template <time_span D>
void update(D dt) {
    default_scheduler().update(dt);
}

template <time_span D, std::invocable<std::size_t, const detail::batch_job&> ParallelFor>
void update(D dt, ParallelFor&& parallel_for) {
    default_scheduler().update(dt, parallel_for);
}

template <detail::number T>
void speed(T factor) {
    default_scheduler().speed(factor);
}

template <time_span D>
void freeze(D duration) {
    default_scheduler().freeze(duration);
}

template <time_span D>
void max_dt(D longest) {
    default_scheduler().max_dt(longest);
}

template <detail::object W>
requires place<W> || std::is_pointer_v<W>
[[nodiscard]] auto writers_of(const W& where) { return default_scheduler().writers_of(where); }

template <class W>
requires requires(scheduler& any, const W& where) { any.velocity_of(where); }
[[nodiscard]] auto velocity_of(const W& where) { return default_scheduler().velocity_of(where); }

template <place W>
void stop(const W& where) {
    default_scheduler().stop(where);
}

template <detail::number T>
void intensity(T factor) {
    default_scheduler().intensity(factor);
}

[[nodiscard]] inline float intensity() noexcept { return default_scheduler().intensity(); }
inline void reduce_motion(bool wanted) { default_scheduler().reduce_motion(wanted); }
[[nodiscard]] inline bool reduce_motion() noexcept { return default_scheduler().reduce_motion(); }
[[nodiscard]] inline float speed() noexcept { return default_scheduler().speed(); }
inline void clear_scene() { default_scheduler().clear_scene(); }
[[nodiscard]] inline selection by_id(detail::name_argument name) { return default_scheduler().by_id(name); }

template <detail::integer_id Id>
[[nodiscard]] selection by_id(Id number) {
    return default_scheduler().by_id(number);
}

[[nodiscard]] inline selection by_target(const volatile void* object) { return default_scheduler().by_target(object); }
[[nodiscard]] inline selection all() { return default_scheduler().all(); }
[[nodiscard]] inline std::size_t size() noexcept { return default_scheduler().size(); }
inline void reserve(std::size_t count) { default_scheduler().reserve(count); }
inline void shrink() { default_scheduler().shrink(); }

template <std::invocable<const error&> F>
void on_error(F fn) {
    default_scheduler().on_error(std::move(fn));
}
/// @}

}}  // namespace ez
EZ_DETAIL_END_EXACT
