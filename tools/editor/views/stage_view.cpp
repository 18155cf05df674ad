#include "stage_view.hpp"

#include <bit>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// An `ImTextureID` is a pointer or a number, by the version and the settings of Dear ImGui.
template <object Id>
Id as_texture(std::uintptr_t number) {
    if constexpr (std::is_pointer_v<Id>) return std::bit_cast<Id>(number);
    else return static_cast<Id>(number);
}

void draw_box(const box_figure& box, point middle, float scale) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return im(middle + box.place(point{x, y} - box.size * 0.5F) * scale); };
    const ImU32 tint = ImGui::ColorConvertFloat4ToU32({box.tint.r, box.tint.g, box.tint.b, box.tint.a});
    const auto [width, height] = box.size;
    if (!box.art) {
        draw.AddQuadFilled(at(0, 0), at(width, 0), at(width, height), at(0, height), tint);
        // The mark shows which way is up.
        draw.AddTriangleFilled(at(width / 2, height / 8), at(width * 0.65F, height * 0.35F),
                               at(width * 0.35F, height * 0.35F),
                               faded(ink_ground, 0.6F * clamped(box.tint.a, 0.0F, 1.0F)));
    } else if (const editor_image& image = box.art->image; image.width > 0 && image.height > 0) {
        const auto in_image = [&](float x, float y) {
            return ImVec2{x / static_cast<float>(image.width), y / static_cast<float>(image.height)};
        };
        const auto [low, high] = box.art->in_whole;
        const auto [first, last] = box.art->in_image;
        draw.AddImageQuad(as_texture<ImTextureID>(image.texture), at(low.x, low.y), at(high.x, low.y),
                          at(high.x, high.y), at(low.x, high.y), in_image(first.x, first.y), in_image(last.x, first.y),
                          in_image(last.x, last.y), in_image(first.x, last.y), tint);
    } else {
        draw.AddQuad(at(0, 0), at(width, 0), at(width, height), at(0, height), tint);
    }
    const rect home = rect::around(middle + box.home * scale, box.size * scale);
    if (!box.art) draw.AddRect(im(home.low), im(home.high), faded(ink_line, 0.35F));
    const std::string caption = box.frame ? "frame " + std::to_string(*box.frame) : box.name;
    if (const float wide = ImGui::CalcTextSize(caption.c_str()).x; wide < home.size().x * 1.25F)
        draw_text({home.middle().x - wide / 2, home.high.y + 2}, ink_line, caption);
}

}  // namespace

void stage_view::show(const preview_values& values, const rect& area) {
    if (std::exchange(analysis_, edited_.analyses) != edited_.analyses)
        skeleton_ = skeleton_figure{edited_.imported.nodes, edited_.values};
    ImGui::InvisibleButton("stage", im(area.size()), any_button);
    EZ_DETAIL_IMGUI_MARK("stage");
    const ImVec2 after = ImGui::GetCursorScreenPos();
    if (ImGui::IsItemHovered()) zoom_ = clamped(zoom_ * std::pow(1.15F, ImGui::GetIO().MouseWheel), 0.05F, 20.0F);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(area.low), im(area.high), ink_ground);
    draw.PushClipRect(im(area.low), im(area.high), true);
    if (skeleton_.bones.empty()) show_boxes(values, area);
    else show_skeleton(values, area);
    for (std::size_t i = 0; i < edited_.running.log.size() && !edited_.is_scrubbing; ++i)
        draw_text({area.low.x + 4, area.high.y - em(1.2F) * static_cast<float>(i + 1)},
                  faded(ink_text, 0.8F / static_cast<float>(i + 1)), edited_.running.log[i]);
    draw.PopClipRect();
    show_menu();
    ImGui::SetCursorScreenPos(after);
}

std::string stage_view::animation_name() const {
    if (edited_.is_scrubbing && edited_.open_timeline)
        return edited_.shown[edited_.open_timeline->owner]["name"].text();
    const animator* actor = edited_.running.actor();
    const std::size_t state = actor != nullptr ? edited_.graph.find(std::string{actor->current()}) : none;
    if (state == none) return {};
    for (const json_path& one : timelines_in(edited_.shown, edited_.graph.states[state].where)) {
        if (edited_.shown[one].has("name")) return edited_.shown[one]["name"].text();
    }
    return {};
}

void stage_view::show_boxes(const preview_values& values, const rect& area) {
    const std::vector<box_figure> boxes = boxes_of(values, edited_.shown, edited_.imported, animation_name());
    point reach;
    for (const box_figure& box : boxes) {
        const point half = box.size * (box.art ? 0.7F : 0.9F) + point{box.travel, box.travel};
        reach = {max_of(reach.x, abs_of(box.home.x) + half.x), max_of(reach.y, abs_of(box.home.y) + half.y)};
    }
    if (!ImGui::IsItemActive())
        scale_ =
            zoom_ * min_of(min_of(area.size().x / reach.x, area.size().y / reach.y) / 2, boxes[0].art ? 16.0F : 2.0F);
    if (ImGui::IsItemActivated()) {
        const point mouse = (mouse_position() - area.middle()) * (1 / scale_);
        const auto is_nearer = [&](const box_figure& a, const box_figure& b) {
            return length(a.place({}) - mouse) < length(b.place({}) - mouse);
        };
        picked_ = *std::min_element(boxes.begin(), boxes.end(), is_nearer);
    }
    if (boxes.size() > 1 && ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 4)) move_box(boxes);
    if (wants_menu()) ImGui::OpenPopup("box");
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine({area.low.x, area.middle().y}, {area.high.x, area.middle().y}, ink_grid);
    draw.AddLine({area.middle().x, area.low.y}, {area.middle().x, area.high.y}, ink_grid);
    for (const box_figure& box : boxes) {
        draw_box(box, area.middle(), scale_);
        place_item(rect::between(area.nearest(area.middle() + box.place(box.size * -0.5F) * scale_),
                                 area.nearest(area.middle() + box.place(box.size * 0.5F) * scale_)));
        EZ_DETAIL_IMGUI_MARK("box " + box.name);
    }
    if (boxes.size() == 1 && !boxes[0].is_driven && !boxes[0].art)
        draw.AddText(ImGui::GetFont(), em(1), im(area.low + point{4, 2}), ink_line,
                     "Position, scale, rotation, color and alpha drive this box.", nullptr, area.size().x - 8);
}

/// The others get their places too, or their row would close up.
void stage_view::move_box(const std::vector<box_figure>& boxes) {
    for (const box_figure& box : boxes) {
        const point at = picked_ && box.name == picked_->name
                             ? picked_->home + point_of(ImGui::GetMouseDragDelta(0, 4)) * (1 / scale_)
                             : box.home;
        set_field(edited_.draft, box.settings / "at", params::list({std::round(at.x), std::round(at.y)}));
    }
}

void stage_view::show_menu() {
    if (!picked_ || !begin_popup("box")) return;
    if (menu_item("Show an image")) files_.ask_for_image(picked_->settings);
    if (menu_item("Show a plain box", nullptr, edited_.shown[picked_->settings].has("image")))
        remove_field(edited_.draft, picked_->settings / "image");
    ImGui::EndPopup();
}

void stage_view::show_skeleton(const preview_values& values, const rect& area) {
    hint("Drag to turn it. The wheel zooms.");
    if (ImGui::IsItemActive()) turn_ = turn_ + point_of(ImGui::GetIO().MouseDelta) * (1 / 80.0F);
    turn_.y = clamped(turn_.y, -1.55F, 1.55F);
    const float scale = min_of(area.size().x, area.size().y) * 0.42F * zoom_ / skeleton_.radius;
    const auto on_screen = [&](const triple& at) {
        const triple& middle = skeleton_.middle;
        const float across = (at[2] - middle[2]) * std::cos(turn_.x) - (at[0] - middle[0]) * std::sin(turn_.x);
        const float towards = -(at[2] - middle[2]) * std::sin(turn_.x) - (at[0] - middle[0]) * std::cos(turn_.x);
        return im(area.middle() +
                  point{across, (middle[1] - at[1]) * std::cos(turn_.y) + towards * std::sin(turn_.y)} * scale);
    };
    const auto on_ground = [&](float x, float z) { return on_screen({x, skeleton_.ground, z}); };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float half = skeleton_.radius * 1.25F;
    const float x = skeleton_.middle[0];
    const float z = skeleton_.middle[2];
    for (int line = -4; line <= 4; ++line) {
        const float along = half * static_cast<float>(line) / 4;
        draw.AddLine(on_ground(x + along, z - half), on_ground(x + along, z + half), faded(ink_line, 0.3F));
        draw.AddLine(on_ground(x - half, z + along), on_ground(x + half, z + along), faded(ink_line, 0.3F));
    }
    const std::vector<triple> joints = skeleton_.joints(values);
    for (const auto& [from, to] : skeleton_.bones)
        draw.AddLine(on_ground(joints[from][0], joints[from][2]), on_ground(joints[to][0], joints[to][2]),
                     IM_COL32(8, 9, 14, 255), 3);
    for (const auto& [from, to] : skeleton_.bones)
        draw.AddLine(on_screen(joints[from]), on_screen(joints[to]), ink_active, 3);
    for (const auto& bone : skeleton_.bones) {
        const triple& joint = joints[bone.second];
        const bool is_down = joint[1] - skeleton_.ground < skeleton_.radius * 0.04F;
        draw.AddCircleFilled(on_screen(joint), is_down ? 4 : 2.5F, is_down ? ink_accent : ink_text, 8);
    }
}

}}}}  // namespace ez::detail::ui
