// A lane for every playing motion that can be evaluated with no user code, in one batch for each clock and kind.
#pragma once

#include <ez/detail/store/buffer.hpp>
#include <ez/detail/store/hash_chain.hpp>
#include <ez/detail/values/chunk.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct batch {
    batch(pool& memory, std::uint64_t name, lane_kind its_kind, std::uint32_t its_clock) noexcept
        : filed_as(name), chunks(memory), clock(its_clock), kind(its_kind) {}

    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }
    [[nodiscard]] std::size_t chunks_in_use() const noexcept { return (size + chunk_size - 1) / chunk_size; }

    batch* chained = nullptr;
    std::uint64_t filed_as;
    buffer<chunk> chunks;
    std::uint32_t size = 0;
    std::uint32_t clock;
    lane_kind kind;
};

class lane_set {
public:
    explicit lane_set(pool& memory) noexcept : memory_(&memory), all_(memory), by_key_(memory.source()) {}

    [[nodiscard]] const buffer<batch*>& batches() const noexcept { return all_; }

    /// A lane writes the user's memory, or else a cell from which its motion is delivered.
    static void note_output(motion_state& m) noexcept {
        const bool direct = m.pure && !m.mixed && m.type().store == nullptr;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
        char* out = direct ? reinterpret_cast<char*>(m.address) : static_cast<char*>(m.now());
        m.lanes->chunks[m.lane / chunk_size].links->out[m.lane % chunk_size] = out;
    }

    /// `end` is when it is to end by itself.
    void add(motion_state& m, const lane_plan& plan, const timing& when, ticks end) {
        batch& b = batch_for(plan.kind, when.clock);
        if (b.size / chunk_size == b.chunks.size()) grow(b);
        chunk& c = b.chunks[b.size / chunk_size];
        const std::size_t i = b.size % chunk_size;
        m.lanes = &b;
        m.lane = b.size++;
        c.numbers->start[i] = when.start;
        c.numbers->span[i] = when.span;
        link(c, i, m, end);
        note_output(m);
        if (b.kind.form == row_form::sampled) c.rates()[i] = when.rate, c.lengths()[i] = when.length;
        else set_rows(c, i, b.kind, plan.rows[0], 4, plan.parameters, 1);
    }

    /// Gives the lane of a motion to the last one.
    static void remove(motion_state& m) noexcept {
        batch& b = *std::exchange(m.lanes, nullptr);
        chunk& to = b.chunks[m.lane / chunk_size];
        const chunk& from = b.chunks[--b.size / chunk_size];
        const std::size_t i = m.lane % chunk_size;
        const std::size_t last = b.size % chunk_size;
        motion_state& moved = *from.links->who[last];
        moved.lane = m.lane;
        to.numbers->start[i] = from.numbers->start[last];
        to.numbers->span[i] = from.numbers->span[last];
        to.links->out[i] = from.links->out[last];
        link(to, i, moved, from.links->end[last]);
        from.links->end[last] = endless;
        const std::size_t width = b.kind.width;
        if (b.kind.form == row_form::sampled) to.rates()[i] = from.rates()[last], to.lengths()[i] = from.lengths()[last];
        else set_rows(to, i, b.kind, from.row(0, width) + last * width, width * chunk_size, from.row(0, 1) + (b.kind.swings() ? 12 * chunk_size + last : 0), chunk_size);
    }

    void reserve() { by_key_.reserve(256); }

    /// Frees the chunks and batches that are not in use.
    void shrink() {
        all_.keep_if([&](batch* b) {
            while (b->chunks.size() > b->chunks_in_use()) {
                const chunk unused = b->chunks.pop();
                memory_->deallocate(unused.numbers, chunk_numbers::bytes(b->kind), alignof(chunk_numbers));
                memory_->destroy(unused.links);
            }
            b->chunks.shrink();
            if (b->size > 0) return true;
            by_key_.erase(*b);
            memory_->destroy(b);
            return false;
        });
        all_.shrink();
        by_key_.shrink();
    }

private:
    static void link(chunk& c, std::size_t i, motion_state& m, ticks end) noexcept {
        c.links->who[i] = &m;
        c.links->end[i] = end;
        c.earliest = min_of(c.earliest, end);
    }

    template <std::size_t Width>
    static void copy_rows(const chunk& c, std::size_t i, bool swings, const float* rows, std::size_t apart) noexcept {
        for (std::size_t row = 0; row < (swings ? 3U : 2U); ++row)
            std::memmove(c.row(row, Width) + i * Width, rows + row * apart, Width * sizeof(float));
    }

    /// The rows and the parameters that are given lie so many floats apart.
    static void set_rows(const chunk& c, std::size_t i, lane_kind kind, const float* rows, std::size_t rows_apart,
                         const float* parameters, std::size_t parameters_apart) noexcept {
        if (kind.width == 1) copy_rows<1>(c, i, kind.swings(), rows, rows_apart);
        else if (kind.width == 2) copy_rows<2>(c, i, kind.swings(), rows, rows_apart);
        else if (kind.width == 3) copy_rows<3>(c, i, kind.swings(), rows, rows_apart);
        else copy_rows<4>(c, i, kind.swings(), rows, rows_apart);
        if (kind.swings()) c.parameter(0)[i] = parameters[0], c.parameter(1)[i] = parameters[parameters_apart];
    }

    batch& batch_for(lane_kind kind, std::uint32_t clock) {
        const std::uint64_t key = ((std::uint64_t{clock} * 8 + static_cast<unsigned>(kind.form)) * 8 + kind.width) * 64 + kind.curve;
        batch* known = by_key_.find(key, [](const batch& /*any*/) { return true; });
        return known != nullptr ? *known : open(key, kind, clock);
    }

    EZ_DETAIL_COLD batch& open(std::uint64_t key, lane_kind kind, std::uint32_t clock) {
        all_.make_room();
        by_key_.make_room();
        all_.push(memory_->make<batch>(*memory_, key, kind, clock));
        by_key_.insert(*all_.back());
        return *all_.back();
    }

    /// Kernels read whole vectors, so the unused lanes hold harmless numbers.
    EZ_DETAIL_COLD void grow(batch& b) {
        b.chunks.make_room();
        const std::size_t bytes = chunk_numbers::bytes(b.kind);
        auto* numbers = ::new (memory_->allocate(bytes, alignof(chunk_numbers))) chunk_numbers{};
        std::memset(static_cast<void*>(numbers + 1), 0, bytes - sizeof(chunk_numbers));
        b.chunks.push({numbers, memory_->make<chunk_links>(), endless});
        for (float& span : numbers->span) span = 1;
        for (ticks& end : b.chunks.back().links->end) end = endless;
    }

    pool* memory_;
    buffer<batch*> all_;
    hash_chain<batch> by_key_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
