// The nodes of a glTF file, with their names, parents and resting places.
#pragma once

#include <ez/detail/io/gltf_accessors.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t most_gltf_nodes = 500'000;

/// The format has a matrix be a scale, then a rotation, then a translation, in columns.
inline void take_matrix_apart(const std::array<double, 16>& m, scene_node& out) {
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

/// Gives whether the list is there, and leaves the numbers as they are if not.
template <std::floating_point T, std::size_t Count>
bool read_list(const reader& in, std::array<T, Count>& numbers) {
    if (in.present() && in.value().items().size() != Count) in.fail("expected " + std::to_string(Count) + " numbers.");
    in.each_item([&](const reader& item) { numbers[item.index()] = static_cast<T>(item.number()); });
    return in.present();
}

/// A name of its own for each object in a list, which may have `most`.
inline std::vector<std::string> names_in(const reader& list, std::string_view unnamed, std::size_t most) {
    if (list.value().items().size() > most) list.fail("a file has " + count_text(most) + " at most.", errc::too_large);
    std::vector<std::string> given;
    list.each_item([&](const reader& item) {
        item.expect(params::type::fields, "an object");
        given.emplace_back(item["name"].text_or(""));
    });
    return unique_names(std::move(given), unnamed);
}

/// A node's own weights, or else its mesh's, or else a zero for each morph target.
inline std::vector<float> resting_weights(const reader& node, const reader& meshes, accessor_reader& numbers) {
    // A file that was cut down to its animations may have lost its meshes.
    const bool has_mesh = node["mesh"].present() && size_in(node["mesh"]) < meshes.value().items().size();
    const reader mesh = has_mesh ? meshes.item(node["mesh"], "mesh") : node;
    const reader given = node["weights"].present() ? node["weights"] : mesh["weights"];
    const std::span<const params> parts = mesh.value()["primitives"].items();
    const std::size_t count = (given.present() || parts.empty() ? given.value() : parts[0]["targets"]).items().size();
    if (!numbers.spend(node, count)) return {};
    std::vector<float> all(count);
    given.each_item([&](const reader& item) { all[item.index()] = static_cast<float>(item.number()); });
    return all;
}

inline std::vector<scene_node> read_nodes(const reader& file, accessor_reader& numbers) {
    const reader nodes = file["nodes"];
    const reader meshes = file["meshes"];
    std::vector<std::string> called = names_in(nodes, "node", most_gltf_nodes);
    std::vector<scene_node> all(called.size());
    nodes.each_item([&](const reader& node) {
        scene_node& own = all[node.index()];
        own.name = std::move(called[node.index()]);
        own.weights = resting_weights(node, meshes, numbers);
        read_list(node["translation"], own.translation);
        read_list(node["rotation"], own.rotation);
        read_list(node["scale"], own.scale);
        if (std::array<double, 16> whole{}; read_list(node["matrix"], whole)) take_matrix_apart(whole, own);
        const reader children = node["children"];
        children.each_item([&](const reader& item) {
            const std::size_t child = size_in(item);
            if (child >= all.size() || std::exchange(all[child].parent, static_cast<int>(node.index())) >= 0)
                children.fail("node " + std::to_string(child) + " is not there, or has another parent.");
        });
    });
    std::vector<std::size_t> reached_from(all.size(), all.size());
    for (std::size_t start = 0; start < all.size() && !nodes.failed(); ++start) {
        std::size_t at = start;
        while (reached_from[at] == all.size() && all[at].parent >= 0)
            reached_from[at] = start, at = static_cast<std::size_t>(all[at].parent);
        if (reached_from[at] == start) nodes.item_at(at).fail("it is among its own children.");
    }
    return all;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
