// The curves that have a name. Each has a type of its own, so that it inlines wherever it is passed.
#pragma once

#include <ez/detail/easing/formulas.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Anything that turns progress into progress.
template <class F>
concept easing_function = !detail::number<std::remove_cvref_t<F>> && requires(std::remove_cvref_t<F> & fn, float t) {
    { fn(t) } -> detail::number;
};

namespace detail {

template <std::uint8_t Curve>
struct named_curve {
    static constexpr std::uint8_t index = Curve;

    [[nodiscard]] EZ_DETAIL_INLINE_ENTRY constexpr float operator()(float t) const noexcept {
        return evaluate<Curve>(t);
    }
};

using linear_curve = named_curve<0>;

template <class E>
concept named = std::same_as<E, named_curve<E::index>>;

template <easing_function E>
EZ_DETAIL_INLINE constexpr float eased(E& curve, float t) {
    return static_cast<float>(curve(t));
}

}  // namespace detail

/// Easing curves. They clamp their input, and all but the shapes give exactly 0 at 0 and 1 at 1.
namespace ease {

/// Constant speed.
inline constexpr detail::named_curve<0> linear{};

/// @{
/// t^2: at the start, at the end, or at both.
inline constexpr detail::named_curve<1> in_quad{};
inline constexpr detail::named_curve<2> out_quad{};
inline constexpr detail::named_curve<3> in_out_quad{};
/// @}

/// @{
/// t^3: at the start, at the end, or at both.
inline constexpr detail::named_curve<4> in_cubic{};
inline constexpr detail::named_curve<5> out_cubic{};
inline constexpr detail::named_curve<6> in_out_cubic{};
/// @}

/// @{
/// t^4: at the start, at the end, or at both.
inline constexpr detail::named_curve<7> in_quart{};
inline constexpr detail::named_curve<8> out_quart{};
inline constexpr detail::named_curve<9> in_out_quart{};
/// @}

/// @{
/// t^5: at the start, at the end, or at both.
inline constexpr detail::named_curve<10> in_quint{};
inline constexpr detail::named_curve<11> out_quint{};
inline constexpr detail::named_curve<12> in_out_quint{};
/// @}

/// @{
/// A quarter of a sine wave: at the start, at the end, or at both.
inline constexpr detail::named_curve<13> in_sine{};
inline constexpr detail::named_curve<14> out_sine{};
inline constexpr detail::named_curve<15> in_out_sine{};
/// @}

/// @{
/// Doubles every tenth of the way: at the start, at the end, or at both.
inline constexpr detail::named_curve<16> in_expo{};
inline constexpr detail::named_curve<17> out_expo{};
inline constexpr detail::named_curve<18> in_out_expo{};
/// @}

/// @{
/// A quarter of a circle: at the start, at the end, or at both.
inline constexpr detail::named_curve<19> in_circ{};
inline constexpr detail::named_curve<20> out_circ{};
inline constexpr detail::named_curve<21> in_out_circ{};
/// @}

/// @{
/// Overshoots by a tenth: at the start, at the end, or at both.
inline constexpr detail::named_curve<22> in_back{};
inline constexpr detail::named_curve<23> out_back{};
inline constexpr detail::named_curve<24> in_out_back{};
/// @}

/// @{
/// Swings like a spring: at the start, at the end, or at both.
inline constexpr detail::named_curve<25> in_elastic{};
inline constexpr detail::named_curve<26> out_elastic{};
inline constexpr detail::named_curve<27> in_out_elastic{};
/// @}

/// @{
/// Bounces like a ball: at the start, at the end, or at both.
inline constexpr detail::named_curve<28> in_bounce{};
inline constexpr detail::named_curve<29> out_bounce{};
inline constexpr detail::named_curve<30> in_out_bounce{};
/// @}

/// A shape that swells and returns to 0: sin^3(pi t).
inline constexpr detail::named_curve<detail::beat_curve> beat{};

/// A shape like the flight of a thrown ball: 4t(1 - t).
inline constexpr detail::named_curve<detail::arc_curve> arc{};

}  // namespace ease

/// Penner's classic form: the value at time `t` of a change by `c` from `b` that lasts `d`.
/// Gives `b + c` when `d` is zero.
template <easing_function E>
[[nodiscard]] constexpr float penner(E curve, float t, float b, float c, float d) {
    return b + c * detail::eased(curve, d > 0 ? detail::clamped(t / d, 0.0F, 1.0F) : 1.0F);
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
