// A hash table, and the index of sequences by id and by target.
#pragma once

#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/links.hpp>
#include <ez/detail/engine/store/pool.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A `Node` has `Node* chained` and `std::uint64_t key() const`. Keys may repeat.
template <object Node>
class hash_chain {
public:
    explicit hash_chain(pool& memory) noexcept : memory_(&memory) {}
    hash_chain(const hash_chain&) = delete;
    hash_chain& operator=(const hash_chain&) = delete;

    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }

    /// The first of the nodes that may have `key`; follow `chained` for the others.
    [[nodiscard]] Node* candidates(std::uint64_t key) const noexcept { return size_ == 0 ? nullptr : bucket(key); }

    template <callable<Node&> F>
    [[nodiscard]] Node* find(std::uint64_t key, F wanted) const {
        Node* node = candidates(key);
        while (node != nullptr && !(node->key() == key && wanted(*node))) node = node->chained;
        return node;
    }

    /// After this, one `insert` cannot throw.
    void make_room() { reserve(size_ + 1); }

    void insert(Node& node) {
        make_room();
        Node*& head = bucket(node.key());
        node.chained = head;
        head = &node;
        ++size_;
    }

    void erase(Node& node) noexcept {
        Node** link = &bucket(node.key());
        while (*link != &node) link = &(*link)->chained;
        *link = node.chained;
        --size_;
    }

    void reserve(std::size_t count) {
        if (count > capacity_) rehash(count);
    }

    void shrink() {
        if (capacity_ > fewest && size_ < capacity_ / 2) rehash(size_);
    }

private:
    static constexpr std::size_t fewest = 16;

    [[nodiscard]] Node*& bucket(std::uint64_t key) const noexcept {
        return buckets_[(key * 0x9e3779b97f4a7c15ULL) >> shift_];
    }

    EZ_DETAIL_COLD void rehash(std::size_t count) {
        const std::size_t capacity = std::bit_ceil(max_of(count, fewest));
        Node** old = std::exchange(buckets_, static_cast<Node**>(memory_->allocate(capacity * sizeof(void*))));
        const std::size_t old_capacity = std::exchange(capacity_, capacity);
        shift_ = 64U - static_cast<unsigned>(std::countr_zero(capacity));
        for (std::size_t i = 0; i < capacity; ++i) buckets_[i] = nullptr;
        for (std::size_t i = 0; i < old_capacity; ++i) {
            while (Node* node = old[i]) {
                old[i] = node->chained;
                node->chained = std::exchange(bucket(node->key()), node);
            }
        }
        if (old != nullptr) memory_->deallocate(static_cast<void*>(old), old_capacity * sizeof(void*));
    }

    pool* memory_;
    Node** buckets_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    unsigned shift_ = 0;
};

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
    explicit tag_index(pool& memory) noexcept : memory_(&memory), lists_(memory) {}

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

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
