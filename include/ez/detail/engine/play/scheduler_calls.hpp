// What code in headers may ask of a scheduler, which it knows only by name.
#pragma once

#include <ez/core/errc.hpp>
#include <ez/detail/core/callable.hpp>
#include <ez/detail/core/link_check.hpp>
#include <ez/detail/core/time.hpp>
#include <ez/detail/engine/store/apart.hpp>
#include <ez/detail/engine/store/handle.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/pool.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

pool& pool_of(scheduler_state& world) noexcept;

struct error_handler {
    virtual void report(const error& fault) = 0;
    virtual void release(pool& memory) noexcept = 0;

protected:
    ~error_handler() = default;
};

/// The game's function for the time of a driven group.
struct outside_clock : apart_node {
    given_time (*ask)(outside_clock&) = nullptr;
};

template <callable F>
struct outside_clock_of : outside_clock {
    explicit outside_clock_of(F&& given) : fn(std::move(given)) {
        ask = [](outside_clock& own) { return given_time{static_cast<outside_clock_of&>(own).fn()}; };
    }

    F fn;
};

/// Calls `fn` for the sequence of each step that owns a part of `range`, and then for that of each offset on it.
void each_writing_sequence(const scheduler_state& world, byte_range range, function_ref<const handle&> fn);

/// Gives whether a place that a call of the scheduler was given is usable, and reports if not.
bool accept_place(scheduler_state& world, const char* call, bool is_null);

struct value_type;

/// Ends the steps on `range`. This and the next are in stopping_impl.hpp.
void stop_steps_on(scheduler_state& world, byte_range range);

/// Puts in `velocity` the units a second of those numbers of a value that have an owner.
void find_velocity_at(scheduler_state& world, std::uint64_t address, const value_type& type, double* velocity);

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
