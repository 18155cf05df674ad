// The picture of the preview: boxes, images and sprites, or a skeleton on its ground.
#pragma once

#include "../model/figures.hpp"
#include "../model/workspace.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class stage_view {
public:
    explicit stage_view(workspace& files) noexcept : files_(files), edited_(files.now()) {}
    void show(const preview_values& values, const rect& area);

private:
    /// That of the timeline, or else the first of the current state.
    [[nodiscard]] std::string animation_name() const;
    void show_boxes(const preview_values& values, const rect& area);
    void move_box(const std::vector<box_figure>& boxes);
    void show_menu();
    void show_skeleton(const preview_values& values, const rect& area);

    workspace& files_;
    session& edited_;
    std::size_t analysis_ = none;
    skeleton_figure skeleton_;
    float zoom_ = 1;
    point turn_{0.45F, 0.25F};  ///< About the upright axis, and how far it is seen from above, in radians.
    float scale_ = 1;
    std::optional<box_figure> picked_;  ///< As it was when it was clicked.
};

}}}}  // namespace ez::detail::ui
