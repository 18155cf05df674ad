// The scheduler that needs no set-up, and the free functions that use it.
#pragma once

#include <ez/sequence/scheduler.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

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

/// @cond
// A call never picks these. They keep a pointer to `spawn` working, which a default argument does not.
template <class = void>
sequence spawn() {
    return spawn(detail::spawn_site{});
}
template <class = void>
sequence spawn(persistent_t tag) {
    return spawn(tag, detail::spawn_site{});
}
/// @endcond

}  // namespace ez::inline EZ_DETAIL_VERSION
