// What all places have in common, and the plainest of them: a pointer.
#pragma once

#include <ez/detail/engine/store/links.hpp>
#include <ez/detail/value/layout.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

template <detail::object T>
class animated;

namespace detail {

/// A type whose components are reached only through its trait or its accessors. Steps keep a copy of them in a row.
template <class T>
concept needs_box = has_form<T> && !flat<T> && !quaternion<T>;

/// How a place is read and written. `address` is where it lies; that of a value with no address is made up.
/// It may also have:
/// - `is_direct`, if steps can use that address by themselves;
/// - `find`, which must give true before each `read` or `write`;
/// - `links`, the list that a step on it must join.
template <class W>
struct place_traits {};

template <class T>
requires(!std::is_const_v<T> && std::is_object_v<T> && !std::is_array_v<T>) struct place_traits<T*> {
    using value_type = T;
    static constexpr bool is_direct = !needs_box<T>;

    static bool is_null(const T* where) noexcept { return where == nullptr; }
    static std::uint64_t address(const T* where) noexcept {
        return is_direct ? key_of(where) : stand_in_address(where);
    }
    static T read(const T* where) { return *where; }
    static void write(T* where, const T& value) { *where = value; }
};

/// A longer array may well be a matrix.
template <number S, std::size_t Count>
requires(!std::is_const_v<S> && Count <= 4) struct place_traits<S (*)[Count]> {
    using value_type = std::array<S, Count>;
    static constexpr bool is_direct = true;

    static bool is_null(S (*where)[Count]) noexcept { return where == nullptr; }
    static std::uint64_t address(S (*where)[Count]) noexcept { return key_of(where); }
    static value_type read(S (*where)[Count]) noexcept { return std::to_array(*where); }
    static void write(S (*where)[Count], const value_type& value) noexcept { std::memcpy(where, &value, sizeof value); }
};

/// A pointer into an `animated` value that moves with it, and turns null when it dies.
template <object T>
class tracked_pointer {
public:
    /// `value` may be null.
    tracked_pointer(const animated<T>* value) noexcept {
        if (value != nullptr) point_to(detail_links(*value), &reinterpret_cast<const char&>(**value));
    }

    /// To a part of the value that `whole` points to.
    template <object Whole>
    tracked_pointer(const tracked_pointer<Whole>& whole, T* part) noexcept {
        point_to(whole.links(), reinterpret_cast<const char*>(part));
    }

    tracked_pointer(const tracked_pointer& other) noexcept { *this = other; }

    tracked_pointer& operator=(const tracked_pointer& other) noexcept {
        if (this == &other) return *this;
        link_.unlink();
        link_.value = nullptr;
        if (other.get() != nullptr) point_to(other.links(), other.link_.value);
        return *this;
    }

    ~tracked_pointer() = default;

    [[nodiscard]] T* get() const noexcept { return reinterpret_cast<T*>(link_.value); }
    [[nodiscard]] value_link*& links() const noexcept { return link_.next; }

private:
    void point_to(value_link*& list, const char* value) noexcept {
        link_.value = const_cast<char*>(value);
        link_.insert_at(list);
    }

    mutable value_link link_;
};

template <object T>
struct place_traits<tracked_pointer<T>> {
    using value_type = T;
    static constexpr bool is_direct = place_traits<T*>::is_direct;

    static bool is_null(const tracked_pointer<T>& where) noexcept { return where.get() == nullptr; }
    static std::uint64_t address(const tracked_pointer<T>& where) noexcept {
        return place_traits<T*>::address(where.get());
    }
    static value_link*& links(const tracked_pointer<T>& where) noexcept { return where.links(); }
    static bool find(const tracked_pointer<T>& where) noexcept { return !is_null(where); }
    static T read(const tracked_pointer<T>& where) { return *where.get(); }
    static void write(const tracked_pointer<T>& where, const T& value) { *where.get() = value; }
};

/// Good only within the call that is given it. See `to_keep`.
template <object T>
struct place_traits<animated<T>*> {
    using value_type = T;
    static constexpr bool is_direct = place_traits<T*>::is_direct;

    static bool is_null(const animated<T>* where) noexcept { return where == nullptr; }
    static std::uint64_t address(const animated<T>* where) noexcept {
        return place_traits<T*>::address(where->operator->());
    }
    static value_link*& links(const animated<T>* where) noexcept { return detail_links(*where); }
    static T read(const animated<T>* where) { return **where; }
    static void write(animated<T>* where, const T& value) { **where = value; }
};

template <class W>
struct kept_place {
    using type = W;
};

template <object T>
struct kept_place<animated<T>*> {
    using type = tracked_pointer<T>;
};

/// The type as which a place is kept beyond a call.
template <object W>
using to_keep = typename kept_place<W>::type;

}  // namespace detail

/// Somewhere to write: a pointer to a value that is not const or to an `animated` one, a `property`, a `lookup`, or
/// a `component` of any of these.
template <class W>
concept place = requires {
    typename detail::place_traits<W>::value_type;
};

/// The type of the value at a `place`.
template <place W>
using value_at = typename detail::place_traits<W>::value_type;

namespace detail {

template <class W>
concept direct_place = place_traits<W>::is_direct;

template <class W>
concept linked_place = requires(const W& where) {
    place_traits<W>::links(where);
};

template <class W>
concept may_vanish = requires(W& where) {
    place_traits<W>::find(where);
};

/// Whether the value of a place is there to be read or written now.
template <place W>
EZ_DETAIL_INLINE bool find_value([[maybe_unused]] W& where) {
    if constexpr (may_vanish<W>) return place_traits<W>::find(where);
    else return true;
}

/// Whether a type holds more than its components, which are all that its blend changes.
template <class T>
concept holds_more = needs_box<T> && !has_traits<T> && sizeof(T) > sizeof(component_array<T>) && !requires {
    requires form_of<T>::is_whole;
};

/// Writes a value that `find_value` has found. Whatever else it holds is the game's, and stays.
template <place W>
EZ_DETAIL_INLINE void write_value(W& where, const value_at<W>& value) {
    if constexpr (holds_more<value_at<W>>) {
        value_at<W> present = place_traits<W>::read(where);
        set_components(present, components_of(value));
        place_traits<W>::write(where, present);
    } else {
        place_traits<W>::write(where, value);
    }
}

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
