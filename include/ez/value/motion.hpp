// What tweens, keyframes and paths have in common.
#pragma once

#include <ez/detail/core/time.hpp>
#include <utility>

namespace ez::inline EZ_DETAIL_VERSION {

/// A value over time that needs no scheduler: it has `duration()` and `at(seconds)`.
template <class M>
concept motion = requires(const M& m) {
    { m.duration() } -> time_span;
    m.at(0.0F);
};

namespace detail {

template <motion M>
using value_of_motion = std::remove_cvref_t<decltype(std::declval<const M&>().at(0.0F))>;

}  // namespace detail

}  // namespace ez::inline EZ_DETAIL_VERSION
