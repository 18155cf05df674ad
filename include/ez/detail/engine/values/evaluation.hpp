// The part of an update that runs no user code: the kernels, the ends of motions, and the mix of shared values.
#pragma once

#include <ez/detail/engine/values/clock_set.hpp>
#include <ez/detail/engine/values/mixing.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::size_t chunks_a_job = 32;

EZ_DETAIL_HOT inline void run_chunks(const batch& b, std::size_t begin, std::size_t end,
                                     const clock_set& clocks) noexcept {
    // Offsets share channels, so theirs wait for the mix.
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
