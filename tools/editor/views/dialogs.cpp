#include "dialogs.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void dialogs::show(workspace& files) {
    const bool is_wanted = files.asked || files.wanted_file;
    if (is_wanted && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    if (is_wanted) ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.45F}, ImGuiCond_Always, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar))
        return;
    if (files.asked) show_question(files);
    else if (files.wanted_file) show_picker(files);
    else ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void dialogs::show_question(workspace& files) {
    ImGui::PushTextWrapPos(width());
    ImGui::TextUnformatted(files.asked->text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    const std::size_t count = files.asked->answers.size();
    std::size_t picked = is_pressed(ImGuiKey_Escape) ? count - 1 : none;
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine();
        if (button(files.asked->answers[i].label.c_str())) picked = i;
    }
    if (picked != none) files.answer(picked);
}

void dialogs::enter(const std::filesystem::path& folder, std::string_view endings) {
    std::error_code failure;
    folder_ = std::filesystem::weakly_canonical(std::filesystem::absolute(folder, failure), failure);
    entries_.clear();
    for (std::filesystem::directory_iterator one{folder_, failure}, end; !failure && one != end;
         one.increment(failure)) {
        std::error_code ignored;
        std::string ending = name_of(one->path().extension());
        for (char& c : ending) c = lower_case(c);
        const bool is_wanted = !ending.empty() && endings.find(ending.substr(0, 5) + ' ') != none;
        const std::string name = name_of(one->path().filename());
        if (!name.starts_with('.') && (is_wanted || one->is_directory(ignored)))
            entries_.push_back({!one->is_directory(ignored), name});
    }
    std::sort(entries_.begin(), entries_.end());
    if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
    wants_focus_ = true;
}

void dialogs::show_picker(workspace& files) {
    const file_request& request = *files.wanted_file;
    if (!std::exchange(is_picking_, true)) {
        enter(files.file.path.empty() && !folder_.empty() ? folder_ : files.file.folder(), request.endings);
        typed_ = request.is_for_saving ? (files.file.path.empty() ? "untitled.json" : files.name()) : "";
    }
    ImGui::PushTextWrapPos(width());
    ImGui::TextDisabled("%s", name_of(folder_).c_str());
    ImGui::PopTextWrapPos();
    bool is_done = show_entries(request);
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width());
    is_done = input_text("##file", typed_, ImGuiInputTextFlags_EnterReturnsTrue, "A name or a path") || is_done;
    is_done = button((request.verb + "##picked").c_str()) || is_done;
    ImGui::SameLine();
    if (button("Cancel") || is_pressed(ImGuiKey_Escape)) files.wanted_file.reset(), is_picking_ = false;
    else if (is_done && !typed_.empty()) finish(files);
}

bool dialogs::show_entries(const file_request& request) {
    ImGui::BeginChild("entries", {width(), min_of(em(18), ImGui::GetIO().DisplaySize.y * 0.5F)}, true);
    const entry* clicked = nullptr;
    for (const entry& one : entries_) {
        const std::string label = as_label(one.name) + (one.is_file ? "" : "/");
        if (ImGui::Selectable(label.c_str(), one.name == typed_, ImGuiSelectableFlags_AllowDoubleClick)) clicked = &one;
        EZ_DETAIL_IMGUI_MARK("file " + one.name);
    }
    ImGui::EndChild();
    if (clicked == nullptr) return false;
    if (clicked->is_file) return typed_ = clicked->name, ImGui::IsMouseDoubleClicked(0);
    // The second click of a double click would land on an entry of the new folder.
    if (!ImGui::IsMouseDoubleClicked(0)) enter(folder_ / path_from_utf8(clicked->name), request.endings);
    return false;
}

void dialogs::finish(workspace& files) {
    std::error_code ignored;
    std::filesystem::path path = folder_ / path_from_utf8(typed_);
    if (std::filesystem::is_directory(path, ignored)) return typed_.clear(), enter(path, files.wanted_file->endings);
    if (!path.has_extension() && !std::filesystem::exists(path, ignored)) path += ".json";
    is_picking_ = false;
    std::exchange(files.wanted_file, std::nullopt)->picked(path);
}

}}}}  // namespace ez::detail::ui
