// Named places in a sequence.
#pragma once

#include <ez/core/spelling.hpp>
#include <ez/timeline/builder.hpp>

namespace ez::detail {

inline label_step* find_label(const stage& world, const record& r, std::string_view name) {
    return static_cast<label_step*>(world.labels.find(label_step::key_for(r, name), [&](const annex& node) {
        return static_cast<const label_step&>(node).name.view() == name;
    }));
}

inline void suggest_labels(const track& where, suggestion& nearest) {
    where.each([&](const step& s) {
        if (s.kind == step_kind::label) nearest.consider(static_cast<const label_step&>(s).name.view());
        if (s.kind == step_kind::loop) suggest_labels(*static_cast<const group&>(s).body, nearest);
    });
}

/// Gives null, and reports, if there is no such label.
inline const label_step* require_label(const located& at, std::string call, std::string_view name) {
    if (const label_step* found = find_label(*at.world, *at.r, name)) return found;
    suggestion nearest{name};
    suggest_labels(*at.r, nearest);
    report(at.world, errc::unknown_name, call.append("(").append(in_quotes(name)).append(")"),
           "this sequence has no such label." + nearest.text());
    return nullptr;
}

inline ticks time_of_label(const label_step& label) noexcept { return capped(origin_of(*label.parent) + label.start); }

/// A name that is used again moves to the new place.
inline void add_label(const handle& h, std::string_view name) {
    const located at = locate_for(h, "label()");
    if (!at) return;
    if (label_step* old = find_label(*at.world, *at.r, name)) old->forget(*at.world);
    auto* made = at.world->memory.make<label_step>();
    made->name.assign(at.world->memory, name);
    made->filed_as = label_step::key_for(*at.r, name);
    at.world->labels.insert(*made);
    made->known = true;
    append(*at.world, *at.r, *made);
}

}  // namespace ez::detail
