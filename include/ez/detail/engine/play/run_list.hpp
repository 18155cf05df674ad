// All sequences in spawn order, and which of them need an update.
#pragma once

#include <ez/detail/core/simd.hpp>
#include <ez/detail/engine/play/page.hpp>
#include <ez/detail/engine/program/held_steps.hpp>
#include <ez/detail/engine/program/sequence_state.hpp>
#include <ez/detail/engine/values/clock_set.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class run_list {
public:
    explicit run_list(pool& memory) noexcept : memory_(&memory), pages_(memory), summaries_(memory) {}

    [[nodiscard]] std::size_t size() const noexcept { return live_; }
    /// One past the last position in use.
    [[nodiscard]] std::uint32_t end() const noexcept { return end_; }
    [[nodiscard]] run_page& page_of(std::uint32_t position) const noexcept { return *pages_[position / page_size]; }
    [[nodiscard]] sequence_state* at(std::uint32_t position) const noexcept {
        return page_of(position).owner[position % page_size];
    }

    void make_room() {
        if (end_ / page_size == pages_.size()) add_page();
    }

    /// Adds a polled sequence at the end, after `make_room`.
    void add(sequence_state& s) noexcept {
        const std::uint32_t position = end_;
        run_page& page = page_of(position);
        s.position = end_++;
        ++live_;
        page.owner[position % page_size] = &s;
        page.occupied |= bit(position);
        mark_awake(page, position);
        page.polled |= bit(position);
    }

    void remove(const sequence_state& s) noexcept {
        const std::uint32_t position = s.position;
        run_page& page = page_of(position);
        page.occupied &= ~bit(position);
        page.running &= page.occupied;
        page.polled &= page.occupied;
        if ((page.other_clocks & bit(position)) != 0) leave_clock(page, position);
        page.tied &= page.occupied;
        page.disturbed = true;
        page.wake[position % page_size] = endless;
        page.owner[position % page_size] = nullptr;
        --live_;
    }

    /// Gives up the free positions at the end, from `least` on.
    void trim(std::uint32_t least) noexcept {
        while (end_ > least && at(end_ - 1) == nullptr) --end_;
    }

    void poll(sequence_state& s) noexcept {
        s.parked = false;
        run_page& page = page_of(s.position);
        mark_awake(page, s.position);
        page.polled |= bit(s.position);
        page.disturbed = true;
    }

    [[nodiscard]] bool is_polled(const sequence_state& s) const noexcept {
        return (page_of(s.position).polled & bit(s.position)) != 0;
    }

    /// Says whether the ties of a sequence are to be asked at the start of each update.
    void set_tied(const sequence_state& s, bool tied) noexcept {
        run_page& page = page_of(s.position);
        page.tied = tied ? page.tied | bit(s.position) : page.tied & ~bit(s.position);
        any_tied_ = any_tied_ || tied;
    }

    /// Calls `fn`, which may run user code, for the sequences that `set_tied` chose.
    template <callable<sequence_state&> F>
    void each_tied(F fn) {
        if (!std::exchange(any_tied_, false)) return;
        // By index: user code may add a page.
        for (std::size_t p = 0; p < pages_.size(); ++p) {  // NOLINT(modernize-loop-convert)
            const run_page& page = *pages_[p];
            any_tied_ = any_tied_ || page.tied != 0;
            for (std::uint64_t rest = page.tied; rest != 0; rest &= (rest - 1) & page.tied)
                fn(*page.owner[lowest_bit(rest)]);
        }
    }

    void make_room_for_clock(const sequence_state& s) { clocks_of(page_of(s.position)); }

    /// Takes note of the clock that a polled sequence follows from now on, after `make_room_for_clock`.
    void set_clock(const sequence_state& s) noexcept {
        run_page& page = page_of(s.position);
        if ((page.other_clocks & bit(s.position)) != 0) leave_clock(page, s.position);
        if (s.clock != 0) join_clock(page, s.position, s.clock);
        page.wake[s.position % page_size] = endless;
    }

    void sleep(const sequence_state& s, ticks until) noexcept {
        const std::uint32_t position = s.position;
        run_page& page = page_of(position);
        page.running &= ~bit(position);
        page.polled &= ~bit(position);
        set_wake(page, position, until);
    }

    /// Has a closure called with its progress in each update, until the sequence wakes.
    void run(const sequence_state& s, const lambda_step& applied) {
        const std::uint32_t position = s.position;
        run_page& page = page_of(position);
        mark_awake(page, position);
        set_runner(page, position % page_size, applied.tween, tween_type_in(*applied.tween), applied.began,
                   applied.span);
    }

    /// Has a list of steps applied in each update, until the sequence wakes.
    void run_all(const sequence_state& s, step* first) {
        run_page& page = page_of(s.position);
        mark_awake(page, s.position);
        set_list(page, s.position % page_size, first);
    }

    /// Polls every sleeper whose time has come.
    void wake_due(const clock_set& clocks) noexcept {
        for (std::size_t s = 0; s < summaries_.size(); ++s) {
            if (summaries_[s].earliest <= clocks[0].now) wake_pages(s, clocks[0]);
            if (summaries_[s].other_clocks != 0) wake_on_other_clocks(s, clocks);
        }
    }

    /// The first page from `index` on that has an awake sequence, or -1.
    [[nodiscard]] std::int64_t next_awake_page(std::size_t index) noexcept {
        std::uint64_t ahead = ~std::uint64_t{0} << (index % page_size);
        for (std::size_t s = index / page_size; s < summaries_.size(); ++s, ahead = ~std::uint64_t{0}) {
            while (const std::uint64_t found = summaries_[s].awake & ahead) {
                const std::size_t p = s * page_size + lowest_bit(found);
                if (pages_[p]->awake() != 0) return static_cast<std::int64_t>(p);
                summaries_[s].awake &= ~bit(lowest_bit(found));
            }
        }
        return -1;
    }

    /// Closes the gaps that dead sequences left, once they are two thirds of all. Not during an update.
    void tidy() {
        if (end_ >= 3 * live_ + page_size / 2) compact();
    }

    void shrink() {
        compact();
        while (pages_.size() * page_size >= std::size_t{end_} + page_size) {
            run_page* page = pages_.pop();
            if (page->runners != nullptr) memory_->destroy(page->runners);
            if (page->clocks != nullptr) memory_->destroy(page->clocks);
            memory_->destroy(page);
            summaries_[pages_.size() / page_size].other_clocks &= ~bit(static_cast<std::uint32_t>(pages_.size()));
            summaries_[pages_.size() / page_size].awake &= ~bit(static_cast<std::uint32_t>(pages_.size()));
        }
        summaries_.truncate((pages_.size() + page_size - 1) / page_size);
        pages_.shrink();
        summaries_.shrink();
    }

private:
    /// Sums up 64 pages, so that idle ones cost nothing.
    struct summary {
        std::uint64_t awake;
        std::uint64_t other_clocks;  ///< The pages that may have sequences on those.
        ticks earliest;
    };

    [[nodiscard]] summary& summary_of(std::uint32_t position) const noexcept {
        return summaries_[position / page_size / page_size];
    }

    /// To be called before a bit of the page is set.
    void mark_awake(const run_page& page, std::uint32_t position) const noexcept {
        if (page.awake() == 0) summary_of(position).awake |= bit(position / page_size);
    }

    void set_wake(run_page& page, std::uint32_t position, ticks until) const noexcept {
        page.wake[position % page_size] = until;
        if (!EZ_DETAIL_LIKELY((page.other_clocks & bit(position)) == 0)) {
            ticks& earliest = page.clocks->of_lane(bit(position)).earliest;
            earliest = min_of(earliest, until);
        } else if (until < page.earliest) {
            page.earliest = until;
            summary_of(position).earliest = min_of(summary_of(position).earliest, until);
        }
    }

    EZ_DETAIL_NOINLINE void join_clock(run_page& page, std::uint32_t position, std::uint32_t clock) noexcept {
        page.other_clocks |= bit(position);
        page.clocks->add(bit(position), clock);
        summary_of(position).other_clocks |= bit(position / page_size);
    }

    EZ_DETAIL_NOINLINE static void leave_clock(run_page& page, std::uint32_t position) noexcept {
        page.other_clocks &= ~bit(position);
        page.clocks->remove(bit(position));
    }

    clock_table& clocks_of(run_page& page) {
        if (page.clocks == nullptr) page.clocks = memory_->make<clock_table>();
        return *page.clocks;
    }

    EZ_DETAIL_NOINLINE void wake_pages(std::size_t index, const clock_state& clock) noexcept {
        ticks earliest = endless;
        for (std::size_t p = index * page_size; p < min_of((index + 1) * page_size, pages_.size()); ++p) {
            run_page& page = *pages_[p];
            if (wake_lanes(page, ~page.other_clocks, clock, page.earliest))
                summaries_[index].awake |= bit(static_cast<std::uint32_t>(p));
            earliest = min_of(earliest, page.earliest);
        }
        summaries_[index].earliest = earliest;
    }

    EZ_DETAIL_NOINLINE void wake_on_other_clocks(std::size_t index, const clock_set& clocks) noexcept {
        summary& all = summaries_[index];
        for (std::uint64_t rest = all.other_clocks; rest != 0; rest &= rest - 1) {
            run_page& page = *pages_[index * page_size + lowest_bit(rest)];
            if (page.other_clocks == 0) all.other_clocks &= ~bit(lowest_bit(rest));
            for (clock_lanes& own : *page.clocks) {
                if (wake_lanes(page, own.lanes, clocks[own.clock], own.earliest)) all.awake |= bit(lowest_bit(rest));
            }
        }
    }

    static bool wake_lanes(run_page& page, std::uint64_t lanes, const clock_state& clock, ticks& earliest) noexcept {
        const std::uint64_t due = earliest <= clock.now ? find_due(page.wake, lanes, clock, earliest) : 0;
        page.polled |= due;
        return due != 0;
    }

    runner_table& runners_of(run_page& page) {
        if (page.runners == nullptr) add_runners(page);
        return *page.runners;
    }

    EZ_DETAIL_COLD void add_runners(run_page& page) { page.runners = memory_->make<runner_table>(); }

    void set_runner(run_page& page, std::uint32_t lane, void* tween, const tween_type& type, ticks start, float span) {
        runner_table& hot = runners_of(page);
        if (hot.sole != &type) hot.sole = (page.running & ~hot.lists & ~bit(lane)) == 0 ? &type : nullptr;
        page.running |= bit(lane);
        hot.lists &= ~bit(lane);
        hot.who[lane] = tween;
        hot.start[lane] = start;
        hot.span[lane] = span;
    }

    void set_list(run_page& page, std::uint32_t lane, void* applied) {
        runner_table& hot = runners_of(page);
        page.running |= bit(lane);
        hot.lists |= bit(lane);
        hot.who[lane] = applied;
    }

    EZ_DETAIL_COLD void add_page() {
        if (pages_.size() == summaries_.size() * page_size) summaries_.push({0, 0, endless});
        pages_.make_room();
        pages_.push(memory_->make<run_page>());
    }

    EZ_DETAIL_HOT void compact() {
        // The tables come first, so that running out of memory leaves all as it was.
        std::uint32_t to = 0;
        for (std::uint32_t from = 0; from < end_; from += page_size) {
            const run_page& page = page_of(from);
            const auto count = static_cast<std::uint32_t>(std::popcount(page.occupied));
            for (const std::uint32_t target : {to, to + count - 1}) {
                if (page.running != 0) runners_of(page_of(target));
                if (page.other_clocks != 0) clocks_of(page_of(target));
            }
            to += count;
        }
        to = 0;
        for (std::uint32_t from = 0; from < end_; from += page_size) {
            if (to == from && page_of(from).occupied == ~std::uint64_t{0}) to += page_size;
            else to = move_page(page_of(from), to);
        }
        end_ = to;
    }

    /// Moves the sequences of a page to the positions from `to` on, and gives the next free one.
    std::uint32_t move_page(run_page& from, std::uint32_t to) {
        const std::uint64_t polled = std::exchange(from.polled, 0);
        const std::uint64_t running = std::exchange(from.running, 0) & ~polled;
        const std::uint64_t other_clocks = std::exchange(from.other_clocks, 0);
        if (other_clocks != 0) from.clocks->clear();
        const std::uint64_t tied = std::exchange(from.tied, 0);
        const runner_table* hot = from.runners;
        const tween_type* sole = running != 0 ? hot->sole : nullptr;
        for (std::uint64_t rest = std::exchange(from.occupied, 0); rest != 0; rest &= rest - 1, ++to) {
            const std::uint32_t old = lowest_bit(rest);
            const std::uint32_t lane = to % page_size;
            run_page& page = page_of(to);
            if (lane == 0) {
                // The next update works these out again.
                summary_of(to).awake |= bit(to / page_size);
                page.earliest = summary_of(to).earliest = 0;
            }
            page.owner[lane] = std::exchange(from.owner[old], nullptr);
            page.owner[lane]->position = to;
            page.wake[lane] = std::exchange(from.wake[old], endless);
            page.occupied |= bit(lane);
            if (((polled | other_clocks | tied | running) & bit(old)) == 0) continue;
            page.polled |= ((polled >> old) & 1U) << lane;
            if ((other_clocks & bit(old)) != 0) join_clock(page, to, page.owner[lane]->clock);
            page.tied |= ((tied >> old) & 1U) << lane;
            if ((running & bit(old)) == 0) continue;
            if ((hot->lists & bit(old)) != 0) set_list(page, lane, hot->who[old]);
            else
                set_runner(page, lane, hot->who[old], sole != nullptr ? *sole : tween_type_in(hot->closure_at(old)),
                           hot->start[old], hot->span[old]);
        }
        return to;
    }

    pool* memory_;
    buffer<run_page*> pages_;
    buffer<summary> summaries_;
    std::uint32_t end_ = 0;
    std::uint32_t live_ = 0;
    bool any_tied_ = false;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
