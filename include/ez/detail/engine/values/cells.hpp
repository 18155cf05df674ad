// Working with values whose type is known only by its table.
#pragma once

#include <ez/detail/engine/store/pool.hpp>
#include <ez/detail/engine/values/motion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The commonest sizes are a few moves, where a call of `memcpy` would cost more than the rest of a write.
inline void copy_bytes(void* to, const void* from, std::size_t size) noexcept {
    if (size == 4) std::memcpy(to, from, 4);
    else if (size == 12) std::memcpy(to, from, 12);
    else if (size == 8) std::memcpy(to, from, 8);
    else if (size == 16) std::memcpy(to, from, 16);
    else std::memmove(to, from, size);
}

[[nodiscard]] inline bool same_bytes(const void* a, const void* b, std::size_t size) noexcept {
    if (size == 12) return std::memcmp(a, b, 12) == 0;
    if (size == 16) return std::memcmp(a, b, 16) == 0;
    if (size == 8) return std::memcmp(a, b, 8) == 0;
    return size == 4 ? std::memcmp(a, b, 4) == 0 : std::memcmp(a, b, size) == 0;
}

inline void put(const value_type& type, void* cell, const void* value) {
    if (type.put == nullptr) copy_bytes(cell, value, type.extent);
    else type.put(cell, value);
}

[[nodiscard]] inline cell_link& link_of(const value_type& type, void* cell) noexcept {
    return *reinterpret_cast<cell_link*>(static_cast<char*>(cell) + type.size - sizeof(cell_link));
}

[[nodiscard]] inline void* cell_of(cell_link& link) noexcept {
    return reinterpret_cast<char*>(&link + 1) - link.type->size;
}

/// Makes a new cell in a pool known to its snapshots, if a copy of its bytes would not do.
EZ_DETAIL_COLD inline void enlist_cell(pool& memory, const value_type& type, void* cell) noexcept {
    if (!type.owns) return;
    cell_link& link = link_of(type, cell);
    if (link.previous != nullptr) return;
    link = {memory.owning_cells(), &memory.owning_cells(), &type};
    if (link.next != nullptr) link.next->previous = &link.next;
    memory.owning_cells() = &link;
}

/// Destroys the value of a cell that is not used again.
EZ_DETAIL_COLD inline void end_cell(const value_type& type, void* cell) noexcept {
    if (type.clear != nullptr) type.clear(cell);
    if (!type.owns || link_of(type, cell).previous == nullptr) return;
    cell_link& link = link_of(type, cell);
    if (link.next != nullptr) link.next->previous = link.previous;
    *std::exchange(link.previous, nullptr) = link.next;
}

EZ_DETAIL_COLD inline void* make_cell(pool& memory, const value_type& type) {
    void* cell = std::memset(memory.allocate(type.size, type.align), 0, type.size);
    enlist_cell(memory, type, cell);
    return cell;
}

EZ_DETAIL_COLD inline void free_cell(pool& memory, const value_type& type, void* cell) noexcept {
    end_cell(type, cell);
    memory.deallocate(cell, type.size, type.align);
}

/// A cell for the length of a call.
class scratch {
public:
    scratch(pool& memory, const value_type& type)
        : memory_(memory),
          type_(type),
          cell_(type.size <= sizeof small_ && type.align <= 16 ? small_ : make_cell(memory, type)) {}
    scratch(const scratch&) = delete;
    scratch& operator=(const scratch&) = delete;
    ~scratch() {
        if (cell_ != small_) free_cell(memory_, type_, cell_);
        else if (type_.clear != nullptr) type_.clear(cell_);
    }

    operator void*() const noexcept { return cell_; }
    [[nodiscard]] double* numbers() const noexcept { return static_cast<double*>(cell_); }

private:
    alignas(16) char small_[32] = {};
    pool& memory_;
    const value_type& type_;
    void* cell_;
};

inline void scale_delta(const value_type& type, void* cell, const void* delta, double factor) {
    if (type.scale != nullptr) return type.scale(cell, delta, static_cast<float>(factor));
    for (std::size_t i = 0, count = type.freedom; i < count; ++i)
        static_cast<double*>(cell)[i] = static_cast<const double*>(delta)[i] * factor;
}

inline double norm_of(const double* numbers, std::size_t count) noexcept {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += numbers[i] * numbers[i];
    return math::sqrt(sum);
}

/// `first` and then `second`. A lone turn is left as it is, so that it stays exact, and so is no turn at all.
EZ_DETAIL_COLD inline axis_angle chained(const axis_angle& first, const axis_angle& second) noexcept {
    if (first == axis_angle{} || second == axis_angle{}) return first == axis_angle{} ? second : first;
    const axis_angle both = (rotation::of_turn(second) * rotation::of_turn(first)).shortest_turn();
    return norm(both) < 1e-12 ? axis_angle{} : both;
}

/// Adds `factor` times a delta to a sum of them.
EZ_DETAIL_COLD inline void add_delta(pool& memory, const value_type& type, void* sum, const void* delta,
                                     double factor) {
    const scratch more{memory, *type.delta};
    scale_delta(type, more, delta, factor);
    if (type.rotates) return put_in(sum, chained(value_in<axis_angle>(sum), value_in<axis_angle>(more)));
    if (type.scale != nullptr) return type.displace(sum, more);
    for (std::size_t i = 0; i < type.freedom; ++i) static_cast<double*>(sum)[i] += more.numbers()[i];
}

/// Moves a value as far as it is from `a` to `b`.
EZ_DETAIL_COLD inline void carry(pool& memory, const value_type& type, void* value, const void* a, const void* b) {
    const scratch way{memory, *type.delta};
    type.way(way, a, b);
    type.displace(value, way);
}

/// Only for a type with numbers.
EZ_DETAIL_COLD inline double distance_between(pool& memory, const value_type& type, const void* a, const void* b) {
    const scratch way{memory, *type.delta};
    type.way(way, a, b);
    return norm_of(way.numbers(), type.freedom);
}

/// What a motion keeps besides its own cells.
enum class slot : std::uint8_t {
    before,    ///< What it found in the latest pass of a loop.
    lap_end,   ///< Where that pass goes to.
    own_sum,   ///< What its total showed then.
    jump,      ///< How far a `by` then went to start over.
    rest,      ///< Rule 11: where it comes back to, in place of the value that it found.
    added,     ///< What `by` steps had added to it when it last let go.
    reached,   ///< How far it had come when a step of its own sequence took over.
    velocity,  ///< Of the motion that a note stands for.
    remainder,
    own_curve,  ///< The `curve` that it has while it is not reduced.
    unwritten,  ///< While its loop is at rest and the stamp is set, what its value would be between the steps.
    full_size,  ///< Of a swing, whose intensity is in the stamp.
};

struct kept_cell {
    kept_cell* next;
    const void* key;  ///< The loop, if any.
    const value_type* type;
    void* cell;
    slot use;
    std::uint32_t stamp = 0;
};

[[nodiscard]] inline kept_cell* find_kept(const motion_state& m, slot use, const void* key = nullptr) noexcept {
    kept_cell* one = m.kept;
    while (one != nullptr && (one->use != use || one->key != key)) one = one->next;
    return one;
}

/// Makes it if it is not there.
EZ_DETAIL_COLD inline kept_cell& keep(pool& memory, motion_state& m, slot use, const void* key,
                                      const value_type& type) {
    if (kept_cell* known = find_kept(m, use, key)) return *known;
    m.kept = memory.make<kept_cell>(kept_cell{m.kept, key, &type, make_cell(memory, type), use});
    return *m.kept;
}

/// The rest that a curve comes back to, if that is not where it began.
[[nodiscard]] inline const void* rest_by_curve(const motion_state& m) noexcept {
    const kept_cell* rest = find_kept(m, slot::rest);
    return rest != nullptr && rest->stamp != 0 ? rest->cell : nullptr;
}

// Copying between values that share only some of their bytes.

/// A value, or a copy of it, as the bytes of a range of addresses.
struct window {
    [[nodiscard]] byte_range range() const noexcept { return {address, address + type->extent}; }
    [[nodiscard]] void* at(std::uint64_t where) const noexcept { return static_cast<char*>(bytes) + (where - address); }

    /// Copies a stretch of another value into it.
    EZ_DETAIL_NOINLINE void take(const window& other, byte_range part) const {
        if (type->mark == other.type->mark && part == range() && part == other.range()) put(*type, bytes, other.bytes);
        else if (type->plain && other.type->plain)
            copy_bytes(at(part.begin), other.at(part.begin), static_cast<std::size_t>(part.end - part.begin));
    }

    /// The same for all that it shares with one that it overlaps.
    void take(const window& other) const { take(other, range() & other.range()); }

    /// Only for plain values.
    [[nodiscard]] bool equals(const window& other, byte_range part) const noexcept {
        return same_bytes(at(part.begin), other.at(part.begin), static_cast<std::size_t>(part.end - part.begin));
    }

    std::uint64_t address;
    void* bytes;
    const value_type* type;
};

[[nodiscard]] inline window window_of(const motion_state& m, void* bytes) noexcept {
    return {m.address, bytes, &m.type()};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
