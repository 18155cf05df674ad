// The rows of a list as they come, change places and go.
#pragma once

#include <ez/detail/immediate/kept_value.hpp>
#include <ez/sequence/scheduler.hpp>
#include <functional>
#include <span>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// How long the rows of a `presence` take, in seconds.
struct presence_options {
    detail::given_time enter = 0.2;  ///< For `shown` to go from 0 to 1,
    detail::given_time exit = 0.2;   ///< and back.
    detail::given_time move = 0.2;   ///< For `index` to glide to a new place.
};

/// Keeps the keys of a list until they have left, so that an interface which is drawn anew in each frame can show them
/// go. It plays by a scheduler's clock, and allocates only when the list is longer than it has ever been.
template <std::copyable Key, std::invocable<const Key&> Hash = std::hash<Key>>
requires std::equality_comparable<Key>
class presence {
public:
    /// What to draw for one key.
    struct row {
        Key key;       ///< As it was given.
        float index;   ///< It glides to the key's place in the list. A row that is leaving keeps its last place.
        float shown;   ///< It goes evenly from 0 to 1 as the key comes, and back as it goes.
        bool leaving;  ///< Whether the key is no longer in the list.
    };

    /// Plays by the default scheduler.
    presence() = default;

    /// The same. A time that is negative or NaN is reported, and counts as zero.
    explicit presence(const presence_options& options) : options_(options) {}

    /// Plays by `owner`. Once that is gone, rows come and go at once.
    presence(scheduler& owner, const presence_options& options = {})
        : options_(options), scheduler_(detail_state(owner).handles.reference()) {}

    /// To be called in each frame with the keys that the list has now. Gives their rows in that order, and each that is
    /// leaving after the row that it followed. They are good until the next call. A key that comes twice is reported.
    template <class Keys = std::initializer_list<Key>>
    requires requires(Keys& keys) { static_cast<Key>(*std::begin(keys)); }
    std::span<const row> sync(Keys&& keys) {
        if (scheduler_.home == nullptr) scheduler_ = detail_state(default_scheduler()).handles.reference();
        const detail::scheduler_state* world = scheduler_.world();
        const detail::ticks now = world != nullptr ? world->clocks.uptime() : detail::endless;
        given_.clear();
        for (auto&& one : keys) given_.push_back(static_cast<Key>(one));
        const bool has_repeats = !is_unchanged() && !rearrange(now);
        show(now, world != nullptr && world->clocks.group(0).wanted.reduced);
        report_faults(has_repeats);
        return rows_;
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    struct entry {
        Key key;
        detail::kept_value<float> index;
        detail::kept_value<float> shown;
        bool is_claimed = false;  ///< While the rows are rearranged: the new list has it.
    };

    [[nodiscard]] static bool is_leaving(const entry& one) noexcept { return one.shown.goal() == 0; }

    [[nodiscard]] bool is_unchanged() const {
        std::size_t next = 0;
        for (const entry& one : entries_) {
            if (!is_leaving(one) && (next == given_.size() || !(one.key == given_[next++]))) return false;
        }
        return next == given_.size();
    }

    /// The bucket that has the index of a key's entry, or else the free one that it would go in.
    std::size_t& bucket_of(const Key& key) {
        auto at = static_cast<std::size_t>(detail::scramble(static_cast<std::uint64_t>(Hash{}(key))));
        while (buckets_[at % buckets_.size()] != none && !(entries_[buckets_[at % buckets_.size()]].key == key)) ++at;
        return buckets_[at % buckets_.size()];
    }

    /// A fade that turns round goes back at the pace of a whole one.
    static void fade(entry& one, float goal, detail::ticks now, detail::given_time whole) {
        if (one.shown.goal() == goal) return;
        const auto way = static_cast<double>(detail::abs_of(goal - one.shown.value()));
        one.shown.tween_to(goal, now, detail::floor_of(way * detail::duration_ticks(whole)), {});
    }

    /// Gives whether no key came twice.
    bool rearrange(detail::ticks now) {
        move_on(now);
        const std::size_t old_count = entries_.size();
        buckets_.assign(2 * (old_count + given_.size()) + 1, none);
        for (std::size_t i = 0; i < old_count; ++i) bucket_of(entries_[i].key) = i;
        order_.clear();
        for (const Key& key : given_) {
            const auto place = static_cast<float>(order_.size());
            std::size_t& index = bucket_of(key);
            if (index == none) {
                entries_.push_back({key, detail::kept_value<float>{place}, detail::kept_value<float>{0}});
                index = entries_.size() - 1;
            }
            entry& one = entries_[index];
            if (std::exchange(one.is_claimed, true)) continue;
            order_.push_back(index);
            fade(one, 1, now, options_.enter);
            if (one.index.goal() != place)
                one.index.tween_to(place, now, detail::duration_ticks(options_.move), ease::out_cubic);
        }
        put_in_order(now, old_count);
        return order_.size() == given_.size();
    }

    void put_in_order(detail::ticks now, std::size_t old_count) {
        spare_.clear();
        const auto add_leaving = [&](std::size_t first) {
            for (std::size_t i = first; i < old_count && !entries_[i].is_claimed; ++i) {
                fade(entries_[i], 0, now, options_.exit);
                spare_.push_back(entries_[i]);
            }
        };
        add_leaving(0);
        for (const std::size_t index : order_) {
            spare_.push_back(entries_[index]);
            spare_.back().is_claimed = false;
            add_leaving(index + 1);
        }
        entries_.swap(spare_);
    }

    /// Also drops the rows that have left.
    void move_on(detail::ticks now) {
        for (entry& one : entries_) {
            one.index.move_on(now);
            one.shown.move_on(now);
        }
        std::erase_if(entries_, [](const entry& one) { return is_leaving(one) && !one.shown.is_moving(); });
    }

    void show(detail::ticks now, bool reduced) {
        // With no scheduler, a later time than any ends all that has just begun.
        move_on(detail::is_endless(now) ? 4 * now : now);
        rows_.clear();
        for (const entry& one : entries_)
            rows_.push_back(
                {one.key, reduced ? one.index.goal() : one.index.value(), one.shown.value(), is_leaving(one)});
    }

    void report_faults(bool has_repeats) {
        if (has_repeats)
            detail::report_argument(
                scheduler_, errc::bad_value, "sync()",
                "a key comes twice, so only its first row is shown. Give each row a key of its own.");
        for (detail::given_time* time : {&options_.enter, &options_.exit, &options_.move}) {
            if (time->valid()) continue;
            *time = 0;
            detail::report_duration(scheduler_, "presence");
        }
    }

    presence_options options_;
    detail::handle scheduler_;
    std::vector<entry> entries_;
    std::vector<row> rows_;
    // These are only room to work in.
    std::vector<Key> given_;
    std::vector<entry> spare_;
    std::vector<std::size_t> order_;
    std::vector<std::size_t> buckets_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
