// The bodies of batch_shape.hpp.
#pragma once

#include <ez/detail/batch/kernels.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <std::uint8_t Curve, bool Batched>
const curve_code& code_of_curve() noexcept {
    if constexpr (Batched) {
        static constexpr curve_code code{&call_named<Curve>, &ease_chunk<Curve>, Curve};
        return code;
    } else {
        static constexpr curve_code code{&call_named<Curve>, nullptr, Curve};
        return code;
    }
}

template <std::uint8_t... Curves>
const curve_code& code_among(std::uint8_t index, std::integer_sequence<std::uint8_t, Curves...> /*all*/) noexcept {
    static constexpr curve_code all[] = {{&call_named<Curves>, &ease_chunk<Curves>, Curves}...};
    return all[index];
}

template <std::same_as<named_indices> All>
const curve_code& code_of_any_curve(std::uint8_t index) noexcept {
    return code_among(index, All{});
}

#if defined(EZ_SEPARATE_COMPILATION)
template const curve_code& code_of_any_curve<named_indices>(std::uint8_t) noexcept;
#endif

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
