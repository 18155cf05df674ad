// `set`: a step of no length.
#pragma once

#include <ez/detail/build/typed_builder.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <std::copyable T>
struct set_step {
    static constexpr bool fixed_duration = true;

    std::optional<T> before{};
    std::optional<T> after{};

    void aim(const T& value) { after = value; }
    void start(const T& found) { before = found; }
    [[nodiscard]] static float duration() noexcept { return 0; }
    [[nodiscard]] const T& sample(float /*seconds*/) const noexcept { return *before; }
    [[nodiscard]] const T& end() const noexcept { return *after; }
};

template <class T>
inline constexpr bool writes_whole<set_step<T>> = true;

template <place W, object Value>
void add_set(const handle& h, W where, Value value) {
    detail::add_aimed(h, "set()", std::move(where), set_step<value_at<W>>{}, std::move(value));
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
