// The nodes of a glTF file, with their names, parents and resting places.
#pragma once

#include <tiny_gltf.h>

#include <ez/detail/graph/unique_names.hpp>
#include <ez/detail/io/gltf_import.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// The format has a matrix be a scale, then a rotation, then a translation, in columns.
inline void take_matrix_apart(const std::vector<double>& m, scene_node& out) {
    std::array<axis_angle, 3> axes{};
    for (std::size_t i = 0; i < 3; ++i) axes[i] = {m[4 * i], m[4 * i + 1], m[4 * i + 2]};
    const auto minor = [&](std::size_t a, std::size_t b) { return axes[1][a] * axes[2][b] - axes[1][b] * axes[2][a]; };
    const bool mirrors = axes[0][0] * minor(1, 2) + axes[0][1] * minor(2, 0) + axes[0][2] * minor(0, 1) < 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const double size = norm(axes[i]) * (mirrors && i == 0 ? -1 : 1);
        out.translation[i] = static_cast<float>(m[12 + i]);
        out.scale[i] = static_cast<float>(clamped(size, -3e38, 3e38));
        axes[i] = add_scaled({}, axes[i], size != 0 ? 1 / size : 0);
    }
    // Each row is the quaternion times four of one of its numbers. The largest is the most exact.
    const auto& [x, y, z] = axes;
    const std::array<quad, 4> rows{{{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
                                    {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                                    {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                                    {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i) best = rows[i][i] > rows[best][best] ? i : best;
    out.rotation = value_from(out.rotation, unit_rotation(rows[best]));
}

inline std::vector<scene_node> read_nodes(const tinygltf::Model& model, accessor_reader& faults) {
    std::vector<std::string> given;
    for (const tinygltf::Node& node : model.nodes) given.push_back(node.name);
    std::vector<scene_node> all;
    for (std::string& name : unique_names(std::move(given), "node")) all.push_back({std::move(name)});
    for (std::size_t i = 0; i < all.size(); ++i) {
        const tinygltf::Node& node = model.nodes[i];
        const auto copy = [&](const char* key, const std::vector<double>& from, std::span<float> to) {
            if (!from.empty() && from.size() != to.size())
                return faults.fail(item_path("nodes", i) + key, "expected " + std::to_string(to.size()) + " numbers.");
            std::transform(from.begin(), from.end(), to.begin(),
                           [](double value) { return static_cast<float>(value); });
        };
        copy(".translation", node.translation, all[i].translation), copy(".rotation", node.rotation, all[i].rotation),
            copy(".scale", node.scale, all[i].scale);
        if (node.matrix.size() == 16) take_matrix_apart(node.matrix, all[i]);
        else if (!node.matrix.empty()) faults.fail(item_path("nodes", i) + ".matrix", "expected 16 numbers.");
        for (const int child : node.children) {
            if (!has_item(all, child) ||
                std::exchange(all[static_cast<std::size_t>(child)].parent, static_cast<int>(i)) >= 0)
                faults.fail(item_path("nodes", i) + ".children",
                            "node " + std::to_string(child) + " is not there, or has another parent.");
        }
    }
    std::vector<std::size_t> reached_from(all.size(), all.size());
    for (std::size_t start = 0; start < all.size(); ++start) {
        std::size_t at = start;
        while (reached_from[at] == all.size() && all[at].parent >= 0)
            reached_from[at] = start, at = static_cast<std::size_t>(all[at].parent);
        if (reached_from[at] == start) faults.fail(item_path("nodes", at), "it is among its own children.");
    }
    return all;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
