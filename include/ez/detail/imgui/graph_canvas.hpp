// Draws the part of a diagram that is in view, and lets the mouse pan and zoom it.
#pragma once

#include <ez/detail/diagram/diagram.hpp>
#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/imgui/widgets.hpp>
#include <ez/graph/animator.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// How a box or an arrow stands out.
struct emphasis {
    bool is_marked = false;
    bool is_dimmed = false;
    bool is_faulty = false;
};

class graph_canvas {
public:
    position_map positions;
    std::set<std::string> folded;
    diagram shapes;
    bool keeps_fitting = true;  ///< Until the designer moves anything.

    // Of the current frame.
    rect frame;
    bool is_hovered = false;
    bool is_held = false;
    std::size_t hovered_box = none;
    std::size_t hovered_arrow = none;

    /// Shows the layer of `root`, or with `none` all layers.
    void follow(const outline& graph, std::size_t root) {
        root_ = root;
        positions = placer_.place(graph, root != none);
        rebuild(graph);
    }

    /// For when `positions` or `folded` have changed.
    void rebuild(const outline& graph) {
        shapes = {graph, positions, folded, root_};
        hovered_box = hovered_arrow = none;
    }

    void toggle_fold(const outline& graph, std::size_t group) {
        if (folded.erase(graph.states[group].name) == 0) folded.insert(graph.states[group].name);
        rebuild(graph);
    }

    [[nodiscard]] float scale() const noexcept { return scale_; }
    [[nodiscard]] point on_screen(point at) const noexcept { return frame.low + (at - corner_) * scale_; }
    [[nodiscard]] rect on_screen(const rect& area) const noexcept {
        return {on_screen(area.low), on_screen(area.high)};
    }
    [[nodiscard]] point in_graph(point at) const noexcept { return corner_ + (at - frame.low) * (1 / scale_); }
    [[nodiscard]] point mouse() const { return in_graph(mouse_position()); }
    [[nodiscard]] rect in_view() const noexcept { return {in_graph(frame.low), in_graph(frame.high)}; }

    /// Moves there, unless it can be seen and read already.
    void bring_into_view(const rect& area) {
        if (is_readable() && in_view().contains(area.middle())) return;
        keeps_fitting = false;
        fit(area, is_readable() ? scale_ : full_scale());
    }

    /// Takes the rest of the window. Gives false if the click was its own, on the sign that folds a group.
    bool begin(const outline& graph) {
        ImGui::BeginChild("graph", {0, 0}, false, no_scrolling);
        frame = free_area();
        if (keeps_fitting) fit(shapes.bounds, full_scale());
        ImGui::InvisibleButton("canvas", im(frame.size()), any_button);
        EZ_DETAIL_IMGUI_MARK("canvas");
        is_held = ImGui::IsItemActive();
        is_hovered = ImGui::IsItemHovered();
        if (is_held && (ImGui::IsMouseDragging(1, 2) || ImGui::IsMouseDragging(2, 0))) pan();
        if (is_hovered && ImGui::GetIO().MouseWheel != 0) zoom(std::pow(1.15F, ImGui::GetIO().MouseWheel));
        hovered_box = is_hovered ? shapes.box_at(mouse(), false) : none;
        hovered_arrow = is_hovered && hovered_box == none ? shapes.arrow_at(mouse(), 6 / scale_) : none;
        if (!ImGui::IsItemClicked() || !is_group(graph, hovered_box) || !fold_area(hovered_box).contains(mouse()))
            return true;
        toggle_fold(graph, hovered_box);
        return false;
    }

    static void end() { ImGui::EndChild(); }

    void pan() {
        keeps_fitting = false;
        corner_ = corner_ - point_of(ImGui::GetIO().MouseDelta) * (1 / scale_);
    }

    /// With an `actor`, each state is filled by its weight.
    void draw(const outline& graph, const animator* actor, const std::function<emphasis(std::size_t)>& of_box,
              const std::function<emphasis(const diagram::arrow&)>& of_arrow) {
        draw_ground();
        const rect view = in_view().grown(60);
        std::vector<std::size_t> visible;
        for (const std::size_t one : shapes.shown) {
            if (shapes.boxes[one].area.overlaps(view)) visible.push_back(one);
        }
        for (const std::size_t one : visible) {
            if (shapes.boxes[one].is_open) draw_box(graph, one, 0, of_box(one));
        }
        const auto labels = draw_arrows(graph, view, of_arrow);
        for (const std::size_t one : visible) {
            if (!shapes.boxes[one].is_open) draw_box(graph, one, weight_of(graph, actor, one), of_box(one));
        }
        // Those of chosen arrows lie on top.
        for (const bool is_bold : {false, true}) {
            for (const label& one : labels) {
                if (one.is_bold == is_bold) draw_label(one);
            }
        }
    }

    void draw_arrow(const std::vector<point>& route, ImU32 ink, float width) const {
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        const point tip = on_screen(route.back());
        const point back = direction(route[route.size() - 2] - route.back()) * (max_of(10 * scale_, 4.0F) + width);
        draw.PathLineTo(im(on_screen(route[0])));
        for (std::size_t i = 1; i + 1 < route.size(); ++i) {
            const auto towards = [&](point other) {
                return im(
                    on_screen(route[i] + direction(other - route[i]) * min_of(14.0F, length(other - route[i]) / 2)));
            };
            draw.PathLineTo(towards(route[i - 1]));
            draw.PathBezierQuadraticCurveTo(im(on_screen(route[i])), towards(route[i + 1]), 4);
        }
        draw.PathLineTo(im(tip + back * 0.7F));
        stroke_path(ink, width);
        const point wing = to_the_right(back) * 0.42F;
        draw.AddTriangleFilled(im(tip), im(tip + back - wing), im(tip + back + wing), ink);
    }

    static bool is_group(const outline& graph, std::size_t box) {
        return box < graph.states.size() && !graph.states[box].children.empty();
    }

private:
    /// The condition of an arrow.
    struct label {
        rect area;
        std::string text;
        float size;
        bool is_bold;
        bool is_dimmed;
    };

    static constexpr float text_height = 15;
    static constexpr int most_vertices = 60'000;

    static float full_scale() { return ImGui::GetFontSize() / text_height; }
    [[nodiscard]] bool is_readable() const noexcept { return scale_ * text_height >= 5; }

    /// A backend with 16-bit indices and no vertex offsets cannot draw more than 65,536 vertices in a window.
    static bool has_room_to_draw(int limit) {
        const bool unlimited =
            sizeof(ImDrawIdx) > 2 || (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) != 0;
        return unlimited || ImGui::GetWindowDrawList()->VtxBuffer.Size < limit;
    }

    static float weight_of(const outline& graph, const animator* actor, std::size_t box) {
        if (actor == nullptr || box >= graph.states.size()) return 0;
        const std::string& name = graph.states[box].name;
        return detail_data(actor->graph()).find_state(name) != no_index ? actor->weight(name) : 0;
    }

    void fit(const rect& area, float largest) {
        const point size = area.grown(36).size();
        scale_ = clamped(min_of(frame.size().x / size.x, frame.size().y / size.y), 0.01F, largest);
        corner_ = area.middle() - frame.size() * (0.5F / scale_);
    }

    void zoom(float factor) {
        const point fixed = mouse();
        scale_ = clamped(scale_ * factor, 0.01F, 2 * full_scale());
        corner_ = corner_ + fixed - mouse();
        keeps_fitting = false;
    }

    [[nodiscard]] rect fold_area(std::size_t group) const {
        const rect handle = shapes.handle_of(group);
        return {handle.low, {handle.low.x + group_header, handle.high.y}};
    }

    void draw_ground() const {
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddRectFilled(im(frame.low), im(frame.high), ink_ground);
        float step = 50;
        while (step * scale_ < 30) step *= 4;
        const point first = on_screen(point{std::ceil(corner_.x / step), std::ceil(corner_.y / step)} * step);
        for (int i = 0; static_cast<float>(i) * step * scale_ < max_of(frame.size().x, frame.size().y); ++i) {
            const point at = first + point{step, step} * (static_cast<float>(i) * scale_);
            draw.AddRectFilled({std::floor(at.x), frame.low.y}, {std::floor(at.x) + 1, frame.high.y}, ink_grid);
            draw.AddRectFilled({frame.low.x, std::floor(at.y)}, {frame.high.x, std::floor(at.y) + 1}, ink_grid);
        }
    }

    /// Gives the conditions to write over them.
    std::vector<label> draw_arrows(const outline& graph, const rect& view,
                                   const std::function<emphasis(const diagram::arrow&)>& of_arrow) {
        std::vector<label> labels;
        // The rest are straight until a later frame.
        int routes_left = is_readable() ? 100 : 0;
        for (std::size_t i = 0; i < shapes.arrows.size(); ++i) {
            diagram::arrow& one = shapes.arrows[i];
            if (!shapes.may_show(one, view)) continue;
            if (one.route.empty() || (!one.avoids_boxes && routes_left > 0))
                shapes.find_route(graph, one, routes_left-- > 0);
            const emphasis look = of_arrow(one);
            if (!has_room_to_draw(look.is_marked ? most_vertices * 2 / 3 : most_vertices / 2)) continue;
            const outline::transition& own = graph.transitions[one.transition];
            const ImU32 plain = !own.when.empty() || own.is_automatic ? ink_automatic : ink_line;
            const ImU32 ink = look.is_marked ? ink_accent : (look.is_faulty ? ink_error : plain);
            const bool is_bold = look.is_marked || i == hovered_arrow;
            draw_arrow(one.route, look.is_dimmed && !is_bold ? faded(ink, 0.2F) : ink,
                       is_bold ? 2.5F : (is_readable() ? 1.5F : 1));
            if (!own.when.empty() && is_readable()) add_label(labels, one.route, own.when, is_bold, look.is_dimmed);
        }
        return labels;
    }

    /// It goes beside the arrow, at the first of a few places where it covers no state and no other label.
    void add_label(std::vector<label>& labels, const std::vector<point>& route, std::string text, bool is_bold,
                   bool is_dimmed) const {
        if (!is_bold && text.size() > 28) {
            std::size_t end = 25;
            while (continues_utf8(text[end]) && end > 0) --end;
            text = text.substr(0, end) + "...";
        }
        const float factor = is_bold ? 1 : clamped(scale_ / full_scale(), 0.7F, 0.87F);
        const point size = point_of(ImGui::CalcTextSize(text.c_str())) * factor + point{4, 0};
        const point from = on_screen(route[route.size() / 2 - 1]);
        const point to = on_screen(route[route.size() / 2]);
        const point side = to_the_right(direction(to - from));
        const float away = (abs_of(side.x) * size.x + abs_of(side.y) * size.y) / 2 + 3;
        const auto at = [&](float along, float steps) {
            return rect::around(from + (to - from) * along + side * (away * steps), size);
        };
        const auto is_free = [&](const rect& area) {
            const rect covered{in_graph(area.low), in_graph(area.high)};
            const auto is_under = [&](std::size_t box) { return shapes.handle_of(box).overlaps(covered); };
            return std::none_of(labels.begin(), labels.end(),
                                [&](const label& other) { return other.area.overlaps(area); }) &&
                   std::none_of(shapes.shown.begin(), shapes.shown.end(), is_under);
        };
        const rect places[] = {at(0.5F, 1),  at(0.3F, 1),  at(0.7F, 1),    at(0.5F, -1),
                               at(0.3F, -1), at(0.7F, -1), at(0.5F, 2.6F), at(0.5F, 4)};
        const rect* found =
            labels.size() < 200 ? std::find_if(std::begin(places), std::end(places), is_free) : std::end(places);
        if (found != std::end(places) || is_bold)
            labels.push_back(
                {found != std::end(places) ? *found : places[0], std::move(text), em(factor), is_bold, is_dimmed});
    }

    static void draw_label(const label& one) {
        if (!has_room_to_draw(most_vertices)) return;
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddRectFilled(im(one.area.low), im(one.area.high), faded(ink_ground, 0.85F));
        draw.AddText(ImGui::GetFont(), one.size, {std::floor(one.area.low.x) + 2, std::floor(one.area.low.y)},
                     one.is_bold ? ink_text : faded(ink_automatic, one.is_dimmed ? 0.5F : 1), one.text.c_str());
        place_item(one.area);
        EZ_DETAIL_IMGUI_MARK("condition " + one.text);
    }

    void draw_box(const outline& graph, std::size_t box, float weight, emphasis look) const {
        if (!has_room_to_draw(most_vertices)) return;
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        const bool is_any = box >= graph.states.size();
        const rect area = on_screen(shapes.boxes[box].area);
        const rect handle = on_screen(shapes.handle_of(box));
        const float rounding = is_readable() ? (is_any ? 16.0F : 6.0F) * scale_ : 0;
        const bool is_dimmed = look.is_dimmed && box != hovered_box && weight == 0;
        const auto ink = [&](ImU32 full) { return is_dimmed ? mixed(ink_ground, full, 0.45F) : full; };
        if (shapes.boxes[box].is_open) draw.AddRectFilled(im(area.low), im(area.high), faded(ink_box, 0.3F), rounding);
        draw.AddRectFilled(im(handle.low), im(handle.high), ink(is_any ? IM_COL32(84, 64, 108, 255) : ink_box),
                           rounding);
        if (weight > 0)
            draw.AddRectFilled(im(area.low), {area.low.x + area.size().x * weight, area.high.y},
                               faded(ink_active, 0.75F), rounding);
        if (look.is_marked || look.is_faulty) draw_outline(area, look.is_marked ? ink_accent : ink_error, rounding, 2);
        else if (is_readable())
            draw.AddRect(im(area.low), im(area.high), ink(faded(ink_line, box == hovered_box ? 1 : 0.45F)), rounding);
        rect title = handle;
        if (is_group(graph, box)) {
            const rect sign = on_screen(fold_area(box));
            draw_pointer(sign.middle(), shapes.boxes[box].is_open ? point{0, 1} : point{1, 0}, ink(ink_text));
            place_item(sign);
            EZ_DETAIL_IMGUI_MARK("fold " + graph.states[box].name);
            title.low.x = sign.high.x;
        }
        if (!is_any && shapes.boxes[box].is_initial)
            draw_pointer({area.low.x - 8 * scale_, handle.low.y + 7 * scale_}, {1, 0}, ink(ink_accent));
        if (is_readable())
            draw_title(title, is_any ? "* any" : graph.states[box].where.last(), ink(ink_text), !is_group(graph, box));
        place_item(title);
        EZ_DETAIL_IMGUI_MARK("state " + name_of_box(graph, box));
    }

    void draw_pointer(point at, point way, ImU32 ink) const {
        const point along = way * (5 * scale_);
        const point across = to_the_right(along) * 1.1F;
        ImGui::GetWindowDrawList()->AddTriangleFilled(im(at + along), im(at - along + across), im(at - along - across),
                                                      ink);
    }

    void draw_title(const rect& area, const std::string& text, ImU32 ink, bool is_centred) const {
        // Small boxes keep the font's own size for as long as it fits, since scaled text is blurred.
        const float natural = ImGui::CalcTextSize(text.c_str()).x;
        const float room = min_of((area.size().x - 6 * scale_) / max_of(natural, 1.0F), area.size().y * 0.8F / em(1));
        const float factor = max_of(min_of(max_of(scale_ / full_scale(), 1.0F), room), scale_ / full_scale() * 0.7F);
        const float left = is_centred ? max_of(area.middle().x - natural * factor / 2, area.low.x + 2) : area.low.x;
        const ImVec4 clip{area.low.x, area.low.y, area.high.x - 2, area.high.y};
        ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), em(factor),
                                            {std::floor(left), std::floor(area.middle().y - em(factor) / 2)}, ink,
                                            text.c_str(), nullptr, 0, &clip);
    }

    placer placer_;
    std::size_t root_ = none;
    point corner_;
    float scale_ = 1;
};

}}}}  // namespace ez::detail::ui
