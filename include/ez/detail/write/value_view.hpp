// A copy of a place's value with its type erased, so that steps of different types can share components.
#pragma once

#include <ez/detail/store/address_entry.hpp>
#include <ez/detail/store/identity.hpp>
#include <ez/value/displacement.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct value_type_info {
    std::uint32_t unit;        ///< The bytes of one component: the least that can change owners.
    std::uint8_t number_code;  ///< Tells number types apart across shared libraries; 0 for others.
    bool plain;                ///< Its components may be copied as bytes.
    void (*assign)(void* to, const void* from);
    const char* mark;  ///< Differs for each type, so that no linker folds two of these into one.

    [[nodiscard]] bool same_as(const value_type_info& other) const noexcept {
        return this == &other || (number_code != 0 && number_code == other.number_code);
    }
};

template <object T>
constexpr value_type_info make_type_info() noexcept {
    value_type_info info{sizeof(T), 0, flat<T> || plain_bytes<T>, nullptr, &type_mark<T>};
    if constexpr (flat<T>) info.unit = sizeof(typename layout<T>::scalar);
    else if constexpr (plain_bytes<T>) info.unit = min_of<std::uint32_t>(alignof(T), 4);
    else info.assign = [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); };
    if constexpr (number<T>) info.number_code = sizeof(T) * 4 + (std::floating_point<T> ? 2 : 0) + std::is_signed_v<T>;
    return info;
}

template <object T>
inline constexpr value_type_info type_info_of = make_type_info<T>();

struct value_view {
    byte_range range;  ///< Of the place.
    void* copy;
    const value_type_info* type;

    /// The part of the copy that stands for an address of the place.
    [[nodiscard]] void* at(std::uint64_t address) const noexcept {
        return static_cast<char*>(copy) + (address - range.begin);
    }

    /// Whether a value of this type at this range is all or part of it.
    [[nodiscard]] bool holds(byte_range part, const value_type_info& of) const noexcept {
        return range.contains(part) && (type->plain ? of.plain : type == &of);
    }
};

template <object T>
EZ_DETAIL_INLINE value_view view_at(std::uint64_t address, T& copy) noexcept {
    return {{address, address + extent_of<T>}, &reinterpret_cast<char&>(copy), &type_info_of<T>};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
