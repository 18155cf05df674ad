// The bodies of access.hpp.
#pragma once

#include <ez/detail/write/access.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_closure(scheduler_state& world, place_step& made, void* after,
                                                   const closure_source& source) {
    struct unfinished_step {
        scheduler_state& world;
        place_step* made;

        ~unfinished_step() {
            if (made != nullptr) made->release(world);
        }
    } guard{world, &made};
    const std::uint64_t address = source.type->move_in(*::new (after) closure{source.type}, source.callable);
    guard.made = nullptr;
    made.curve = source.curve & 63U;
    made.is_property = source.has_property;
    if (made.is_property != 0) made.address = address;
    if (made.is_property != 0 || has_user_curve(made)) made.is.pure = false;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void free_with_closure(pool& memory, void* block, std::size_t size,
                                                         std::size_t align) noexcept {
    closure& own = *reinterpret_cast<closure*>(static_cast<char*>(block) + size);
    own.destroy();
    memory.deallocate(block, size + own.type->size, align);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
