// Sixty-four lanes as arrays. The layout is the same for every instruction set.
#pragma once

#include <ez/detail/values/motion.hpp>
#include <ez/easing/easing.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Where a step lies on a clock, while the speed and direction around it stay as they are.
struct timing {
    ticks start;  ///< What the clock shows at the step's start.
    double rate;  ///< Ticks of the step for each of the clock; negative backwards.
    ticks length;
    float span;  ///< Its length on the clock, with the sign of `rate`.
    std::uint32_t clock;

    /// The progress has the same bits as in the kernels.
    [[nodiscard]] moment at(ticks now) const noexcept {
        const ticks elapsed = (now - start) * rate;
        if (!(elapsed < length && elapsed > 0)) return elapsed >= length ? step_end : step_start;
        return {elapsed, is_endless(length) ? 0 : min_of(static_cast<float>(now - start) / span, 1.0F), false};
    }
};

/// What a kernel makes of a lane's rows.
enum class row_form : std::uint8_t {
    sampled,        ///< There are none: the motion samples itself.
    straight,       ///< `from + change * w0`.
    premultiplied,  ///< The same for a colour.
    swinging,       ///< `from + change * w0 + swing * w1`.
    turning,        ///< The same, with the cosine and sine of an eased angle as weights.
};

/// The weights that follow those of the curves.
inline constexpr std::uint8_t swinging_spring = built_in_curve + 1;
inline constexpr std::uint8_t creeping_spring = built_in_curve + 2;

/// All lanes of a batch have one kind.
struct alignas(4) lane_kind {
    row_form form = row_form::sampled;
    std::uint8_t width = 0;
    std::uint8_t curve = 0;

    [[nodiscard]] bool swings() const noexcept { return form >= row_form::swinging; }
};

/// What a shape tells a kernel.
struct lane_plan {
    lane_kind kind;
    float rows[3][4] = {};  ///< `from`, `change` and `swing`.
    float parameters[2] = {};
};

inline constexpr std::uint32_t chunk_size = 64;

/// The numbers that every frame reads. The rows follow in memory.
struct alignas(64) chunk_numbers {
    ticks start[chunk_size];
    float span[chunk_size];

    /// Three floats are loaded as four, so there is padding at the end.
    static constexpr std::size_t bytes(lane_kind kind) noexcept {
        const std::size_t floats = kind.form == row_form::sampled ? 4 : kind.swings() ? 14 : 2U * kind.width;
        return sizeof(chunk_numbers) + floats * chunk_size * sizeof(float) + 64;
    }
};

union lane_output {
    char* place;
    std::uint32_t next_free;
};

struct chunk_links {
    lane_output out[chunk_size];
    motion_state* who[chunk_size];  ///< Null in a free lane.
    ticks end[chunk_size];          ///< When each ends by itself; endless if it does not.
};

struct chunk {
    chunk_numbers* numbers;
    chunk_links* links;
    ticks earliest;  ///< No lane ends before this.

    [[nodiscard]] float* row(std::size_t index, std::size_t width) const noexcept {
        return reinterpret_cast<float*>(numbers + 1) + index * width * chunk_size;
    }
    [[nodiscard]] float* parameter(std::size_t index) const noexcept { return row(12 + index, 1); }
    // Sampled lanes have these in place of rows.
    [[nodiscard]] double* rates() const noexcept { return reinterpret_cast<double*>(numbers + 1); }
    [[nodiscard]] ticks* lengths() const noexcept { return rates() + chunk_size; }
};

/// Calls `fn` with a width from 1 to 4 as a constant.
template <object F>
EZ_DETAIL_INLINE auto with_width(std::size_t width, F fn) {
    if (width == 1) return fn.template operator()<1>();
    if (width == 3) return fn.template operator()<3>();
    return width == 2 ? fn.template operator()<2>() : fn.template operator()<4>();
}

/// One lane of a chunk.
struct lane_slot {
    /// The rows that are given lie so many floats apart.
    template <std::size_t Width>
    void set_rows(std::size_t count, const float* rows, std::size_t apart) const noexcept {
        float* own = in.row(0, Width) + index * Width;
        EZ_DETAIL_UNROLL
        for (std::size_t row = 0; row < count; ++row)
            std::memcpy(own + row * chunk_size * Width, rows + row * apart, Width * sizeof(float));
    }

    void fill(const lane_plan& plan, const timing& when) const noexcept {
        if (plan.kind.form == row_form::sampled)
            return in.rates()[index] = when.rate, void(in.lengths()[index] = when.length);
        with_width(plan.kind.width,
                   [&]<std::size_t Width>() { set_rows<Width>(plan.kind.swings() ? 3 : 2, plan.rows[0], 4); });
        for (std::size_t i = 0; i < 2 && plan.kind.swings(); ++i) in.parameter(i)[index] = plan.parameters[i];
    }

    /// Copies all that `fill` sets from another lane.
    EZ_DETAIL_INLINE void copy(lane_kind kind, const lane_slot& other) const noexcept {
        if (kind.form == row_form::sampled)
            return in.rates()[index] = other.in.rates()[other.index],
                   void(in.lengths()[index] = other.in.lengths()[other.index]);
        with_width(kind.width, [&]<std::size_t Width>() EZ_DETAIL_INLINE_LAMBDA {
            const float* rows = other.in.row(0, Width) + other.index * Width;
            if (kind.swings()) set_rows<Width>(3, rows, chunk_size * Width);
            else set_rows<Width>(2, rows, chunk_size * Width);
        });
        for (std::size_t i = 0; i < 2 && kind.swings(); ++i)
            in.parameter(i)[index] = other.in.parameter(i)[other.index];
    }

    chunk in;
    std::size_t index;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
