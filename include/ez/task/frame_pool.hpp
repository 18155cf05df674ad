// Memory for coroutine frames. A frame is made before its scheduler is known, so each thread has a pool.
#pragma once

#include <cstddef>
#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

[[nodiscard]] void* allocate_frame(std::size_t size);
/// Any thread may free a frame, which then joins the pool of that thread.
void deallocate_frame(void* frame, std::size_t size) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
