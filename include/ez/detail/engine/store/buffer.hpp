// A growing array of plain values in pooled memory.
#pragma once

#include <cstring>
#include <ez/detail/engine/store/pool.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The part of a buffer that is the same for every type of item.
class buffer_memory {
public:
    explicit buffer_memory(pool& memory) noexcept : memory_(&memory) {}
    buffer_memory(const buffer_memory&) = delete;
    buffer_memory& operator=(const buffer_memory&) = delete;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    void truncate(std::size_t size) noexcept { size_ = static_cast<std::uint32_t>(size); }

    /// For one in the same pool.
    void swap(buffer_memory& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

protected:
    ~buffer_memory() = default;

    EZ_DETAIL_COLD void grow(std::size_t item_size) {
        move_to(max_of<std::size_t>(4, std::size_t{capacity_} * 2), item_size);
    }

    EZ_DETAIL_COLD void move_to(std::size_t capacity, std::size_t item_size) {
        void* fresh = capacity == 0 ? nullptr : memory_->allocate(capacity * item_size);
        if (fresh != nullptr && size_ > 0) std::memcpy(fresh, data_, size_ * item_size);
        if (data_ != nullptr) memory_->deallocate(data_, capacity_ * item_size);
        data_ = fresh;
        capacity_ = static_cast<std::uint32_t>(capacity);
    }

    pool* memory_;
    void* data_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

template <object T>
class buffer : public buffer_memory {
public:
    using buffer_memory::buffer_memory;
    ~buffer() {
        if (data_ != nullptr) move_to(0, item_size);
    }

    [[nodiscard]] T* begin() const noexcept { return static_cast<T*>(data_); }
    [[nodiscard]] T* end() const noexcept { return begin() + size_; }
    [[nodiscard]] T& back() const noexcept { return begin()[size_ - 1]; }
    T& operator[](std::size_t index) const noexcept { return static_cast<T*>(data_)[index]; }

    /// After this, one `push` cannot throw.
    void make_room() {
        if (size_ == capacity_) grow(item_size);
    }

    void push(T value) {
        make_room();
        begin()[size_++] = value;
    }

    T pop() noexcept { return begin()[--size_]; }

    /// Keeps the order. `wanted` sees each item once, first to last.
    template <callable<T&> F>
    void keep_if(F wanted) {
        std::size_t kept = 0;
        for (T& item : *this) {
            if (wanted(item)) begin()[kept++] = item;
        }
        truncate(kept);
    }

    void shrink() {
        if (size_ < capacity_ / 2) move_to(size_, item_size);
    }

private:
    static constexpr std::size_t item_size = sizeof(T[1]);
};

/// The top of a buffer that is used as a stack, so that a callback may use the same buffer meanwhile.
template <object T>
class borrowed {
public:
    explicit borrowed(buffer<T>& stack) noexcept : stack_(&stack), base_(stack.size()) {}
    borrowed(const borrowed&) = delete;
    borrowed& operator=(const borrowed&) = delete;
    ~borrowed() { stack_->truncate(base_); }

    void push(T value) { stack_->push(value); }
    [[nodiscard]] std::size_t size() const noexcept { return stack_->size() - base_; }
    void truncate(std::size_t size) noexcept { stack_->truncate(base_ + size); }
    /// It has no `begin`, since a loop over it may push, which moves the items.
    [[nodiscard]] T* data() const noexcept { return stack_->begin() + base_; }
    /// By value: a callback may move the buffer.
    T operator[](std::size_t index) const noexcept { return (*stack_)[base_ + index]; }

private:
    buffer<T>* stack_;
    std::size_t base_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
