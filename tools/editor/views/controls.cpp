#include "controls.hpp"

#include <cstdio>

#include "../model/json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

bool is_pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && !ImGui::IsAnyItemActive() && is_key_pressed(key);
}

bool is_command(ImGuiKey key) { return (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper) && is_pressed(key); }

bool begin_popup(const char* id) { return closing_on_escape(ImGui::BeginPopup(id)); }

bool wants_menu() {
    return ImGui::IsItemHovered() && ImGui::IsMouseReleased(1) && ImGui::GetIO().MouseDragMaxDistanceSqr[1] < 16;
}

std::string number_text(double value, int digits) {
    char text[32];
    static_cast<void>(std::snprintf(text, sizeof text, "%.*g", digits, abs_of(value) < 1e-7 ? 0.0 : value));
    return text;
}

void wrapped_text(ImU32 ink, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void note(const std::string& text) { wrapped_text(ImGui::GetColorU32(ImGuiCol_TextDisabled), text); }

bool next_button(const char* label, bool is_enabled) {
    same_line_if_room(label);
    ImGui::BeginDisabled(!is_enabled);
    const bool pressed = button(label);
    ImGui::EndDisabled();
    return pressed;
}

bool icon_button(const char* id, icon shape, std::string_view explanation) {
    const float side = ImGui::GetFrameHeight();
    const point low = point_of(ImGui::GetCursorScreenPos());
    const bool pressed = ImGui::InvisibleButton(id, {side, side});
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_hovered)
        draw.AddRectFilled(im(low), im(low + point{side, side}), ImGui::GetColorU32(ImGuiCol_ButtonHovered), 3);
    const ImU32 ink = ImGui::GetColorU32(is_hovered || shape >= icon::play ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    const auto at = [&](float x, float y) { return im(low + point{2.6F + x, 2.6F + y} * (side / 5.2F)); };
    const auto line = [&](float x0, float y0, float x1, float y1) { draw.AddLine(at(x0, y0), at(x1, y1), ink, 1.5F); };
    const float rise = shape == icon::up ? -0.5F : 0.5F;
    switch (shape) {
        case icon::remove: line(-0.9F, -0.9F, 0.9F, 0.9F), line(-0.9F, 0.9F, 0.9F, -0.9F); break;
        case icon::add: line(-1.2F, 0, 1.2F, 0), line(0, -1.2F, 0, 1.2F); break;
        case icon::play: draw.AddTriangleFilled(at(-1, -1.4F), at(1.4F, 0), at(-1, 1.4F), ink); break;
        case icon::pause:
            draw.AddRectFilled(at(-1.2F, -1.3F), at(-0.3F, 1.3F), ink),
                draw.AddRectFilled(at(0.3F, -1.3F), at(1.2F, 1.3F), ink);
            break;
        case icon::back:
        case icon::on: {
            const float way = shape == icon::on ? 1 : -1;
            draw.AddTriangleFilled(at(-way, -way), at(0.5F * way, 0), at(-way, way), ink);
            line(0.8F * way, -1, 0.8F * way, 1);
            break;
        }
        default: line(-1, -rise, 0, rise), line(0, rise, 1, -rise);
    }
    hint(explanation);
    return pressed;
}

std::optional<point> drag_handle(const std::string& id, const rect& area, ImGuiMouseCursor cursor) {
    const ImVec2 before = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(im(area.low));
    ImGui::InvisibleButton(id.c_str(), {max_of(area.size().x, 1.0F), max_of(area.size().y, 1.0F)});
    EZ_DETAIL_IMGUI_MARK(id);
    ImGui::SetCursorScreenPos(before);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(cursor);
    if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return std::nullopt;
    return point_of(ImGui::GetMouseDragDelta(0, 2));
}

double rounded_to_pixel(double value, double a_pixel) {
    return rounded(rounded(value, std::pow(10.0, -std::ceil(std::log10(clamped(a_pixel, 1e-6, 1e30)) - 0.3))));
}

std::optional<std::string> pick_name(const std::vector<std::string>& known, std::string& typed) {
    if (ImGui::IsWindowAppearing()) typed.clear(), ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(14));
    std::optional<std::string> picked;
    if (input_text("##typed", typed, ImGuiInputTextFlags_EnterReturnsTrue, "Type a name") && !typed.empty())
        picked = typed;
    int count = 0;
    for (const std::string& name : known) {
        if (name.find(typed) != std::string::npos && ++count <= 20 && menu_item(name)) picked = name;
    }
    if (count > 20) ImGui::TextDisabled("and %d more", count - 20);
    if (picked) ImGui::CloseCurrentPopup();
    return picked;
}

}}}}  // namespace ez::detail::ui
