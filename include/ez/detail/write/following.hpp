// The end of a step that is read anew each update, and the spring that chases one.
#pragma once

#include <ez/detail/write/shapes.hpp>
#include <optional>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <object T, object Source>
struct followed {
    Source source;
    std::optional<T> seen{};

    /// Reads it into `seen`, and gives whether it is still there. With a `reader`, it takes the value of that step's
    /// instant, which a tween of it may not have shown yet.
    bool look(scheduler_state* world = nullptr, const place_step* reader = nullptr) {
        if constexpr (callable<Source>) {
            seen.emplace(as_type<T>(source()));
        } else if constexpr (std::is_pointer_v<Source>) {
            see(as_type<T>(*source), place_traits<std::remove_cvref_t<decltype(*source)>*>::address(source), world,
                reader);
        } else {
            if (!find_value(source)) return false;
            see(as_type<T>(place_traits<Source>::read(source)), place_traits<Source>::address(source), world, reader);
        }
        return true;
    }

private:
    void see(T value, std::uint64_t address, scheduler_state* world, const place_step* reader) {
        if (reader != nullptr) read_followed(*world, *reader, view_at(address, value));
        seen.emplace(std::move(value));
    }
};

/// Whenever its end has moved, it starts another leg with the velocity that it has. Only the last leg is kept.
template <measurable T, object End>
struct chase_shape {
    using value_type = T;
    static constexpr bool pure = false;
    static constexpr bool measures = true;
    static constexpr bool follows = true;
    static constexpr std::size_t parts = freedom_of<T>;

    End last;
    spring_params params;
    std::optional<spring_shape<T>> leg{};
    part_motion first[parts]{};
    ticks settles_after = 0;  ///< If its end stays where it was at the start.
    ticks leg_start = 0;
    ticks last_drawn = 0;
    bool has_new_leg = false;

    ticks measure(const T& found, const part_motion (&inherited)[parts]) {
        for (std::size_t i = 0; i < parts; ++i) first[i] = inherited[i];
        return settles_after = start_over(found);
    }

    /// For a computed end. Only in its first lap has it the motion that it took over.
    ticks measure_again(const T& from, bool in_first_lap) {
        const part_motion still[parts]{};
        leg_start = last_drawn = 0;
        return settles_after =
                   leg.emplace(spring_shape<T>{*last.seen, params}).measure(from, in_first_lap ? first : still);
    }

    /// The end is taken to have moved just after the step was last drawn, which is so for a game's own write.
    void aim(const T& found, ticks elapsed) {
        const bool moved = displacement_between(*last.seen, leg->last) != displacement<T>{};
        if (elapsed < last_drawn && (moved || elapsed < leg_start)) {
            start_over(found);
            has_new_leg = true;
        } else if (moved) {
            auto now = leg->swing.at((last_drawn - leg_start) / ticks_per_second);
            now.distance = distance_to_new_end(now.distance, leg->last, *last.seen);
            leg->last = *last.seen;
            leg->swing = {params, now};
            leg_start = last_drawn;
            has_new_leg = true;
        }
        last_drawn = elapsed;
    }

    /// How long the step must last for a leg that has begun since this was last asked; else 0.
    ticks needed_length() noexcept {
        return std::exchange(has_new_leg, false) ? capped(leg_start + leg->swing.settling_time()) : 0;
    }

    [[nodiscard]] T sample(const T& found, moment now) const noexcept {
        if (now.at_end || now.elapsed <= 0) return leg->sample(found, now);
        return leg->sample(found, within_leg(now));
    }

    [[nodiscard]] part_motion motion_of(const T& found, std::size_t part, moment now) const noexcept {
        return leg->motion_of(found, part, leg_start > 0 ? within_leg(now) : now);
    }

private:
    ticks start_over(const T& found) {
        leg_start = 0;
        return leg.emplace(spring_shape<T>{*last.seen, params}).measure(found, first);
    }

    /// Never its very start, which would stand for the value found.
    [[nodiscard]] moment within_leg(moment now) const noexcept {
        return {max_of(now.elapsed - leg_start, 1e-9), now.progress, now.at_end};
    }
};

template <class S>
concept chasing = following<S> && springy<S>;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
