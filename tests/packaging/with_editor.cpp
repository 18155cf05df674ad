// Embeds the editor, to show that ez::editor brings all its sources.
#include <ez/imgui.hpp>

int main() {
    ez::editor editor;
    editor.new_clip();
    return editor.text().find("\"steps\"") != std::string::npos ? 0 : 1;
}
