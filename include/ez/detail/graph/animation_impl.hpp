// The bodies of `animation` and `animation_set`.
#pragma once

#include <ez/detail/graph/clip_impl.hpp>
#include <ez/graph/animation.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY animation::animation() : animation(detail::animation_of("", {}, 0)) {}
EZ_DETAIL_BODY animation::animation(std::shared_ptr<const detail::animation_data> data) noexcept
    : data_(std::move(data)) {}
EZ_DETAIL_BODY animation::animation(const animation& other) noexcept = default;
EZ_DETAIL_BODY animation& animation::operator=(const animation& other) noexcept = default;
EZ_DETAIL_BODY animation::~animation() = default;

EZ_DETAIL_BODY const std::string& animation::name() const noexcept { return data_->name; }
EZ_DETAIL_BODY float animation::duration() const noexcept { return detail::seconds_of(data_->length); }
EZ_DETAIL_BODY const std::vector<std::string>& animation::values() const noexcept { return data_->keys->values; }
EZ_DETAIL_BODY const std::vector<error>& animation::left_out() const noexcept { return data_->keys->left_out; }
EZ_DETAIL_BODY float animation::first_key() const noexcept { return detail::seconds_of(data_->until_first_key()); }

EZ_DETAIL_BODY animation animation::renamed(std::string name) const {
    auto copy = std::make_shared<detail::animation_data>(*data_);
    copy->name = std::move(name);
    return animation{std::move(copy)};
}

EZ_DETAIL_BODY animation animation::part_between(detail::given_time from, detail::given_time to) const {
    if (!from.valid() || !to.valid() || to.seconds < from.seconds ||
        from.seconds > 1.000001 * static_cast<double>(duration()))
        detail::report(&detail_state(default_scheduler()), errc::bad_duration, "range()",
                       "the times are not in order within " + detail::in_quotes(name()) +
                           ", so the nearest that are stand in. They are seconds, from 0 to duration().");
    const detail::ticks begin = detail::position_ticks(from, data_->length);
    const detail::ticks end = detail::max_of(detail::position_ticks(to, data_->length), begin);
    return animation{std::make_shared<detail::animation_data>(data_->part(begin, end))};
}

EZ_DETAIL_BODY void animation::append_to(const sequence& into, const bindings& names) const {
    const detail::binding_list& list = detail_list(names);
    const detail::name_scope scope{into, "then(animation)", &list};
    detail::value_step action;
    action.verb = detail::value_verb::track;
    action.source = data_;
    const std::vector<detail::animation_track>& tracks = data_->keys->tracks;
    bool any = tracks.empty();
    into.loop(1).delay(duration());
    for (const detail::animation_track& track : tracks) {
        if (!list.has_value(track.name) || !into.alive()) continue;
        any = true;
        action.track = &track;
        action.value.count = track.width;
        into.with();
        if (!scope.add_value_step(track.name, action)) into.delay(0);
    }
    into.end_loop();
    if (!any) scope.refuse(values()[0], detail::value_of_width(tracks[0].width));
}

EZ_DETAIL_BODY const animation* animation_set::find(std::string_view name) const noexcept {
    for (const animation& one : all_) {
        if (one.name() == name) return &one;
    }
    return nullptr;
}

EZ_DETAIL_BODY std::vector<error> animation_set::left_out() const {
    std::vector<error> all;
    detail::names listed;
    for (const animation& one : all_) {
        for (const error& note : one.left_out()) {
            if (listed.add(note.message) == all.size()) all.push_back(note);
        }
    }
    return all;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
