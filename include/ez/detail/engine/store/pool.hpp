// The memory of one scheduler: slabs cut into blocks that are reused by size.
#pragma once

#include <cstddef>
#include <ez/detail/core/number.hpp>
#include <new>
#include <utility>

// With this macro, AddressSanitizer also sees misuse of pooled blocks. Every file must agree on it.
#if defined(EZ_DETAIL_ASAN) && defined(EZ_POISON_POOL)
#include <sanitizer/asan_interface.h>
#define EZ_DETAIL_POISON(block, size) ASAN_POISON_MEMORY_REGION(block, size)
#define EZ_DETAIL_UNPOISON(block, size) ASAN_UNPOISON_MEMORY_REGION(block, size)
#else
#define EZ_DETAIL_POISON(block, size) static_cast<void>(size)
#define EZ_DETAIL_UNPOISON(block, size) static_cast<void>(size)
#endif

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Anything shaped like a `std::pmr::memory_resource`, whose header is slow to compile.
template <class R>
concept memory_resource = requires(R& resource, void* block, std::size_t size) {
    { resource.allocate(size, size) } -> std::same_as<void*>;
    resource.deallocate(block, size, size);
};

/// Where a scheduler's memory comes from: `operator new` unless the host says otherwise.
class upstream {
public:
    constexpr upstream() noexcept = default;

    template <memory_resource R>
    explicit upstream(R* resource) noexcept
        : resource_(resource), exchange_([](void* self, void* block, std::size_t size, std::size_t align) -> void* {
              if (block == nullptr) return static_cast<R*>(self)->allocate(size, align);
              static_cast<R*>(self)->deallocate(block, size, align);
              return nullptr;
          }) {}

    [[nodiscard]] void* allocate(std::size_t size) const {
        return resource_ != nullptr ? exchange_(resource_, nullptr, size, alignof(std::max_align_t))
                                    : ::operator new(size);
    }

    void deallocate(void* block, std::size_t size) const noexcept {
        if (block == nullptr) return;
        if (resource_ != nullptr) exchange_(resource_, block, size, alignof(std::max_align_t));
        else ::operator delete(block);
    }

private:
    void* resource_ = nullptr;
    void* (*exchange_)(void*, void*, std::size_t, std::size_t) = nullptr;
};

struct cell_link;

class pool {
public:
    static constexpr std::size_t usual_first_slab = std::size_t{16} * 1024;

    explicit pool(upstream source = {}, std::size_t first_slab = usual_first_slab) noexcept
        : first_slab_(first_slab), source_(source) {}
    pool(const pool&) = delete;
    pool& operator=(const pool&) = delete;
    ~pool();

    [[nodiscard]] const upstream& source() const noexcept { return source_; }

    /// The first of the cells within it whose values have a destructor; see values/cells.hpp.
    [[nodiscard]] cell_link*& owning_cells() noexcept { return cut_.owning_cells; }

    /// The bytes that `save` writes.
    [[nodiscard]] std::size_t image_size() const noexcept;

    /// Copies all its blocks, and which of them are free.
    void save(char* image) const noexcept;

    /// Puts them all back where they were. There must have been no `shrink` since.
    void load(const char* image) noexcept;

    /// Sizes go up by words to 512 bytes, by cache lines to 8 KiB, and then by doubling.
    static constexpr std::size_t class_of(std::size_t size, std::size_t align) noexcept {
        if (size <= 512 && align <= 8) return (size - 1) / 8;
        if (size <= 8192) return 64 + (size - 1) / line;
        return 192 + static_cast<std::size_t>(std::bit_width((size - 1) >> 14U));
    }

    /// `kind` is what `class_of` gives.
    [[nodiscard]] void* allocate(std::size_t size, std::size_t align, std::size_t kind) {
        if (align > line) return allocate_aligned(size, align);
        free_block* block = cut_.free[kind];
        if (block == nullptr) return carve(kind);
        cut_.free[kind] = block->next;
        EZ_DETAIL_UNPOISON(block, size);
        return block;
    }

    [[nodiscard]] void* allocate(std::size_t size, std::size_t align = 8) {
        return allocate(size, align, class_of(size, align));
    }

    void deallocate(void* block, std::size_t size, std::size_t align, std::size_t kind) noexcept {
        if (align > line) return set_free(static_cast<void**>(block)[-1], class_of(size + align, line));
        set_free(block, kind);
    }

    void deallocate(void* block, std::size_t size, std::size_t align = 8) noexcept {
        deallocate(block, size, align, class_of(size, align));
    }

    /// A constructor that throws leaves its block unused until the pool ends.
    template <object T, class... Args>
    requires std::constructible_from<T, Args...>
    [[nodiscard]] T* make(Args&&... args) {
        return new (allocate(sizeof(T), alignof(T))) T(static_cast<Args&&>(args)...);
    }

    template <object T>
    void destroy(T* made) noexcept {
        made->~T();
        deallocate(made, sizeof(T), alignof(T));
    }

    /// Makes sure that `bytes` can be handed out in blocks of any size with no call upstream.
    void reserve(std::size_t bytes);

    /// Gives back every slab that has no block in use.
    void shrink();

private:
    struct free_block {
        free_block* next;
    };

    /// They are cut in the order of their list. Those after the `current` one are empty, whatever they say.
    struct slab {
        slab* next;
        std::size_t size;
        std::size_t used;    ///< Header and padding included.
        std::size_t carved;  ///< Blocks alone.
        std::size_t idle;
    };

    static constexpr std::size_t line = 64;
    static constexpr std::size_t class_count = 243;
    static constexpr std::size_t largest_slab = std::size_t{256} * 1024;

    static constexpr std::size_t size_of(std::size_t kind) noexcept {
        if (kind < 64) return (kind + 1) * 8;
        return kind < 192 ? (kind - 63) * line : std::size_t{16384} << (kind - 192);
    }

    void set_free(void* block, std::size_t kind) noexcept {
        cut_.free[kind] = new (block) free_block{cut_.free[kind]};
        EZ_DETAIL_POISON(cut_.free[kind] + 1, size_of(kind) - sizeof(free_block));
    }

    /// Cuts a run of blocks, so that those of one size lie together. A run is a small share of the whole,
    /// so few blocks lie unused.
    void* carve(std::size_t kind);

    /// Slabs stay small beside the whole, since one block in use keeps `shrink` from freeing its slab.
    void add_slab(std::size_t bytes);

    void free_slab(slab* old) noexcept;

    /// The next slab that is in use, or for null the first.
    [[nodiscard]] slab* after(const slab* s) const noexcept {
        return s == cut_.current ? nullptr : (s != nullptr ? s->next : slabs_);
    }

    /// For an alignment above that of a cache line. The word before the block leads to the start of a larger one.
    void* allocate_aligned(std::size_t size, std::size_t align);

    /// Tells AddressSanitizer again which blocks are free, after a copy has touched all.
    void poison_free_blocks() const noexcept;

    struct cutting {
        free_block* free[class_count] = {};
        slab* current = nullptr;
        cell_link* owning_cells = nullptr;
    };

    cutting cut_;
    slab* slabs_ = nullptr;
    std::size_t held_ = 0;
    std::size_t first_slab_;
    upstream source_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
