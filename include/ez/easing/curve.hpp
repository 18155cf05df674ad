// A curve of any kind, which owns what it needs.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/core/shared.hpp>
#include <ez/easing/easing.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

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

}  // namespace ez::inline EZ_DETAIL_VERSION
