// The points of a blend on a line or a plane, with the weight that each has in the preview.
#pragma once

#include <ez/detail/graph/controllers/blend.hpp>
#include "../model/session.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class blend_view {
public:
    explicit blend_view(session& edited) noexcept : edited_(edited) {}
    /// Draws the blend at `blend`, and gives the number of the point that is chosen.
    std::size_t show(const json_path& blend);

private:
    /// Where the variables lie on the screen.
    struct axes {
        rect area;
        blend_point low{};
        blend_point high{};
        bool is_plane = false;

        [[nodiscard]] point on_screen(const blend_point& at) const;
        [[nodiscard]] blend_point under(point at) const;
    };

    static axes axes_for(const std::vector<blend_point>& points, bool is_plane, const rect& area);
    /// Zero for a variable that the preview does not have.
    [[nodiscard]] blend_point variables_of(const json& blend) const;
    void set_variables(const json& blend, const blend_point& wanted) const;
    void draw(const json& blend, const std::vector<blend_point>& points, const axes& scale, std::size_t chosen) const;

    session& edited_;
    json_path held_;  ///< The blend in which the mouse is down. Its axes stay meanwhile.
    axes held_axes_;
    point grabbed_;
};

}}}}  // namespace ez::detail::ui
