// Values that have no fixed address: their names, and lookups.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/place/place.hpp>
#include <ez/value/lerp.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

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

namespace detail {

/// A `key`, or what one is made of.
struct key_argument {
    template <class... Parts>
    requires std::constructible_from<key, const Parts&...>
    constexpr key_argument(const Parts&... parts) noexcept : name(parts...) {}

    key name;
};

}  // namespace detail

// A value whose address is asked for anew each time, such as a component of an ECS.

/// A place that calls `find()` for its address before each use. Null ends the sequence, as a dead owner does.
/// Lookups and properties with the same key are the same value. With a shake or a punch on it, `find` is also called
/// from the destructor of a `scope` and from `clear_scene`, so what it captures must outlive those.
template <detail::object Find>
class lookup {
public:
    /// `find` gives a pointer to the value, or null once that is gone.
    lookup(key name, Find find) : find_(std::move(find)), name_(name) {
        static_assert(gives_pointer,
                      "ez: a lookup's function takes nothing and gives a pointer, which is null once the value is "
                      "gone: [&] { return registry.try_get<position>(entity); }.");
    }

private:
    friend struct detail::place_traits<lookup>;

    static constexpr bool gives_pointer = requires(Find & find) {
        requires std::is_pointer_v<std::remove_cvref_t<decltype(find())>>;
        requires detail::object<std::remove_reference_t<decltype(*find())>>;
    };

    /// After the mistake it still has a likely type, so that no other error follows.
    static auto* any_address(Find& find) {
        if constexpr (gives_pointer) return find();
        else if constexpr (requires { typename std::remove_cvref_t<decltype(find())>::element_type; })
            return find().get();
        else if constexpr (requires { requires detail::object<std::remove_cvref_t<decltype(find())>>; })
            return static_cast<std::remove_cvref_t<decltype(find())>*>(nullptr);
        else return static_cast<float*>(nullptr);
    }

    EZ_DETAIL_NO_UNIQUE_ADDRESS Find find_;
    key name_;
    const void* found_ = nullptr;
};

template <detail::object Find>
struct detail::place_traits<lookup<Find>> {
    using given = std::remove_pointer_t<decltype(lookup<Find>::any_address(std::declval<Find&>()))>;
    using inner = place_traits<std::remove_const_t<given>*>;
    using value_type = typename inner::value_type;

    static bool is_null(const lookup<Find>& where) noexcept { return is_empty(where.find_); }
    static std::uint64_t address(const lookup<Find>& where) noexcept {
        return made_up_address(detail_identity(where.name_));
    }
    static bool find(lookup<Find>& where) { return (where.found_ = lookup<Find>::any_address(where.find_)) != nullptr; }
    static value_type read(const lookup<Find>& where) { return inner::read(static_cast<const given*>(where.found_)); }

    static void write(const lookup<Find>& where, const value_type& value) {
        static_assert(!std::is_const_v<given>,
                      "ez: this lookup gives a pointer to const, so it can only be followed. To write, give a pointer "
                      "that is not const.");
        inner::write(static_cast<std::remove_const_t<given>*>(const_cast<void*>(where.found_)), value);
    }
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
