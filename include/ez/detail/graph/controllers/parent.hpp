// Controllers within a controller, and the plain list of them.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Each child is entered and exited at most once at a time.
class parent_driver : public driver {
public:
    explicit parent_driver(const std::vector<driver_plan>& plans) {
        children_.reserve(plans.size());
        for (const driver_plan& plan : plans) children_.push_back({plan ? plan.make() : nullptr, plan.needs.cues});
    }

    void enter(const state_moment& at) final {
        for (child& one : children_) enter_child(one, at);
    }

    void exit(const state_moment& at) final {
        for (std::size_t i = children_.size(); i > 0; --i) exit_child(children_[i - 1], at);
    }

    void react(const state_moment& at) override {
        each_active(at, [](child& one, const state_moment& own) { one.instance->react(own); });
    }

    /// The length of the longest that is not fading out, and the pace of the first that has one.
    [[nodiscard]] driver_timing timing(const state_moment& at) override {
        driver_timing all;
        for (child& one : children_) {
            if (!one.chosen || !one.instance) continue;
            const driver_timing own = one.instance->timing(moment_for(one, at));
            one.length = own.length;
            one.lap = own.pace > 0 ? own.pace : own.length;
            all.wake = min_of(all.wake, own.wake);
            if (one.is_leaving) continue;
            if (own.length > all.length) all.length = own.length, all.origin = is_synced_ ? 0 : own.origin + one.origin;
            if (all.pace == 0) all.pace = own.pace;
        }
        return all;
    }

    [[nodiscard]] ticks moved_until(const state_moment& at) final {
        ticks last = 0;
        each_active(at, [&](child& one, const state_moment& own) {
            last = max_of(last, outer_time(one, at, max_of(own.length, one.instance->moved_until(own))));
        });
        return last;
    }

    [[nodiscard]] cue next_cue(const state_moment& at, ticks limit) final {
        cue first;
        for (child& one : children_) {
            if (!one.active || !one.has_cues) continue;
            if (first.before({limit}, at.backwards) && first.who != nullptr) limit = first.elapsed;
            cue own = one.instance->next_cue(moment_for(one, at), inner_time(one, at, limit));
            if (own.who == nullptr) continue;
            own.elapsed = outer_time(one, at, own.elapsed);
            if (own.before(first, at.backwards)) first = own;
        }
        return first;
    }

    void fire(const state_moment& at, const cue& due, bool heard) final {
        weigh(at);
        each_active(at, [&](child& one, const state_moment& own) {
            one.instance->fire(own, due, heard && (one.share > 0 || one.is_arriving));
        });
    }

    void travel(const state_moment& at, ticks before, float weight) final {
        weigh(at);
        each_active(at, [&](child& one, const state_moment& own) {
            one.instance->travel(own, inner_time(one, at, before), weight * one.share);
        });
    }

    void mix(const state_moment& at, float weight) final {
        weigh(at);
        each_active(at, [&](child& one, state_moment&& own) {
            own.source = at.source / static_cast<std::size_t>(&one - children_.data());
            one.instance->mix(own, weight * one.share);
        });
    }

    [[nodiscard]] bool holds(const state_moment& at) final {
        return std::any_of(children_.begin(), children_.end(),
                           [&](child& one) { return one.active && one.instance->holds(moment_for(one, at)); });
    }

    void save(saved_drivers& into) const final {
        save_own(into);
        for (const child& one : children_) {
            if (one.active) one.instance->save(into);
        }
    }

protected:
    struct child {
        std::unique_ptr<driver> instance;
        bool has_cues = false;
        bool chosen = false;
        bool active = false;
        bool is_arriving = false;  ///< It is heard though its fade has only just begun.
        bool is_leaving = false;
        float share = 1;
        ticks origin = 0;  ///< The parent's time at which its own is 0.
        ticks length = 0;
        ticks lap = 0;  ///< How long it takes by itself.
    };

    /// Sets the shares of the children.
    virtual void weigh(const state_moment& /*at*/) {}
    virtual void save_own(saved_drivers& /*into*/) const {}

    void choose_child(child& one, const state_moment& at) {
        if (!std::exchange(one.chosen, true) && one.instance) one.instance->choose(moment_for(one, at));
    }

    void enter_child(child& one, const state_moment& at) {
        if (one.chosen && one.instance && !std::exchange(one.active, true)) one.instance->enter(moment_for(one, at));
    }

    void exit_child(child& one, const state_moment& at) {
        one.chosen = false;
        if (std::exchange(one.active, false)) one.instance->exit(moment_for(one, at));
    }

    std::vector<child> children_;
    bool is_synced_ = false;        ///< The children share the phase of the state, each over its own length.
    bool has_own_lengths_ = false;  ///< Each goes by its own length, since the state's follows the chosen one.

private:
    template <callable<child&, state_moment> F>
    EZ_DETAIL_INLINE void each_active(const state_moment& at, F fn) {
        for (child& one : children_) {
            if (one.active) fn(one, moment_for(one, at));
        }
    }

    [[nodiscard]] bool is_stretched(const child& one, const state_moment& at) const noexcept {
        return is_synced_ && one.length > 0 && at.length > 0;
    }

    /// Whole laps map exactly, so that no rounding moves their bounds.
    [[nodiscard]] ticks inner_time(const child& one, const state_moment& at, ticks time) const noexcept {
        if (!is_stretched(one, at)) return at.loop ? time - one.origin : max_of(time - one.origin, 0.0);
        const double laps = floor_of(time / at.length);
        return laps * one.length + floor_of((time - laps * at.length) / at.length * one.length);
    }

    [[nodiscard]] ticks outer_time(const child& one, const state_moment& at, ticks time) const noexcept {
        if (!is_stretched(one, at)) return time + one.origin;
        const double laps = floor_of(time / one.length);
        const ticks guess = laps * at.length - floor_of((laps * one.length - time) / one.length * at.length);
        if (at.backwards) return inner_time(one, at, guess) > time ? guess - 1 : guess;
        return inner_time(one, at, guess) < time ? guess + 1 : guess;
    }

    [[nodiscard]] state_moment moment_for(const child& one, const state_moment& at) const noexcept {
        state_moment own = at;
        own.elapsed = inner_time(one, at, at.elapsed);
        if (is_stretched(one, at) || has_own_lengths_) own.length = one.length;
        return own;
    }
};

/// A plan for a parent of these plans.
template <std::derived_from<parent_driver> C, object Settings>
driver_plan plan_of_parent(const std::vector<driver_plan>& plans, Settings& settings, driver_needs needs = {}) {
    ticks longest = 0;
    for (const driver_plan& plan : plans) needs.add(plan.needs), longest = max_of(longest, plan.longest);
    return plan_of<C>(std::move(settings), needs, longest);
}

class list_driver final : public parent_driver {
public:
    using parent_driver::parent_driver;

    void choose(const state_moment& at) override {
        for (child& one : children_) choose_child(one, at);
    }
};

/// Empty for an empty or absent list.
inline driver_plan controller_loader::read_list(const reader& list) {
    std::vector<driver_plan> plans;
    if (list.depth() > deepest_data) list.fail("it nests more than 64 deep.", errc::too_large);
    list.each_item([&](const reader& item) { plans.push_back(read_one(*this, item)); });
    if (plans.size() > 1) return plan_of_parent<list_driver>(plans, plans);
    return plans.empty() ? driver_plan{} : plans[0];
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
