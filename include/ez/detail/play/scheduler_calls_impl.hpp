// The bodies of scheduler_calls.hpp.
#pragma once

#include <ez/detail/batch/kernels.hpp>
#include <ez/detail/play/bindings.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY pool& pool_of(scheduler_state& world) noexcept { return world.memory; }

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void attempt(scheduler_state& world, function_ref<> fn) noexcept {
    world.attempt(fn);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void as_call(scheduler_state& world, function_ref<> fn) {
    ++world.depth;
    world.attempt(fn);
    if (world.depth == 1) settle(world);
    if (--world.depth == 0 && world.first_exception)
        std::rethrow_exception(std::exchange(world.first_exception, nullptr));
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool may_touch(scheduler_state& world, const step& s) {
    return owner_of(*s.parent).live && may_act(world, root_around(*s.parent), *s.parent);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void end_for_missing_value(scheduler_state& world, const step& s) noexcept {
    end_now(world, owner_of(*s.parent), ending::unbound);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_computed_nan(scheduler_state& world, const step& s) {
    report(&world, errc::bad_value, "computed()",
           "the function gave NaN or a turn with no axis, so the step goes nowhere this time. Check what it returns.",
           &owner_of(*s.parent));
}

EZ_DETAIL_BODY void poll_sequence_of(scheduler_state& world, const step& s) noexcept {
    world.order.poll(root_around(*s.parent));
}

EZ_DETAIL_BODY std::uint32_t use_curve(scheduler_state& world, const curve_code& code) noexcept {
    curve_code& known = world.curves[code.index];
    // The first stays, since a file built with other flags may round otherwise.
    if (known.scalar == nullptr) known.scalar = code.scalar;
    if (known.vector == nullptr) known.vector = code.vector;
    return code.index;
}

EZ_DETAIL_BODY float ease_by_number(const scheduler_state& world, std::uint32_t curve, float progress) {
    return world.curves[curve].scalar(progress);
}

EZ_DETAIL_BODY float ease_by_data(const curve_data& curve, float progress) { return curve.at(progress); }

template <std::uint32_t Shape>
void join_arrays(scheduler_state& world, place_step& s, const timing& when, const float* from, const float* to) {
    const std::uint32_t curve = s.curve;
    world.batched.add<floats_in(Shape)>(s, {curve, Shape, world.curves[curve].vector, &store_chunk<Shape>}, when, from,
                                        to);
}

#if defined(EZ_SEPARATE_COMPILATION)
template void join_arrays<1>(scheduler_state&, place_step&, const timing&, const float*, const float*);
template void join_arrays<2>(scheduler_state&, place_step&, const timing&, const float*, const float*);
template void join_arrays<3>(scheduler_state&, place_step&, const timing&, const float*, const float*);
template void join_arrays<4>(scheduler_state&, place_step&, const timing&, const float*, const float*);
template void join_arrays<color_shape>(scheduler_state&, place_step&, const timing&, const float*, const float*);
#endif

EZ_DETAIL_BODY void join_others(scheduler_state& world, place_step& s, const timing& when) {
    world.batched.add(s, when);
}
EZ_DETAIL_BODY void leave_batch(scheduler_state& world, place_step& s) noexcept { world.batched.remove(s); }

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
