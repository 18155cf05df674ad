#include "problems_view.hpp"

#include "../model/captions.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// A graph that has just been started has no states, and that is no fault of the designer's.
std::span<const problem> listed_problems(const workspace& files) {
    const bool is_blank =
        !files.file.known && !files.is_games_own && !files.is_save_refused && !files.now().versions().can_undo();
    return is_blank ? std::span<const problem>{} : files.now().checked.problems;
}

void offer_fixes(workspace& files, const problem& found) {
    json& document = files.now().draft;
    if (const std::string name = missing_name(found, "variable"); is_variable_name(name)) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("Add it as a");
        for (const auto& [kind, first] : variable_kinds()) {
            if (next_button(kind)) add_variable(document, name, first);
        }
    }
    if (const std::string type = missing_name(found, "controller type");
        !type.empty() && button("The game adds this type"))
        add_item(document, {{"editor", "types"}}, params{type});
    if (const std::string key = missing_name(found, "key"); !key.empty() && button("Remove that key"))
        document.take(found.where / key);
    if (!missing_name(found, "animation").empty() && button("Import animations")) files.ask_to_import();
}

void show_problem(workspace& files, const problem& found, int number) {
    // A large graph may have thousands of warnings.
    const ImVec2 line{1, ImGui::GetTextLineHeight()};
    if (number >= 50 && !ImGui::IsRectVisible(line)) return ImGui::Dummy(line);
    session& edited = files.now();
    const std::string text = place_of(edited.shown, edited.graph, found) + found.text;
    ImGui::PushID(number);
    wrapped_text(found.is_error ? ink_error : ink_accent, text);
    EZ_DETAIL_IMGUI_MARK("problem " + std::to_string(number));
    if (ImGui::IsItemClicked()) edited.reveal(found.where);
    offer_fixes(files, found);
    ImGui::PopID();
}

}  // namespace

void show_problems(workspace& files) {
    const std::span<const problem> all = listed_problems(files);
    const auto errors =
        static_cast<int>(std::count_if(all.begin(), all.end(), [](const problem& one) { return one.is_error; }));
    const int warnings = static_cast<int>(all.size()) - errors;
    if (all.empty()) ImGui::TextDisabled("No problems.");
    else
        ImGui::TextDisabled("%d error%s, %d warning%s.", errors, errors == 1 ? "" : "s", warnings,
                            warnings == 1 ? "" : "s");
    ImGui::SameLine();
    ImGui::TextUnformatted(files.now().status.c_str());
    hint(files.now().status);
    ImGui::BeginChild("list");
    for (std::size_t i = 0; i < all.size(); ++i) show_problem(files, all[i], static_cast<int>(i));
    ImGui::EndChild();
}

}}}}  // namespace ez::detail::ui
