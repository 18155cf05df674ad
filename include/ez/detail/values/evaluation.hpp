// The part of an update that runs no user code: the kernels, the ends of motions, and the mix of shared values.
#pragma once

#include <ez/detail/program/clock_set.hpp>
#include <ez/detail/values/delivery.hpp>
#include <ez/detail/values/kernels.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::size_t chunks_a_job = 32;

EZ_DETAIL_HOT inline void run_chunks(const batch& b, std::size_t begin, std::size_t end,
                                     const clock_set& clocks) noexcept {
    for (std::size_t i = begin; i < end && !clocks[b.clock].halted; ++i) {
        // Chunks are scattered, so in a batch too large for the cache the processor needs telling.
        if (b.size > 32'768 && i + 2 < end) {
            for (std::size_t at = 0; at < chunk::bytes(b.kind); at += 64)
                EZ_DETAIL_PREFETCH(reinterpret_cast<const char*>(b.chunks[i + 2]) + at);
        }
        run_chunk(*b.chunks[i], b.kind, min_of<std::size_t>(chunk_size, b.size - i * chunk_size), clocks[b.clock].now);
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

[[nodiscard]] inline ticks least_of(const ticks* times) noexcept {
    ticks least = endless;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < chunk_size; ++i) least = min_of(least, times[i]);
    return least;
}

/// Writes the exact ends of the motions of a batch whose time is over, and frees their lanes.
inline void end_due(value_set& values, batch& b, ticks now) {
    for (std::size_t index = 0; index < b.chunks_in_use(); ++index) {
        chunk& c = *b.chunks[index];
        if (c.earliest > now) continue;
        const ticks* end = c.end;
        std::uint64_t due = bits_up_to(end, now);
        // A chunk that had an end is likely to have one in the next update, so this waits until it has none.
        if (due == 0) c.earliest = least_of(end);
        for (; due != 0; due &= due - 1) {
            const std::uint32_t i = lowest_bit(due);
            motion_state& m = *c.who[i];
            char* out = c.out[i];
            lane_set::remove(m);
            if (m.how->straight_width != 0 && m.curve < penner_count) copy_bytes(out, m.to, m.type().extent);
            else m.how->form->sample(m, step_end, out);
            if (m.mixed) deliver_mixed(values, m);
            m.ended = true;
        }
    }
}

/// Gives whether any motion of the record is still to be mixed.
inline bool mix(pool& memory, record& r, const clock_set& clocks) {
    bool any = false;
    const auto moves = [&](const motion_state& m) {
        return m.lanes != nullptr && m.pure && m.mixed && (any = true, !clocks[m.lanes->home->clock].halted);
    };
    for (motion_state* m = r.first(role::owner); m != nullptr; m = m->next_in_role) {
        if (moves(*m)) lay_owner(*m, window_of(*m, memory_of(*m)));
    }
    for (motion_state* m = r.first(role::offset); m != nullptr; m = m->next_in_role) {
        if (const window value = window_of(*m, memory_of(*m)); moves(*m)) lay_offset(memory, *m, &value);
    }
    for (channel* c = r.shared->channels; c != nullptr; c = c->next) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): only a channel of a pointer place is left dirty.
        if (c->dirty) show(memory, r, *c, {c->address, reinterpret_cast<void*>(c->address), c->type});
    }
    return any;
}

/// All that follows the kernels.
EZ_DETAIL_HOT inline void finish_lanes(value_set& values, const clock_set& clocks) {
    for (batch* b : values.lanes.batches()) {
        if (!clocks[b->clock].halted) end_due(values, *b, clocks[b->clock].now);
    }
    for (ring* link = values.to_mix.next; link != &values.to_mix;) {
        auto& shared = static_cast<sharing&>(*std::exchange(link, link->next));
        if (!mix(values.memory, *shared.value, clocks)) shared.unlink();
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
