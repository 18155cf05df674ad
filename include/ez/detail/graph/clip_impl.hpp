// The bodies of graph/clip.hpp.
#pragma once

#include <ez/detail/graph/clip_reader.hpp>
#include <ez/detail/graph/name_scope.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/graph/clip.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

EZ_DETAIL_BODY binding_list::binding_list(const binding_list& other) = default;
EZ_DETAIL_BODY binding_list::binding_list(binding_list&& other) noexcept = default;
EZ_DETAIL_BODY binding_list& binding_list::operator=(const binding_list& other) = default;
EZ_DETAIL_BODY binding_list& binding_list::operator=(binding_list&& other) noexcept = default;
EZ_DETAIL_BODY binding_list::~binding_list() = default;

EZ_DETAIL_BODY const binding* binding_list::find(std::string_view name) const noexcept {
    const auto found = all.find(name);
    return found != all.end() ? &found->second : nullptr;
}

EZ_DETAIL_BODY bool binding_list::has_value(std::string_view name) const noexcept {
    const binding* found = find(name);
    if (found == nullptr) found = find(part_name_of(name).whole);
    return found != nullptr && found->value;
}

EZ_DETAIL_BODY void binding_list::put(std::string_view name, binding made) {
    all.insert_or_assign(std::string{name}, std::move(made));
}

EZ_DETAIL_BODY void binding_list::put_parts(std::string_view prefix, const object_parts& parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] != nullptr) put(joined(prefix, object_part_names[i]), {parts[i]->clone(), {}});
    }
}

}  // namespace detail

#if defined(EZ_SEPARATE_COMPILATION)
template class detail::bound_place<float*>;
template bindings& bindings::bind(std::string_view name, float* target);
#endif

EZ_DETAIL_BODY clip::clip(const clip& other) = default;
EZ_DETAIL_BODY clip::clip(clip&& other) noexcept = default;
EZ_DETAIL_BODY clip& clip::operator=(const clip& other) = default;
EZ_DETAIL_BODY clip& clip::operator=(clip&& other) noexcept = default;
EZ_DETAIL_BODY clip::~clip() = default;

EZ_DETAIL_BODY result<clip> clip::from_steps(const params& steps) {
    std::optional<error> fault;
    clip made;
    made.steps_ = std::make_shared<const std::vector<detail::clip_step>>(
        detail::clip_reader{}.read_steps({steps, fault, "steps"}));
    if (fault) return *fault;
    made.source_ = steps;
    return made;
}

EZ_DETAIL_BODY params clip::steps() const { return steps_ ? source_ : params::list({}); }

EZ_DETAIL_BODY void clip::append_to(const sequence& into, const bindings& names) const {
    if (steps_) detail::name_scope{into, "then(clip)", &detail_list(names)}.add_steps(*steps_);
}

EZ_DETAIL_BODY void clip::append_to_parts(const sequence& into, const detail::object_parts& parts) const {
    if (steps_) detail::name_scope{into, "then(clip)", nullptr, &parts}.add_steps(*steps_);
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
