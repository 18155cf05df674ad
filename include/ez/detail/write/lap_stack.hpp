// What a step keeps for the later passes of incremental loops.
#pragma once

#include <ez/detail/write/ownership.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// One value for each incremental loop around the step that is past its first pass, so that a loop of
/// another mode between them can start over from it.
template <object V>
class lap_stack {
public:
    [[nodiscard]] V* top() const noexcept { return top_ != nullptr ? &top_->value : nullptr; }
    [[nodiscard]] std::uint64_t lap() const noexcept { return top_ != nullptr ? top_->lap : 0; }

    /// Drops the laps that are over. Gives whether the present one is on top, or is the first.
    bool go_to(pool& memory, const loop_position& where) noexcept {
        while (top_ != nullptr && top_->lap != where.lap && top_->depth >= where.lap_depth)
            memory.destroy(std::exchange(top_, top_->below));
        return lap() == where.lap;
    }

    void push(pool& memory, const loop_position& where, V value) {
        top_ = memory.make<node>(top_, where, std::move(value));
    }

    void clear(pool& memory) noexcept { go_to(memory, {}); }

    /// The value of a lap at any depth, or null.
    [[nodiscard]] V* find(std::uint64_t wanted) const noexcept {
        node* at = top_;
        while (at != nullptr && at->lap != wanted) at = at->below;
        return at != nullptr ? &at->value : nullptr;
    }

private:
    struct node {
        node(node* under, const loop_position& where, V&& kept)
            : below(under), lap(where.lap), depth(where.lap_depth), value(std::move(kept)) {}

        node* below;
        std::uint64_t lap;
        std::uint32_t depth;
        V value;
    };

    node* top_ = nullptr;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
