// Memory for coroutine frames. A frame is made before its scheduler is known, so each thread has a pool.
#pragma once

#include <cstddef>
#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// Takes memory now for `count` tasks that live at once on this thread, with up to 4 KiB of locals each. That is 15 KiB
/// a task, since their sizes are not known yet.
void reserve_tasks(std::size_t count);

namespace detail {

[[nodiscard]] void* allocate_frame(std::size_t size);
/// Any thread may free a frame, which then joins the pool of that thread.
void deallocate_frame(void* frame, std::size_t size) noexcept;

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
