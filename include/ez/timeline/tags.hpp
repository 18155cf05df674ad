// The index of sequences by id and by target.
#pragma once

#include <ez/timeline/record.hpp>
#include <ez/timeline/storage/hash_chain.hpp>
#include <string_view>

namespace ez::detail {

enum class tag_kind : std::uint8_t { everything, number, text, target };

/// Texts are known by a 64-bit hash, so that a selection need not own its text.
struct tag_key {
    tag_kind kind = tag_kind::everything;
    std::uint64_t value = 0;
};

constexpr std::uint64_t hash_of(std::string_view text) noexcept {
    std::uint64_t hash = text.size();
    for (const char c : text) hash = scramble(hash + static_cast<unsigned char>(c));
    return hash;
}

/// A copy of a text in pooled memory.
struct pooled_text {
    char* data = nullptr;
    std::size_t size = 0;

    [[nodiscard]] std::string_view view() const noexcept { return {data, size}; }

    void assign(pool& memory, std::string_view text) {
        if (text.empty()) return;
        data = static_cast<char*>(memory.allocate(text.size()));
        size = text.copy(data, text.size());
    }

    void release(pool& memory) const noexcept {
        if (data != nullptr) memory.deallocate(data, size);
    }
};

/// All the sequences with one key.
struct tag_list {
    tag_list* chained = nullptr;
    tag_key name;
    pooled_text text;
    ring members;

    [[nodiscard]] std::uint64_t key() const noexcept { return name.value; }
};

struct tag : ring {
    record* owner = nullptr;
    tag_list* list = nullptr;
    tag* sibling = nullptr;  ///< The owner's next tag.
};

class tags {
public:
    explicit tags(pool& memory) noexcept : memory_(&memory), lists_(memory.source()) {}

    /// Adding a key twice does nothing.
    void add(record& r, tag_key name, std::string_view text) {
        extras& more = extras_of(*memory_, r);
        tag_list* list = find(name);
        if (list == nullptr) {
            list = memory_->make<tag_list>();
            list->name = name;
            list->text.assign(*memory_, text);
            lists_.insert(*list);
        }
        // A repeat would be in both lists, so the shorter one decides.
        const ring* link = list->members.previous;
        for (const tag* own = more.tags; own != nullptr && link != &list->members;
             own = own->sibling, link = link->previous) {
            if (own->list == list || static_cast<const tag*>(link)->owner == &r) return;
        }
        auto* made = memory_->make<tag>();
        made->owner = &r;
        made->list = list;
        made->sibling = std::exchange(more.tags, made);
        list->members.push_back(*made);
    }

    void remove_all(extras& more) noexcept {
        while (tag* old = more.tags) {
            tag_list& list = *old->list;
            more.tags = old->sibling;
            memory_->destroy(old);
            if (!list.members.alone()) continue;
            lists_.erase(list);
            list.text.release(*memory_);
            memory_->destroy(&list);
        }
    }

    template <callable<record&> F>
    void each(tag_key name, F fn) const {
        const tag_list* list = find(name);
        if (list == nullptr) return;
        for (ring* link = list->members.next; link != &list->members; link = link->next)
            fn(*static_cast<tag*>(link)->owner);
    }

    void reserve(std::size_t count) { lists_.reserve(count); }
    void shrink() { lists_.shrink(); }

private:
    [[nodiscard]] tag_list* find(tag_key name) const noexcept {
        return lists_.find(name.value, [&](const tag_list& list) { return list.name.kind == name.kind; });
    }

    pool* memory_;
    hash_chain<tag_list> lists_;
};

}  // namespace ez::detail
