// All sequences in spawn order, and which of them need an update. Each is asleep until a time,
// running one step through a kernel, or polled, which means that the player must look at it.
#pragma once

#include <ez/core/simd.hpp>
#include <ez/timeline/record.hpp>

namespace ez::detail {

/// The scaled and the unscaled clock.
struct clocks {
    ticks at[2] = {};
};

/// The one step of a sequence that a kernel plays.
struct runner {
    run_kernel kernel;
    step* who;
    timing when;
};

inline constexpr std::uint32_t page_size = 64;

EZ_DETAIL_INLINE constexpr std::uint64_t bit(std::uint32_t index) noexcept {
    return std::uint64_t{1} << (index % page_size);
}

EZ_DETAIL_INLINE std::uint32_t lowest_bit(std::uint64_t bits) noexcept {
#if defined(__GNUC__)
    return static_cast<std::uint32_t>(__builtin_ctzll(bits));
#else
    return static_cast<std::uint32_t>(std::countr_zero(bits));
#endif
}

/// All that an update reads of a page's running sequences.
struct runner_table {
    ticks start[page_size] = {};
    float span[page_size];
    run_kernel kernel[page_size] = {};
    step* who[page_size] = {};

    runner_table() noexcept {
        for (float& length : span) length = 1;
    }
};

struct roster_page {
    std::uint64_t awake = 0;  ///< Running or polled.
    std::uint64_t polled = 0;
    std::uint64_t unscaled = 0;
    runner_table* runners = nullptr;  ///< Made when first needed.
    clocks earliest{{endless, endless}};
    ticks wake[page_size];
    record* owner[page_size];

    roster_page() noexcept : owner{} {
        for (ticks& time : wake) time = endless;
    }
};

/// Where an update has got to.
struct walk {
    stage* world = nullptr;
    clocks now;
    roster_page* page = nullptr;
    std::uint32_t page_start = 0;
    std::uint32_t lane = 0;

    float progress[page_size] = {};  ///< Of the page's running sequences.

    /// Goes to a page, and works out the progress of all its runners at once.
    EZ_DETAIL_INLINE void open(roster_page& next) noexcept {
        page = &next;
        std::uint64_t singly = next.awake & ~next.polled;
        if (singly == 0) return;
        const runner_table& hot = *next.runners;
        std::uint64_t beyond_four = singly;
        for (int i = 0; i < 4; ++i) beyond_four &= beyond_four - 1;
        if (beyond_four != 0) {
            for (std::size_t i = 0; i < page_size; i += lane_count)
                store(progress + i, load_elapsed(now.at[0], hot.start + i) / load(hot.span + i));
            singly &= next.unscaled;
        }
        for (; singly != 0; singly &= singly - 1) {
            const std::uint32_t i = lowest_bit(singly);
            progress[i] = static_cast<float>(now.at[(next.unscaled >> i) & 1U] - hot.start[i]) / hot.span[i];
        }
    }

    /// The body of a kernel. It stops early if a callback changes who is awake; where the compiler can
    /// see that none does, that test costs nothing.
    /// The next kernel is read before the callback runs, so that a wrong guess of it costs less.
    template <std::invocable<step&, float> F>
    EZ_DETAIL_INLINE run_rest play_run(run_kernel self, std::uint64_t rest, F play) {
        const roster_page& here = *page;
        const runner_table& hot = *here.runners;
        const std::uint64_t awake = here.awake;
        const std::uint64_t polled = here.polled;
        std::uint32_t next = lowest_bit(rest);
        step* who = hot.who[next];
        for (;;) {
            step& current = *who;
            const float share = progress[next];
            lane = next;
            rest &= rest - 1;
            next = lowest_bit(rest | bit(page_size - 1));
            who = hot.who[next];
            const run_kernel kernel = hot.kernel[next];
            EZ_DETAIL_PREFETCH(who);
            play(current, share);
            if (here.awake != awake || here.polled != polled) return {};
            if (rest == 0 || kernel != self) return {rest, kernel};
        }
    }
};

class roster {
public:
    explicit roster(pool& memory) noexcept : memory_(&memory), pages_(memory), shelves_(memory) {}

    [[nodiscard]] std::size_t size() const noexcept { return live_; }
    /// One past the last position in use.
    [[nodiscard]] std::uint32_t end() const noexcept { return end_; }
    [[nodiscard]] EZ_DETAIL_INLINE roster_page& page_of(std::uint32_t position) const noexcept {
        return *pages_[position / page_size];
    }
    [[nodiscard]] record* at(std::uint32_t position) const noexcept {
        return page_of(position).owner[position % page_size];
    }

    /// Adds a polled sequence at the end.
    EZ_DETAIL_INLINE void add(record& r) {
        if (end_ == pages_.size() * page_size) add_page();
        r.position = end_++;
        page_of(r.position).owner[r.position % page_size] = &r;
        ++live_;
        poll(r);
    }

    EZ_DETAIL_INLINE void remove(const record& r) noexcept {
        sleep(r, endless);
        page_of(r.position).owner[r.position % page_size] = nullptr;
        --live_;
    }

    EZ_DETAIL_INLINE void poll(const record& r) noexcept { mark_polled(r.position / page_size, bit(r.position)); }

    EZ_DETAIL_INLINE void sleep(const record& r, ticks until) noexcept {
        roster_page& page = page_of(r.position);
        page.awake &= ~bit(r.position);
        page.polled &= ~bit(r.position);
        set_wake(r.position, r.clock(), until);
    }

    /// Lets a kernel play the sequence until `until`.
    EZ_DETAIL_INLINE void run(const record& r, ticks until, const runner& how) {
        sleep(r, until);
        set_runner(r.position, how);
    }

    /// Polls every sleeper whose time has come.
    void rouse(const clocks& now) noexcept {
        for (std::size_t s = 0; s < shelves_.size(); ++s) {
            if (!is_due(shelves_[s].earliest, now)) continue;
            clocks earliest{{endless, endless}};
            for (std::size_t p = s * page_size; p < lesser((s + 1) * page_size, pages_.size()); ++p) {
                roster_page& page = *pages_[p];
                if (is_due(page.earliest, now)) mark_polled(p, take_due(page, now));
                for (int c = 0; c < 2; ++c) earliest.at[c] = lesser(earliest.at[c], page.earliest.at[c]);
            }
            shelves_[s].earliest = earliest;
        }
    }

    /// The first page from `index` on that has an awake sequence, or -1.
    [[nodiscard]] std::int64_t next_awake_page(std::size_t index) noexcept {
        std::uint64_t ahead = ~std::uint64_t{0} << (index % page_size);
        for (std::size_t s = index / page_size; s < shelves_.size(); ++s, ahead = ~std::uint64_t{0}) {
            while (const std::uint64_t found = shelves_[s].awake & ahead) {
                const std::size_t p = s * page_size + lowest_bit(found);
                if (pages_[p]->awake != 0) return static_cast<std::int64_t>(p);
                shelves_[s].awake &= ~bit(lowest_bit(found));
            }
        }
        return -1;
    }

    /// Fetches what the next two pages will need, in a roster too large for the cache.
    EZ_DETAIL_INLINE void prefetch_after(std::size_t index) const noexcept {
        if (end_ < 4096 || index + 3 >= pages_.size()) return;
        const roster_page& next = *pages_[index + 1];
        const roster_page& later = *pages_[index + 2];
        EZ_DETAIL_PREFETCH(pages_[index + 3]);
        for (std::uint64_t rest = next.polled; rest != 0; rest &= rest - 1) {
            const record* r = next.owner[lowest_bit(rest)];
            EZ_DETAIL_PREFETCH(r->cursor);
        }
        for (std::uint64_t rest = later.polled; rest != 0; rest &= rest - 1) {
            const record* r = later.owner[lowest_bit(rest)];
            EZ_DETAIL_PREFETCH(r);
            EZ_DETAIL_PREFETCH(&r->generation);
        }
        if (end_ < 65'536) return;
        for (std::uint64_t rest = next.awake & ~next.polled; rest != 0; rest &= rest - 1)
            EZ_DETAIL_PREFETCH(next.runners->who[lowest_bit(rest)] + 1);
        for (std::size_t at = 0; at < sizeof(runner_table) && later.runners != nullptr; at += 64)
            EZ_DETAIL_PREFETCH(reinterpret_cast<const char*>(later.runners) + at);
    }

    /// Closes the gaps that dead sequences left, once they are half of all. Not during an update.
    EZ_DETAIL_INLINE void tidy() {
        if (end_ >= 2 * live_ + page_size) compact();
    }

    void shrink() {
        compact();
        while (pages_.size() * page_size >= std::size_t{end_} + page_size) {
            roster_page* page = pages_.pop();
            if (page->runners != nullptr) memory_->destroy(page->runners);
            memory_->destroy(page);
            shelves_[pages_.size() / page_size].awake &= ~bit(static_cast<std::uint32_t>(pages_.size()));
        }
        shelves_.truncate((pages_.size() + page_size - 1) / page_size);
        pages_.shrink();
        shelves_.shrink();
    }

private:
    /// Sums up 64 pages, so that idle ones cost nothing.
    struct shelf {
        std::uint64_t awake;
        clocks earliest;
    };

    static bool is_due(const clocks& wake, const clocks& now) noexcept {
        return wake.at[0] <= now.at[0] || wake.at[1] <= now.at[1];
    }

    static std::uint64_t take_due(roster_page& page, const clocks& now) noexcept {
        std::uint64_t due = 0;
        page.earliest = {{endless, endless}};
        if (page.unscaled == 0) {
            for (std::uint32_t i = 0; i < page_size; ++i) due |= std::uint64_t{page.wake[i] <= now.at[0]} << i;
            for (std::uint64_t rest = due; rest != 0; rest &= rest - 1) page.wake[lowest_bit(rest)] = endless;
            ticks least[4] = {endless, endless, endless, endless};
            for (std::uint32_t i = 0; i < page_size; i += 4) {
                for (std::uint32_t k = 0; k < 4; ++k) least[k] = lesser(least[k], page.wake[i + k]);
            }
            page.earliest.at[0] = lesser(lesser(least[0], least[1]), lesser(least[2], least[3]));
            return due;
        }
        for (std::uint32_t i = 0; i < page_size; ++i) {
            const std::uint64_t clock = (page.unscaled >> i) & 1U;
            if (page.wake[i] <= now.at[clock]) {
                due |= bit(i);
                page.wake[i] = endless;
            }
            page.earliest.at[clock] = lesser(page.earliest.at[clock], page.wake[i]);
        }
        return due;
    }

    EZ_DETAIL_INLINE void mark_awake(std::size_t index, std::uint64_t bits) noexcept {
        pages_[index]->awake |= bits;
        shelves_[index / page_size].awake |= std::uint64_t{1} << (index % page_size);
    }

    EZ_DETAIL_INLINE void mark_polled(std::size_t index, std::uint64_t bits) noexcept {
        pages_[index]->polled |= bits;
        mark_awake(index, bits);
    }

    EZ_DETAIL_INLINE void set_wake(std::uint32_t position, std::uint32_t clock, ticks until) noexcept {
        roster_page& page = page_of(position);
        page.wake[position % page_size] = until;
        page.unscaled = (page.unscaled & ~bit(position)) | (std::uint64_t{clock} << (position % page_size));
        page.earliest.at[clock] = lesser(page.earliest.at[clock], until);
        ticks& overall = shelves_[position / page_size / page_size].earliest.at[clock];
        overall = lesser(overall, until);
    }

    EZ_DETAIL_INLINE void set_runner(std::uint32_t position, const runner& how) {
        roster_page& page = page_of(position);
        if (page.runners == nullptr) page.runners = memory_->make<runner_table>();
        const std::uint32_t lane = position % page_size;
        page.runners->kernel[lane] = how.kernel;
        page.runners->who[lane] = how.who;
        page.runners->start[lane] = how.when.start;
        page.runners->span[lane] = how.when.span;
        mark_awake(position / page_size, bit(position));
    }

    EZ_DETAIL_NOINLINE void add_page() {
        if (pages_.size() == shelves_.size() * page_size) shelves_.push({0, {{endless, endless}}});
        pages_.push(memory_->make<roster_page>());
    }

    EZ_DETAIL_NOINLINE void compact() {
        std::uint32_t to = 0;
        for (std::uint32_t from = 0; from < end_; ++from) {
            roster_page& page = page_of(from);
            const std::uint32_t lane = from % page_size;
            record* r = page.owner[lane];
            if (r == nullptr || to++ == from) continue;
            const bool polled = (page.polled & bit(from)) != 0;
            if (!polled && (page.awake & bit(from)) != 0) {
                const runner_table& hot = *page.runners;
                set_runner(to - 1, {hot.kernel[lane], hot.who[lane], {hot.start[lane], hot.span[lane], 0}});
            }
            page.awake &= ~bit(from);
            page.polled &= ~bit(from);
            page.owner[lane] = nullptr;
            r->position = to - 1;
            page_of(to - 1).owner[(to - 1) % page_size] = r;
            set_wake(to - 1, (page.unscaled >> lane) & 1U, std::exchange(page.wake[lane], endless));
            if (polled) poll(*r);
        }
        end_ = to;
    }

    pool* memory_;
    buffer<roster_page*> pages_;
    buffer<shelf> shelves_;
    std::uint32_t end_ = 0;
    std::uint32_t live_ = 0;
};

}  // namespace ez::detail
