// The bodies of graph/clip.hpp.
#pragma once

#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/clip_steps.hpp>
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

EZ_DETAIL_BODY bool binding_list::add_step(const sequence& into, std::string_view name, const value_step& what) const {
    const binding* exact = find(name);
    const part_name part = part_name_of(name);
    const binding* found = exact != nullptr ? exact : find(part.whole);
    if (found == nullptr || !found->value) return false;
    const bound_value& value = *found->value;
    if (exact != nullptr && what.track != nullptr && what.track->is_rotation && value.count != 4) return false;
    if (value.is_copy)
        report_argument(detail_handle(into), errc::bad_value,
                        ("bind(" + in_quotes(exact != nullptr ? name : part.whole) + ")").c_str(), drives_a_copy);
    if (exact == nullptr) return add_part_step(into, found->value, part.index, what);
    const bool is_text = value.count == width_of_text && what.value.may_be_text();
    return (is_text || value.takes(what.value.count)) && value.add_step(into, what);
}

EZ_DETAIL_BODY void binding_list::put(std::string_view name, binding made) {
    all.insert_or_assign(std::string{name}, std::move(made));
}

}  // namespace detail

#if defined(EZ_SEPARATE_COMPILATION)
template bindings& bindings::bind(std::string_view name, float* target);
#endif

namespace detail {

/// Reports a name that is not bound to a value of `width` numbers, or with 0 to a callback. Gives false.
inline bool refuse_binding(const sequence& into, const char* call, const binding_list& list, const std::string& name,
                           std::size_t width) {
    suggestion nearest{name};
    for (const auto& known : list.all) nearest.consider(known.first);
    const std::string wanted = width == 0               ? "a callback."
                               : width == width_of_text ? "a string."
                                                        : "a value of " + std::to_string(width) + " number(s).";
    const binding* exact = list.find(name);
    const char* cure = exact == nullptr ? " Bind a type with more numbers."
                       : exact->value && exact->value->rule == mix_rule::discrete
                           ? " What is never blended takes only set, to and keys."
                           : " Check its bind().";
    const bool known = exact != nullptr || list.has_value(name);
    report(locate(detail_handle(into)).world, known ? errc::bad_value : errc::unknown_name, call,
           in_quotes(name) + " is not bound to " + wanted + (known ? cure : nearest.text()));
    return false;
}

inline bool add_named_step(const sequence& into, const binding_list& list, const clip_step& next) {
    constexpr const char* call = "then(clip)";
    if (next.kind != clip_step::type::value) {
        const binding* found = list.find(next.name);
        if (found == nullptr || !found->callback) return refuse_binding(into, call, list, next.name, 0);
        const auto run = [callback = found->callback, value = next.event_value] { return callback->run(value); };
        return next.kind == clip_step::type::event ? into.call(run) : into.wait(run), true;
    }
    if (next.given.empty())
        return list.add_step(into, next.name, next.action) ||
               refuse_binding(into, call, list, next.name, next.action.value.count);
    value_step action = next.action;
    const binding* given = list.find(next.given);
    if (given == nullptr || !given->value || given->value->count > 4 || !given->value->read(action.value.part)) {
        const binding* target = list.find(next.name);
        return refuse_binding(into, call, list, next.given,
                              target != nullptr && target->value ? min_of<std::size_t>(target->value->count, 4) : 1);
    }
    action.value.count = given->value->count;
    return list.add_step(into, next.name, action) || refuse_binding(into, call, list, next.name, action.value.count);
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
    made.source_ = steps;
    return made;
}

EZ_DETAIL_BODY params clip::steps() const { return steps_ ? source_ : params::list({}); }

EZ_DETAIL_BODY void clip::append_to(const sequence& into, const bindings& names) const {
    const detail::binding_list& list = detail_list(names);
    if (!steps_) return;
    detail::add_clip_steps(into, *steps_, 1, loop_mode::restart,
                           [&](const detail::clip_step& next) { return detail::add_named_step(into, list, next); });
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
