// The index of sequences by id and by target.
#pragma once

#include <ez/detail/engine/store/hash_chain.hpp>
#include <ez/detail/engine/store/ring.hpp>
#include <ez/detail/engine/store/tag_key.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct sequence_state;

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
    std::uint32_t size = 0;
    bool reported = false;  ///< As a pile-up.

    [[nodiscard]] bool is_id() const noexcept { return name.kind == tag_kind::number || name.kind == tag_kind::text; }
    [[nodiscard]] std::uint64_t key() const noexcept { return name.value; }
};

struct tag : ring {
    sequence_state* owner = nullptr;
    tag_list* list = nullptr;
    tag* sibling = nullptr;        ///< The owner's next tag.
    std::uint32_t step_order = 0;  ///< Of the newest step that brought it.
    bool permanent = false;        ///< The user gave it, so it outlasts that step.
};

class tag_index {
public:
    explicit tag_index(pool& memory) noexcept : memory_(&memory), lists_(memory.source()) {}

    /// The tag with this key in the list `own` of `owner`, which is added if it is not there.
    tag& add(sequence_state& owner, tag*& own, tag_key name, std::string_view text) {
        if (own != nullptr && own->list->name.value == name.value && own->list->name.kind == name.kind) return *own;
        tag_list* list = find(name);
        if (list != nullptr) {
            // A repeat would be in both lists, so the shorter one decides.
            ring* link = list->members.previous;
            for (tag* mine = own; mine != nullptr && link != &list->members;
                 mine = mine->sibling, link = link->previous) {
                if (mine->list == list) return *mine;
                if (static_cast<tag*>(link)->owner == &owner) return *static_cast<tag*>(link);
            }
        } else {
            lists_.make_room();
            list = memory_->make<tag_list>();
            list->name = name;
            list->text.assign(*memory_, text);
            lists_.insert(*list);
        }
        auto* made = memory_->make<tag>();
        made->owner = &owner;
        made->list = list;
        made->sibling = std::exchange(own, made);
        list->members.push_back(*made);
        ++list->size;
        return *made;
    }

    /// Removes the tags of the list `own` that are `unwanted`, and gives how many are left.
    template <callable<const tag&> F>
    std::uint32_t remove_if(tag*& own, F unwanted) noexcept {
        std::uint32_t left = 0;
        for (tag** link = &own; *link != nullptr;) {
            if (unwanted(**link)) {
                remove(*std::exchange(*link, (*link)->sibling));
            } else {
                link = &(*link)->sibling;
                ++left;
            }
        }
        return left;
    }

    template <callable<sequence_state&> F>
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

    void remove(tag& old) noexcept {
        tag_list& list = *old.list;
        memory_->destroy(&old);
        if (--list.size > 0) return;
        lists_.erase(list);
        list.text.release(*memory_);
        memory_->destroy(&list);
    }

    pool* memory_;
    hash_chain<tag_list> lists_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
