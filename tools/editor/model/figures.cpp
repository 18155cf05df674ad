#include "figures.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

box_figure::box_figure(const preview_values& values, const json& roles) {
    const auto find = [&](box_part part) -> const preview_value* {
        const std::string_view role = box_keys[static_cast<std::size_t>(part)].key;
        for (const preview_value& one : values) {
            const bool fits =
                roles.has(role) ? roles[role].text() == one.info.name : box_part_for(one.info.name) == part;
            if (fits && one.info.type != guessed_type::text) return is_driven = true, &one;
        }
        return nullptr;
    };
    const auto part_of = [](const preview_value* value, std::size_t index) {
        const numbers now = value->now();
        return static_cast<float>(clamped(now.part[min_of(index, now.count - 1)], -1e6, 1e6));
    };
    if (const preview_value* own = find(box_part::position)) {
        position = {part_of(own, 0), own->info.rest.count > 1 ? part_of(own, 1) : 0};
        for (const std::array<float, 4>& at : own->plot)
            reach = max_of(reach, max_of(abs_of(at[0]), abs_of(at[1])) + side * 0.75F);
    }
    if (const preview_value* own = find(box_part::scale)) scale = {part_of(own, 0), part_of(own, 1)};
    if (const preview_value* own = find(box_part::rotation)) {
        const float unit = roles["radians"].flag() ? 1 : 3.14159265F / 180;
        angle = own->info.type == guessed_type::rotation ? 2 * std::atan2(part_of(own, 2), part_of(own, 3))
                                                         : part_of(own, 2) * unit;
    }
    if (const preview_value* own = find(box_part::color))
        tint = {part_of(own, 0), part_of(own, 1), part_of(own, 2), own->info.rest.count == 4 ? part_of(own, 3) : 1};
    if (const preview_value* own = find(box_part::alpha)) tint.a *= part_of(own, 0);
}

point box_figure::place(point at) const {
    const point across{std::cos(angle), std::sin(angle)};
    return position + across * (at.x * scale.x) + to_the_right(across) * (at.y * scale.y);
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
    }
}

}}}}  // namespace ez::detail::ui
