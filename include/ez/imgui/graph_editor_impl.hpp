// Draws the editor of a graph, and keeps its history.
#pragma once

#include <ez/graph/reader.hpp>
#include <ez/imgui/graph_canvas.hpp>
#include <ez/imgui/graph_editor.hpp>
#include <ez/json.hpp>
#include <ez/json/paths.hpp>
#include <unordered_map>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

class graph_editor {
public:
    bool show(graph_document& source, const edit_options& options) {
        if (history_.empty()) {
            history_.push_back(source);
            file_ = name_of(options.file);
        }
        const bool changed_outside = !(source == seen_);
        if (changed_outside) seen_ = source;
        show_toolbar(source);
        if (checked_ && !*checked_) ImGui::TextColored({1, 0.45F, 0.45F, 1}, "%s", checked_->error().message.c_str());
        else ImGui::TextDisabled("%s", linking_ ? "Click the state that it leads to." : status_.c_str());
        show_canvas(source);
        ImGui::BeginChild("details", {0, max_of(ImGui::GetContentRegionAvail().y, ImGui::GetFontSize() * 14)});
        ImGui::PushItemWidth(ImGui::GetFontSize() * 12);
        show_chosen(source);
        ImGui::PopItemWidth();
        ImGui::EndChild();
        const bool changed = !(source == seen_);
        if (changed) seen_ = source, status_.clear();
        if (changed || changed_outside || !checked_)
            checked_ = make_graph(source, options.types != nullptr ? *options.types : controllers{});
        // A drag or a typed word is one step to undo.
        if (!ImGui::IsAnyItemActive()) remember(source);
        return changed;
    }

private:
    void remember(const graph_document& source) {
        if (source == history_[present_]) return;
        history_.resize(present_ + 1);
        if (history_.size() > 200) history_.erase(history_.begin());
        history_.push_back(source);
        present_ = history_.size() - 1;
    }

    void choose(std::string name) {
        typed_name_ = own_name_of(name);
        chosen_ = std::move(name);
        linking_ = false;
    }

    void add_state(graph_document& source, std::string_view group) {
        std::string name;
        for (int n = 1; name.empty() || find(source, name) != graph_link::none; ++n)
            name = joined(group, "state_" + std::to_string(n));
        source.state(name);
        choose(name);
    }

    static std::size_t find(const graph_document& source, std::string_view name) {
        for (std::size_t i = 0; i < source.states.size(); ++i) {
            if (source.states[i].name == name) return i;
        }
        return graph_link::none;
    }

    void show_toolbar(graph_document& source) {
        if (button("Add state")) add_state(source, "");
        ImGui::SameLine();
        if (button("Undo") && (remember(source), present_ > 0)) source = history_[--present_], choose(chosen_);
        ImGui::SameLine();
        if (button("Redo") && present_ + 1 < history_.size()) source = history_[++present_], choose(chosen_);
        ImGui::SameLine();
        ImGui::BeginDisabled(!checked_ || !*checked_ || file_.empty());
        if (button("Save") && checked_ && *checked_) {
            const std::optional<error> fault = save_file(path_from_utf8(file_), **checked_);
            status_ = fault ? fault->message : "Saved.";
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        input_text("##file", file_);
    }

    void show_canvas(graph_document& source) {
        const std::size_t chosen = find(source, chosen_);
        const std::size_t clicked = draw_graph(
            source, ImGui::GetFontSize() * 15,
            [&](std::size_t i) {
                return state_look{0, i == chosen};
            },
            [&](const graph_link& ends) { return ends.from == chosen; });
        if (clicked == graph_link::none) return;
        if (std::exchange(linking_, false) && chosen != graph_link::none)
            source.transition(chosen_, source.states[clicked].name, {.duration = 0.2});
        else choose(source.states[clicked].name);
    }

    void show_chosen(graph_document& source) {
        const std::size_t chosen = find(source, chosen_);
        if (chosen == graph_link::none) ImGui::TextDisabled("Click a state to edit it.");
        else show_state(source, source.states[chosen]);
        // With no state chosen, it lists the transitions that leave none: those from "*", and broken ones.
        const std::vector<graph_link> links = links_of(source);
        const std::size_t shown = find(source, chosen_);
        auto removed = source.transitions.end();
        for (std::size_t i = 0; i < links.size(); ++i) {
            if (links[i].from != shown && (links[i].from != graph_link::none || links[i].to != shown)) continue;
            ImGui::PushID(static_cast<int>(i));
            if (!show_transition(source.transitions[i]))
                removed = source.transitions.begin() + static_cast<std::ptrdiff_t>(i);
            ImGui::PopID();
        }
        if (removed != source.transitions.end()) source.transitions.erase(removed);
    }

    void show_state(graph_document& source, state_options& state) {
        input_text("name", typed_name_);
        const bool renamed = ImGui::IsItemDeactivatedAfterEdit() && typed_name_ != own_name_of(chosen_);
        drag_numbers("length", &state.length, 1, longest_time);
        ImGui::SameLine();
        ImGui::Checkbox("loop", &state.loop);
        if (renamed) {
            if (rename_state(source, chosen_, typed_name_)) choose(joined(group_of(chosen_), typed_name_));
            else refuse_name();
        }
        if (button("Add transition")) linking_ = true;
        ImGui::SameLine();
        if (button("Add inner state")) add_state(source, std::string{chosen_});
        ImGui::SameLine();
        if (button("Remove state")) remove_state(source, chosen_);
    }

    void refuse_name() {
        status_ = in_quotes(typed_name_) + " is taken, or is not allowed as a name.";
        choose(chosen_);
    }

    /// Gives false to have it removed.
    static bool show_transition(graph_document::transition_entry& entry) {
        ImGui::Separator();
        ImGui::Text("%s -> %s", entry.from.c_str(), entry.to.c_str());
        ImGui::SameLine();
        const bool kept = !button("Remove");
        drag_numbers("duration", &entry.duration, 1, longest_time);
        drag_numbers("window", entry.window.data(), 2, 1);
        drag_numbers("cost", &entry.cost, 1, 1e5);
        input_text("ease", entry.ease);
        input_text("when", entry.when);
        ImGui::SameLine();
        ImGui::Checkbox("auto", &entry.automatic);
        return kept;
    }

    std::vector<graph_document> history_;
    std::size_t present_ = 0;
    graph_document seen_;
    std::optional<result<graph>> checked_;
    std::string chosen_;
    std::string typed_name_;
    std::string file_;
    std::string status_;
    bool linking_ = false;
};

}  // namespace detail

EZ_DETAIL_BODY bool edit(graph_document& source, const edit_options& options) {
    static thread_local std::unordered_map<ImGuiID, detail::graph_editor> editors;
    ImGui::PushID(&source);
    const bool changed = editors[ImGui::GetID(detail::name_of(options.file).append("#").c_str())].show(source, options);
    ImGui::PopID();
    return changed;
}

}  // namespace ez::inline EZ_DETAIL_VERSION
