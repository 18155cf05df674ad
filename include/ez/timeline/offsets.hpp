// Numbers that offsets are moving: what lies under the offsets, and what they add up to.
#pragma once

#include <ez/timeline/storage/hash_chain.hpp>

namespace ez::detail {

struct record;

/// A node that is filed under an address.
struct filed {
    filed* chained = nullptr;
    const void* address = nullptr;

    [[nodiscard]] std::uint64_t key() const noexcept { return key_of(address); }
};

template <number S>
inline constexpr std::uint8_t number_code = sizeof(S) * 4 + (std::floating_point<S> ? 2 : 0) +
                                            (std::is_signed_v<S> ? 1 : 0);

struct any_cell : filed {
    double sum = 0;
    std::uint32_t users = 0;
    std::uint8_t code = 0;
};

/// Lives while an offset is active on the number. The base is kept apart, so that it comes back bit
/// for bit.
template <number S>
struct cell : any_cell {
    S* where = nullptr;
    S base{};
    S shown{};

    /// Moves the base by what the game has written since the last `show`.
    void absorb() noexcept {
        const S found = *where;
        if (found == shown) return;
        // A game that writes the same number every frame means that number, not a change.
        const bool rewritten = std::floating_point<S> && found == base && steady;
        if (!rewritten) base = shown == base || !is_finite(shown) ? found : shifted(base, difference(shown, found));
        shown = found;
    }

    void show() noexcept { *where = shown = shifted(base, sum); }

    bool steady = true;  ///< No `by` has used it, whose motion a game may well cancel exactly.
};

/// What the `by` steps of one loop have added to a number, so that a new pass can take it back and
/// leave what others added.
struct tally : filed {
    const record* root = nullptr;
    const void* scope = nullptr;
    double sum = 0;
    std::uint32_t overwrites = 0;  ///< How often a `to` of the same sequence has started on it.
    std::uint32_t users = 0;
};

class offsets {
public:
    explicit offsets(pool& memory) noexcept : memory_(&memory), cells_(memory.source()), tallies_(memory.source()) {}

    [[nodiscard]] EZ_DETAIL_INLINE bool any_active() const noexcept { return !cells_.empty(); }
    [[nodiscard]] EZ_DETAIL_INLINE bool any_tallies() const noexcept { return !tallies_.empty(); }

    template <number S>
    [[nodiscard]] cell<S>* find(const S* where) const noexcept {
        return static_cast<cell<S>*>(cells_.find(key_of(where), [](const filed& node) {
            return static_cast<const any_cell&>(node).code == number_code<S>;
        }));
    }

    /// Writes a number, with any offsets on top of it.
    template <number S>
    void set_base(S* where, S value) const noexcept {
        if (cell<S>* c = find(where)) {
            c->base = value;
            c->show();
        } else {
            *where = value;
        }
    }

    template <number S>
    cell<S>& join(S* where) {
        cell<S>* c = find(where);
        if (c == nullptr) {
            c = memory_->make<cell<S>>();
            c->address = c->where = where;
            c->code = number_code<S>;
            c->base = c->shown = *where;
            cells_.insert(*c);
        }
        ++c->users;
        c->absorb();
        return *c;
    }

    /// Takes an offset of `amount` off the cell.
    template <number S>
    void part(cell<S>& c, double amount, bool may_write) noexcept {
        c.sum = --c.users == 0 ? 0 : c.sum - amount;
        if (may_write) c.show();
        if (c.users > 0) return;
        cells_.erase(c);
        memory_->destroy(&c);
    }

    tally& join_tally(const void* where, const record& root, const void* scope) {
        auto* t = static_cast<tally*>(tallies_.find(
            key_of(where), [&](const filed& node) { return static_cast<const tally&>(node).scope == scope; }));
        if (t == nullptr) {
            t = memory_->make<tally>();
            t->address = where;
            t->root = &root;
            t->scope = scope;
            tallies_.insert(*t);
        }
        ++t->users;
        return *t;
    }

    void part_tally(tally& t) noexcept {
        if (--t.users > 0) return;
        tallies_.erase(t);
        memory_->destroy(&t);
    }

    void note_overwrite(const void* where, const record& root) noexcept {
        for (filed* node = tallies_.candidates(key_of(where)); node != nullptr; node = node->chained) {
            if (node->address == where && static_cast<tally*>(node)->root == &root)
                ++static_cast<tally*>(node)->overwrites;
        }
    }

    void reserve(std::size_t count) {
        cells_.reserve(count);
        tallies_.reserve(count);
    }

    void shrink() {
        cells_.shrink();
        tallies_.shrink();
    }

private:
    pool* memory_;
    hash_chain<filed> cells_;
    hash_chain<filed> tallies_;
};

}  // namespace ez::detail
