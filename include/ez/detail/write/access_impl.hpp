// The bodies of access.hpp.
#pragma once

#include <ez/detail/write/access.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// The bytes in front of a step that has a link, which keep the step aligned.
constexpr std::size_t room_for_link(std::size_t align) noexcept {
    return (sizeof(value_link) + align - 1) & ~(align - 1);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void* allocate_with_extras(scheduler_state& world, std::size_t size,
                                                             std::size_t align, const step_extras& extras) {
    const std::size_t lead = extras.links != nullptr ? room_for_link(align) : 0;
    const std::size_t tail = extras.type != nullptr ? extras.type->size : 0;
    return static_cast<char*>(pool_of(world).allocate(lead + size + tail, align)) + lead;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_extras(scheduler_state& world, place_step& made, void* after,
                                                  const step_extras& extras) {
    if (extras.links != nullptr) {
        (::new (&link_before(made)) value_link)->world = &world;
        made.is_linked = 1;
    }
    if (extras.type == nullptr) return;
    struct unfinished_step {
        scheduler_state& world;
        place_step* made;

        ~unfinished_step() {
            if (made != nullptr) made->release(world);
        }
    } guard{world, &made};
    const std::uint64_t address = extras.type->move_in(*::new (after) closure{extras.type}, extras.callable);
    guard.made = nullptr;
    made.curve = extras.curve & 63U;
    made.is_property = extras.has_property;
    if (made.is_property != 0) made.address = address;
    if (made.is_property != 0 || has_user_curve(made)) made.is.pure = false;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool find_by_closure(scheduler_state& world, place_step& s, closure& own) {
    const auto find = static_cast<const access_type*>(own.type)->find;
    if (find == nullptr || find(own)) return true;
    end_for_missing_value(world, s);
    return false;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void free_with_extras(pool& memory, void* block, std::size_t size, std::size_t align,
                                                        bool has_closure, bool has_link) noexcept {
    if (has_closure) {
        closure& own = *reinterpret_cast<closure*>(static_cast<char*>(block) + size);
        own.destroy();
        size += own.type->size;
    }
    const std::size_t lead = has_link ? room_for_link(align) : 0;
    memory.deallocate(static_cast<char*>(block) - lead, lead + size, align);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
