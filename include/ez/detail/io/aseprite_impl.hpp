// The bodies of <ez/aseprite.hpp>.
#pragma once

#include <ez/aseprite.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/detail/io/files.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

inline constexpr std::size_t most_sprite_keys = 1'000'000;

/// The frames of a tag, in the order in which they are shown.
inline std::vector<std::size_t> frames_of_tag(const reader& tag, std::size_t frame_count, std::size_t room) {
    tag.expect(params::type::fields, "an object");
    const auto last = static_cast<double>(frame_count - 1);
    const auto from = static_cast<std::size_t>(tag["from"].whole_number(last));
    const auto to = static_cast<std::size_t>(tag["to"].whole_number(last));
    if (to < from) tag["to"].fail("the tag ends before it begins.");
    static constexpr std::string_view directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const std::string_view name = tag["direction"].text_or("forward");
    const auto direction = static_cast<std::size_t>(std::find(std::begin(directions), std::end(directions), name) -
                                                    std::begin(directions));
    if (direction == std::size(directions))
        tag["direction"].fail_unknown("direction", name, [](suggestion& nearest) {
            for (const std::string_view known : directions) nearest.consider(known);
        });
    // Aseprite writes this number as a text, and leaves it out for a tag that loops.
    const reader repeat = tag["repeat"];
    scanner digits{repeat.value().as_text()};
    const double passes = !repeat.is(params::type::text) ? repeat.number_or(0) : digits.take_number().value_or(-1);
    if (!digits.at_end() || passes < 0 || passes > 65'535 || passes != floor_of(passes))
        repeat.fail("expected a whole number from 0 to 65535.");
    std::vector<std::size_t> shown;
    const bool bounces = direction >= 2 && to > from;
    const std::size_t count = tag.failed() ? 0 : (passes > 0 ? static_cast<std::size_t>(passes) : (bounces ? 2 : 1));
    for (std::size_t pass = 0; pass < count && shown.size() <= room; ++pass) {
        const bool backwards = (direction % 2 == 1) != (bounces && pass % 2 == 1);
        // The frame at which it turns is shown once.
        for (std::size_t i = bounces && pass > 0 ? 1 : 0; i <= to - from; ++i)
            shown.push_back(backwards ? to - i : from + i);
    }
    if (bounces && passes == 0 && !shown.empty()) shown.pop_back();
    if (shown.size() > room) tag.fail("the tags show more than 1,000,000 frames in all.", errc::too_large);
    return shown;
}

inline animation sprite_animation(std::string name, const std::vector<std::size_t>& shown,
                                  const std::vector<double>& milliseconds) {
    auto made = std::make_shared<animation_data>(
        animation_data{std::move(name), 0, {{}}, {{"frame", 0, 1, interpolation::step}}, {"frame"}});
    for (const std::size_t frame : shown) {
        made->times[0].push_back(seconds_of(made->length));
        made->tracks[0].values.push_back(static_cast<float>(frame));
        made->length += floor_of(milliseconds[frame] * (ticks_per_second / 1000));
    }
    made->tracks[0].values.resize(shown.size() + 3);
    return animation{std::move(made)};
}

inline result<animation_set> read_aseprite(const params& data) {
    std::optional<error> fault;
    const reader in{data, fault};
    in.expect(params::type::fields, "an object");
    const reader frames = in["frames"];
    std::vector<double> milliseconds;
    const auto read_frame = [&](const reader& frame) { milliseconds.push_back(frame["duration"].number(0, 1e9)); };
    if (frames.is(params::type::fields)) frames.each_field(read_frame);
    else frames.each_item(read_frame);
    if (milliseconds.empty()) frames.fail("expected one frame or more. Export the sheet with its JSON data.");
    const reader meta = in["meta"];
    const reader tags = meta["frameTags"];
    std::vector<std::string> names_given;
    std::vector<std::vector<std::size_t>> shown;
    std::size_t room = most_sprite_keys;
    tags.each_item([&](const reader& tag) {
        names_given.emplace_back(tag["name"].text_or(""));
        room -= min_of(room, shown.emplace_back(frames_of_tag(tag, milliseconds.size(), room)).size());
    });
    if (fault) return *fault;
    if (shown.empty()) {
        names_given.emplace_back("all");
        shown.emplace_back();
        for (std::size_t i = 0; i < milliseconds.size(); ++i) shown[0].push_back(i);
    }
    std::vector<animation> all;
    for (std::string& name : unique_names(std::move(names_given), "tag"))
        all.push_back(sprite_animation(std::move(name), shown[all.size()], milliseconds));
    return animation_set{std::move(all)};
}

}  // namespace detail

EZ_DETAIL_BODY result<animation_set> load_aseprite(std::string_view json_text) {
    return detail::parse_json(json_text).and_then(detail::read_aseprite);
}

EZ_DETAIL_BODY result<animation_set> load_aseprite_file(const std::filesystem::path& file) {
    return detail::load_file(file, load_aseprite);
}

}}  // namespace ez
