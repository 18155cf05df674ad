// The free lists of coroutine frames.
#pragma once

#include <bit>
#include <ez/detail/engine/store/pool.hpp>
#include <ez/task/task.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

class frame_pool {
public:
    static void* allocate(std::size_t size) {
        spare*& list = lists().by_class[class_of(size)];
        if (list == nullptr) return ::operator new(size_of(class_of(size)));
        EZ_DETAIL_UNPOISON(list, size);
        return std::exchange(list, list->next);
    }

    static void deallocate(void* frame, std::size_t size) noexcept {
        if (lists().closed) return ::operator delete(frame);
        static thread_local const closer at_thread_exit;
        spare*& list = lists().by_class[class_of(size)];
        list = new (frame) spare{list};
        EZ_DETAIL_POISON(list + 1, size - sizeof(spare));
    }

    static void reserve(std::size_t count) {
        for (std::size_t kind = 0; kind <= class_of(4096); ++kind) {
            std::size_t held = 0;
            for (const spare* one = lists().by_class[kind]; one != nullptr; one = one->next) ++held;
            for (; held < count; ++held) deallocate(::operator new(size_of(kind)), size_of(kind));
        }
    }

private:
    struct spare {
        spare* next;
    };

    /// Has no destructor, so a frame may still be freed after `closer` has run.
    struct spares {
        spare* by_class[80];
        bool closed;
    };

    struct closer {
        ~closer() {
            lists().closed = true;
            for (spare*& list : lists().by_class) {
                while (list != nullptr) ::operator delete(std::exchange(list, list->next));
            }
        }
    };

    static spares& lists() noexcept {
        static thread_local spares own{};
        return own;
    }

    // Sizes go up by 64 bytes to 1 KiB, and then by doubling.
    static constexpr std::size_t class_of(std::size_t size) noexcept {
        return size <= 1024 ? (size - 1) / 64 : 15 + static_cast<std::size_t>(std::bit_width((size - 1) >> 10U));
    }

    static constexpr std::size_t size_of(std::size_t kind) noexcept {
        return kind < 16 ? (kind + 1) * 64 : std::size_t{1024} << (kind - 15);
    }
};

EZ_DETAIL_BODY void* allocate_frame(std::size_t size) { return frame_pool::allocate(size); }
EZ_DETAIL_BODY void deallocate_frame(void* frame, std::size_t size) noexcept { frame_pool::deallocate(frame, size); }

}  // namespace detail

EZ_DETAIL_BODY void reserve_tasks(std::size_t count) {
    detail::frame_pool::reserve(detail::min_of<std::size_t>(count, 65536));
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
