// Which steps are writing to which bytes.
#pragma once

#include <ez/timeline/step.hpp>
#include <ez/timeline/storage/hash_chain.hpp>

namespace ez::detail {

/// A value's size, and the size of the parts that can be taken from its owner one by one.
struct extent {
    std::size_t size;
    std::size_t unit;

    [[nodiscard]] constexpr std::size_t parts() const noexcept { return size / unit; }
};

/// A step that writes through a pointer, and owns the value while it does.
struct pointer_step : step {
    char* address;
    pointer_step* chained = nullptr;
    std::uint32_t lane = 0;  ///< Its place in its batch.

    pointer_step(void* where, unsigned size_class) noexcept
        : step(step_kind::pointer), address(static_cast<char*>(where)) {
        level = size_class & 31U;
    }

    [[nodiscard]] EZ_DETAIL_INLINE std::uint64_t key() const noexcept {
        return key_at(key_of(address) >> level, level);
    }
    EZ_DETAIL_INLINE static std::uint64_t key_at(std::uint64_t granule, unsigned size_class) noexcept {
        return granule + (std::uint64_t{size_class} << 58U);
    }

    /// Enters, joins a batch and draws, all at once, if nothing else has a hand in the value. Otherwise
    /// it does nothing and gives false. Only for a step of a sequence's own track.
    virtual bool launch(stage& /*world*/, const timing& /*when*/, float /*progress*/) { return false; }
    [[nodiscard]] virtual extent shape() const noexcept = 0;
    /// The change a second of the step's own time in one number of its value.
    [[nodiscard]] virtual double velocity(stage& world, std::size_t part, ticks elapsed) = 0;

protected:
    ~pointer_step() = default;
};

/// Levels 0 to 3 are for values aligned to their size, which never straddle a granule.
constexpr unsigned size_class(std::size_t size, std::size_t align) noexcept {
    const auto fitting = static_cast<unsigned>(std::bit_width(size - 1));
    return size == align && size <= 8 ? fitting : clamped(fitting, 4U, 31U);
}

/// Each step is filed under the granule of its first byte, at a level whose granules are as large as
/// its value. A search therefore looks one granule back, at each level that is in use.
class claims {
public:
    explicit claims(const upstream& source) noexcept : table_(source) {}

    void add(pointer_step& s) { file(s, s.key(), s.level); }

    /// Adds a step whose value has this size and alignment, unless another claims any of it.
    template <std::size_t Size, std::size_t Align>
    EZ_DETAIL_INLINE bool add_if_free(pointer_step& s) {
        constexpr unsigned level = size_class(Size, Align);
        const std::uint64_t key = pointer_step::key_at(key_of(s.address) >> level, level);
        if ((levels_ & ~(1U << level)) != 0) {
            if (is_claimed(s.address, Size)) return false;
        } else if constexpr (level < 4) {
            for (const pointer_step* other = table_.candidates(key); other != nullptr; other = other->chained) {
                if (other->address == s.address) return false;
            }
        } else if (is_claimed_at(level, s.address, Size)) {
            return false;
        }
        file(s, key, level);
        return true;
    }

    [[nodiscard]] EZ_DETAIL_NOINLINE bool is_claimed(const void* address, std::size_t size) const {
        bool found = false;
        each_over(address, size, [&](const pointer_step& /*owner*/) { found = true; });
        return found;
    }

    EZ_DETAIL_INLINE void remove(pointer_step& s, unsigned level) noexcept {
        if (!s.claimed) return;
        table_.erase(s, pointer_step::key_at(key_of(s.address) >> level, level));
        s.claimed = false;
        if (--counts_[level] == 0) levels_ &= ~(1U << level);
    }

    /// Calls `fn`, which must not change the table, for every step that claims one of these bytes.
    template <callable<pointer_step&> F>
    EZ_DETAIL_INLINE void each_over(const void* address, std::size_t size, F fn) const {
        for (std::uint32_t rest = levels_; rest != 0; rest &= rest - 1)
            each_at(static_cast<unsigned>(std::countr_zero(rest)), key_of(address), size, fn);
    }

    void reserve(std::size_t count) { table_.reserve(count); }
    void shrink() { table_.shrink(); }

private:
    EZ_DETAIL_INLINE void file(pointer_step& s, std::uint64_t key, unsigned level) {
        table_.insert(s, key);
        s.claimed = true;
        ++counts_[level];
        levels_ |= 1U << level;
    }

    template <callable<pointer_step&> F>
    EZ_DETAIL_INLINE void each_at(unsigned level, std::uint64_t begin, std::size_t size, const F& fn) const {
        const std::uint64_t reach = level < 4 ? 0 : lesser(begin, (std::uint64_t{1} << level) - 1);
        for (std::uint64_t granule = (begin - reach) >> level; granule <= (begin + size - 1) >> level; ++granule) {
            const std::uint64_t key = pointer_step::key_at(granule, level);
            for (pointer_step* s = table_.candidates(key); s != nullptr; s = s->chained) {
                if (s->key() == key && key_of(s->address) < begin + size &&
                    begin < key_of(s->address) + s->shape().size)
                    fn(*s);
            }
        }
    }

    [[nodiscard]] EZ_DETAIL_INLINE bool is_claimed_at(unsigned level, const void* address, std::size_t size) const {
        bool found = false;
        each_at(level, key_of(address), size, [&](const pointer_step& /*owner*/) { found = true; });
        return found;
    }

    hash_chain<pointer_step> table_;
    std::uint32_t counts_[32] = {};
    std::uint32_t levels_ = 0;
};

}  // namespace ez::detail
