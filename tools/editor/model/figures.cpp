#include "figures.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// "icon" for "icon/scale" and for "icon_scale".
std::string box_name_in(const std::string& value) {
    const std::size_t last = value.find_last_of("/_. ");
    return last == none ? std::string{} : value.substr(0, last);
}

float part_of(const preview_value& value, std::size_t index) {
    const numbers now = value.now();
    return static_cast<float>(clamped(now.part[min_of(index, now.count - 1)], -1e6, 1e6));
}

/// `roles` may name the value for each part. Any other part takes the first of `own` whose name suits it.
void drive_box(box_figure& box, const preview_values& values, const std::vector<const preview_value*>& own,
               const json& roles) {
    const auto find = [&](box_part part) {
        const std::string_view role = box_keys[static_cast<std::size_t>(part)].key;
        const auto suits = std::find_if(own.begin(), own.end(),
                                        [&](const preview_value* one) { return box_part_for(one->info.name) == part; });
        const preview_value* found =
            roles.has(role) ? find_preview_value(values, roles[role].text()) : (suits != own.end() ? *suits : nullptr);
        if (found != nullptr && found->info.type == guessed_type::text) found = nullptr;
        box.is_driven = box.is_driven || found != nullptr;
        return found;
    };
    if (const preview_value* value = find(box_part::position)) {
        box.position = {part_of(*value, 0), value->info.rest.count > 1 ? part_of(*value, 1) : 0};
        box.travel = 1;
        for (const std::array<float, 4>& at : value->plot)
            box.travel = max_of(box.travel, max_of(abs_of(at[0]), abs_of(at[1])));
    }
    if (const preview_value* value = find(box_part::scale)) box.scale = {part_of(*value, 0), part_of(*value, 1)};
    if (const preview_value* value = find(box_part::rotation)) {
        const float unit = roles["radians"].flag() ? 1 : 3.14159265F / 180;
        box.angle = value->info.type == guessed_type::rotation ? 2 * std::atan2(part_of(*value, 2), part_of(*value, 3))
                                                               : part_of(*value, 2) * unit;
    }
    if (const preview_value* value = find(box_part::color))
        box.tint = {part_of(*value, 0), part_of(*value, 1), part_of(*value, 2),
                    value->info.rest.count == 4 ? part_of(*value, 3) : 1};
    else if (!box.art) box.tint = {0.16F, 0.59F, 0.84F, 1};
    if (const preview_value* value = find(box_part::alpha)) box.tint.a *= part_of(*value, 0);
}

/// Those that nothing places stand in a row, below any others.
void place_boxes(std::vector<box_figure>& boxes, const json& document) {
    float width = 0;
    float below = -3e38F;
    std::vector<box_figure*> row;
    for (box_figure& box : boxes) {
        const numbers at = numbers_in(document[box.settings]["at"]);
        box.home = {static_cast<float>(clamped(at.part[0], -1e6, 1e6)),
                    static_cast<float>(clamped(at.part[1], -1e6, 1e6))};
        if (at.count > 0) {
            below = max_of(below, box.home.y + box.size.y * 0.75F);
            continue;
        }
        box.home.x = width + box.size.x * 0.625F;
        width += box.size.x * 1.25F;
        row.push_back(&box);
    }
    for (box_figure* box : row)
        box->home = {box->home.x - width / 2, row.size() < boxes.size() ? below + box->size.y * 0.75F : 0};
}

}  // namespace

std::vector<box_figure> boxes_of(const preview_values& values, const json& document, const imports& imported,
                                 const std::string& animation_name) {
    const json settings = document["editor"];
    const preview_value* frame = find_preview_value(values, "frame");
    const std::optional<picture> sprite =
        frame != nullptr ? imported.frame_of(animation_name, frame->now().part[0]) : std::nullopt;
    std::vector<std::pair<std::string, std::vector<const preview_value*>>> groups;
    const auto group_named = [&](const std::string& name) -> auto& {
        const auto found =
            std::find_if(groups.begin(), groups.end(), [&](const auto& one) { return one.first == name; });
        return (found != groups.end() ? *found : groups.emplace_back(name, std::vector<const preview_value*>{})).second;
    };
    if (sprite || settings.has("box")) group_named("");
    const json named = settings["boxes"];
    for (const json::member& one : named.members()) group_named(one.key);
    const std::vector<std::string> picked = names_in(settings["box"]);
    for (const preview_value& one : values) {
        if (box_part_for(one.info.name) != box_part::other && groups.size() < 64 &&
            std::find(picked.begin(), picked.end(), one.info.name) == picked.end())
            group_named(box_name_in(one.info.name)).push_back(&one);
    }
    if (groups.empty()) group_named("");
    std::vector<box_figure> boxes;
    for (const auto& [name, own] : groups) {
        box_figure& box = boxes.emplace_back();
        box.name = name;
        box.settings = name.empty() ? json_path{{"editor", "box"}} : json_path{{"editor", "boxes"}} / name;
        box.art = imported.image_named(document[box.settings]["image"].text());
        if (name.empty() && sprite) box.art = sprite, box.frame = static_cast<int>(frame->now().part[0]);
        if (box.art) box.size = {max_of(box.art->size.x, 1.0F), max_of(box.art->size.y, 1.0F)};
        drive_box(box, values, own, document[box.settings]);
    }
    place_boxes(boxes, document);
    return boxes;
}

point box_figure::place(point at) const {
    const point across{std::cos(angle), std::sin(angle)};
    return home + position + across * (at.x * scale.x) + to_the_right(across) * (at.y * scale.y);
}

skeleton_figure::skeleton_figure(std::vector<scene_node> nodes, const std::vector<value_info>& values)
    : nodes_(std::move(nodes)) {
    std::vector<bool> is_driven;
    for (const scene_node& node : nodes_) {
        const auto is_its = [&](const value_info& one) { return one.name.starts_with(node.name + '/'); };
        is_driven.push_back(std::any_of(values.begin(), values.end(), is_its));
    }
    for (const bool wants_all : {false, true}) {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            std::size_t above = parent_of(i);
            while (above != none && !wants_all && !is_driven[above]) above = parent_of(above);
            if (above != none) bones.emplace_back(parent_of(i), i);
        }
        if (!bones.empty()) break;
    }
    measure();
}

std::vector<triple> skeleton_figure::joints(const preview_values& values) const {
    std::vector<scene_node> posed = nodes_;
    std::unordered_map<std::string_view, const preview_value*> by_name;
    for (const preview_value& one : values) by_name.emplace(one.info.name, &one);
    const auto pose = [&](const std::string& name, std::span<float> parts) {
        const auto found = by_name.find(name);
        for (std::size_t i = 0; found != by_name.end() && i < parts.size(); ++i)
            parts[i] = static_cast<float>(found->second->now().part[i]);
    };
    for (scene_node& node : posed)
        pose(node.name + "/translation", node.translation), pose(node.name + "/rotation", node.rotation),
            pose(node.name + "/scale", node.scale);
    std::vector<triple> all(posed.size());
    for (std::size_t i = 0; i < posed.size(); ++i) {
        for (std::size_t at = i; at != none; at = parent_of(at)) all[i] = in_parent(posed[at], all[i]);
    }
    return all;
}

std::size_t skeleton_figure::parent_of(std::size_t node) const noexcept {
    return nodes_[node].parent >= 0 ? static_cast<std::size_t>(nodes_[node].parent) : none;
}

triple skeleton_figure::in_parent(const scene_node& node, triple at) noexcept {
    const auto [x, y, z, w] = node.rotation;
    const auto cross_axis = [axis = triple{x, y, z}](const triple& v) {
        return triple{axis[1] * v[2] - axis[2] * v[1], axis[2] * v[0] - axis[0] * v[2],
                      axis[0] * v[1] - axis[1] * v[0]};
    };
    for (std::size_t i = 0; i < 3; ++i) at[i] *= node.scale[i];
    const triple once = cross_axis(at);
    const triple twice = cross_axis(once);
    for (std::size_t i = 0; i < 3; ++i) at[i] += 2 * (w * once[i] + twice[i]) + node.translation[i];
    return at;
}

void skeleton_figure::measure() {
    const std::vector<triple> rest = joints({});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        float low = 3e38F;
        float high = -3e38F;
        for (const auto& [from, to] : bones) {
            low = min_of(low, min_of(rest[from][axis], rest[to][axis]));
            high = max_of(high, max_of(rest[from][axis], rest[to][axis]));
        }
        middle[axis] = (low + high) / 2;
        radius = max_of(radius, (high - low) / 2);
        // Most characters stand on the height 0, with their lowest joint a little above it.
        if (axis == 1) ground = abs_of(low) < (high - low) / 4 ? 0 : low;
    }
}

}}}}  // namespace ez::detail::ui
