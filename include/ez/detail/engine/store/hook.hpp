// The callbacks that belong to a sequence rather than to a place in it.
#pragma once

#include <ez/detail/engine/store/closure.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

enum class hook_kind : std::uint8_t { complete, kill, loop, update, binding };

/// A callback that belongs to a sequence rather than to a place in it. Its closure follows it in memory.
struct hook {
    [[nodiscard]] closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }

    hook* next = nullptr;  ///< In the order added. The last leads back to the first.
    hook_kind kind = hook_kind::complete;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
