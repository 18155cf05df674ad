// A name for a value that has no fixed address.
#pragma once

#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/tag_key.hpp>
#include <ez/place/place.hpp>
#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

template <class T>
inline constexpr bool is_animated = false;

template <class T>
inline constexpr bool is_animated<animated<T>> = true;

/// The size of a value that steps write, and 0 for any other type.
template <object T>
constexpr std::size_t value_size() noexcept {
    if constexpr (is_animated<T>) return sizeof(typename T::value_type);
    else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) return sizeof(T);
    else if constexpr (!std::is_class_v<T> && !std::is_union_v<T>) return 0;
    else if constexpr (std::is_abstract_v<T>) return 0;
    else return blendable<T> ? sizeof(T) : 0;
}

/// A pointer as a hash. The size tells a value from the object that it starts, and from its own first component.
/// Objects have none, so that one is the same through a pointer to its base or to `void`.
struct address_argument {
    std::uint64_t hash;

    template <class P>
    requires std::convertible_to<const P&, const volatile void*> address_argument(const P& given)
    noexcept : hash(scramble(~key_of(given))) {
        using pointee = std::remove_cv_t<std::remove_pointer_t<std::decay_t<P>>>;
        if constexpr (std::is_pointer_v<std::decay_t<P>> && object<pointee> && requires { sizeof(pointee); }) {
            if constexpr (value_size<pointee>() > 0) hash = scramble(hash + value_size<pointee>());
        }
    }
};

}  // namespace detail

/// Says which value a `property` or a `lookup` stands for. It is a 64-bit hash, so its name need not outlive it.
class key {
public:
    /// Of what a pointer points to, which is never touched. An object and a value that can be tweened differ, even at
    /// one address.
    explicit key(detail::address_argument object) noexcept : hash_(object.hash) {}

    /// Of a number or an enum, such as an entity.
    template <detail::integer_id Id>
    constexpr explicit key(Id number) noexcept
        : hash_(detail::scramble(detail::scramble(static_cast<std::uint64_t>(number)))) {}

    /// Of a text, wherever that lies.
    constexpr explicit key(const char* name) noexcept : key(0, name) {}
    /// The same for a string.
    constexpr explicit key(std::string_view name) noexcept : key(0, name) {}

    /// Of one value of an object.
    key(detail::address_argument object, detail::name_argument name) noexcept : key(object) { add(name); }

    /// Of one value of what a number or an enum stands for.
    template <detail::integer_id Id>
    constexpr key(Id number, detail::name_argument name) noexcept : key(number) {
        add(name);
    }

    /// Of an entity of one registry among several, or of one value of it.
    template <detail::integer_id Id>
    key(detail::address_argument object, Id number, detail::name_argument name = "") noexcept : key(object, name) {
        hash_ = detail::scramble(hash_ + static_cast<std::uint64_t>(number));
    }

    /// Whether both name the same value.
    friend constexpr bool operator==(key, key) noexcept = default;
    /// For the library's own use.
    friend constexpr std::uint64_t detail_identity(key self) noexcept { return self.hash_ | 1U; }

private:
    constexpr void add(detail::name_argument name) noexcept {
        hash_ = detail::scramble(hash_ + detail::hash_of(name.text));
    }

    std::uint64_t hash_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
