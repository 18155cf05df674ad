// Ties sequences to the life of an object.
#pragma once

#include <ez/timeline/default_scheduler.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A member of an animated object. Its destructor kills its sequences, writing nothing and running
/// none of their callbacks.
class scope {
public:
    /// Spawns on the default scheduler.
    scope() noexcept = default;
    /// Spawns on `owner`. Once that is gone, `spawn` gives dead handles.
    explicit scope(scheduler& owner);
    /// Starts empty, on the same scheduler.
    scope(const scope& other) noexcept : scheduler_(other.scheduler_), fixed_(other.fixed_) {}
    /// Starts empty, and kills the sequences of `other`, which point into the old object.
    scope(scope&& other) noexcept : scheduler_(other.scheduler_), fixed_(other.fixed_) { other.abandon(); }

    /// Kills its own sequences, since the object is replaced, and goes on as a copy would.
    scope& operator=(const scope& other) noexcept {
        if (this == &other) return *this;
        const detail::handle chosen = other.scheduler_;
        fixed_ = other.fixed_;
        abandon();
        scheduler_ = chosen;
        return *this;
    }

    /// Kills the sequences of both.
    scope& operator=(scope&& other) noexcept {
        if (this != &other) other.abandon();
        return *this = other;
    }

    ~scope() { abandon(); }

    /// A new sequence that dies with this scope.
    sequence spawn() { return spawn_as(false); }
    /// The same, but it outlasts `clear_scene`.
    sequence spawn(persistent_t /*tag*/) { return spawn_as(true); }

    /// Starts a task that dies with this scope. Needs <ez/task.hpp>.
    template <detail::object Body>
    sequence run(Body body) {
        return detail::task_launcher<Body>::launch(spawn(), std::move(body));
    }

    /// The same, but it outlasts `clear_scene`.
    template <detail::object Body>
    sequence run(persistent_t tag, Body body) {
        return detail::task_launcher<Body>::launch(spawn(tag), std::move(body));
    }

    /// Kills its sequences as `sequence::kill` does, and gives how many. The scope can be used again.
    std::size_t kill();

private:
    sequence spawn_as(bool outlasts_scene);

    /// Dead sequences stay members until they are freed, so this also silences a pending `on_kill`.
    void abandon() noexcept;

    detail::ring members_;
    detail::handle scheduler_;
    bool fixed_ = false;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
