// Sixty-four lanes as arrays. The layout is the same for every instruction set.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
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
        return {elapsed, is_endless(length) ? 0 : min_of(1.0F, static_cast<float>(now - start) / span)};
    }
};

/// What a kernel makes of a lane's rows.
enum class row_form : std::uint8_t {
    sampled,        ///< There are none: the motion samples itself.
    straight,       ///< `from + change * w0`.
    premultiplied,  ///< The same for a colour.
    swinging,       ///< `from + change * w0 + swing * w1`.
    turning,        ///< The same, with the cosine and sine of an eased angle as weights.
    typed,          ///< Two values of any small type, and the function that blends them by `w0`.
    adding,         ///< An offset of `(first * w0 + second * w1) * size`, which goes into its channel.
};

/// The weights that follow those of the curves.
inline constexpr std::uint8_t swinging_spring = built_in_curve + 1;
inline constexpr std::uint8_t creeping_spring = built_in_curve + 2;
inline constexpr std::uint8_t bezier_curve = built_in_curve + 3;
inline constexpr std::uint8_t punch_wave = built_in_curve + 4;
inline constexpr std::uint8_t shake_noise = built_in_curve + 5;

/// All lanes of a batch have one kind.
struct alignas(4) lane_kind {
    row_form form = row_form::sampled;
    std::uint8_t width = 0;
    std::uint8_t curve = 0;

    [[nodiscard]] constexpr std::uint32_t packed() const noexcept {
        return static_cast<std::uint32_t>(form) << 16U | std::uint32_t{width} << 8U | curve;
    }
    [[nodiscard]] static constexpr lane_kind of(std::uint64_t bits) noexcept {
        return {static_cast<row_form>(bits >> 16U & 255U), static_cast<std::uint8_t>(bits >> 8U),
                static_cast<std::uint8_t>(bits)};
    }

    [[nodiscard]] constexpr bool swings() const noexcept { return form >= row_form::swinging; }
    [[nodiscard]] constexpr bool has_parameters() const noexcept { return swings() || curve == bezier_curve; }
    /// Whether its motions end on their goals, as all do but those whose curves come back or are unknown.
    [[nodiscard]] constexpr bool reaches_goal() const noexcept {
        return form != row_form::sampled && (curve < penner_count || curve > built_in_curve);
    }
    /// A row of three floats is padded to a vector, and so is any of an offset.
    [[nodiscard]] constexpr std::size_t row_size() const noexcept {
        return width == 3 || form == row_form::adding ? 4 : width;
    }
    /// The floats of one lane. A sampled one has its rate and its length there.
    [[nodiscard]] constexpr std::size_t stride() const noexcept {
        return form == row_form::sampled ? 4 : (swings() ? 3 : 2) * row_size();
    }
};

/// The first four are for the weights of a spring or a curve.
inline constexpr std::size_t parameter_count = 5;
inline constexpr std::size_t angle_parameter = 4;

/// What a shape tells a kernel.
struct lane_plan {
    lane_kind kind;
    float rows[3][4] = {};  ///< `from`, `change` and `swing`.
    float parameters[parameter_count] = {};
};

struct batch;

inline constexpr std::uint32_t chunk_size = 64;

/// The rows of each lane follow it in memory, and then an array for each parameter.
struct alignas(64) chunk {
    [[nodiscard]] static constexpr std::size_t bytes(lane_kind kind) noexcept {
        return sizeof(chunk) + (kind.stride() + (kind.has_parameters() ? parameter_count : 0)) * sizeof span;
    }

    [[nodiscard]] float* rows(lane_kind kind, std::size_t lane) noexcept {
        return reinterpret_cast<float*>(this + 1) + lane * kind.stride();
    }
    [[nodiscard]] float* parameter(std::size_t index) const noexcept { return parameters + index * chunk_size; }

    void fill(std::size_t lane, const lane_plan& plan, const timing& when) noexcept {
        const lane_kind kind = plan.kind;
        const double pace[2] = {when.rate, when.length};
        const std::size_t size = kind.row_size();
        float* own = rows(kind, lane);
        if (kind.form == row_form::sampled) std::memcpy(own, pace, sizeof pace);
        else if (kind.stride() == 12) std::memcpy(own, plan.rows, sizeof plan.rows);
        else
            for (std::size_t i = 0; i * size < kind.stride(); ++i)
                copy_bytes(own + i * size, plan.rows[i], size * sizeof(float));
        if (!kind.has_parameters()) return;
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < parameter_count; ++i) parameter(i)[lane] = plan.parameters[i];
    }

    ticks start[chunk_size];
    float span[chunk_size];
    char* out[chunk_size];          ///< Where each writes. A free one leads to the next that is free.
    motion_state* who[chunk_size];  ///< Null in a free lane.
    ticks end[chunk_size];          ///< When each ends by itself; endless if it does not.
    ticks earliest;                 ///< No lane ends before this.
    batch* home;
    float* parameters;
    std::uint32_t first;  ///< The number of its first lane in the batch.
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
