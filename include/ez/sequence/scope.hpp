// Ties sequences to the life of an object.
#pragma once

#include <ez/detail/engine/store/links.hpp>
#include <ez/sequence/time_group.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// A member of an animated object. Its destructor kills its sequences and runs none of their callbacks. It writes only
/// to take their shakes and punches off values that are known to be alive, for which it may call a `lookup`.
class scope {
public:
    /// Spawns on the default scheduler.
    scope() noexcept = default;
    /// Spawns on `owner`. Once that is gone, `spawn` gives dead handles.
    explicit scope(scheduler& owner);
    /// Spawns into a time group, and once that is destroyed, into its parent. A dead one is reported, and ignored.
    explicit scope(const time_group& clock);
    /// Starts empty, on the same scheduler and in the same time group.
    scope(const scope& other) noexcept : scheduler_(other.scheduler_), fixed_(other.fixed_) {
        hold_time_group(other.group_);
    }
    /// Starts empty, and kills the sequences of `other`, which point into the old object.
    // NOLINTNEXTLINE(performance-move-constructor-init): it takes nothing from `other` but what a copy does.
    scope(scope&& other) noexcept : scope(std::as_const(other)) { other.abandon(); }

    /// Kills its own sequences, since the object is replaced, and goes on as a copy would.
    scope& operator=(const scope& other) noexcept {
        if (this == &other) return *this;
        const scope chosen{other};
        abandon();
        hold_time_group(0);
        scheduler_ = chosen.scheduler_;
        fixed_ = chosen.fixed_;
        hold_time_group(chosen.group_);
        return *this;
    }

    /// Kills the sequences of both.
    scope& operator=(scope&& other) noexcept {
        if (this != &other) other.abandon();
        return *this = other;
    }

    /// Ends its sequences, with no callback. What a lookup with a shake or a punch on it captures must still be alive.
    ~scope() {
        members_.forget();
        abandon();
        hold_time_group(0);
    }

    /// A new sequence that dies with this scope.
    sequence spawn(detail::spawn_site site = EZ_DETAIL_CALLER) { return spawn_as(false, site); }
    /// The same, but it outlasts `clear_scene`.
    sequence spawn(persistent_t /*tag*/, detail::spawn_site site = EZ_DETAIL_CALLER) { return spawn_as(true, site); }

    /// Starts a task that dies with this scope. Needs <ez/task.hpp>.
    template <detail::object Body>
    sequence run(Body body, detail::spawn_site site = EZ_DETAIL_CALLER) {
        return detail::task_launcher<Body>::launch(spawn(site), std::move(body));
    }

    /// The same, but it outlasts `clear_scene`.
    template <detail::object Body>
    sequence run(persistent_t tag, Body body, detail::spawn_site site = EZ_DETAIL_CALLER) {
        return detail::task_launcher<Body>::launch(spawn(tag, site), std::move(body));
    }

    /// Kills its sequences as `sequence::kill` does, and gives how many. The scope can be used again.
    std::size_t kill();

    /// @{
    /// What a `selection` of the sequences that it has now does.
    [[nodiscard]] std::size_t count() const { return members().count(); }
    std::size_t pause() { return members().pause(); }
    std::size_t play() { return members().play(); }
    std::size_t complete() { return members().complete(); }
    std::size_t complete(silent_t tag) { return members().complete(tag); }
    std::size_t restart() { return members().restart(); }

    template <detail::number T>
    std::size_t speed(T factor) {
        return members().speed(factor);
    }
    /// @}

private:
    sequence spawn_as(bool outlasts_scene, detail::spawn_site site);

    [[nodiscard]] selection members() const noexcept {
        return {scheduler_, {detail::tag_kind::scope, detail::key_of(&members_)}};
    }

    /// Lets go of its time group, and keeps this one alive instead.
    void hold_time_group(std::uint32_t number) noexcept;

    /// Dead sequences stay members until they are freed, so this also silences a pending `on_kill`.
    void abandon() noexcept;

    detail::scope_list members_;
    detail::handle scheduler_;
    std::uint32_t group_ = 0;
    bool fixed_ = false;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
