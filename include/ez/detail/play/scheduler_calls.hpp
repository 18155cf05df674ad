// What code in headers may ask of a scheduler, which it knows only by name.
#pragma once

#include <ez/core/errc.hpp>
#include <ez/core/link_check.hpp>
#include <ez/detail/batch/batch_shape.hpp>
#include <ez/detail/program/drawn_step.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

pool& pool_of(scheduler_state& world) noexcept;

/// Runs `fn` as one public call.
void as_call(scheduler_state& world, function_ref<> fn);
/// Runs user code. The outermost call rethrows what it throws.
void attempt(scheduler_state& world, function_ref<> fn) noexcept;

struct error_handler {
    virtual void report(const error& fault) = 0;
    virtual void release(pool& memory) noexcept = 0;

protected:
    ~error_handler() = default;
};

/// Whether a step may go on using its place, after user code has run.
bool may_touch(scheduler_state& world, const step& s);
/// Ends the sequence of a step as a binding does, because a lookup has found nothing.
void end_for_missing_value(scheduler_state& world, const step& s) noexcept;
void report_computed_nan(scheduler_state& world, const step& s);
/// Has the player look at the sequence of a step.
void poll_sequence_of(scheduler_state& world, const step& s) noexcept;

/// Lets the steps of a scheduler know this curve by its number, and gives that.
std::uint32_t use_curve(scheduler_state& world, const curve_code& code) noexcept;
float ease_by_number(const scheduler_state& world, std::uint32_t curve, float progress);
float ease_by_data(const curve_data& curve, float progress);

/// Adds a blend of floats with a named curve to the arrays of its batch.
template <std::uint32_t Shape>
void join_arrays(scheduler_state& world, place_step& s, const timing& when, const float* from, const float* to);
/// Adds a step that draws itself to the batches.
void join_others(scheduler_state& world, place_step& s, const timing& when);
void leave_batch(scheduler_state& world, place_step& s) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
