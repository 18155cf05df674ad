#include "blend_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

params written_place(const blend_point& at, bool is_plane) {
    return is_plane ? params::list({at[0], at[1]}) : params{at[0]};
}

bool has_number(const animator* actor, const std::string& name) {
    if (actor == nullptr) return false;
    const variable_table& table = detail_data(actor->graph()).variables;
    return table.known.find(name) != no_index && table.types[table.known.find(name)] == variable_type::number;
}

}  // namespace

point blend_view::axes::on_screen(const blend_point& at) const {
    const auto share = [&](std::size_t i) {
        return static_cast<float>(clamped((at[i] - low[i]) / (high[i] - low[i]), 0.0, 1.0));
    };
    return {area.low.x + area.size().x * share(0), is_plane ? area.high.y - area.size().y * share(1) : area.middle().y};
}

blend_point blend_view::axes::under(point at) const {
    const auto along = [&](std::size_t i, float pixels, float size) {
        const double a_pixel = (high[i] - low[i]) / static_cast<double>(size);
        return rounded_to_pixel(low[i] + static_cast<double>(pixels) * a_pixel, 2 * a_pixel);
    };
    return {along(0, at.x - area.low.x, area.size().x), is_plane ? along(1, area.high.y - at.y, area.size().y) : 0};
}

std::size_t blend_view::show(const json_path& blend) {
    const json own = edited_.shown[blend];
    const json_path list = blend / "points";
    const bool is_plane = own["variables"].size() == 2;
    std::vector<blend_point> points;
    for (std::size_t i = 0; i < own["points"].size(); ++i) {
        const numbers at = numbers_in(own["points"][i]["at"]);
        points.push_back({at.part[0], at.part[1]});
    }
    const point low = free_area().low;
    const rect frame{low, low + point{max_of(free_area().size().x, em(6)), em(is_plane ? 13 : 5.5F)}};
    if (!ImGui::IsMouseDown(0)) held_ = {};
    const axes scale = held_ == blend ? held_axes_ : axes_for(points, is_plane, frame.grown(-em(1)));
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("chosen point");
    auto chosen = static_cast<std::size_t>(kept.GetInt(id));
    if (edited_.revealed.size() > list.size() && edited_.revealed.starts_with(list))
        chosen = index_in(edited_.revealed.keys[list.size()]);
    const auto is_free = [&](const blend_point& at) {
        return std::find(points.begin(), points.end(), at) == points.end();
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto moved =
            drag_handle("point " + std::to_string(i), rect::around(scale.on_screen(points[i]), {em(1.3F), em(1.3F)}));
        if (!moved) continue;
        if (held_ != blend) {
            held_ = blend;
            held_axes_ = scale;
            grabbed_ = scale.on_screen(points[i]);
            chosen = i;
            if (const std::vector<json_path> inner = timelines_in(edited_.shown, list / i); !inner.empty())
                edited_.open(inner[0]);
        }
        if (const blend_point at = scale.under(grabbed_ + *moved); *moved != point{} && is_free(at))
            edited_.draft.set(list / i / "at", written_place(at, is_plane));
    }
    ImGui::InvisibleButton("blend", im(frame.size()));
    EZ_DETAIL_IMGUI_MARK("blend");
    hint("Drag a point to move it, or elsewhere to try the blend. A double click adds a point.");
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const blend_point at = scale.under(scale.area.nearest(mouse_position()));
        set_variables(own, at);
        if (ImGui::IsMouseDoubleClicked(0) && is_free(at))
            edited_.revealed = add_item(edited_.draft, list, params{{"at", written_place(at, is_plane)}});
    }
    chosen = min_of(chosen, max_of<std::size_t>(points.size(), 1) - 1);
    kept.SetInt(id, static_cast<int>(chosen));
    ImGui::GetWindowDrawList()->AddRectFilled(im(frame.low), im(frame.high), ink_ground, 3);
    ImGui::GetWindowDrawList()->PushClipRect(im(frame.low), im(frame.high), true);
    draw(own, points, scale, chosen);
    ImGui::GetWindowDrawList()->PopClipRect();
    return chosen;
}

blend_view::axes blend_view::axes_for(const std::vector<blend_point>& points, bool is_plane, const rect& area) {
    axes made{area, {}, {}, is_plane};
    for (std::size_t i = 0; i < 2; ++i) {
        made.low[i] = made.high[i] = points.empty() ? 0 : points[0][i];
        for (const blend_point& one : points)
            made.low[i] = min_of(made.low[i], one[i]), made.high[i] = max_of(made.high[i], one[i]);
        const double margin =
            made.high[i] > made.low[i] ? (made.high[i] - made.low[i]) / 8 : max_of(abs_of(made.low[i]), 1.0);
        made.low[i] -= margin;
        made.high[i] += margin;
    }
    return made;
}

blend_point blend_view::variables_of(const json& blend) const {
    blend_point here{};
    for (std::size_t i = 0; i < here.size(); ++i) {
        if (const std::string name = blend["variables"][i].text(); has_number(edited_.running.actor(), name))
            here[i] = edited_.running.actor()->number(name);
    }
    return here;
}

void blend_view::set_variables(const json& blend, const blend_point& wanted) const {
    edited_.is_scrubbing = edited_.is_playing = false;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (const std::string name = blend["variables"][i].text(); has_number(edited_.running.actor(), name))
            edited_.game->as_designer([&] { edited_.running.actor()->set(name, wanted[i]); });
    }
}

void blend_view::draw(const json& blend, const std::vector<blend_point>& points, const axes& scale,
                      std::size_t chosen) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const rect& area = scale.area;
    const point zero = scale.on_screen({});
    draw.AddLine({area.low.x, zero.y}, {area.high.x, zero.y}, faded(ink_line, 0.5F));
    if (scale.is_plane) draw.AddLine({zero.x, area.low.y}, {zero.x, area.high.y}, faded(ink_line, 0.5F));
    const blend_point here = variables_of(blend);
    std::vector<double> shares(points.size());
    weigh_points(points, here, shares);
    const auto centred = [&](point at, ImU32 ink, const std::string& text) {
        const float half = ImGui::CalcTextSize(text.c_str()).x / 2;
        draw_text({max_of(min_of(at.x, area.high.x + em(0.8F) - half) - half, area.low.x - em(0.8F)), at.y}, ink, text);
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const point at = scale.on_screen(points[i]);
        const auto share = static_cast<float>(shares[i] > 0 ? shares[i] : 0);
        draw.AddCircleFilled(im(at), em(0.3F + 0.8F * std::sqrt(share)), faded(ink_active, 0.45F));
        draw.AddCircleFilled(im(at), em(0.35F), i == chosen ? ink_accent : ink_text);
        const json first = blend["points"][i]["controllers"][0];
        centred(at - point{0, em(1.7F)}, i == chosen ? ink_accent : ink_text,
                first["name"].text(first["type"].text("empty")));
        if (share > 0.005F) centred(at + point{0, em(0.6F)}, ink_text, number_text(rounded(shares[i] * 100, 1)) + '%');
    }
    const point mark = scale.on_screen(here);
    for (const point way : {point{em(scale.is_plane ? 0.6F : 0), 0}, point{0, em(0.6F)}})
        draw.AddLine(im(mark - way), im(mark + way), ink_error, 2);
}

}}}}  // namespace ez::detail::ui
