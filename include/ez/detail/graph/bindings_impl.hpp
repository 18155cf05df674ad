// The bodies of the list of bindings.
#pragma once

#include <ez/detail/graph/value_parts.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

EZ_DETAIL_BODY binding_list::binding_list(const binding_list& other) = default;
EZ_DETAIL_BODY binding_list::binding_list(binding_list&& other) noexcept = default;
EZ_DETAIL_BODY binding_list& binding_list::operator=(const binding_list& other) = default;
EZ_DETAIL_BODY binding_list& binding_list::operator=(binding_list&& other) noexcept = default;
EZ_DETAIL_BODY binding_list::~binding_list() = default;

EZ_DETAIL_BODY const binding* binding_list::find(std::string_view name) const noexcept {
    for (const binding& one : all) {
        if (one.name == name) return &one;
    }
    return nullptr;
}

EZ_DETAIL_BODY bool binding_list::has_value(std::string_view name) const noexcept {
    const binding* found = find(name);
    if (found == nullptr) found = find(part_name_of(name).whole);
    return found != nullptr && found->value;
}

EZ_DETAIL_BODY bool binding_list::add_step(const sequence& into, std::string_view name, const value_step& what) const {
    if (const binding* found = find(name); found != nullptr && found->value && what.track != nullptr &&
                                           what.track->is_rotation && found->value->count != 4)
        return false;
    if (const binding* found = find(name)) {
        const bound_value* value = found->value.get();
        const bool is_text = value != nullptr && value->count == width_of_text && what.value.may_be_text();
        return value != nullptr && (is_text || value->takes(what.value.count)) && value->add_step(into, what);
    }
    const part_name part = part_name_of(name);
    const binding* whole = find(part.whole);
    return whole != nullptr && whole->value && add_part_step(into, whole->value, part.index, what);
}

EZ_DETAIL_BODY void binding_list::put(binding made) {
    std::erase_if(all, [&](const binding& old) { return old.name == made.name; });
    all.push_back(std::move(made));
}

}  // namespace detail

#if defined(EZ_SEPARATE_COMPILATION)
template bindings& bindings::bind(std::string_view name, float* target);
#endif

}  // namespace ez::inline EZ_DETAIL_VERSION
