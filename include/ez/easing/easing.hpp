// Curves that are chosen at run time.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/core/shared.hpp>
#include <ez/detail/easing/formulas.hpp>
#include <ez/easing/named.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

using plain_curve = float (*)(float);

template <std::uint8_t Curve>
constexpr float call_named(float t) noexcept {
    return evaluate<Curve>(t);
}

template <class Indices>
struct named_functions;

template <std::uint8_t... Curves>
struct named_functions<std::integer_sequence<std::uint8_t, Curves...>> {
    static constexpr plain_curve at[sizeof...(Curves)] = {&call_named<Curves>...};
};

using named_indices = std::make_integer_sequence<std::uint8_t, named_count>;

/// The kinds of curve, numbered on from the named ones.
enum curve_kind : std::uint8_t {
    bezier_kind = named_count,
    steps_kind,
    back_kind,
    elastic_kind,
    random_kind,
    function_kind
};

/// What an `easing` holds.
struct curve_data {
    float parameter[4] = {};
    plain_curve function = nullptr;
    /// The reversals (0) and mirrorings (1) applied, outermost in the lowest bit, under a leading 1.
    std::uint32_t wrappers = 1;
    std::uint8_t kind = 0;

    friend constexpr bool operator==(const curve_data&, const curve_data&) noexcept = default;

    [[nodiscard]] constexpr float bare(float t) const {
        const auto wide = [this](int i) { return static_cast<double>(parameter[i]); };
        switch (kind) {
            case bezier_kind: return bezier_curve_at({parameter[0], parameter[1], parameter[2], parameter[3]}, t);
            case steps_kind: return staircase(parameter[0], static_cast<jump>(static_cast<int>(parameter[1])), t);
            case back_kind: return t <= 0 ? 0 : 1 - back_in(1 - t, parameter[0]);
            case elastic_kind: return elastic_out(parameter[0], parameter[1], t);
            case random_kind: return flicker(static_cast<std::uint64_t>(wide(0) * 0x1p24 + wide(1)), t);
            case function_kind: return function(t);
            default: return named_functions<named_indices>::at[kind](t);
        }
    }

    [[nodiscard]] constexpr float at(float t) const {
        t = clamped(t, 0.0F, 1.0F);
        if (wrappers == 1) return bare(t);
        float offset = 0;
        float scale = 1;
        for (std::uint32_t rest = wrappers; rest > 1; rest >>= 1U) {
            const bool mirrored = (rest & 1U) != 0;
            if (!mirrored || t >= 0.5F) {
                offset += scale;
                scale = -scale;
                t = 1 - t;
            }
            if (mirrored) {
                scale /= 2;
                t *= 2;
            }
        }
        return offset + scale * bare(t);
    }

    /// Its number among the named curves, or `named_count` if it is none of them.
    [[nodiscard]] constexpr std::uint8_t named_index() const noexcept {
        return wrappers == 1 && kind < named_count ? kind : named_count;
    }
};

}  // namespace detail

/// Any built-in curve, or a function without captures, as a small trivially copyable value.
class easing {
public:
    /// Linear.
    constexpr easing() noexcept = default;

    /// One of the named curves.
    template <detail::named E>
    constexpr easing(E /*curve*/) noexcept {
        data_.kind = E::index;
    }

    /// A function, or a lambda with no captures. A null pointer gives linear.
    template <std::convertible_to<detail::plain_curve> F>
    constexpr easing(F function) noexcept {
        data_.function = function;
        if (!std::is_pointer_v<F> && !std::is_null_pointer_v<F>) data_.kind = detail::function_kind;
        else data_.kind = data_.function != nullptr ? detail::function_kind : 0;
    }

    /// For the library's own use.
    constexpr explicit easing(const detail::curve_data& data) noexcept : data_(data) {}

    /// The curve at `t`, which is clamped to [0, 1].
    [[nodiscard]] constexpr float operator()(float t) const { return data_.at(t); }

    /// Whether both are the same curve with the same parameters.
    friend constexpr bool operator==(const easing&, const easing&) noexcept = default;

    /// For the library's own use.
    friend constexpr const detail::curve_data& detail_data(const easing& curve) noexcept { return curve.data_; }

private:
    detail::curve_data data_;
};

namespace detail {

constexpr easing make_easing(curve_kind kind, float a, float b = 0, float c = 0, float d = 0) noexcept {
    const auto sane = [](float value) { return is_nan(value) ? 0 : clamped(value, -1e18F, 1e18F); };
    return easing{curve_data{{sane(a), sane(b), sane(c), sane(d)}, nullptr, 1, kind}};
}

/// Wrappers past the thirty-first are dropped.
constexpr easing wrapped(const easing& curve, bool mirrored) noexcept {
    curve_data data = detail_data(curve);
    if (!mirrored && data.wrappers > 1 && (data.wrappers & 1U) == 0) data.wrappers >>= 1U;
    else if (data.wrappers < 0x80000000U) data.wrappers = (data.wrappers << 1U) | (mirrored ? 1U : 0U);
    return easing{data};
}

template <easing_function F, bool Mirrored>
struct wrapped_function {
    F inner;

    [[nodiscard]] constexpr float operator()(float t) const {
        t = clamped(t, 0.0F, 1.0F);
        if (!Mirrored) return 1 - eased(inner, 1 - t);
        return t < 0.5F ? eased(inner, 2 * t) / 2 : 1 - eased(inner, 2 * (1 - t)) / 2;
    }
};

/// A curve that an `easing` cannot hold.
template <class F>
concept foreign_curve = easing_function<F> && !std::convertible_to<F, easing>;

}  // namespace detail

namespace ease {

/// The CSS curve through two control points. `x1` and `x2` are clamped to [0, 1].
[[nodiscard]] constexpr easing cubic_bezier(float x1, float y1, float x2, float y2) noexcept {
    return detail::make_easing(detail::bezier_kind, detail::clamped(x1, 0.0F, 1.0F), y1,
                               detail::clamped(x2, 0.0F, 1.0F), y2);
}

/// The CSS staircase. `count` is raised to 1, or to 2 for `jump::none`.
[[nodiscard]] constexpr easing steps(int count, jump where = jump::end) noexcept {
    return detail::make_easing(detail::steps_kind,
                               static_cast<float>(detail::clamped(count, where == jump::none ? 2 : 1, 1 << 23)),
                               static_cast<float>(static_cast<int>(where)));
}

/// Eases out past the end and comes back. The default is `out_back`.
[[nodiscard]] constexpr easing back(float overshoot = detail::back_overshoot) noexcept {
    return detail::make_easing(detail::back_kind, overshoot);
}

/// Eases out with swings of `period`. `amplitude` is raised to 1. The defaults are `out_elastic`.
[[nodiscard]] constexpr easing elastic(float amplitude = 1, float period = 0.3F) noexcept {
    return detail::make_easing(detail::elastic_kind, detail::clamped(amplitude, 1.0F, 1e18F),
                               detail::clamped(period, 1e-4F, 1e18F));
}

/// A shape that flickers in [0, 1]: a pure function of t and `seed`, 0 at 0 and 1 at 1.
[[nodiscard]] constexpr easing random(std::uint64_t seed = 0) noexcept {
    const std::uint64_t bits = detail::scramble(seed);
    return detail::make_easing(detail::random_kind, static_cast<float>(bits >> 40U),
                               static_cast<float>(bits & 0xffffffU));
}

/// @{
/// Turns an out curve into its in curve, and back.
[[nodiscard]] constexpr easing reverse(const easing& curve) noexcept { return detail::wrapped(curve, false); }

template <detail::foreign_curve F>
[[nodiscard]] constexpr detail::wrapped_function<F, false> reverse(F curve) {
    return {std::move(curve)};
}
/// @}

/// @{
/// Makes an in-out curve of an in curve.
[[nodiscard]] constexpr easing mirror(const easing& curve) noexcept { return detail::wrapped(curve, true); }

template <detail::foreign_curve F>
[[nodiscard]] constexpr detail::wrapped_function<F, true> mirror(F curve) {
    return {std::move(curve)};
}
/// @}

}  // namespace ease

// A curve of any kind, which owns what it needs.

/// Holds any `float(float)` callable. Copies share it; built-in curves need no allocation.
class curve {
public:
    /// Linear.
    curve() noexcept = default;

    /// Anything that an `easing` can hold.
    template <std::convertible_to<easing> E>
    curve(E function) noexcept : simple_(function) {}

    /// Any other callable. An empty one gives linear.
    template <detail::foreign_curve F>
    requires(!std::same_as<F, curve>) curve(F function)
        : owned_(detail::is_empty(function) ? nullptr : new holder<F>(std::move(function))) {}

    /// The curve at `t`, which is clamped to [0, 1].
    [[nodiscard]] float operator()(float t) const {
        return owned_ ? owned_->at(detail::clamped(t, 0.0F, 1.0F)) : simple_(t);
    }

    /// For the library's own use.
    friend bool detail_is_linear(const curve& given) noexcept { return !given.owned_ && given.simple_ == easing{}; }

private:
    struct erased : detail::counted {
        virtual float at(float t) = 0;
    };

    template <easing_function F>
    struct holder final : erased {
        explicit holder(F fn) : function(std::move(fn)) {}
        float at(float t) override { return detail::eased(function, t); }
        F function;
    };

    easing simple_;
    detail::shared<erased> owned_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
