// The bodies of pool.hpp.
#pragma once

#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/pool.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <object Node, callable<Node*> P, callable<Node*> F>
void drop_if(Node*& list, P unwanted, F dispose) noexcept {
    for (Node** link = &list; *link != nullptr;) {
        if (unwanted(*link)) dispose(std::exchange(*link, (*link)->next));
        else link = &(*link)->next;
    }
}

EZ_DETAIL_BODY pool::~pool() {
    while (slabs_ != nullptr) free_slab(std::exchange(slabs_, slabs_->next));
}

EZ_DETAIL_BODY void pool::reserve(std::size_t bytes) {
    if (slabs_ == nullptr || slabs_->size - slabs_->used < bytes) add_slab(bytes);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void pool::shrink() {
    std::size_t count = 0;
    for (const slab* s = slabs_; s != nullptr; s = s->next) ++count;
    if (count == 0) return;
    auto** sorted = static_cast<slab**>(source_.allocate(count * sizeof(void*)));
    std::size_t placed = 0;
    for (slab* s = slabs_; s != nullptr; s = s->next) {
        s->idle = 0;
        std::size_t at = placed++;
        for (; at > 0 && key_of(sorted[at - 1]) < key_of(s); --at) sorted[at] = sorted[at - 1];
        sorted[at] = s;
    }
    const auto home = [&](const free_block* block) -> slab& {
        return *sorted[count_leading(count, [&](std::size_t i) { return key_of(sorted[i]) > key_of(block); })];
    };
    for (std::size_t kind = 0; kind < class_count; ++kind) {
        for (const free_block* block = free_[kind]; block != nullptr; block = block->next)
            home(block).idle += size_of(kind);
    }
    for (free_block*& list : free_) {
        drop_if(
            list, [&](const free_block* block) { return home(block).idle == home(block).carved; }, [](free_block*) {});
    }
    drop_if(
        slabs_, [](const slab* s) { return s->idle == s->carved; }, [&](slab* s) { free_slab(s); });
    source_.deallocate(static_cast<void*>(sorted), count * sizeof(void*));
    for (std::uint32_t& cut : population_) cut = 0;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void* pool::carve(std::size_t kind) {
    const std::size_t size = size_of(kind);
    const std::size_t align = size % line == 0 ? line : 8;
    if (slabs_ == nullptr || slabs_->size - slabs_->used < size + align) add_slab(size + align);
    slab& from = *slabs_;
    from.used += static_cast<std::size_t>(0 - (key_of(&from) + from.used)) & (align - 1);
    char* first = reinterpret_cast<char*>(&from) + from.used;
    const std::size_t room = min_of(from.size - from.used, largest_slab) / size;
    const std::size_t count = max_of<std::size_t>(min_of<std::size_t>(room, population_[kind] / 128), 1);
    population_[kind] += static_cast<std::uint32_t>(count);
    from.used += count * size;
    from.carved += count * size;
    for (std::size_t i = count - 1; i > 0; --i) set_free(first + i * size, kind);
    return first;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void pool::add_slab(std::size_t bytes) {
    const std::size_t usual =
        slabs_ == nullptr ? first_slab_ : clamped(held_ / 64, min_of(2 * first_slab_, largest_slab), largest_slab);
    const std::size_t size = max_of(bytes + sizeof(slab), usual);
    slabs_ = new (source_.allocate(size)) slab{slabs_, size, sizeof(slab), 0, 0};
    held_ += size;
}

EZ_DETAIL_BODY void pool::free_slab(slab* old) noexcept {
    EZ_DETAIL_UNPOISON(old, old->size);
    held_ -= old->size;
    source_.deallocate(old, old->size);
}

}}}  // namespace ez::detail
