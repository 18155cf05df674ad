// Draws the panel of an animator.
#pragma once

#include <ez/detail/imgui/graph_canvas.hpp>
#include <ez/detail/imgui/variables_view.hpp>
#include <ez/detail/io/graph_format.hpp>
#include <ez/graph/graph.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class animator_panel {
public:
    double last_drawn = 0;

    void show(animator& actor) {
        if (!shown_ || !is_same_graph(*shown_, actor.graph())) follow(actor.graph());
        show_variables(actor, hints_);
        show_status(actor);
        const bool takes_clicks = canvas_.begin(outline_);
        if (takes_clicks && ImGui::IsItemClicked() && canvas_.hovered_box < outline_.states.size())
            actor.go(outline_.states[canvas_.hovered_box].name);
        if (canvas_.is_held && ImGui::IsMouseDragging(0)) canvas_.pan();
        if (canvas_.is_hovered && canvas_.hovered_box == none && ImGui::IsMouseDoubleClicked(0))
            canvas_.keeps_fitting = true;
        draw_routes(actor);
        graph_canvas::end();
    }

private:
    void follow(const graph& next) {
        shown_ = next;
        outline_ = outline{write_document(next.document())};
        hints_ = hints_for_variables(next.document());
        canvas_.follow(outline_, none);
    }

    /// Where each layer is, and what is likely to be wrong.
    static void show_status(const animator& actor) {
        const auto line = [](std::string_view state, float time) {
            ImGui::TextDisabled("%s at %.2f s", std::string{state}.c_str(), static_cast<double>(time));
        };
        line(actor.current(), actor.time());
        for (const auto& layer : actor.graph().document().layers)
            ImGui::SameLine(), line(actor.current(layer.name), actor.time(layer.name));
        ImGui::SameLine();
        ImGui::TextDisabled("(warnings)");
        EZ_DETAIL_IMGUI_MARK("warnings");
        if (!ImGui::IsItemHovered()) return;
        std::vector<std::string> lines;
        for (const error& warning : (check)(actor.graph())) lines.push_back(warning.message);
        for (const std::string& name : actor.unbound()) lines.push_back(in_quotes(name) + " is not bound.");
        ImGui::BeginTooltip();
        for (std::size_t i = 0; i < min_of<std::size_t>(lines.size(), 30); ++i)
            ImGui::TextUnformatted(lines[i].c_str());
        ImGui::TextDisabled("%d in all", static_cast<int>(lines.size()));
        EZ_DETAIL_IMGUI_MARK(std::to_string(lines.size()) + " warnings");
        ImGui::EndTooltip();
    }

    void draw_routes(const animator& actor) {
        std::vector<std::pair<std::size_t, std::size_t>> legs;
        std::vector<std::size_t> goals;
        const auto add_route = [&](std::string_view current, const std::vector<std::string_view>& ahead) {
            std::size_t at = outline_.find(std::string{current});
            for (const std::string_view stop : ahead)
                at = legs.emplace_back(at, outline_.find(std::string{stop})).second;
            if (!ahead.empty()) goals.push_back(at);
        };
        add_route(actor.current(), actor.route());
        for (const auto& layer : actor.graph().document().layers)
            add_route(actor.current(layer.name), actor.route(layer.name));
        const auto of_box = [&](std::size_t box) {
            return emphasis{std::find(goals.begin(), goals.end(), box) != goals.end()};
        };
        const auto of_arrow = [&](const diagram::arrow& one) {
            const std::size_t source = one.from < outline_.states.size() ? one.from : holder_of(outline_, one.from);
            return emphasis{std::any_of(legs.begin(), legs.end(), [&](const auto& leg) {
                return outline_.contains(source, leg.first) && outline_.contains(one.to, leg.second);
            })};
        };
        canvas_.draw(outline_, &actor, of_box, of_arrow);
    }

    std::optional<graph> shown_;
    outline outline_;
    variable_hints hints_;
    graph_canvas canvas_;
};

}}}}  // namespace ez::detail::ui
