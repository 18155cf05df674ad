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
    std::uint32_t size = 0;  ///< With the lanes that are free.
    std::uint32_t free = 0;  ///< One more than a lane that has been given up, which leads to the next.
    std::uint32_t clock;
    lane_kind kind;
};

class lane_set {
public:
    explicit lane_set(pool& memory) noexcept : memory_(&memory), all_(memory), by_key_(memory.source()) {}

    [[nodiscard]] const buffer<batch*>& batches() const noexcept { return all_; }

    /// A lane writes the user's memory, or else a cell from which its motion is delivered.
    [[nodiscard]] static char* output_of(motion_state& m) noexcept {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
        return m.pure && !m.mixed ? reinterpret_cast<char*>(m.address) : static_cast<char*>(m.now());
    }

    static void note_output(motion_state& m) noexcept {
        m.lanes->chunks[m.lane / chunk_size].links->out[m.lane % chunk_size].place = output_of(m);
    }

    /// Gives a lane whose rows have yet to be set. `end` is when it is to end by itself.
    EZ_DETAIL_INLINE lane_slot add(motion_state& m, lane_kind kind, const timing& when, ticks end) {
        batch& b = batch_for(kind, when.clock);
        if (b.free == 0 && b.size / chunk_size == b.chunks.size()) grow(b);
        const std::uint32_t lane = b.free != 0 ? b.free - 1 : b.size++;
        if (b.free != 0) b.free = next_free(b, lane);
        m.lanes = &b;
        return set_lane(b, lane, m, output_of(m), when.start, when.span, end);
    }

    /// The lane stays free for the next motion, which in a steady game comes in the same update.
    EZ_DETAIL_INLINE static void remove(motion_state& m) noexcept {
        batch& b = *std::exchange(m.lanes, nullptr);
        chunk_links& links = *b.chunks[m.lane / chunk_size].links;
        links.who[m.lane % chunk_size] = nullptr;
        links.end[m.lane % chunk_size] = endless;
        next_free(b, m.lane) = std::exchange(b.free, m.lane + 1);
    }

    /// Gives the free lanes to the last motions. To be called before the kernels run.
    void close_gaps() noexcept {
        for (batch* b : all_) {
            while (b->free != 0) close_gap(*b, std::exchange(b->free, next_free(*b, b->free - 1)) - 1);
        }
    }

    void reserve() { by_key_.reserve(256); }

    /// Frees the chunks and batches that are not in use.
    void shrink() {
        close_gaps();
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
    static std::uint32_t& next_free(const batch& b, std::uint32_t lane) noexcept {
        return b.chunks[lane / chunk_size].links->out[lane % chunk_size].next_free;
    }

    static void close_gap(batch& b, std::uint32_t lane) noexcept {
        const auto who = [&](std::uint32_t at) -> motion_state*& {
            return b.chunks[at / chunk_size].links->who[at % chunk_size];
        };
        while (b.size > 0 && who(b.size - 1) == nullptr) --b.size;
        if (lane >= b.size) return;
        const std::uint32_t end = --b.size;
        const lane_slot last{b.chunks[end / chunk_size], end % chunk_size};
        const std::size_t i = last.index;
        set_lane(b, lane, *who(end), last.in.links->out[i].place, last.in.numbers->start[i], last.in.numbers->span[i],
                 last.in.links->end[i])
            .copy(b.kind, last);
        last.in.links->end[i] = endless;
    }

    EZ_DETAIL_INLINE static lane_slot set_lane(batch& b, std::uint32_t lane, motion_state& m, char* out, ticks start,
                                               float span, ticks end) noexcept {
        chunk& c = b.chunks[lane / chunk_size];
        const lane_slot slot{c, lane % chunk_size};
        c.earliest = min_of(c.earliest, end);
        m.lane = lane;
        slot.in.numbers->start[slot.index] = start;
        slot.in.numbers->span[slot.index] = span;
        slot.in.links->out[slot.index].place = out;
        slot.in.links->who[slot.index] = &m;
        slot.in.links->end[slot.index] = end;
        return slot;
    }

    EZ_DETAIL_INLINE batch& batch_for(lane_kind kind, std::uint32_t clock) {
        const std::uint64_t key =
            std::uint64_t{clock} << 16U | (static_cast<unsigned>(kind.form) * 8 + kind.width) << 8U | kind.curve;
        batch* known = by_key_.candidates(key);
        while (known != nullptr && known->filed_as != key) known = known->chained;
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
