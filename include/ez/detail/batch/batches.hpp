// The steps in mid-step that run no user code. Blends of floats lie in arrays, one batch for each clock,
// curve and shape of value, and all others in one list.
#pragma once

#include <cstdlib>
#include <ez/detail/batch/chunk.hpp>
#include <ez/detail/program/clock_set.hpp>
#include <ez/detail/store/buffer.hpp>
#include <ez/detail/store/identity.hpp>
#include <ez/easing/named.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// What decides the batch of a tween, besides its clock.
struct batch_kind {
    std::uint32_t curve;
    std::uint32_t shape;
    ease_kernel ease;
    store_kernel store;
};

class batches {
public:
    explicit batches(pool& memory) noexcept : memory_(&memory), used_(memory), others_(memory), numbers_(memory) {}

    template <std::uint32_t Floats>
    EZ_DETAIL_INLINE void add(place_step& s, const batch_kind& kind, const timing& when, const float* from,
                              const float* to) {
        const std::size_t key = (std::size_t{when.clock} * named_count + kind.curve) * color_shape + kind.shape - 1;
        const bool known = key < numbers_.size() && numbers_[key] != other_batch;
        const std::uint32_t number = known ? numbers_[key] : open(key, kind, when.clock);
        if (number == other_batch) return add(s, when);
        batch& b = *by_number_[number];
        const std::uint32_t lane = b.size;
        if (lane / chunk_size == b.chunks.size()) grow(b);
        chunk& c = b.chunks[lane / chunk_size];
        const std::size_t i = lane % chunk_size;
        s.is.batched = true;
        s.batch = number & other_batch;
        s.set_lane(lane);
        b.size = lane + 1;
        if (i == 0) c.row = s.bytes();
        else if (s.address != key_of(c.row) + i * Floats * sizeof(float)) c.row = nullptr;
        c.links->address[i] = s.bytes();
        c.links->owner[i] = &s;
        chunk_numbers& numbers = *c.numbers;
        numbers.start[i] = when.start;
        numbers.span[i] = when.span;
        for (std::size_t part = 0; part < Floats; ++part) {
            numbers.from()[i * Floats + part] = from[part];
            numbers.change(Floats)[i * Floats + part] = to[part] - from[part];
        }
    }

    /// Adds a step that draws itself.
    EZ_DETAIL_INLINE void add(place_step& s, const timing& when) {
        if (others_.size() == place_step::most_lanes) refuse_to_grow();
        others_.push({&s, when});
        s.is.batched = true;
        s.batch = other_batch;
        s.set_lane(others_.size() - 1);
    }

    /// Takes out a step that is in a batch, and gives its lane to the last one.
    EZ_DETAIL_NOINLINE void remove(place_step& s) noexcept {
        s.is.batched = false;
        const std::uint32_t lane = s.lane;
        if (s.batch == other_batch) {
            others_[lane] = others_.pop();
            static_cast<place_step*>(others_[lane].who)->set_lane(lane);
            return;
        }
        batch& b = *by_number_[s.batch];
        if (lane == --b.size) return;
        chunk& to = b.chunks[lane / chunk_size];
        const chunk& from = b.chunks[b.size / chunk_size];
        const std::size_t i = lane % chunk_size;
        const std::size_t last = b.size % chunk_size;
        to.row = nullptr;
        to.links->address[i] = from.links->address[last];
        (to.links->owner[i] = from.links->owner[last])->set_lane(lane);
        chunk_numbers& into = *to.numbers;
        chunk_numbers& moved = *from.numbers;
        into.start[i] = moved.start[last];
        into.span[i] = moved.span[last];
        const auto move_ends = [&](auto floats) EZ_DETAIL_INLINE_LAMBDA {
            std::memcpy(into.from() + i * floats, moved.from() + last * floats, floats * sizeof(float));
            std::memcpy(into.change(floats) + i * floats, moved.change(floats) + last * floats, floats * sizeof(float));
        };
        if (b.kind.shape == 1) move_ends(std::integral_constant<std::size_t, 1>{});
        else if (b.kind.shape == 2) move_ends(std::integral_constant<std::size_t, 2>{});
        else if (b.kind.shape == 3) move_ends(std::integral_constant<std::size_t, 3>{});
        else move_ends(std::integral_constant<std::size_t, 4>{});
    }

    /// Has a step that is in a batch draw itself from now on.
    void take_out_of_arrays(place_step& s) {
        if (others_.size() == place_step::most_lanes) refuse_to_grow();
        others_.make_room();
        const timing when = timing_of(s);
        remove(s);
        add(s, when);
    }

    /// The value of a step that is in a batch has moved.
    void note_address(const place_step& s) noexcept {
        if (s.batch == other_batch) return;
        chunk& c = by_number_[s.batch]->chunks[s.lane / chunk_size];
        c.links->address[s.lane % chunk_size] = s.bytes();
        c.row = nullptr;
    }

    [[nodiscard]] timing timing_of(const place_step& s) const noexcept {
        if (s.batch == other_batch) return others_[s.lane].when;
        const batch& b = *by_number_[s.batch];
        const chunk_numbers& numbers = *b.chunks[s.lane / chunk_size].numbers;
        const float span = numbers.span[s.lane % chunk_size];
        return {numbers.start[s.lane % chunk_size], s.length / static_cast<double>(span), span, b.clock};
    }

    /// Whether the lane that a step names is its own, and has its address.
    [[nodiscard]] bool holds(const place_step& s) const noexcept {
        if (s.batch == other_batch) return s.lane < others_.size() && others_[s.lane].who == &s;
        const batch* b = by_number_[s.batch];
        if (b == nullptr || s.lane >= b->size) return false;
        const chunk_links& links = *b->chunks[s.lane / chunk_size].links;
        return links.owner[s.lane % chunk_size] == &s && links.address[s.lane % chunk_size] == s.bytes();
    }

    [[nodiscard]] std::size_t size() const noexcept {
        std::size_t count = others_.size();
        for (const batch* b : used_) count += b->size;
        return count;
    }

    /// Draws the steps that are in no array. They may share values, so this is no work for jobs.
    void run_others(scheduler_state& world, const clock_set& clocks) noexcept {
        swept_ = false;
        for (const timed_step& item : others_) {
            const clock_state& clock = clocks[item.when.clock];
            if (!clock.halted)
                static_cast<place_step*>(item.who)->draw(world, item.when.at(clock.now, item.who->length));
        }
    }

    /// Writes the values of the arrays.
    void run(const clock_set& clocks) const noexcept {
        for (const batch* b : used_) run_chunks(*b, 0, b->chunks_in_use(), clocks);
    }

    /// The number of jobs that `run_job` splits the same work into.
    [[nodiscard]] std::size_t job_count() const noexcept {
        std::size_t count = 0;
        for (const batch* b : used_) count += b->jobs();
        return count;
    }

    /// Jobs may run at the same time: no two tweens in batches share a byte.
    void run_job(std::size_t job, const clock_set& clocks) const noexcept {
        for (const batch* b : used_) {
            if (job < b->jobs())
                return run_chunks(*b, job * chunks_a_job, min_of((job + 1) * chunks_a_job, b->chunks_in_use()), clocks);
            job -= b->jobs();
        }
    }

    void shrink() {
        free_unused();
        used_.shrink();
        others_.shrink();
    }

private:
    EZ_DETAIL_COLD void free_unused() {
        used_.keep_if([&](batch* b) {
            while (b->chunks.size() > b->chunks_in_use()) {
                const chunk unused = b->chunks.pop();
                memory_->deallocate(unused.numbers, chunk_numbers::bytes(b->kind.shape), alignof(chunk_numbers));
                memory_->destroy(unused.links);
            }
            b->chunks.shrink();
            if (b->size > 0) return true;
            by_number_[std::exchange(numbers_[b->key], other_batch)] = nullptr;
            memory_->destroy(b);
            return false;
        });
    }

    static constexpr std::size_t chunks_a_job = 32;
    static constexpr std::uint16_t other_batch = 511;

    struct batch {
        explicit batch(pool& memory) noexcept : chunks(memory) {}

        [[nodiscard]] std::size_t chunks_in_use() const noexcept { return (size + chunk_size - 1) / chunk_size; }
        [[nodiscard]] std::size_t jobs() const noexcept { return (chunks_in_use() + chunks_a_job - 1) / chunks_a_job; }

        buffer<chunk> chunks;
        batch_kind kind{};
        std::uint32_t size = 0;
        std::uint32_t clock = 0;
        std::size_t key = 0;
    };

    /// A batch with no lane numbers left counts as out of memory. Its steps hold over 2 GiB by then.
    [[noreturn]] EZ_DETAIL_COLD static void refuse_to_grow() {
#if EZ_DETAIL_EXCEPTIONS
        throw std::bad_alloc{};
#else
        std::abort();
#endif
    }

    static void prefetch(const chunk& c, std::uint32_t shape) noexcept {
        for (std::size_t at = 0; at < chunk_numbers::bytes(shape); at += 64)
            EZ_DETAIL_PREFETCH(reinterpret_cast<const char*>(c.numbers) + at);
        for (std::size_t i = 0; i < chunk_size && c.row == nullptr; i += 8) EZ_DETAIL_PREFETCH(c.links->address + i);
    }

    static void run_chunks(const batch& b, std::size_t begin, std::size_t end, const clock_set& clocks) noexcept {
        if (clocks[b.clock].halted) return;
        alignas(64) float eased[chunk_size];
        for (std::size_t i = begin; i < end; ++i) {
            const std::uint32_t count = min_of(chunk_size, b.size - static_cast<std::uint32_t>(i) * chunk_size);
            // Chunks are scattered, so in a batch too large for the cache the processor needs telling.
            if (b.size > 32'768 && i + 2 < end) prefetch(b.chunks[i + 2], b.kind.shape);
            b.kind.ease(*b.chunks[i].numbers, count, clocks[b.clock].now, eased);
            b.kind.store(b.chunks[i], count, eased);
        }
    }

    /// Gives the number of a new batch. Very many time groups may leave none, and then a step draws itself.
    EZ_DETAIL_COLD std::uint32_t open(std::size_t key, const batch_kind& kind, std::uint32_t clock) {
        if (used_.size() == other_batch && !std::exchange(swept_, true)) free_unused();
        if (used_.size() == other_batch) return other_batch;
        while (numbers_.size() <= key) numbers_.push(other_batch);
        used_.make_room();
        auto* b = memory_->make<batch>(*memory_);
        b->kind = kind;
        b->clock = clock;
        b->key = key;
        used_.push(b);
        std::uint16_t number = 0;
        while (by_number_[number] != nullptr) ++number;
        by_number_[number] = b;
        return numbers_[key] = number;
    }

    /// Kernels read whole vectors, so the unused lanes hold harmless numbers.
    EZ_DETAIL_NOINLINE void grow(batch& b) {
        if (b.size == place_step::most_lanes) refuse_to_grow();
        b.chunks.make_room();
        const std::size_t bytes = chunk_numbers::bytes(b.kind.shape);
        auto* numbers = new (memory_->allocate(bytes, alignof(chunk_numbers))) chunk_numbers;
        std::memset(numbers->from(), 0, bytes - sizeof(chunk_numbers));
        b.chunks.push({numbers, memory_->make<chunk_links>(), nullptr});
    }

    pool* memory_;
    buffer<batch*> used_;
    buffer<timed_step> others_;
    buffer<std::uint16_t> numbers_;  ///< By clock, curve and shape.
    batch* by_number_[other_batch] = {};
    bool swept_ = false;  ///< The empty batches have been freed since the last update.
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
