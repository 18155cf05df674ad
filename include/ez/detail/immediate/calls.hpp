// `animate` and `towards`: what each keeps for a key, and when it starts to move.
#pragma once

#include <ez/detail/engine/build/placing.hpp>
#include <ez/detail/engine/build/spring_builder.hpp>
#include <ez/detail/immediate/kept_value.hpp>
#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <object T>
struct animate_entry : asked_entry {
    kept_value<T> kept;
};

template <object T>
struct towards_entry : asked_entry {
    T goal;
    T settled;               ///< What the place holds once it is there, which a setter or an easing may have missed.
    bool has_ended = false;  ///< Its sequence has completed, and `settled` has yet to be read.
};

/// The steps on a place, as `towards` sees them. Its own is found by the record, so the value may have moved in memory.
struct steps_on_place {
    steps_on_place(const scheduler_state& world, byte_range range, const value_type& type) {
        world.values.records.each_over(range, [&](address_entry& entry) {
            static_cast<record&>(entry).each([&](motion_state& m) {
                motion_step& s = step_of(m);
                if (s.is_note || s.cancelled || s.retired || s.ended || s.parent == nullptr ||
                    !m.range().overlaps(range))
                    return;
                if (s.part_played == role::idle && (s.touched || s.parent->retraced)) return;
                any = true;
                const bool is_alike = m.range() == range && (type.plain ? m.type().plain : m.type().mark == type.mark);
                if (is_alike && owner_of(*s.parent).goes_towards) own = &s;
            });
        });
    }

    motion_step* own = nullptr;
    bool any = false;  ///< Some step is playing or waiting.
};

inline constexpr const char* nan_goal = "the value is NaN, so it is ignored. Check how it was computed.";

template <class T>
struct immediate {
    template <approach P, easing_function E>
    EZ_DETAIL_INLINE static T animate(scheduler_state& world, const char* call, key name, const T& first, const T& goal,
                                      const P& how, const E& curve) {
        static_assert(std::convertible_to<E, easing>,
                      "ez: animate() keeps its easing as plain data, so that cannot capture. Pass a built-in curve, a "
                      "function, or a lambda with no captures.");
        asked_entry* found = world.asked_values.find(detail_identity(name), world.frame);
        if (EZ_DETAIL_LIKELY(found != nullptr && found->type == &type_mark<animate_entry<T>>)) {
            kept_value<T>& kept = static_cast<animate_entry<T>*>(found)->kept;
            found->asked = world.frame;
            if (EZ_DETAIL_LIKELY(is_same_goal(kept.goal(), goal)))
                return kept.is_moving() ? shown(world, kept) : kept.value();
        }
        if constexpr (std::same_as<T, bool>) {
            static_assert(never<T>, "ez: a bool has no values between two others. Pass on ? 1.0f : 0.0f as the goal.");
            return goal;
        } else if constexpr (std::same_as<P, feel>)
            return aim(world, call, name, first, goal, how.duration, easing_in<E>(how));
        else if constexpr (require_step<T, T, P, false>() && std::convertible_to<E, easing>)
            return aim(world, call, name, first, goal, how, curve);
        else return goal;
    }

    template <place W, object Goal, approach P, easing_function E>
    static void towards(scheduler_state& world, W where, Goal given, const P& how, E curve, spawn_site site) {
        static_assert(!is_computed<Goal> && !follows_a<Goal, T>,
                      "ez: towards() is called in each frame, so give it the goal itself.");
        if (!accept_place(world, "towards()", place_traits<W>::is_null(where))) return;
        const T goal = as_end<T>(given);
        if (is_nan_as_integer<T>(given) || has_nan(goal)) return report(&world, errc::bad_value, "towards()", nan_goal);
        const std::uint64_t address = place_traits<W>::address(where);
        // The keys of `animate` are odd.
        const std::uint64_t name = scramble(address + scramble(key_of(&type_mark<T>))) << 1U;
        const steps_on_place steps{world, {address, address + extent_of<kept_as<T>>}, moved_type<blended_as<T>>};
        const bool is_new = note_goal(world, name, goal);
        if (steps.own != nullptr ? is_same_goal<T>(as_type<T>(value_in<blended_as<T>>(steps.own->goal())), goal)
                                 : (steps.any ? !is_new : has_arrived(world, where, name)))
            return;
        const handle run = spawn_sequence(world, false, site);
        world.handles.find(run)->goes_towards = true;
        if (steps.own != nullptr) replace_sequence(world, owner_of(*steps.own->parent), *world.handles.find(run), true);
        // A setter or an easing may leave the value short of its goal.
        if ((!direct_place<W> && !may_vanish<W>) || end_of_easing(how, curve) != 1) {
            sequence{run}.on_complete([&world, name] {
                if (asked_entry* entry = world.asked_values.find(name, world.frame))
                    static_cast<towards_entry<T>*>(entry)->has_ended = true;
            });
        }
        if constexpr (pace<P>) add_to(run, "towards()", std::move(where), goal, how, std::move(curve));
        else add_spring(run, "towards()", std::move(where), goal, how, nullptr);
    }

private:
    template <approach P, easing_function E>
    static float end_of_easing([[maybe_unused]] const P& how, [[maybe_unused]] E& curve) {
        if constexpr (std::same_as<P, feel>) return how.ease(1);
        else return eased(curve, 1);
    }

    EZ_DETAIL_NOINLINE static T shown(const scheduler_state& world, kept_value<T>& kept) {
        kept.move_on(world.clocks.uptime());
        return world.clocks.group(0).wanted.reduced ? kept.reduced_value() : kept.value();
    }

    /// For a key or a goal that is new. It reports before it looks the key up, since the handler may do anything.
    template <approach P>
    EZ_DETAIL_NOINLINE static T aim(scheduler_state& world, const char* call, key name, const T& first, const T& goal,
                                    const P& given, const easing& curve) {
        const handle scheduler = world.handles.reference();
        const auto how = checked(scheduler, call, given);
        const bool usable = !has_nan(goal) && !has_nan(first);
        if (!usable) report(&world, errc::bad_value, call, nan_goal);
        asked_entry* entry = world.asked_values.find(detail_identity(name), world.frame);
        if (entry != nullptr && entry->type != &type_mark<animate_entry<T>>) {
            report(&world, errc::bad_value, call,
                   "this key is already used for a value of another type, so the goal is given as it is. Give each "
                   "value a name of its own, as in ez::key{id, \"glow\"}.");
            return goal;
        }
        const T& start = has_nan(first) ? goal : first;
        if (entry == nullptr && has_nan(start)) return start;
        if (entry == nullptr)
            entry =
                &world.asked_values.add(detail_identity(name), world.frame, animate_entry<T>{{}, kept_value<T>{start}});
        kept_value<T>& kept = static_cast<animate_entry<T>*>(entry)->kept;
        const ticks now = world.clocks.uptime();
        kept.move_on(now);
        if (has_nan(goal) || is_same_goal(kept.goal(), goal)) return shown(world, kept);
        if constexpr (time_span<P>) kept.tween_to(goal, now, how, curve);
        else if constexpr (pace<P>)
            kept.tween_to(goal, now, time_to_cover(norm(displacement_between(kept.value(), goal)), how), curve);
        else kept.spring_to(goal, now, how);
        return shown(world, kept);
    }

    /// A length in ticks, a speed, or the law of a spring.
    template <approach P>
    static auto checked(const handle& scheduler, const char* call, const P& given) {
        if constexpr (time_span<P>) return checked_duration(scheduler, given, call);
        else if constexpr (pace<P>) return accept_pace(scheduler, call, given) ? given.speed : endless;
        else return checked_law(scheduler, call, given);
    }

    /// Gives whether the goal of a place differs from the one that it was last given.
    static bool note_goal(scheduler_state& world, std::uint64_t name, const T& goal) {
        auto* entry = static_cast<towards_entry<T>*>(world.asked_values.find(name, world.frame));
        const bool is_new = entry == nullptr || !is_same_goal(entry->goal, goal);
        if (entry == nullptr) entry = &world.asked_values.add(name, world.frame, towards_entry<T>{{}, goal, goal});
        entry->asked = world.frame;
        if (is_new) {
            entry->goal = entry->settled = goal;
            entry->has_ended = false;
        }
        return is_new;
    }

    /// For a place that no step is on. One that is gone counts as there.
    template <place W>
    static bool has_arrived(scheduler_state& world, W& where, std::uint64_t name) {
        if (!find_value(where)) return true;
        const T present = place_traits<W>::read(where);
        auto* entry = static_cast<towards_entry<T>*>(world.asked_values.find(name, world.frame));
        if (entry == nullptr) return true;
        if (std::exchange(entry->has_ended, false)) entry->settled = present;
        return is_same_goal(present, entry->settled) || is_same_goal(present, entry->goal);
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
