// Sixty-four neighbours in spawn order, with what an update needs to know of each.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/detail/engine/store/closure.hpp>
#include <ez/detail/engine/values/motion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct clock_lanes {
    std::uint64_t lanes;
    ticks earliest;  ///< None of them wakes before this.
    std::uint32_t clock;
};

class clock_table {
public:
    [[nodiscard]] clock_lanes* begin() noexcept { return all_; }
    [[nodiscard]] clock_lanes* end() noexcept { return all_ + size_; }

    /// The entry that has this bit.
    [[nodiscard]] clock_lanes& of_lane(std::uint64_t lane) noexcept {
        clock_lanes* entry = all_;
        while ((entry->lanes & lane) == 0) ++entry;
        return *entry;
    }

    /// The next update works out when the lane wakes.
    void add(std::uint64_t lane, std::uint32_t clock) noexcept {
        clock_lanes* entry = all_;
        while (entry != end() && entry->clock != clock) ++entry;
        if (entry == end()) all_[size_++] = {0, 0, clock};
        entry->lanes |= lane;
        entry->earliest = 0;
    }

    void remove(std::uint64_t lane) noexcept {
        clock_lanes& entry = of_lane(lane);
        if ((entry.lanes &= ~lane) == 0) entry = all_[--size_];
    }

    void clear() noexcept { size_ = 0; }

private:
    std::uint32_t size_ = 0;
    clock_lanes all_[64];
};

inline constexpr std::uint32_t page_size = 64;

constexpr std::uint64_t bit(std::uint32_t index) noexcept { return std::uint64_t{1} << (index % page_size); }

/// The bits that lie below the lowest of `limits`; all of them if there is none.
inline std::uint64_t bits_before(std::uint64_t bits, std::uint64_t limits) noexcept {
    return bits & ~limits & (limits - 1);
}

struct sequence_state;
struct walk;

/// The type of a closure that takes progress, or with `apply_moment`, plays a motion.
struct tween_type : closure_type {
    void (*apply)(closure&, float);
    void (*apply_all)(walk&, std::uint64_t lanes);
    void (*apply_moment)(closure&, moment) = nullptr;
};

inline const tween_type& tween_type_in(const closure& tween) noexcept {
    return *static_cast<const tween_type*>(tween.type);
}

/// All that an update reads of a page's running sequences.
struct alignas(64) runner_table {
    ticks start[page_size] = {};
    float span[page_size];
    void* who[page_size] = {};  ///< A closure, or in the lanes of `lists`, the first of a list of steps.
    std::uint64_t lists = 0;
    const tween_type* sole = nullptr;  ///< The type of all the closures, or null if they differ.

    runner_table() noexcept {
        for (float& length : span) length = 1;
    }

    [[nodiscard]] closure& closure_at(std::uint32_t lane) const noexcept { return *static_cast<closure*>(who[lane]); }
};

/// Each sequence is asleep until a time, running user code in each update, or polled, which means that the
/// player must look at it. Being polled overrides the other two.
struct run_page {
    std::uint64_t occupied = 0;
    std::uint64_t running = 0;
    std::uint64_t polled = 0;
    std::uint64_t other_clocks = 0;   ///< They do not follow clock 0, and are in `clocks`.
    std::uint64_t tied = 0;           ///< Their ties are asked before the batches run.
    runner_table* runners = nullptr;  ///< Made when first needed.
    clock_table* clocks = nullptr;    ///< The same.
    ticks earliest = endless;         ///< No sleeper of clock 0 wakes before this.
    bool disturbed = false;           ///< A sequence was polled or removed, so a loop over runners must stop.
    ticks wake[page_size];
    sequence_state* owner[page_size] = {};

    run_page() noexcept {
        for (ticks& time : wake) time = endless;
    }

    [[nodiscard]] std::uint64_t awake() const noexcept { return running | polled; }
};

// The loops that play the closures of a page, between the edges of their steps.

/// Where an update has got to.
struct walk {
    run_page* page = nullptr;
    std::uint32_t page_start = 0;
    std::uint32_t lane = 0;
    std::uint64_t halted = 0;  ///< The lanes of the page whose time groups are paused.

    float progress[page_size] = {};  ///< Of the page's running closures.
};

template <object F>
void apply_closure(closure& tween, float progress) {
    static_cast<void>((*callable_in<F>(tween))(static_cast<float>(progress)));
}

/// Plays closures of one type, with the lambda inlined. Where the compiler can see that it calls
/// nothing, the test for a disturbance costs nothing.
template <object F>
void apply_closures(walk& at, std::uint64_t lanes) {
    const run_page& page = *at.page;
    void* const* who = page.runners->who;
    do {
        const std::size_t lane = at.lane = lowest_bit(lanes);
        static_cast<void>((*callable_in<F>(*static_cast<closure*>(who[lane])))(static_cast<float>(at.progress[lane])));
        lanes &= lanes - 1;
    } while (lanes != 0 && !page.disturbed);
}

template <object F>
inline constexpr tween_type tween_type_of{{closure_size<F>, destroyer_of<F>}, &apply_closure<F>, &apply_closures<F>};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
