// The loops that play the closures of a page, between the edges of their steps.
#pragma once

#include <ez/detail/play/page.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Where an update has got to.
struct walk {
    clocks now;
    run_page* page = nullptr;
    std::uint32_t page_start = 0;
    std::uint32_t lane = 0;

    float progress[page_size] = {};  ///< Of the page's running closures.

    /// Goes to a page, and works out the progress of all its runners at once.
    EZ_DETAIL_INLINE void open(run_page& next) noexcept {
        page = &next;
        std::uint64_t singly = next.running & ~next.polled;
        if (singly == 0) return;
        const runner_table& hot = *next.runners;
        singly &= ~hot.lists;
        std::uint64_t beyond_four = singly;
        for (int i = 0; i < 4; ++i) beyond_four &= beyond_four - 1;
        if (beyond_four != 0) {
            const ticks scaled = now.at[0];
            EZ_DETAIL_UNROLL
            for (std::size_t i = 0; i < page_size; i += lane_count)
                store(progress + i, load_elapsed(scaled, hot.start + i) / load(hot.span + i));
            singly &= next.unscaled;
        }
        for (; singly != 0; singly &= singly - 1) {
            const std::uint32_t i = lowest_bit(singly);
            progress[i] = static_cast<float>(now.at[(next.unscaled >> i) & 1U] - hot.start[i]) / hot.span[i];
        }
    }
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

/// Plays closures of any types. The next one's function is read before this one runs, so that a wrong
/// guess of it is found out sooner.
EZ_DETAIL_NOINLINE inline void draw_mixed_closures(walk& at, std::uint64_t lanes) {
    const run_page& page = *at.page;
    const runner_table& hot = *page.runners;
    std::uint32_t lane = lowest_bit(lanes);
    auto draw = tween_type_in(hot.closure_at(lane)).draw;
    while ((lanes &= lanes - 1) != 0) {
        const std::uint32_t next = lowest_bit(lanes);
        const auto draw_next = tween_type_in(hot.closure_at(next)).draw;
        at.lane = lane;
        draw(hot.closure_at(lane), at.progress[lane]);
        if (page.disturbed) return;
        lane = next;
        draw = draw_next;
    }
    at.lane = lane;
    draw(hot.closure_at(lane), at.progress[lane]);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
