// Questions about the callables that users hand over.
#pragma once

#include <ez/core/number.hpp>

namespace ez::detail {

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

}  // namespace ez::detail
