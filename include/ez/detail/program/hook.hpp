// The callbacks that belong to a sequence rather than to a place in it.
#pragma once

#include <ez/detail/store/closure.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

enum class hook_kind : std::uint8_t { complete, kill, loop, update, binding };

/// A callback of a sequence. Its closure follows it in memory.
struct hook {
    hook* next = nullptr;  ///< In the order added. The last leads back to the first.
    hook_kind kind = hook_kind::complete;

    [[nodiscard]] EZ_DETAIL_INLINE closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
