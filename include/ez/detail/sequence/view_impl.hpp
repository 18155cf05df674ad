// The bodies of view.hpp.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/timeline/view.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

inline void list_steps(const compound& where, ticks origin, double speed, ticks playhead, int depth, std::size_t limit,
                       std::vector<step_view>& out) {
    static constexpr std::string_view kinds[] = {"delay", "",      "label", "call", "wait",    "task",
                                                 "delay", "tween", "value", "loop", "stagger", "nested"};
    for (const step* s = where.first(); s != nullptr && out.size() < limit; s = where.after(*s)) {
        if (s->kind == step_kind::marker) continue;
        const ticks start = capped(origin + s->start / speed);
        const std::string_view name = s->kind == step_kind::label ? static_cast<const label_step*>(s)->name.view() : "";
        const bool by_time = s->is_gap() || s->is_compound() || (s->quiet && s->state == phase::active);
        const bool active = by_time ? s->start <= playhead && playhead < s->end() : s->state == phase::active;
        out.push_back({kinds[static_cast<int>(s->kind)], std::string{name}, seconds_of(start),
                       seconds_of(s->length / speed), depth, active});
        if (const auto* g = s->is_compound() ? static_cast<const compound*>(s) : nullptr)
            list_steps(*g, start, speed * g->speed, active ? to_inner(*g, playhead) : -1, depth + 1, limit, out);
    }
}

}  // namespace detail

EZ_DETAIL_BODY std::vector<sequence> sequences_of(const scheduler& owner) {
    std::vector<sequence> all;
    all.reserve(owner.size());
    const detail::scheduler_state* world = detail_state_if_any(owner);
    for (std::uint32_t position = 0; world != nullptr && position < world->order.end(); ++position) {
        if (const detail::sequence_state* r = world->order.at(position)) all.emplace_back(world->handles.handle_of(*r));
    }
    return all;
}

EZ_DETAIL_BODY sequence_view view_of(const sequence& shown, std::size_t most_steps) {
    const auto [world, r] = detail::locate(detail_handle(shown));
    if (r == nullptr) return {};
    sequence_view view{{}, {}, static_cast<float>(r->speed), r->paused, r->reversed};
    for (const detail::tag* own = r->side != nullptr ? r->side->tags : nullptr; own != nullptr; own = own->sibling) {
        const detail::tag_key key = own->list->name;
        if (!own->list->is_id()) continue;
        view.ids.insert(view.ids.begin(), key.kind == detail::tag_kind::text
                                              ? std::string{own->list->text.view()}
                                              : std::to_string(static_cast<std::int64_t>(key.value)));
    }
    if (const detail::spawn_site site = world->sites[r->site]; site.file != nullptr)
        view.file = site.file, view.line = static_cast<int>(site.line);
    const detail::ticks playhead = detail::playhead_of(*world, *r);
    detail::list_steps(*r, 0, 1, detail::root_of(*r).started ? playhead : -1, 0, most_steps, view.steps);
    return view;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
