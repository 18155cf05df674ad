// What the values of the preview make of its boxes and of a skeleton.
#pragma once

#include <ez/detail/diagram/geometry.hpp>

#include "imports.hpp"
#include "preview.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// What the values of one object drive: those whose names differ only in their last word.
struct box_figure {
    std::string name;
    json_path settings;
    bool is_driven = false;
    point home;  ///< Where it is with a position of zero.
    point position;
    point scale{1, 1};
    float angle = 0;  ///< In radians, clockwise.
    color tint{1, 1, 1, 1};
    point size{80, 80};
    std::optional<picture> art;
    std::optional<int> frame;  ///< Of a sprite sheet.
    float travel = 0;          ///< How far from home its position has been of late.

    /// Where a point of the box at rest is now, counted from its middle.
    [[nodiscard]] point place(point at) const;
};

/// There is one at least. `animation_name` picks the sprite sheet that "frame" counts in.
std::vector<box_figure> boxes_of(const preview_values& values, const json& document, const imports& imported,
                                 const std::string& animation_name);

using triple = std::array<float, 3>;

class skeleton_figure {
public:
    std::vector<std::pair<std::size_t, std::size_t>> bones;  ///< From a node to a child.
    triple middle{};                                         ///< Of the skeleton at rest.
    float radius = 1e-3F;
    float ground = 0;  ///< Its height.

    skeleton_figure() = default;

    /// It has the nodes from the first that `values` drive downwards, or all if they drive none.
    skeleton_figure(std::vector<scene_node> nodes, const std::vector<value_info>& values);
    /// Where each node is.
    [[nodiscard]] std::vector<triple> joints(const preview_values& values) const;

private:
    [[nodiscard]] std::size_t parent_of(std::size_t node) const noexcept;
    static triple in_parent(const scene_node& node, triple at) noexcept;
    void measure();

    std::vector<scene_node> nodes_;
};

}}}}  // namespace ez::detail::ui
