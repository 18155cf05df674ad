// The calls of a scheduler that take a place, and need to know its type.
#pragma once

#include <ez/detail/engine/values/value_type.hpp>
#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <class W>
struct value_calls {
    using T = value_at<W>;

    static void stop(scheduler_state& world, const W& where) {
        if (!accept_place(world, "stop()", place_traits<W>::is_null(where))) return;
        const std::uint64_t address = place_traits<W>::address(where);
        stop_steps_on(world, {address, address + extent_of<kept_as<T>>});
    }

    static auto velocity(scheduler_state& world, const W& where) {
        displacement<T> numbers{};
        if (accept_place(world, "velocity_of()", place_traits<W>::is_null(where)))
            find_velocity_at(world, place_traits<W>::address(where), moved_type<blended_as<T>>, numbers.data());
        return from_numbers<velocity_as<T>>(numbers);
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
