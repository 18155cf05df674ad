// Where the shortcuts find the position, scale, rotation, colour and alpha of an object.
#pragma once

#include <ez/timeline/where.hpp>

namespace ez {

/// Specialise this for an engine's object type, with any of the static functions `position`, `scale`,
/// `rotation`, `color` and `alpha`. Each takes a `T&` and gives a pointer, a reference or a `property`.
template <class T>
struct parts {};

namespace detail {

/// The object itself, whether it was given by reference, by pointer or by smart pointer.
template <object T>
constexpr auto* object_of(T& given) noexcept {
    if constexpr (std::is_pointer_v<T>) return given;
    else if constexpr (requires {
                           typename T::element_type;
                           given.get();
                       })
        return given.get();
    else return &given;
}

template <class P>
requires object<std::remove_reference_t<P>>
constexpr auto as_place(P&& part) {
    if constexpr (place<std::remove_cvref_t<P>>) return std::forward<P>(part);
    else return &part;
}

#define EZ_DETAIL_PART(name)                                                                                           \
    struct name##_part {                                                                                               \
        template <object T>                                                                                            \
        constexpr auto operator()(T& owner) const {                                                                    \
            if constexpr (requires { parts<T>::name(owner); }) return as_place(parts<T>::name(owner));                 \
            else if constexpr (requires { requires place<decltype(&(owner.name))>; }) return &owner.name;              \
            else                                                                                                       \
                static_assert(never<T>, "ez: this object has no member `" #name "`. Specialise ez::parts<T> for it."); \
        }                                                                                                              \
    }

EZ_DETAIL_PART(position);
EZ_DETAIL_PART(scale);
EZ_DETAIL_PART(rotation);
EZ_DETAIL_PART(color);

#undef EZ_DETAIL_PART

/// The member `a` of a colour, or `w` where a four-vector stands for one.
template <object C>
constexpr auto& alpha_in(C& tint) noexcept {
    if constexpr (requires { tint.a; }) return tint.a;
    else return tint.w;
}

struct alpha_part {
    template <object T>
    constexpr auto operator()(T& owner) const {
        if constexpr (requires { parts<T>::alpha(owner); }) {
            return as_place(parts<T>::alpha(owner));
        } else if constexpr (std::is_pointer_v<decltype(color_part{}(owner))>) {
            return &alpha_in(*color_part{}(owner));
        } else {
            return property{[whole = color_part{}(owner)]() mutable {
                                auto tint = whole.get();
                                return alpha_in(tint);
                            },
                            [whole = color_part{}(owner)](auto alpha) mutable {
                                auto tint = whole.get();
                                alpha_in(tint) = alpha;
                                whole.set(tint);
                            }};
        }
    }
};

template <class Part, class O>
using part_value = value_at<decltype(Part{}(*object_of(std::declval<O&>())))>;

}  // namespace detail
}  // namespace ez
