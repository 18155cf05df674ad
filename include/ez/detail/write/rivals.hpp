// Finding the other steps on a value, and where they are at the instant that is being played.
#pragma once

#include <ez/detail/play/bindings.hpp>
#include <ez/detail/write/ownership.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Calls `fn(index, bytes)` for the components of a writer that overlap `range`, cut to that range.
template <callable<std::size_t, byte_range> F>
void each_unit_over(const writer_step& s, byte_range range, F fn) {
    const std::uint64_t unit = s.type().unit;
    const std::uint64_t end = min_of(range.end, s.range().end);
    for (std::uint64_t i = (max_of(range.begin, s.address) - s.address) / unit; s.address + i * unit < end; ++i) {
        const std::uint64_t begin = s.address + i * unit;
        fn(static_cast<std::size_t>(i), byte_range{max_of(begin, range.begin), min_of(begin + unit, end)});
    }
}

/// Calls `fn` for the writers over `range` that are still filed when it comes to them. It may run user code.
EZ_DETAIL_NOINLINE inline void each_writer_over(scheduler_state& world, byte_range range, const place_step* except,
                                                function_ref<writer_step&> fn) {
    borrowed<address_entry*> found{world.entry_stack};
    world.addresses.each_over(range, [&](address_entry& other) {
        if (other.is_channel == 0 && &other != except) found.push(&other);
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (auto& other = static_cast<writer_step&>(*found[i]); other.is.filed) fn(other);
    }
}

/// Calls `fn(channel, part)` for the channels of the components of `value`.
template <callable<channel&, void*> F>
EZ_DETAIL_INLINE void each_channel_in(const scheduler_state& world, const value_view& value, F fn) {
    world.addresses.each_over(value.range, [&](address_entry& other) EZ_DETAIL_INLINE_LAMBDA {
        if (other.is_channel != 0 && value.holds(other.range(), *static_cast<channel&>(other).type))
            fn(static_cast<channel&>(other), value.at(other.address));
    });
}

/// An active writer, at the instant of the event that is being played.
struct rival {
    moment now;
    double rate;  ///< Its ticks for each of its clock.
    bool newer;   ///< It has been played further, and started after that instant.
    bool own;     ///< It belongs to the sequence that asks.
    bool drawn;   ///< Its place shows that moment already.
};

inline rival rival_at_instant(const scheduler_state& world, const sequence_state* asker,
                              const writer_step& s) noexcept {
    const sequence_state& root = root_around(*s.parent);
    const bool own = &root == asker;
    const local_time local = time_in(*s.parent, own ? root.time : root.time_at(world.instant(root.clock())));
    const double rate = root.velocity() * local.rate;
    const ticks elapsed = local.time - s.start;
    const timing still{-elapsed, 1, static_cast<float>(min_of(s.length, 1e37)), 0};
    const bool newer = !own && (rate > 0 ? elapsed < -half_tick : rate < 0 && elapsed > s.length + half_tick);
    return {still.at(0, s.length), rate, newer, own, !own && (rate == 0 || !world.updating)};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
