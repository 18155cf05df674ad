// What immediate mode keeps for each key, for as long as that is asked for.
#pragma once

#include <ez/detail/engine/store/buffer.hpp>
#include <ez/detail/engine/store/tag_index.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A key that is not asked for in so many updates is forgotten.
inline constexpr std::uint64_t updates_remembered = 120;

/// The start of an entry. The rest is plain data, which needs no destructor.
struct asked_entry {
    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }
    [[nodiscard]] bool is_remembered(std::uint64_t frame) const noexcept { return frame - asked < updates_remembered; }

    asked_entry* chained = nullptr;
    std::uint64_t filed_as = 0;
    const char* type = nullptr;
    std::uint64_t asked = 0;  ///< The number of the update after which it last was.
    std::uint32_t size = 0, align = 0;
};

/// An update does nothing to it. Forgotten entries are freed when it would have to grow.
class asked_table {
public:
    explicit asked_table(pool& memory) noexcept : memory_(&memory), all_(memory), by_key_(memory) {}

    /// Null if the key is new or forgotten.
    [[nodiscard]] asked_entry* find(std::uint64_t key, std::uint64_t frame) const noexcept {
        return by_key_.find(key, [frame](const asked_entry& entry) { return entry.is_remembered(frame); });
    }

    /// For a key that `find` does not know.
    template <std::derived_from<asked_entry> Entry>
    Entry& add(std::uint64_t key, std::uint64_t frame, const Entry& first) {
        static_assert(std::is_trivially_destructible_v<Entry> && alignof(Entry) <= 64,
                      "ez: animate() and towards() keep plain values, and this type owns memory. Use to() for it.");
        if (all_.size() >= crowded_) forget(frame);
        all_.make_room();
        by_key_.make_room();
        Entry& made = *memory_->make<Entry>(first);
        static_cast<asked_entry&>(made) = {nullptr, key, &type_mark<Entry>, frame, sizeof(Entry), alignof(Entry)};
        all_.push(&made);
        by_key_.insert(made);
        return made;
    }

    /// Frees the entries that are forgotten.
    void forget(std::uint64_t frame) noexcept {
        all_.keep_if([&](asked_entry* entry) {
            if (entry->is_remembered(frame)) return true;
            by_key_.erase(*entry);
            memory_->deallocate(entry, entry->size, entry->align);
            return false;
        });
        crowded_ = 2 * all_.size() + 16;
    }

    void reserve(std::size_t count) { by_key_.reserve(count); }

    void shrink() {
        all_.shrink();
        by_key_.shrink();
    }

private:
    pool* memory_;
    buffer<asked_entry*> all_;
    hash_chain<asked_entry> by_key_;
    std::size_t crowded_ = 0;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
