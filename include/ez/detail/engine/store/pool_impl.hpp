// The bodies of pool.hpp.
#pragma once

#include <cstring>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/pool.hpp>

EZ_DETAIL_BEGIN_EXACT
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
    if (cut_.current == nullptr || cut_.current->size - cut_.current->used < bytes) add_slab(bytes);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void pool::shrink() {
    for (slab*& spare = cut_.current != nullptr ? cut_.current->next : slabs_; spare != nullptr;)
        free_slab(std::exchange(spare, spare->next));
    std::size_t count = 0;
    for (const slab* s = slabs_; s != nullptr; s = s->next) ++count;
    if (count == 0) return;
    auto** sorted = static_cast<slab**>(source_.allocate(count * sizeof(void*)));
    std::size_t placed = 0;
    for (slab* s = slabs_; s != nullptr; s = s->next) {
        s->idle = 0;
        std::size_t at = placed++;
        for (; at > 0 && key_of(sorted[at - 1]) > key_of(s); --at) sorted[at] = sorted[at - 1];
        sorted[at] = s;
    }
    const auto home = [&](const free_block* block) -> slab& {
        return *sorted[count_leading(count, [&](std::size_t i) { return key_of(sorted[i]) < key_of(block); }) - 1];
    };
    for (std::size_t kind = 0; kind < class_count; ++kind) {
        for (const free_block* block = cut_.free[kind]; block != nullptr; block = block->next)
            home(block).idle += size_of(kind);
    }
    for (free_block*& list : cut_.free) {
        drop_if(
            list, [&](const free_block* block) { return home(block).idle == home(block).carved; }, [](free_block*) {});
    }
    drop_if(
        slabs_, [](const slab* s) { return s->idle == s->carved; }, [&](slab* s) { free_slab(s); });
    source_.deallocate(static_cast<void*>(sorted), count * sizeof(void*));
    cut_.current = slabs_;
    while (cut_.current != nullptr && cut_.current->next != nullptr) cut_.current = cut_.current->next;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void* pool::carve(std::size_t kind) {
    const std::size_t size = size_of(kind);
    const std::size_t align = size % line == 0 ? line : 8;
    reserve(size + align);
    slab& from = *cut_.current;
    from.used += static_cast<std::size_t>(0 - (key_of(&from) + from.used)) & (align - 1);
    char* first = reinterpret_cast<char*>(&from) + from.used;
    const std::size_t room = min_of(from.size - from.used, largest_slab);
    const std::size_t count = max_of<std::size_t>(min_of(room, held_ / 1024) / size, 1);
    from.used += count * size;
    from.carved += count * size;
    for (std::size_t i = count - 1; i > 0; --i) set_free(first + i * size, kind);
    return first;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void pool::add_slab(std::size_t bytes) {
    // After a `load`, the slabs that were added since are used again.
    while (slab* spare = cut_.current != nullptr ? cut_.current->next : slabs_) {
        EZ_DETAIL_UNPOISON(spare, spare->size);
        cut_.current = spare;
        *spare = {spare->next, spare->size, sizeof(slab), 0, 0};
        if (spare->size - spare->used >= bytes) return;
    }
    const std::size_t usual =
        slabs_ == nullptr ? first_slab_ : clamped(held_ / 64, min_of(2 * first_slab_, largest_slab), largest_slab);
    const std::size_t size = max_of(bytes + sizeof(slab), usual);
    slab* made = new (source_.allocate(size)) slab{nullptr, size, sizeof(slab), 0, 0};
    (cut_.current != nullptr ? cut_.current->next : slabs_) = made;
    cut_.current = made;
    held_ += size;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void* pool::allocate_aligned(std::size_t size, std::size_t align) {
    auto* whole = static_cast<char*>(allocate(size + align, line));
    char* block = whole + (align - static_cast<std::size_t>(key_of(whole) % align));
    reinterpret_cast<void**>(block)[-1] = whole;
    return block;
}

EZ_DETAIL_BODY std::size_t pool::image_size() const noexcept {
    std::size_t size = sizeof cut_;
    for (const slab* s = after(nullptr); s != nullptr; s = after(s)) size += s->used;
    return size;
}

EZ_DETAIL_BODY void pool::save(char* image) const noexcept {
    std::memcpy(image, &cut_, sizeof cut_);
    image += sizeof cut_;
    for (const slab* s = after(nullptr); s != nullptr; s = after(s)) {
        EZ_DETAIL_UNPOISON(s, s->used);
        std::memcpy(image, s, s->used);
        image += s->used;
    }
    poison_free_blocks();
}

EZ_DETAIL_BODY void pool::load(const char* image) noexcept {
    std::memcpy(static_cast<void*>(&cut_), image, sizeof cut_);
    image += sizeof cut_;
    for (slab* s = after(nullptr); s != nullptr; s = after(s)) {
        slab* const next = s->next;
        EZ_DETAIL_UNPOISON(s, s->size);
        std::memcpy(s, image, sizeof(slab));
        std::memcpy(s + 1, image + sizeof(slab), s->used - sizeof(slab));
        s->next = next;
        image += s->used;
    }
    poison_free_blocks();
}

EZ_DETAIL_BODY void pool::poison_free_blocks() const noexcept {
#if defined(EZ_DETAIL_ASAN) && defined(EZ_POISON_POOL)
    for (std::size_t kind = 0; kind < class_count; ++kind) {
        for (const free_block* block = cut_.free[kind]; block != nullptr; block = block->next)
            EZ_DETAIL_POISON(block + 1, size_of(kind) - sizeof(free_block));
    }
#endif
}

EZ_DETAIL_BODY void pool::free_slab(slab* old) noexcept {
    EZ_DETAIL_UNPOISON(old, old->size);
    held_ -= old->size;
    source_.deallocate(old, old->size);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
