// The getter and the setter of one name, in each of the ways that engines spell them.
#pragma once

#include <ez/detail/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// What a search gives when it has found nothing.
struct not_found {};

template <class T>
concept was_found = !std::same_as<T, not_found>;

/// Defines the struct `name_accessors`. Its `setter<T>` is the address of the member function as a `Pointer`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EZ_DETAIL_ACCESSORS(name, Name)                                                               \
    struct name##_accessors {                                                                         \
        template <object T>                                                                           \
        static constexpr decltype(auto) get(T& v) {                                                   \
            if constexpr (requires { v.get##Name(); }) return v.get##Name();                          \
            else if constexpr (requires { v.get_##name(); }) return v.get_##name();                   \
            else if constexpr (requires { v.Get##Name(); }) return v.Get##Name();                     \
            else if constexpr (requires { v.name(); }) return v.name();                               \
            else return not_found{};                                                                  \
        }                                                                                             \
        template <object T, object V>                                                                 \
        static constexpr auto set(T& v, const V& to) {                                                \
            if constexpr (requires { v.set##Name(to); }) return void(v.set##Name(to));                \
            else if constexpr (requires { v.set_##name(to); }) return void(v.set_##name(to));         \
            else if constexpr (requires { v.Set##Name(to); }) return void(v.Set##Name(to));           \
            else return not_found{};                                                                  \
        }                                                                                             \
        template <object T, object Pointer>                                                           \
        static auto setter() noexcept {                                                               \
            if constexpr (requires { Pointer(&T::set##Name); }) return Pointer(&T::set##Name);        \
            else if constexpr (requires { Pointer(&T::set_##name); }) return Pointer(&T::set_##name); \
            else if constexpr (requires { Pointer(&T::Set##Name); }) return Pointer(&T::Set##Name);   \
            else return not_found{};                                                                  \
        }                                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

template <class A, class T>
using getter_result = decltype(A::get(std::declval<T&>()));

template <class A, class T>
using accessed_value = std::remove_cvref_t<getter_result<A, T>>;

/// Whether a `T` has both the getter and the setter that `A` names.
template <class T, class A>
concept has_accessors = was_found<accessed_value<A, T>> && requires(T& v, const accessed_value<A, T>& value) {
    { A::set(v, value) } -> was_found;
};

EZ_DETAIL_ACCESSORS(alpha, Alpha);

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
