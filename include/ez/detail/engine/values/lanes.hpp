// A lane for every playing motion that can be evaluated with no user code, in one batch for each clock and kind.
#pragma once

#include <ez/detail/engine/store/buffer.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/tag_index.hpp>
#include <ez/detail/engine/values/cells.hpp>
#include <ez/easing/easing.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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
    adding,         ///< An offset of `(first * w0 + second * w1) * size`, which goes into its overlay.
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

struct batch {
    batch(pool& memory, std::uint64_t name) noexcept
        : filed_as(name), chunks(memory), clock(static_cast<std::uint32_t>(name >> 24U)), kind(lane_kind::of(name)) {}

    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }
    [[nodiscard]] std::size_t chunks_in_use() const noexcept { return (size + chunk_size - 1) / chunk_size; }

    [[nodiscard]] std::size_t lanes_in(std::size_t index) const noexcept {
        return min_of<std::size_t>(chunk_size, size - index * chunk_size);
    }

    batch* chained = nullptr;
    std::uint64_t filed_as;
    buffer<chunk*> chunks;
    char* free = nullptr;    ///< A lane that has been given up, as the address of its chunk plus its index.
    std::uint32_t size = 0;  ///< With the lanes that are free.
    std::uint32_t clock;
    lane_kind kind;
    bool halted = false;  ///< Its clock has stood still in this update. The mix knows no clocks.
};

class lane_set {
public:
    explicit lane_set(pool& memory) noexcept : memory_(&memory), all_(memory), by_key_(memory) {}

    [[nodiscard]] const buffer<batch*>& batches() const noexcept { return all_; }

    /// A lane writes the user's memory, or else a cell from which its motion is delivered.
    [[nodiscard]] static char* output_of(motion_state& m) noexcept {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
        return m.pure && !m.mixed ? reinterpret_cast<char*>(m.address) : static_cast<char*>(m.now());
    }

    static void note_output(motion_state& m) noexcept { m.lanes->out[m.lane] = output_of(m); }

    /// Gives a motion a lane whose rows have yet to be set. `end` is when it is to end by itself.
    void add(motion_state& m, lane_kind kind, const timing& when, ticks end) {
        batch& b = batch_for(kind, when.clock);
        if (b.free == nullptr) extend(b);
        const auto [in, index] = take_free(b);
        set_lane(*in, index, m, output_of(m), when.start, when.span, end);
    }

    /// The lane stays free for the next motion, which in a steady game comes in the same update.
    static void remove(motion_state& m) noexcept { set_free(*std::exchange(m.lanes, nullptr), m.lane); }

    /// Gives the free lanes to the last motions. To be called before the kernels run.
    EZ_DETAIL_HOT void close_gaps() noexcept {
        for (batch* b : all_) {
            while (b->free != nullptr) close_gap(*b, take_free(*b));
        }
    }

    void reserve() { by_key_.reserve(256); }

    /// Frees the chunks and batches that are not in use.
    EZ_DETAIL_COLD void shrink() {
        close_gaps();
        all_.keep_if([&](batch* b) {
            while (b->chunks.size() > b->chunks_in_use()) {
                memory_->deallocate(b->chunks.pop(), chunk::bytes(b->kind), alignof(chunk));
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
    struct lane {
        chunk* in;
        std::size_t index;
    };

    static void set_free(chunk& c, std::size_t index) noexcept {
        c.who[index] = nullptr;
        c.end[index] = endless;
        c.out[index] = std::exchange(c.home->free, reinterpret_cast<char*>(&c) + index);
    }

    static lane take_free(batch& b) noexcept {
        const std::size_t index = key_of(b.free) % chunk_size;
        auto* in = reinterpret_cast<chunk*>(b.free - index);
        b.free = in->out[index];
        return {in, index};
    }

    static void set_lane(chunk& c, std::size_t index, motion_state& m, char* out, ticks start, float span,
                         ticks end) noexcept {
        c.earliest = min_of(c.earliest, end);
        c.start[index] = start;
        c.span[index] = span;
        c.who[index] = &m;
        c.end[index] = end;
        c.out[index] = out;
        m.lanes = &c;
        m.lane = static_cast<std::uint8_t>(index);
    }

    static void close_gap(batch& b, lane gap) noexcept {
        while (gap.in->first + gap.index < b.size) {
            --b.size;
            chunk& last = *b.chunks[b.size / chunk_size];
            const std::size_t i = b.size % chunk_size;
            if (last.who[i] == nullptr) continue;
            set_lane(*gap.in, gap.index, *last.who[i], last.out[i], last.start[i], last.span[i], last.end[i]);
            copy_bytes(gap.in->rows(b.kind, gap.index), last.rows(b.kind, i), b.kind.stride() * sizeof(float));
            for (std::size_t p = 0; b.kind.has_parameters() && p < parameter_count; ++p)
                gap.in->parameter(p)[gap.index] = last.parameter(p)[i];
            last.end[i] = endless;
            return;
        }
    }

    batch& batch_for(lane_kind kind, std::uint32_t clock) {
        const std::uint64_t key = std::uint64_t{clock} << 24U | kind.packed();
        batch* known = by_key_.candidates(key);
        while (known != nullptr && known->filed_as != key) known = known->chained;
        return known != nullptr ? *known : open(key);
    }

    EZ_DETAIL_COLD batch& open(std::uint64_t key) {
        all_.make_room();
        by_key_.make_room();
        all_.push(memory_->make<batch>(*memory_, key));
        by_key_.insert(*all_.back());
        return *all_.back();
    }

    /// Adds a free lane at the end.
    void extend(batch& b) {
        if (b.size / chunk_size == b.chunks.size()) add_chunk(b);
        set_free(*b.chunks[b.size / chunk_size], b.size % chunk_size);
        ++b.size;
    }

    /// Kernels read whole vectors, so the unused lanes hold harmless numbers.
    EZ_DETAIL_COLD void add_chunk(batch& b) {
        b.chunks.make_room();
        const std::size_t bytes = chunk::bytes(b.kind);
        chunk& made = *::new (std::memset(memory_->allocate(bytes, alignof(chunk)), 0, bytes)) chunk{};
        for (float& span : made.span) span = 1;
        for (ticks& end : made.end) end = endless;
        made.earliest = endless;
        made.home = &b;
        made.parameters = made.rows(b.kind, chunk_size);
        made.first = b.size;
        b.chunks.push(&made);
    }

    pool* memory_;
    buffer<batch*> all_;
    hash_chain<batch> by_key_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
