// A static that is never destroyed, since the game's own statics may use it as they are.
#pragma once

#include <ez/detail/core/number.hpp>
#include <utility>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <object T>
union immortal {
    T value;

    template <class... Args>
    explicit immortal(Args&&... args) : value(std::forward<Args>(args)...) {}
    ~immortal() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
