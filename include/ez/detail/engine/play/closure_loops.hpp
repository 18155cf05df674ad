// The loops that play the closures of a page, between the edges of their steps.
#pragma once

#include <ez/detail/engine/play/page.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Where an update has got to.
struct walk {
    run_page* page = nullptr;
    std::uint32_t page_start = 0;
    std::uint32_t lane = 0;
    std::uint64_t halted = 0;  ///< The lanes of the page whose time groups are paused.

    float progress[page_size] = {};  ///< Of the page's running closures.
};

template <object F>
void draw_closure(closure& tween, float progress) {
    static_cast<void>((*callable_in<F>(tween))(static_cast<float>(progress)));
}

/// Plays closures of one type, with the lambda inlined. Where the compiler can see that it calls
/// nothing, the test for a disturbance costs nothing.
template <object F>
void draw_closures(walk& at, std::uint64_t lanes) {
    const run_page& page = *at.page;
    void* const* who = page.runners->who;
    do {
        const std::size_t lane = at.lane = lowest_bit(lanes);
        static_cast<void>((*callable_in<F>(*static_cast<closure*>(who[lane])))(static_cast<float>(at.progress[lane])));
        lanes &= lanes - 1;
    } while (lanes != 0 && !page.disturbed);
}

template <object F>
inline constexpr tween_type tween_type_of{{closure_size<F>, destroyer_of<F>}, &draw_closure<F>, &draw_closures<F>};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
