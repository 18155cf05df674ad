// A hash table whose nodes carry their own link, so that it allocates only its buckets.
#pragma once

#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/pool.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A `Node` has `Node* chained` and `std::uint64_t key() const`. Keys may repeat.
template <object Node>
class hash_chain {
public:
    explicit hash_chain(const upstream& source) noexcept : source_(&source) {}
    hash_chain(const hash_chain&) = delete;
    hash_chain& operator=(const hash_chain&) = delete;
    ~hash_chain() { source_->deallocate(static_cast<void*>(buckets_), capacity_ * sizeof(void*)); }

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
        Node** old = std::exchange(buckets_, static_cast<Node**>(source_->allocate(capacity * sizeof(void*))));
        const std::size_t old_capacity = std::exchange(capacity_, capacity);
        shift_ = 64U - static_cast<unsigned>(std::countr_zero(capacity));
        for (std::size_t i = 0; i < capacity; ++i) buckets_[i] = nullptr;
        for (std::size_t i = 0; i < old_capacity; ++i) {
            while (Node* node = old[i]) {
                old[i] = node->chained;
                node->chained = std::exchange(bucket(node->key()), node);
            }
        }
        source_->deallocate(static_cast<void*>(old), old_capacity * sizeof(void*));
    }

    const upstream* source_;
    Node** buckets_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    unsigned shift_ = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
