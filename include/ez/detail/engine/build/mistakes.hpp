// Overloads of `sequence` for likely mistakes, which give one short message in place of a list of candidates.
#pragma once

#include <ez/easing/named.hpp>
#include <ez/step/ends.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Takes any argument, or a list of them in braces.
struct anything {
    template <class... Parts>
    anything(const Parts&... /*parts*/) noexcept {}
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail

// `example` is the arguments before the duration. The rest are the types of all of them but the first.
#define EZ_DETAIL_NEEDS_DURATION(name, example, ...)                                                           \
    template <class W>                                                                                         \
    sequence name(const W&, __VA_ARGS__) const {                                                               \
        static_assert(detail::never<W>, "ez: " #name "() needs a duration: " #name "(" example ", seconds)."); \
        return *this;                                                                                          \
    }

#define EZ_DETAIL_NEEDS_DURATION_THEN_EASING(name, example, ...)                                                       \
    EZ_DETAIL_NEEDS_DURATION(name, example, __VA_ARGS__)                                                               \
    template <class W, easing_function E, pace... D>                                                                   \
    sequence name(const W&, __VA_ARGS__, E, D...) const {                                                              \
        static_assert(detail::never<W>,                                                                                \
                      "ez: " #name "() needs a duration before the easing: " #name "(" example ", seconds, easing)."); \
        return *this;                                                                                                  \
    }

#define EZ_DETAIL_TAKES_NO_EASING(name, ...)                                                             \
    template <class W, time_span D, easing_function E>                                                   \
    sequence name(const W&, __VA_ARGS__, D, E) const {                                                   \
        static_assert(detail::never<W>, "ez: " #name "() has a curve of its own, and takes no easing."); \
        return *this;                                                                                    \
    }
