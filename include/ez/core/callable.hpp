// Questions about the callables that users hand over.
#pragma once

#include <ez/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Whether `fn` is a null function pointer, an empty `std::function` or the like.
template <object F>
constexpr bool is_empty(const F& fn) noexcept {
    if constexpr (std::is_pointer_v<F>) {
        return fn == nullptr;
    } else if constexpr (requires { fn.operator bool(); }) {
        return !fn.operator bool();
    } else {
        return false;
    }
}

/// What `fn` gives if that is a bool, and else true.
template <std::invocable F>
constexpr bool call_for_bool(F& fn) {
    if constexpr (std::same_as<std::invoke_result_t<F&>, bool>) return fn();
    else return static_cast<void>(fn()), true;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
