// The editor of graphs and clips, as a program.
#include <SDL_image.h>

#include <cstdio>
#include <ez/aseprite.hpp>
#include <ez/gltf.hpp>
#include <ez/imgui.hpp>
#include <map>

#include "../platform.hpp"
#include "redraw_gate.hpp"
#include "theme.hpp"
#include "views/editor_window.hpp"

namespace {

using ez::detail::name_of;
using ez::detail::path_from_utf8;

constexpr const char* usage = R"(Usage: ez-editor [FILE] [OPTIONS]
Edits the graph, the clip or the feels in FILE. A file that does not exist yet is a new graph.
  --size WIDTHxHEIGHT  of the window; 1400x840 by default
  --state NAME         starts with this state chosen
  --font PIXELS        the height of text; 15 by default
  --font-file FILE     a TrueType or OpenType font, to go before those of the system
  --record DIR         opens no window, and draws it into DIR/editor_NNN.bmp, four times a second
  --frames N           how many pictures to record; 1 by default
  --zoom N             records this many times as large; 1 by default)";

int fail(const std::string& why, int status = 1) {
    static_cast<void>(std::fprintf(stderr, "%s\n", why.c_str()));
    return status;
}

/// The texture belongs to the renderer.
ez::result<ez::editor_image> load_image(const platform& host, const std::filesystem::path& file) {
    SDL_Texture* const texture = IMG_LoadTexture(host.renderer(), name_of(file).c_str());
    if (texture == nullptr) return ez::error{ez::errc::file, IMG_GetError()};
    ez::editor_image made{std::bit_cast<std::uintptr_t>(texture)};
    SDL_QueryTexture(texture, nullptr, nullptr, &made.width, &made.height);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return made;
}

ez::editor_options options_for_program(const platform& host, bool keeps_untitled) {
    ez::editor_options options;
    options.load_image = [&host](const std::filesystem::path& file) { return load_image(host, file); };
    options.load_animations = [](const std::filesystem::path& file) {
        return file.extension() == ".json" ? ez::load_aseprite_file(file) : ez::load_gltf_file(file);
    };
    if (char* const folder = keeps_untitled ? SDL_GetPrefPath("ez", "editor") : nullptr)
        options.recovery_folder = path_from_utf8(folder), SDL_free(folder);
    return options;
}

void draw(ez::editor& editor, float dt) {
    ImGui::GetIO().DeltaTime = dt;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("ez", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ez::edit(editor);
    ImGui::End();
    ImGui::Render();
}

void obey(const sdl_input::requests& asked, ez::editor& editor) {
    if (asked.quit || asked.command == SDLK_q) editor.close();
    if (asked.command == SDLK_s) asked.with_shift ? editor.save_as() : editor.save();
    if (asked.command == SDLK_n) asked.with_shift ? editor.new_clip() : editor.new_graph();
    if (asked.command == SDLK_o) editor.open();
    // The editor shows the error itself.
    if (!asked.dropped_file.empty()) static_cast<void>(editor.open(path_from_utf8(asked.dropped_file)));
}

int run(platform& host, ez::editor& editor) {
    for (redraw_gate gate; !editor.closed();) {
        const sdl_input::requests asked = host.read_input();
        obey(asked, editor);
        draw(editor, host.wait_for_frame(asked.has_events ? 7 : 16));
        // An event may be that the window was uncovered.
        if (gate.has_changed(*ImGui::GetDrawData()) || asked.has_events) host.present(*ImGui::GetDrawData());
        else if (gate.is_idle()) SDL_WaitEventTimeout(nullptr, 100);
        const std::string name = editor.file().empty() ? "untitled" : name_of(editor.file().filename());
        host.set_title(name + (editor.modified() ? " *" : "") + " - ez editor");
    }
    return 0;
}

int record(platform& host, ez::editor& editor, const std::filesystem::path& folder, int frames) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    for (int picture = 0; picture < frames; ++picture) {
        for (int i = 0; i < 15; ++i) draw(editor, 1 / 60.0F);
        host.present(*ImGui::GetDrawData());
        if (!host.save(folder / ("editor_" + std::to_string(1000 + picture).substr(1) + ".bmp")))
            return fail(SDL_GetError());
    }
    return 0;
}

bool show_state(const ez::editor& editor, const std::string& name) {
    ez::detail::ui::session& edited = detail_window(editor).files.now();
    const std::size_t found = edited.graph.find(name);
    if (found >= edited.graph.states.size()) return false;
    edited.choose(edited.graph.states[found].where);
    return true;
}

/// 0 unless the whole text is a number in that range.
int number_in(const std::string& text, long low, long high) {
    char* end = nullptr;
    const long number = std::strtol(text.c_str(), &end, 10);
    return *end == 0 && number >= low && number <= high ? static_cast<int>(number) : 0;
}

}  // namespace

int main(int argc, char** argv) {
    std::map<std::string, std::string> given{{"--size", "1400x840"}, {"--font", "15"},  {"--font-file", ""},
                                             {"--record", ""},       {"--frames", "1"}, {"--zoom", "1"},
                                             {"--state", ""}};
    std::string file;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "--help" || word == "-h") return std::puts(usage), 0;
        if (given.contains(word) && i + 1 < argc) given[word] = argv[++i];
        else if (!word.starts_with('-') && file.empty()) file = word;
        else return fail(usage, 2);
    }
    const std::size_t cross = given["--size"].find('x');
    const int width = number_in(given["--size"].substr(0, cross), 320, 8000);
    const int height = number_in(given["--size"].substr(cross + 1), 240, 8000);
    const int font = number_in(given["--font"], 8, 64);
    const int frames = number_in(given["--frames"], 1, 1000);
    const int zoom = number_in(given["--zoom"], 1, 4);
    if (width == 0 || height == 0 || font == 0 || frames == 0 || zoom == 0) return fail(usage, 2);
    const std::string& font_file = given["--font-file"];
    if (!font_file.empty() && !is_font(font_file)) return fail(font_file + ": it is no TrueType or OpenType font.");

    const bool records = !given["--record"].empty();
    platform host{{.width = width,
                   .height = height,
                   .zoom = records ? zoom : 0,
                   .is_resizable = true,
                   .font = "DejaVu Sans,sans-serif",
                   .font_file = font_file,
                   .any_script = true,
                   .font_size = static_cast<float>(font)}};
    if (!host.works()) return fail("There is no display to open a window on. --record needs none.", 3);
    apply_theme(static_cast<float>(font) / 15);
    ez::editor editor{options_for_program(host, !records)};
    // A window shows the error itself, since it may have been started with no terminal.
    const std::optional<ez::error> fault = file.empty() ? std::nullopt : editor.open(path_from_utf8(file));
    if (fault && records) return fail(fault->message);
    if (!given["--state"].empty() && !show_state(editor, given["--state"]))
        return fail("There is no state " + ez::detail::in_quotes(given["--state"]) + ".");
    return records ? record(host, editor, path_from_utf8(given["--record"]), frames) : run(host, editor);
}
