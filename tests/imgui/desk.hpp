// Drives the panels with a synthetic mouse and keyboard, and no renderer.
#pragma once

#include <draw_lists.hpp>
#include <ez/detail/imgui/widgets.hpp>
#include <ez/imgui.hpp>
#include <map>
#include <support/test.hpp>

/// Where each named item was drawn in the last frame.
inline std::map<std::string, std::pair<ImVec2, ImVec2>> places;

inline int desks_made = 0;

struct desk : game {
    std::function<void()> panel;
    ImVec2 size{900, 900};
    float frame_time = 0.5F;
    /// The panels keep their state by ImGui's ids, so each test needs its own.
    std::string window = "test " + std::to_string(++desks_made);

    desk() {
        ImGui::CreateContext();
        ez::detail::ui::item_watcher = [](const std::string& name) {
            places[name] = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
        };
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.KeyRepeatDelay = 100;
#if IMGUI_VERSION_NUM >= 19200
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
        io.Fonts->Build();
#endif
#if IMGUI_VERSION_NUM < 18900
        for (int key = ImGuiKey_Tab; key <= ImGuiKey_Z; ++key) io.KeyMap[key] = key - ImGuiKey_Tab;
#endif
    }
    ~desk() { ImGui::DestroyContext(); }

    void draw(int frames = 2) {
        for (int i = 0; i < frames; ++i) {
            places.clear();
            ImGui::GetIO().DisplaySize = size;
            ImGui::GetIO().DeltaTime = frame_time;
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize(size);
            ImGui::Begin(window.c_str());
            panel();
            ImGui::End();
            ImGui::Render();
        }
    }

    void mouse(ImVec2 at, bool down, int button = 0) {
#if IMGUI_VERSION_NUM >= 18900
        ImGui::GetIO().AddMousePosEvent(at.x, at.y);
        ImGui::GetIO().AddMouseButtonEvent(button, down);
#else
        ImGui::GetIO().MousePos = at;
        ImGui::GetIO().MouseDown[button] = down;
#endif
        draw();
    }

    void wheel(float notches) {
#if IMGUI_VERSION_NUM >= 18900
        ImGui::GetIO().AddMouseWheelEvent(0, notches);
#else
        ImGui::GetIO().MouseWheel = notches;
#endif
        draw();
    }

    static void hold_ctrl(bool down) {
#if IMGUI_VERSION_NUM >= 18900
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, down);
#else
        ImGui::GetIO().KeyCtrl = down;
#endif
    }

    void press(ImGuiKey key, bool with_ctrl = false) {
        for (const bool down : {true, false}) {
            hold_ctrl(with_ctrl && down);
#if IMGUI_VERSION_NUM >= 18900
            ImGui::GetIO().AddKeyEvent(key, down);
#else
            ImGui::GetIO().KeysDown[key - ImGuiKey_Tab] = down;
#endif
            draw();
        }
    }

    ImVec2 point(const std::string& item, float across = 0.5F, float down = 0.5F) {
        draw();
        CAPTURE(item);
        REQUIRE(places.contains(item));
        return {ez::lerp(places[item].first.x, places[item].second.x, across),
                ez::lerp(places[item].first.y, places[item].second.y, down)};
    }

    void click(ImVec2 at, int button = 0) {
        for (const bool down : {false, true, false}) mouse(at, down, button);
    }
    void click(const std::string& item, float across = 0.5F) { click(point(item, across)); }

    void double_click(ImVec2 at) {
        const float usual = std::exchange(frame_time, 0.01F);
        click(at), click(at);
        frame_time = usual;
    }

    void drag(ImVec2 from, ImVec2 to, int button = 0) {
        mouse(from, false, button), mouse(from, true, button);
        mouse(ez::lerp(from, to, 0.5F), true, button), mouse(to, true, button), mouse(to, false, button);
    }

    void write(const std::string& text) {
        draw();
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        draw();
    }

    void enter(const std::string& text) { write(text), press(ImGuiKey_Enter); }

    /// Adds to the text of a box, and clicks outside it.
    void type(const std::string& item, const char* text) {
        click(item, 0.7F);
        write(text);
        click(ImVec2{size.x - 20, size.y - 30});
    }

    /// Replaces the text or the number of a box.
    void fill(const std::string& item, const std::string& text, float across = 0.5F) {
        click(item, across);
        press(ImGuiKey_A, true);
        enter(text);
    }
};
