// The bodies of access.hpp.
#pragma once

#include <ez/detail/build/builder.hpp>
#include <ez/detail/write/access.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A step that has no closure yet frees itself as one that needs none.
EZ_DETAIL_NOINLINE inline void move_closure_in(scheduler_state& world, place_step& made, void* after,
                                               const step_access& access) {
    struct unfinished_step {
        scheduler_state& world;
        place_step* made;

        ~unfinished_step() {
            if (made != nullptr) made->release(world);
        }
    } guard{world, &made};
    const std::uint64_t address = access.type->move_in(*::new (after) closure{access.type}, access.own);
    guard.made = nullptr;
    made.curve = access.curve & 63U;
    made.is_property = access.address == 0;
    if (made.is_property != 0) made.address = address;
    if (made.is_property != 0 || has_user_curve(made)) made.is.pure = false;
}

EZ_DETAIL_BODY bool append_place_step(const handle& h, scheduler_state& world, place_step& made, void* after,
                                      const step_access& access, ticks length, const char* call) {
    made.address = access.address;
    if (access.type != nullptr) move_closure_in(world, made, after, access);
    if (access.named != nullptr) {
        use_curve(world, *access.named);
        made.curve = access.named->index & 63U;
    }
    return append_to(h, world, made, length, call);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void free_with_closure(pool& memory, void* block, std::size_t size,
                                                         std::size_t align) noexcept {
    closure& own = *reinterpret_cast<closure*>(static_cast<char*>(block) + size);
    own.destroy();
    memory.deallocate(block, size + own.type->size, align);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
