// What the values of the preview make of its box and of a skeleton.
#pragma once

#include <ez/detail/diagram/geometry.hpp>

#include "preview.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct box_figure {
    static constexpr float side = 80;

    bool is_driven = false;
    point position;
    point scale{1, 1};
    float angle = 0;  ///< In radians, clockwise.
    color tint{0.16F, 0.59F, 0.84F, 1};
    float reach = side * 1.25F;  ///< How far from the middle the picture must go.

    /// `roles` may name the value for each part. Any other part takes the first value whose name suits it.
    box_figure(const preview_values& values, const json& roles);
    /// Where a point of the box at rest is now.
    [[nodiscard]] point place(point at) const;
};

using triple = std::array<float, 3>;

class skeleton_figure {
public:
    std::vector<std::pair<std::size_t, std::size_t>> bones;  ///< From a node to a child.
    triple middle{};                                         ///< Of the skeleton at rest.
    float radius = 1e-3F;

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
