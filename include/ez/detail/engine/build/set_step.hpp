// `set`: a step of no length.
#pragma once

#include <ez/detail/engine/build/owner_builder.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <std::copyable T>
struct set_kind : step_traits<T> {
    static constexpr const shape* form = &set_shape;
    static constexpr bool moves = false;
    static constexpr bool writes_whole = true;
    static constexpr bool pure = copied_as_bytes<T>;
};

template <place W, object Value>
void add_set(const handle& h, W where, Value value) {
    if (!accept_as_integer<W>(h, "set()", value)) return;
    auto end = as_end<value_at<W>>(std::move(value));
    if (accept(h, "set()", where, end, nothing{}))
        detail::add_step_to<set_kind<kept_as<value_at<W>>>>(h, {"set()", 0}, where, nothing{}, end);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
