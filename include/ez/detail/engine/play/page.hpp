// Sixty-four neighbours in spawn order, with what an update needs to know of each.
#pragma once

#include <ez/detail/engine/play/clock_table.hpp>
#include <ez/detail/engine/store/closure.hpp>
#include <ez/detail/engine/values/motion.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::uint32_t page_size = 64;

constexpr std::uint64_t bit(std::uint32_t index) noexcept { return std::uint64_t{1} << (index % page_size); }

/// The bits that lie below the lowest of `limits`; all of them if there is none.
inline std::uint64_t bits_before(std::uint64_t bits, std::uint64_t limits) noexcept {
    return bits & ~limits & (limits - 1);
}

struct sequence_state;
struct walk;

/// The type of a closure that takes progress, or with `draw_moment`, plays a motion.
struct tween_type : closure_type {
    void (*draw)(closure&, float);
    void (*draw_all)(walk&, std::uint64_t lanes);
    void (*draw_moment)(closure&, moment) = nullptr;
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
    std::uint64_t bound = 0;          ///< Their bindings are asked before the batches run.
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
