// The loops over a chunk of lanes. One works out weights, and one writes `from + change * w0 + swing * w1`.
#pragma once

#include <ez/detail/values/chunk.hpp>
#include <ez/detail/values/weights.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline namespace EZ_DETAIL_SIMD {

struct alignas(64) weights {
    float first[chunk_size];
    float second[chunk_size];
};

using weigher = void (*)(const chunk& c, std::size_t count, ticks now, weights& out) noexcept;
using writer = void (*)(const chunk& c, std::size_t count, weights& by) noexcept;

EZ_DETAIL_INLINE lanes progress_at(const chunk& c, std::size_t i, ticks now) noexcept {
    return load_elapsed(now, c.numbers->start + i) / load(c.numbers->span + i);
}

template <std::uint8_t Curve>
void weigh_named(const chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    const chunk own = c;
    for (std::size_t i = 0; i < count; i += lane_count)
        store(out.first + i, evaluate_lanes<Curve>(progress_at(own, i, now)));
}

/// For Bézier curves and the others that have parameters.
inline void weigh_by_call(const chunk& c, std::size_t count, ticks now, weights& out) noexcept {
    weigh_named<0>(c, count, now, out);
    for (std::size_t i = 0; i < count; ++i) out.first[i] = c.links->who[i]->ease(out.first[i]);
}

template <bool Swings>
void weigh_springs(const chunk& c, std::size_t count, ticks now, weights& out) noexcept {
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

/// Single floats are blended side by side, and only stored one by one.
inline void write_floats(const chunk& c, std::size_t count, weights& by) noexcept {
    const float* from = c.row(0, 1);
    const float* change = c.row(1, 1);
    const lane_output* out = c.links->out;
    for (std::size_t i = 0; i < count; i += lane_count)
        store(by.first + i, load(from + i) + load(change + i) * load(by.first + i));
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < count; ++i) *reinterpret_cast<float*>(out[i].place) = by.first[i];
}

template <std::size_t Width, row_form Form>
void write_rows(const chunk& c, std::size_t count, weights& by) noexcept {
    for (std::size_t i = 0; Form == row_form::turning && i < count; i += lane_count) {
        lanes w0 = load(by.first + i);
        lanes w1;
        turning_weights(load(c.parameter(0) + i), w0, w1);
        store(by.first + i, w0);
        store(by.second + i, w1);
    }
    const float* from = c.row(0, Width);
    const lane_output* out = c.links->out;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < count; ++i, from += Width) {
        const float* change = from + chunk_size * Width;
        if constexpr (Form == row_form::straight) {
            store_blend<Width>(out[i].place, from, change, by.first[i]);
        } else if constexpr (Form == row_form::premultiplied) {
            store_blend<3>(out[i].place, from, change, premultiplied_progress(from[3], change[3], by.first[i]));
            reinterpret_cast<float*>(out[i].place)[3] = from[3] + change[3] * by.first[i];
        } else {
            float part_way[4] = {};
            store_blend<(Width > 2 ? 4 : Width)>(reinterpret_cast<char*>(part_way), from, change, by.first[i]);
            store_blend<Width>(out[i].place, part_way, change + chunk_size * Width, by.second[i]);
        }
    }
}

/// For the types and shapes that no other kernel knows, each motion samples itself.
inline void sample_lanes(const chunk& c, std::size_t count, ticks now) noexcept {
    for (std::size_t i = 0; i < count; ++i) {
        motion_state& m = *c.links->who[i];
        const timing when{c.numbers->start[i], c.rates()[i], c.lengths()[i], c.numbers->span[i], 0};
        m.how->form->sample(m, when.at(now), c.links->out[i].place);
    }
}

template <std::uint8_t... Curves>
weigher weigher_for(std::uint8_t curve, std::integer_sequence<std::uint8_t, Curves...> /*named*/) noexcept {
    static constexpr weigher all[] = {&weigh_named<Curves>..., &weigh_by_call, &weigh_springs<true>,
                                      &weigh_springs<false>};
    return all[curve];
}

inline writer writer_for(lane_kind kind) noexcept {
    using enum row_form;
    static constexpr writer all[2][4] = {
        {&write_floats, &write_rows<2, straight>, &write_rows<3, straight>, &write_rows<4, straight>},
        {&write_rows<1, swinging>, &write_rows<2, swinging>, &write_rows<3, swinging>, &write_rows<4, swinging>}};
    if (kind.form == premultiplied) return &write_rows<4, premultiplied>;
    return kind.form == turning ? &write_rows<4, turning> : all[kind.form == swinging ? 1 : 0][kind.width - 1];
}

/// Evaluates the first `count` lanes of a chunk. It runs no user code.
inline void run_chunk(const chunk& c, lane_kind kind, std::size_t count, ticks now) noexcept {
    if (kind.form == row_form::sampled) return sample_lanes(c, count, now);
    weights by;
    weigher_for(kind.curve, named_indices{})(c, count, now, by);
    writer_for(kind)(c, count, by);
}

}  // namespace EZ_DETAIL_SIMD

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
