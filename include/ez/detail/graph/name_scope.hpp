// Adds the steps of a clip or an animation to a sequence, on what their names are bound to.
#pragma once

#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/clip_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// What a name must be bound to, in a report.
inline std::string value_of_width(std::size_t width) { return "a value of " + std::to_string(width) + " number(s)"; }

/// A name means a binding of `list`, or a part of an object, or else what it means `outside`.
struct name_scope {
    const sequence& into;
    const char* call;
    const binding_list* list = nullptr;
    const object_parts* parts = nullptr;
    const name_scope* outside = nullptr;  ///< For an element of a stagger.

    void add_steps(const std::vector<clip_step>& steps) const {
        add_clip_steps(
            into, steps, [this](const given_name& given, value_step& action) { return give(given, action); },
            [this](const clip_step& next, const value_step& action) { return add(next, action); });
    }

    /// Adds a step on a value, or on one of its numbers. If it cannot, it reports that and gives false.
    bool add_value_step(const std::string& name, const value_step& what) const {
        const part_name part = part_name_of(name);
        const bound_value* exact = find_value(name);
        const bound_value* value = exact != nullptr ? exact : find_value(part.whole);
        if (value != nullptr && value->is_copy)
            report_argument(detail_handle(into), errc::bad_value,
                            ("bind(" + in_quotes(exact != nullptr ? name : part.whole) + ")").c_str(), drives_a_copy);
        if (exact != nullptr ? fits(*exact, what) && exact->add_step(into, what)
                             : value != nullptr && add_part_step(into, *value, part.index, what))
            return true;
        const std::size_t width = max_of(what.value.count, what.verb == value_verb::spring ? 0 : what.second.count);
        return refuse(name, width == width_of_text ? "a string" : value_of_width(width));
    }

    /// Reports a name that is not bound to what is `wanted`, and gives false.
    bool refuse(const std::string& name, const std::string& wanted) const {
        const bound_value* value = find_value(name);
        const bool is_bound = value != nullptr || find(name) != nullptr;
        const bool is_known = is_bound || find_value(part_name_of(name).whole) != nullptr;
        std::string cure = is_bound ? " Check its bind()." : " Bind a type with more numbers.";
        if (value != nullptr && value->rule == mix_rule::discrete)
            cure = " What is never blended takes only set, to and keys.";
        if (!is_known) {
            suggestion nearest{name};
            offer_names(nearest);
            cure = nearest.text(parts != nullptr ? " An object has only its parts. For more, pass ez::bindings." : "");
        }
        report(locate(detail_handle(into)).world, is_known ? errc::bad_value : errc::unknown_name, call,
               in_quotes(name) + " is not bound to " + wanted + "." + cure);
        return false;
    }

private:
    static bool fits(const bound_value& value, const value_step& what) noexcept {
        if (what.track != nullptr && what.track->is_rotation && value.count != 4) return false;
        return (value.count == width_of_text && what.value.may_be_text()) || value.takes(what);
    }

    [[nodiscard]] const binding* find(std::string_view name) const noexcept {
        const binding* own = list != nullptr ? list->find(name) : nullptr;
        return own == nullptr && outside != nullptr ? outside->find(name) : own;
    }

    [[nodiscard]] bound_value* find_value(std::string_view name) const noexcept {
        for (std::size_t i = 0; parts != nullptr && i < parts->size(); ++i) {
            if (object_part_names[i] == name) return (*parts)[i];
        }
        const binding* found = find(name);
        return found != nullptr ? found->value.get() : nullptr;
    }

    void offer_names(suggestion& nearest) const {
        for (std::size_t i = 0; parts != nullptr && i < parts->size(); ++i) {
            if ((*parts)[i] != nullptr) nearest.consider(object_part_names[i]);
        }
        if (list != nullptr) {
            for (const auto& known : list->all) nearest.consider(known.first);
        }
        if (outside != nullptr) outside->offer_names(nearest);
    }

    bool give(const given_name& given, value_step& action) const {
        bound_value* value = find_value(given.name);
        quad found{};
        if (value != nullptr && value->count <= 4 && value->read(found) && given.put_in(action, found, value->count))
            return true;
        if (value == nullptr && find_value(part_name_of(given.name).whole) != nullptr) {
            report_argument(
                detail_handle(into), errc::bad_value, call,
                (in_quotes('$' + given.name) + " is one number of a value. Bind that number by a name of its own.")
                    .c_str());
            return false;
        }
        if (given.as == given_name::use::duration) return refuse(given.name, "a number of seconds");
        return refuse(given.name, given.as >= given_name::use::red ? "a colour" : "a value of up to four numbers");
    }

    bool add(const clip_step& next, const value_step& action) const {
        if (next.kind == clip_step::type::value) return add_value_step(next.name, action);
        if (next.kind == clip_step::type::stagger) return add_stagger(next);
        const binding* found = find(next.name);
        if (found == nullptr || !found->callback) return refuse(next.name, "a callback");
        const auto run = [callback = found->callback, value = next.event_value] { return callback->run(value); };
        next.kind == clip_step::type::event ? into.call(run) : into.wait(run);
        return true;
    }

    /// A list is not looked for outside, or a small file could nest staggers into billions of steps.
    bool add_stagger(const clip_step& next) const {
        const binding* found = list != nullptr ? list->find(next.name) : nullptr;
        if (found == nullptr || !found->elements) return refuse(next.name, "a list, by bind_each()");
        into.stagger(*found->elements, *next.spread, [&](const sequence& branch, const binding_list& element) {
            name_scope{branch, call, &element, nullptr, this}.add_steps(next.steps);
        });
        return true;
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
