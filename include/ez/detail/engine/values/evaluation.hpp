// The part of an update that runs no user code: the kernels, the ends of motions, and the mix of offsets.
#pragma once

#include <ez/detail/engine/values/clock_set.hpp>
#include <ez/detail/engine/values/delivery.hpp>
#include <ez/detail/engine/values/kernels.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <number S, std::size_t Count>
void copy_row(S* to, const S (&row)[Count]) noexcept {
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < Count; ++i) to[i] = row[i];
}

/// Does for each lane what `deliver_mixed` does for an offset.
template <std::uint8_t Width>
EZ_DETAIL_HOT void add_lanes(pool& memory, chunk& lanes, std::size_t count, const weights& by) {
    constexpr lane_kind kind{row_form::adding, Width};
    for (std::size_t lane = 0; lane < count; ++lane) {
        motion_state& m = *lanes.who[lane];
        overlay& c = *overlay_of(m);
        const std::size_t first = first_part(m);
        float* shown = static_cast<float*>(c.shown) + first;
        if (!EZ_DETAIL_LIKELY(same_bytes(memory_of(m), shown, Width * sizeof(float))))
            absorb_changes(memory, *m.value, c, window_of(m, memory_of(m)));
        const float* rows = lanes.rows(kind, lane);
        const float* base = static_cast<const float*>(c.base) + first;
        const double* added = c.added_row() + first;
        double* playing = c.playing_row() + first;
        auto* counted = static_cast<double*>(m.start_cell());
        float weight[kind.row_size()];
        for (std::size_t i = 0; i < kind.row_size(); ++i)
            weight[i] = rows[i] * by.first[lane] + rows[kind.row_size() + i] * by.second[lane];
        double share[Width];
        double sum[Width];
        float value[Width];
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < Width; ++i) {
            share[i] = static_cast<double>(rows[2 * kind.row_size() + i] * weight[i]);
            sum[i] = playing[i] - counted[i] + share[i];
            value[i] = static_cast<float>(static_cast<double>(base[i]) + (added[i] + sum[i]));
        }
        copy_row(counted, share);
        copy_row(playing, sum);
        copy_row(shown, value);
        copy_row(static_cast<float*>(memory_of(m)), value);
        if (EZ_DETAIL_LIKELY(c.type == m.how->type)) c.state = mix_state::shown;
    }
}

inline void add_batch(pool& memory, const batch& b, ticks now) {
    static constexpr decltype(&add_lanes<1>) by_width[] = {&add_lanes<1>, &add_lanes<2>, &add_lanes<3>, &add_lanes<4>};
    // Most curves give only the first.
    weights by{};
    for (std::size_t i = 0; i < b.chunks_in_use(); ++i) {
        weigh(*b.chunks[i], b.kind, b.lanes_in(i), now, by);
        by_width[b.kind.width - 1](memory, *b.chunks[i], b.lanes_in(i), by);
    }
}

/// Delivers the pure motions of a record that lanes have sampled, and shows each overlay once. Gives whether it has
/// any.
EZ_DETAIL_HOT inline bool mix(value_set& values, sharing& shared) {
    record& r = *shared.value;
    overlay* written = nullptr;
    bool has_others = false;
    r.each(role::owner, [&](motion_state& m) {
        if (m.lanes == nullptr || !m.pure || !m.mixed) return;
        const bool is_direct = shared.overlays != nullptr && writes_base(m, *shared.overlays);
        if (is_direct) written = shared.overlays;
        else has_others = true;
        if (m.lanes->home->halted) return;
        if (!is_direct) deliver_by_copy(values, m);
        else if (written->state != mix_state::shown) written->state = mix_state::changed;
    });
    r.each(role::offset, [&](motion_state& m) {
        if (m.lanes == nullptr || m.lanes->home->kind.form == row_form::adding) return;
        has_others = true;
        if (!m.lanes->home->halted) lay_offset(values, m);
    });
    show_changed(values.memory, r);
    shared.sole = has_others ? nullptr : written;
    return has_others || written != nullptr;
}

inline void mix_records(value_set& values) {
    for (ring* link = values.to_mix.next; link != &values.to_mix;) {
        auto& shared = static_cast<sharing&>(*std::exchange(link, link->next));
        if (shared.sole != nullptr && shared.sole->state == mix_state::shown) shared.sole->state = mix_state::idle;
        else if (!mix(values, shared)) shared.unlink();
    }
}

inline constexpr std::size_t chunks_a_job = 32;

EZ_DETAIL_HOT inline void run_chunks(const batch& b, std::size_t begin, std::size_t end,
                                     const clock_set& clocks) noexcept {
    // Offsets share overlays, so theirs wait for the mix.
    if (b.kind.form == row_form::adding || clocks[b.clock].halted) return;
    for (std::size_t i = begin; i < end; ++i) {
        // Chunks are scattered, so in a batch too large for the cache the processor needs telling.
        if (b.size > 32'768 && i + 2 < end) {
            for (std::size_t at = 0; at < chunk::bytes(b.kind); at += 64)
                EZ_DETAIL_PREFETCH(reinterpret_cast<const char*>(b.chunks[i + 2]) + at);
        }
        run_chunk(*b.chunks[i], b.kind, b.lanes_in(i), clocks[b.clock].now);
    }
}

inline void run_lanes(const lane_set& lanes, const clock_set& clocks) noexcept {
    for (const batch* b : lanes.batches()) run_chunks(*b, 0, b->chunks_in_use(), clocks);
}

[[nodiscard]] inline std::size_t jobs_in(const batch& b) noexcept {
    return (b.chunks_in_use() + chunks_a_job - 1) / chunks_a_job;
}

/// The number of jobs that `run_job` splits the work of `run_lanes` into.
[[nodiscard]] inline std::size_t job_count(const lane_set& lanes) noexcept {
    std::size_t count = 0;
    for (const batch* b : lanes.batches()) count += jobs_in(*b);
    return count;
}

/// Jobs may run at the same time: no two lanes write one byte.
inline void run_job(const lane_set& lanes, std::size_t job, const clock_set& clocks) noexcept {
    for (const batch* b : lanes.batches()) {
        if (job < jobs_in(*b))
            return run_chunks(*b, job * chunks_a_job, min_of((job + 1) * chunks_a_job, b->chunks_in_use()), clocks);
        job -= jobs_in(*b);
    }
}

/// Writes the exact ends of the motions of a batch whose time is over, and frees their lanes. The mix is to follow.
inline void end_due(value_set& values, batch& b, const clock_state& clock) {
    const bool reaches_goal = b.kind.reaches_goal();
    for (std::size_t index = 0; index < b.chunks_in_use(); ++index) {
        chunk& c = *b.chunks[index];
        if (c.earliest > clock.now) continue;
        for (std::uint64_t due = find_due(c.end, ~std::uint64_t{0}, clock, c.earliest); due != 0; due &= due - 1) {
            const std::uint32_t i = lowest_bit(due);
            motion_state& m = *c.who[i];
            void* out = m.mixed ? m.now() : c.out[i];
            lane_set::remove(m);
            if (reaches_goal) copy_bytes(out, m.to, m.how->extent);
            else m.how->form->sample(m, step_end, out);
            if (m.mixed) lay_owner(values, m);
            m.ended = true;
        }
    }
}

/// All that follows the kernels.
EZ_DETAIL_HOT inline void finish_lanes(value_set& values, const clock_set& clocks) {
    for (batch* b : values.lanes.batches()) {
        b->halted = clocks[b->clock].halted;
        if (!b->halted) end_due(values, *b, clocks[b->clock]);
    }
    for (const batch* b : values.lanes.batches()) {
        if (b->kind.form == row_form::adding && !b->halted) add_batch(values.memory, *b, clocks[b->clock].now);
    }
    mix_records(values);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
