// The bodies of `animation` and `animation_set`.
#pragma once

#include <ez/detail/graph/clip_impl.hpp>
#include <ez/graph/animation.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY animation::animation() : data_(std::make_shared<detail::animation_data>()) {}
EZ_DETAIL_BODY animation::animation(std::shared_ptr<const detail::animation_data> data) noexcept
    : data_(std::move(data)) {}
EZ_DETAIL_BODY animation::animation(const animation& other) noexcept = default;
EZ_DETAIL_BODY animation& animation::operator=(const animation& other) noexcept = default;
EZ_DETAIL_BODY animation::~animation() = default;

EZ_DETAIL_BODY const std::string& animation::name() const noexcept { return data_->name; }
EZ_DETAIL_BODY float animation::duration() const noexcept { return detail::seconds_of(data_->length); }
EZ_DETAIL_BODY const std::vector<std::string>& animation::values() const noexcept { return data_->values; }

EZ_DETAIL_BODY animation animation::renamed(std::string name) const {
    auto copy = std::make_shared<detail::animation_data>(*data_);
    copy->name = std::move(name);
    return animation{std::move(copy)};
}

EZ_DETAIL_BODY void animation::append_to(const sequence& into, const bindings& names) const {
    const detail::binding_list& list = detail_list(names);
    detail::value_step action;
    action.verb = detail::value_verb::track;
    action.source = data_;
    bool any = data_->tracks.empty();
    into.loop(1).delay(duration());
    for (const detail::animation_track& track : data_->tracks) {
        if (!list.has_value(track.name) || !into.alive()) continue;
        any = true;
        action.track = &track;
        action.value.count = track.width;
        if (!list.add_step(into.with(), track.name, action)) {
            into.delay(0);
            detail::refuse_binding(into, "then(animation)", list, track.name, track.width);
        }
    }
    into.end_loop();
    if (!any) detail::refuse_binding(into, "then(animation)", list, data_->values[0], data_->tracks[0].width);
}

EZ_DETAIL_BODY const animation* animation_set::find(std::string_view name) const noexcept {
    for (const animation& one : all_) {
        if (one.name() == name) return &one;
    }
    return nullptr;
}

}}  // namespace ez
