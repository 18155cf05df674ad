// One number of a bound value, as a name such as "place.x" means it.
#pragma once

#include <ez/graph/bindings.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

constexpr part_name part_name_of(std::string_view name) noexcept {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos || dot == 0 || dot + 1 == name.size() || name.size() - dot > 7) return {name};
    const std::string_view tail = name.substr(dot + 1);
    if (const std::size_t letter = std::string_view{"xyzwrgba"}.find(tail);
        tail.size() == 1 && letter != std::string_view::npos)
        return {name.substr(0, dot), static_cast<std::uint32_t>(letter % 4)};
    std::uint32_t index = 0;
    for (const char digit : tail) {
        if (digit < '0' || digit > '9') return {name};
        index = 10 * index + static_cast<std::uint32_t>(digit - '0');
    }
    return {name.substr(0, dot), index};
}

[[nodiscard]] inline bool has_part(const bound_value& whole, std::uint32_t index) noexcept {
    return index < whole.count && whole.rule != mix_rule::discrete;
}

/// Calls `fn` with a bound value for one number of `whole`. It is a plain float wherever the number is one, so that
/// its steps share the value with those of the whole.
template <object F>
void with_part(const std::shared_ptr<bound_value>& whole, std::uint32_t index, F fn) {
    const double first =
        whole->is_whole ? whole->rest[index] : static_cast<double>(static_cast<bound_floats&>(*whole).first[index]);
    if (float* address = whole->float_at(index)) return fn(bound_place<float*>{address, static_cast<float>(first)});
    const auto get = [whole, index] {
        quad all = whole->rest;
        return whole->read(all), all[index];
    };
    const auto set = [whole, index](double part) {
        quad all{};
        if (whole->read(all)) all[index] = part, whole->write(all, nullptr);
    };
    const auto through = property{key{whole.get(), std::string_view{"xyzw"}.substr(index, 1)}, get, set};
    fn(bound_place<std::remove_const_t<decltype(through)>>{through, first});
}

[[nodiscard]] inline bool add_part_step(const sequence& into, const std::shared_ptr<bound_value>& whole,
                                        std::uint32_t index, const value_step& what) {
    bool added = false;
    if (has_part(*whole, index) && what.value.count == 1)
        with_part(whole, index, [&](const bound_value& part) { added = part.add_step(into, what); });
    return added;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
