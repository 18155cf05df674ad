// The bodies of `clip`.
#pragma once

#include <ez/graph/clip.hpp>
#include <ez/graph/clip_steps.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

/// Reports a step whose name is not bound to what it needs, and gives false.
inline bool refuse_clip_step(const sequence& into, const binding_list& list, const clip_step& next) {
    suggestion nearest{next.name};
    for (const binding& known : list.all) nearest.consider(known.name);
    const std::string wanted = next.kind == clip_step::type::value
                                   ? "a value of " + std::to_string(next.action.value.count) + " number(s)."
                                   : "a callback.";
    const bool known = list.find(next.name) != nullptr;
    report(locate(detail_handle(into)).world, known ? errc::bad_value : errc::unknown_name, "then(clip)",
           in_quotes(next.name) + " is not bound to " + wanted + (known ? " Check its bind()." : nearest.text()));
    return false;
}

}  // namespace detail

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
    made.source_ = std::make_shared<const params>(steps);
    return made;
}

EZ_DETAIL_BODY params clip::steps() const { return source_ ? *source_ : params::list({}); }

EZ_DETAIL_BODY void clip::append_to(const sequence& into, const bindings& names) const {
    const detail::binding_list& list = detail_list(names);
    if (!steps_) return;
    detail::add_clip_steps(into, *steps_, 1, loop_mode::restart, [&](const detail::clip_step& next) {
        const detail::binding* found = list.find(next.name);
        if (next.kind != detail::clip_step::type::value)
            return detail::add_callback_step(into, next, found) || detail::refuse_clip_step(into, list, next);
        if (found == nullptr || !found->value || !found->value->takes(next.action.value.count))
            return detail::refuse_clip_step(into, list, next);
        found->value->add_step(into, next.action);
        return true;
    });
}

}  // namespace ez::inline EZ_DETAIL_VERSION
