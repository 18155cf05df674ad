// The loops over a chunk of lanes. One works out weights, and one writes `from + change * w0 + swing * w1`.
#pragma once

#include <ez/detail/engine/values/lanes.hpp>
#include <ez/detail/engine/values/shapes.hpp>
#include <ez/detail/engine/values/weights.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { inline namespace EZ_DETAIL_SIMD {

struct alignas(64) weights {
    float first[chunk_size];
    float second[chunk_size];
};

using weigher = void (*)(chunk& c, std::size_t count, ticks now, weights& out) noexcept;
using writer = void (*)(chunk& c, std::size_t count, weights& by) noexcept;

EZ_DETAIL_INLINE lanes progress_at(const chunk& c, std::size_t i, ticks now) noexcept {
    return load_elapsed(now, c.start + i) / load(c.span + i);
}

template <std::uint8_t Curve>
void weigh_named(chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    for (std::size_t i = 0; i < count; i += lane_count)
        store(out.first + i, evaluate_lanes<Curve>(progress_at(c, i, now)));
}

inline void weigh_beziers(chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    for (std::size_t i = 0; i < count; i += lane_count) {
        const control_points<lanes> curve{load(c.parameter(0) + i), load(c.parameter(1) + i), load(c.parameter(2) + i),
                                          load(c.parameter(3) + i)};
        const lanes progress = saturated(progress_at(c, i, now));
        lanes found;
        const lanes quick = curve.solve_in_floats(progress, found);
        // What floats could not solve keeps its progress, and is marked.
        store(out.first + i, EZ_DETAIL_SELECT(found > 0.0F, quick, progress));
        store(out.second + i, EZ_DETAIL_SELECT(found > 0.0F, lanes{}, progress * (1.0F - progress)));
    }
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
        if (__builtin_bit_cast(std::uint32_t, out.second[i]) != 0) out.first[i] = c.who[i]->ease(out.first[i]);
    }
}

/// For the other curves that have parameters.
inline void weigh_by_call(chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    weigh_named<0>(c, count, now, out);
    for (std::size_t i = 0; i < count; ++i) out.first[i] = c.who[i]->ease(out.first[i]);
}

template <bool Swings>
void weigh_springs(chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    for (std::size_t i = 0; i < count; i += lane_count) {
        const lanes t = saturated(progress_at(c, i, now));
        lanes w0;
        lanes w1;
        if constexpr (Swings) swinging_weights(t, load(c.parameter(0) + i), load(c.parameter(1) + i), w0, w1);
        else creeping_weights(t, load(c.parameter(0) + i), load(c.parameter(1) + i), w0, w1);
        store(out.first + i, w0);
        store(out.second + i, w1);
    }
}

inline void weigh_punches(chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    for (std::size_t i = 0; i < count; i += lane_count) {
        store(out.first + i, punching_weight(saturated(progress_at(c, i, now)), load(c.parameter(0) + i),
                                             load(c.parameter(1) + i), load(c.parameter(2) + i)));
    }
}

/// Gives a row of a shake's lane the numbers of a knot. The first knot is the rest.
inline void pick_knot(float* row, std::size_t width, std::uint64_t key, std::uint64_t knot) noexcept {
    for (std::size_t part = 0; part < width; ++part) row[part] = knot == 0 ? 0 : noise_at(key, knot, part);
}

/// The parameters are the number of knots, the fade, and the knot that the rows are for.
EZ_DETAIL_HOT inline void weigh_shakes(chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    alignas(64) float passed[chunk_size];
    float* knots = c.parameter(2);
    for (std::size_t i = 0; i < count; i += lane_count) {
        const lanes t = saturated(progress_at(c, i, now));
        const lanes all = load(c.parameter(0) + i);
        const lanes knot = truncated(t * all);
        lanes w0;
        lanes w1;
        shaking_weights(t, t * all - knot, all, load(c.parameter(1) + i), w0, w1);
        store(out.first + i, w0);
        store(out.second + i, w1);
        store(passed + i, knot - load(knots + i));
        store(knots + i, knot);
    }
    const std::size_t width = c.home->kind.width;
    for (std::size_t i = 0; i < count; ++i) {
        const auto step = static_cast<std::int32_t>(passed[i]);
        if (step == 0) continue;
        const std::uint64_t key = c.who[i]->settings<shake_settings>().key;
        const auto knot = static_cast<std::uint32_t>(static_cast<std::int32_t>(knots[i]));
        float* rows = c.rows({row_form::adding}, i);
        if (EZ_DETAIL_LIKELY(step == 1)) std::memcpy(rows, rows + 4, 4 * sizeof(float));
        else pick_knot(rows, width, key, knot);
        pick_knot(rows + 4, width, key, std::uint64_t{knot} + 1);
    }
}

template <std::uint8_t Width, row_form Form>
void write_rows(chunk& c, std::size_t count, weights& by) noexcept {
    constexpr lane_kind kind{Form, Width};
    for (std::size_t i = 0; Form == row_form::turning && i < count; i += lane_count) {
        lanes w0 = load(by.first + i);
        lanes w1;
        turning_weights(load(c.parameter(angle_parameter) + i), w0, w1);
        store(by.first + i, w0);
        store(by.second + i, w1);
    }
    const auto write = [&](std::size_t i) EZ_DETAIL_INLINE_LAMBDA {
        const float* from = c.rows(kind, i);
        const float* change = from + kind.row_size();
        if constexpr (Form == row_form::straight) {
            store_blend<Width>(c.out[i], from, change, by.first[i]);
        } else if constexpr (Form == row_form::premultiplied) {
            store_blend<3>(c.out[i], from, change, premultiplied_progress(from[3], change[3], by.first[i]));
            reinterpret_cast<float*>(c.out[i])[3] = from[3] + change[3] * by.first[i];
        } else {
            alignas(16) float part_way[4];
            store_blend<kind.row_size()>(reinterpret_cast<char*>(part_way), from, change, by.first[i]);
            store_blend<Width>(c.out[i], part_way, change + kind.row_size(), by.second[i]);
        }
    };
    std::size_t i = 0;
    for (; Form != row_form::premultiplied && i + 4 <= count; i += 4) {
        EZ_DETAIL_UNROLL
        for (std::size_t next = 0; next < 4; ++next) write(i + next);
    }
    for (; i < count; ++i) write(i);
}

/// The rows are the two ends and their type.
inline void write_typed(chunk& c, std::size_t count, weights& by) noexcept {
    for (std::size_t i = 0; i < count; ++i) {
        const float* from = c.rows({row_form::typed, 4}, i);
        const value_type* type = nullptr;
        std::memcpy(static_cast<void*>(&type), from + 8, sizeof(void*));
        const float share = by.first[i];
        if (share == 0 || share == 1) copy_bytes(c.out[i], share == 0 ? from : from + 4, type->extent);
        else type->blend(c.out[i], from, from + 4, share);
    }
}

/// For the types and shapes that no other kernel knows, each motion samples itself.
inline void sample_lanes(chunk& c, std::size_t count, ticks now) noexcept {
    for (std::size_t i = 0; i < count; ++i) {
        double pace[2];
        std::memcpy(pace, c.rows({}, i), sizeof pace);
        motion_state& m = *c.who[i];
        m.how->form->sample(m, timing{c.start[i], pace[0], pace[1], c.span[i], 0}.at(now), c.out[i]);
    }
}

template <std::uint8_t... Curves>
weigher weigher_for(std::uint8_t curve, std::integer_sequence<std::uint8_t, Curves...> /*named*/) noexcept {
    static constexpr weigher all[] = {
        &weigh_named<Curves>..., &weigh_by_call, &weigh_springs<true>, &weigh_springs<false>,
        &weigh_beziers,          &weigh_punches, &weigh_shakes};
    return all[curve];
}

inline writer writer_for(lane_kind kind) noexcept {
    using enum row_form;
    static constexpr writer all[2][4] = {
        {&write_rows<1, straight>, &write_rows<2, straight>, &write_rows<3, straight>, &write_rows<4, straight>},
        {&write_rows<1, swinging>, &write_rows<2, swinging>, &write_rows<3, swinging>, &write_rows<4, swinging>}};
    if (kind.form == typed) return &write_typed;
    if (kind.form == premultiplied) return &write_rows<4, premultiplied>;
    return kind.form == turning ? &write_rows<4, turning> : all[kind.form == swinging ? 1 : 0][kind.width - 1];
}

inline void weigh(chunk& c, lane_kind kind, std::size_t count, ticks now, weights& out) noexcept {
    weigher_for(kind.curve, named_indices{})(c, count, now, out);
}

/// Evaluates the first `count` lanes of a chunk. It runs no user code.
inline void run_chunk(chunk& c, lane_kind kind, std::size_t count, ticks now) noexcept {
    if (kind.form == row_form::sampled) return sample_lanes(c, count, now);
    weights by;
    weigh(c, kind, count, now, by);
    writer_for(kind)(c, count, by);
}

}  // namespace EZ_DETAIL_SIMD

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
