// Pointer tweens in mid-step, as arrays: one batch for each clock, curve and shape of value.
#pragma once

#include <ez/easing/named.hpp>
#include <ez/timeline/claims.hpp>
#include <ez/timeline/roster.hpp>

namespace ez::detail {

/// A run of tweens. Its layout is the same for every instruction set.
struct chunk {
    static constexpr std::uint32_t capacity = 64;

    pointer_step* owner[capacity];  ///< First, as it is the only part that a frame does not read.
    ticks start[capacity];
    float span[capacity];
    char* address[capacity];

    /// What follows the chunk in memory: each tween's start value, then each one's change.
    [[nodiscard]] EZ_DETAIL_INLINE float* values() noexcept { return reinterpret_cast<float*>(this + 1); }
};

/// Shapes are one to four floats, and then a colour with premultiplied alpha.
inline constexpr std::uint32_t color_shape = 5;

constexpr std::uint32_t floats_in(std::uint32_t shape) noexcept { return lesser(shape, 4U); }

/// Three floats are stored as four, to be loaded at once.
constexpr std::uint32_t stride_of(std::uint32_t shape) noexcept { return shape < 3 ? shape : 4; }

using ease_kernel = void (*)(const chunk& tweens, std::uint32_t count, ticks now, float* eased);
using store_kernel = void (*)(chunk& tweens, std::uint32_t count, float* eased);

/// What decides the batch of a tween, besides its clock.
struct batch_kind {
    std::uint32_t curve;
    std::uint32_t shape;
    ease_kernel ease;
    store_kernel store;
};

class batches {
public:
    explicit batches(pool& memory) noexcept : memory_(&memory), used_(memory) {}

    EZ_DETAIL_INLINE void add(pointer_step& s, const batch_kind& kind, const timing& when, const float* from,
                              const float* to) {
        const std::uint32_t number = (kind.curve * color_shape + kind.shape - 1) * 2 + when.clock;
        batch& b = by_number_[number] != nullptr ? *by_number_[number] : open(number, kind, when.clock);
        if (b.size == b.chunks.size() * chunk::capacity) grow(b);
        s.batch = (number + 1) & 511U;
        s.lane = b.size++;
        chunk& c = *b.chunks[s.lane / chunk::capacity];
        const std::uint32_t i = s.lane % chunk::capacity;
        c.start[i] = when.start;
        c.span[i] = when.span;
        c.address[i] = s.address;
        c.owner[i] = &s;
        const std::size_t stride = stride_of(kind.shape);
        for (std::size_t part = 0; part < floats_in(kind.shape); ++part) {
            c.values()[i * stride + part] = from[part];
            c.values()[(chunk::capacity + i) * stride + part] = to[part] - from[part];
        }
    }

    /// Does nothing for a step that is in no batch.
    EZ_DETAIL_INLINE void remove(step& s) noexcept {
        if (s.batch != 0) take_out(static_cast<pointer_step&>(s));
    }

    /// Writes every tween's value.
    void run(const clocks& now) const noexcept {
        for (const batch* b : used_) run_chunks(*b, 0, b->chunks_in_use(), now);
    }

    /// The number of jobs that `run_job` splits the same work into.
    [[nodiscard]] std::size_t job_count() const noexcept {
        std::size_t count = 0;
        for (const batch* b : used_) count += b->jobs();
        return count;
    }

    /// Jobs may run at the same time: no two tweens in batches share a byte.
    void run_job(std::size_t job, const clocks& now) const noexcept {
        for (const batch* b : used_) {
            if (job < b->jobs())
                return run_chunks(*b, job * chunks_a_job, lesser((job + 1) * chunks_a_job, b->chunks_in_use()), now);
            job -= b->jobs();
        }
    }

    void shrink() {
        used_.keep_if([&](batch* b) {
            while (b->chunks.size() > b->chunks_in_use()) memory_->deallocate(b->chunks.pop(), chunk_bytes(*b));
            b->chunks.shrink();
            if (b->size > 0) return true;
            by_number_[b->number] = nullptr;
            memory_->destroy(b);
            return false;
        });
        used_.shrink();
    }

private:
    static constexpr std::size_t chunks_a_job = 32;

    struct batch {
        explicit batch(pool& memory) noexcept : chunks(memory) {}

        [[nodiscard]] std::size_t chunks_in_use() const noexcept {
            return (size + chunk::capacity - 1) / chunk::capacity;
        }
        [[nodiscard]] std::size_t jobs() const noexcept { return (chunks_in_use() + chunks_a_job - 1) / chunks_a_job; }

        buffer<chunk*> chunks;
        batch_kind kind{};
        std::uint32_t size = 0;
        std::uint32_t clock = 0;
        std::uint32_t number = 0;
    };

    static std::size_t chunk_bytes(const batch& b) noexcept {
        return sizeof(chunk) + sizeof(float) * 2 * chunk::capacity * stride_of(b.kind.shape);
    }

    static void prefetch(const chunk& c, const batch& b) noexcept {
        for (std::size_t at = sizeof c.owner; at < chunk_bytes(b); at += 64)
            EZ_DETAIL_PREFETCH(reinterpret_cast<const char*>(&c) + at);
    }

    static void run_chunks(const batch& b, std::size_t begin, std::size_t end, const clocks& now) noexcept {
        alignas(64) float eased[chunk::capacity];
        for (std::size_t i = begin; i < end; ++i) {
            const std::uint32_t count =
                lesser(chunk::capacity, b.size - static_cast<std::uint32_t>(i) * chunk::capacity);
            // Chunks are scattered, so in a batch too large for the cache the processor needs telling.
            if (b.size > 32'768 && i + 2 < end) prefetch(*b.chunks[i + 2], b);
            b.kind.ease(*b.chunks[i], count, now.at[b.clock], eased);
            b.kind.store(*b.chunks[i], count, eased);
        }
    }

    EZ_DETAIL_COLD batch& open(std::uint32_t number, const batch_kind& kind, std::uint32_t clock) {
        auto* b = memory_->make<batch>(*memory_);
        b->kind = kind;
        b->clock = clock;
        b->number = number;
        used_.push(b);
        return *(by_number_[number] = b);
    }

    /// Kernels read whole vectors, so the unused lanes hold harmless numbers.
    EZ_DETAIL_NOINLINE void grow(batch& b) {
        auto* c = new (memory_->allocate(chunk_bytes(b))) chunk{};
        std::memset(c->values(), 0, chunk_bytes(b) - sizeof(chunk));
        for (float& span : c->span) span = 1;
        b.chunks.push(c);
    }

    void take_out(pointer_step& s) noexcept {
        batch& b = *by_number_[s.batch - 1];
        s.batch = 0;
        if (s.lane == --b.size) return;
        chunk& to = *b.chunks[s.lane / chunk::capacity];
        chunk& from = *b.chunks[b.size / chunk::capacity];
        const std::uint32_t i = s.lane % chunk::capacity;
        const std::uint32_t last = b.size % chunk::capacity;
        to.start[i] = from.start[last];
        to.span[i] = from.span[last];
        to.address[i] = from.address[last];
        to.owner[i] = from.owner[last];
        to.owner[i]->lane = s.lane;
        const std::size_t stride = stride_of(b.kind.shape);
        for (std::size_t part = 0; part < stride; ++part) {
            to.values()[i * stride + part] = from.values()[last * stride + part];
            to.values()[(chunk::capacity + i) * stride + part] =
                from.values()[(chunk::capacity + last) * stride + part];
        }
    }

    pool* memory_;
    buffer<batch*> used_;
    batch* by_number_[named_count * color_shape * 2] = {};
};

}  // namespace ez::detail
