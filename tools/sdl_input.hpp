// Hands SDL's mouse, keys and clipboard to Dear ImGui 1.86 to 1.92.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <cfloat>
#include <optional>
#include <string>
#include <utility>

class sdl_input {
public:
    /// What a frame's events asked of the program itself.
    struct requests {
        bool has_events = false;
        bool quit = false;
        SDL_Keycode command = SDLK_UNKNOWN;  ///< A key that was pressed with Ctrl.
        bool with_shift = false;
        std::string dropped_file;
    };

    static void connect() {
        const auto get = [](auto* /*context*/) {
            static std::string text;
            char* const copied = SDL_GetClipboardText();
            text = copied;
            SDL_free(copied);
            return text.c_str();
        };
        const auto set = [](auto* /*context*/, const char* text) { SDL_SetClipboardText(text); };
#if IMGUI_VERSION_NUM >= 19110
        ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
        ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
        ImGui::GetIO().GetClipboardTextFn = get;
        ImGui::GetIO().SetClipboardTextFn = set;
#endif
#if IMGUI_VERSION_NUM < 18700
        for (const auto& [own, theirs] : keys) ImGui::GetIO().KeyMap[own] = static_cast<int>(own);
#endif
    }

    /// ImGui 1.86 sees only the state at the start of a frame. So a frame takes one press or release at most, and a
    /// quick click or key is not lost.
    requests read() {
        requests asked;
        for (bool has_taken = false; waiting_ || poll(); has_taken = true) {
            const bool is_edge = waiting_->type == SDL_MOUSEBUTTONDOWN || waiting_->type == SDL_MOUSEBUTTONUP ||
                                 waiting_->type == SDL_KEYDOWN || waiting_->type == SDL_KEYUP;
            if (is_edge && has_taken) break;
            asked.has_events = true;
            take(*std::exchange(waiting_, std::nullopt), asked);
            if (is_edge) break;
        }
        return asked;
    }

private:
    static constexpr std::pair<ImGuiKey, SDL_Keycode> keys[] = {{ImGuiKey_Tab, SDLK_TAB},
                                                                {ImGuiKey_LeftArrow, SDLK_LEFT},
                                                                {ImGuiKey_RightArrow, SDLK_RIGHT},
                                                                {ImGuiKey_UpArrow, SDLK_UP},
                                                                {ImGuiKey_DownArrow, SDLK_DOWN},
                                                                {ImGuiKey_Home, SDLK_HOME},
                                                                {ImGuiKey_End, SDLK_END},
                                                                {ImGuiKey_Delete, SDLK_DELETE},
                                                                {ImGuiKey_Backspace, SDLK_BACKSPACE},
                                                                {ImGuiKey_Space, SDLK_SPACE},
                                                                {ImGuiKey_Enter, SDLK_RETURN},
                                                                {ImGuiKey_Enter, SDLK_KP_ENTER},
                                                                {ImGuiKey_Escape, SDLK_ESCAPE},
                                                                {ImGuiKey_A, SDLK_a},
                                                                {ImGuiKey_C, SDLK_c},
                                                                {ImGuiKey_V, SDLK_v},
                                                                {ImGuiKey_X, SDLK_x},
                                                                {ImGuiKey_Y, SDLK_y},
                                                                {ImGuiKey_Z, SDLK_z}};

    bool poll() {
        if (SDL_Event event; SDL_PollEvent(&event) != 0) waiting_ = event;
        return waiting_.has_value();
    }

    static void take(const SDL_Event& event, requests& asked) {
        switch (event.type) {
            case SDL_QUIT: asked.quit = true; break;
            case SDL_MOUSEMOTION: move({static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)}); break;
            case SDL_MOUSEWHEEL: turn(event.wheel.preciseY); break;
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP:
                move({static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
                if (const int button = event.button.button; button <= SDL_BUTTON_RIGHT)
                    click(button == SDL_BUTTON_LEFT ? 0 : (button == SDL_BUTTON_RIGHT ? 1 : 2),
                          event.type == SDL_MOUSEBUTTONDOWN);
                break;
            case SDL_TEXTINPUT: ImGui::GetIO().AddInputCharactersUTF8(event.text.text); break;
            case SDL_KEYDOWN:
            case SDL_KEYUP: take_key(event.key, asked); break;
            case SDL_DROPFILE: asked.dropped_file = event.drop.file, SDL_free(event.drop.file); break;
            case SDL_WINDOWEVENT:
                if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) move({-FLT_MAX, -FLT_MAX});
                break;
            default: break;
        }
    }

    static void take_key(const SDL_KeyboardEvent& event, requests& asked) {
        const auto is_held = [&](int modifier) { return (event.keysym.mod & modifier) != 0; };
        hold(is_held(KMOD_CTRL), is_held(KMOD_SHIFT), is_held(KMOD_ALT), is_held(KMOD_GUI));
        for (const auto& [own, theirs] : keys) {
            if (theirs == event.keysym.sym) press(own, event.type == SDL_KEYDOWN);
        }
        if (event.type == SDL_KEYDOWN && is_held(KMOD_CTRL | KMOD_GUI) && !is_held(KMOD_ALT))
            asked.command = event.keysym.sym, asked.with_shift = is_held(KMOD_SHIFT);
    }

#if IMGUI_VERSION_NUM >= 18900
    static void move(ImVec2 to) { ImGui::GetIO().AddMousePosEvent(to.x, to.y); }
    static void turn(float notches) { ImGui::GetIO().AddMouseWheelEvent(0, notches); }
    static void click(int button, bool is_down) { ImGui::GetIO().AddMouseButtonEvent(button, is_down); }
    static void press(ImGuiKey key, bool is_down) { ImGui::GetIO().AddKeyEvent(key, is_down); }
    static void hold(bool ctrl, bool shift, bool alt, bool super) {
        press(ImGuiMod_Ctrl, ctrl), press(ImGuiMod_Shift, shift), press(ImGuiMod_Alt, alt),
            press(ImGuiMod_Super, super);
    }
#else
    static void move(ImVec2 to) { ImGui::GetIO().MousePos = to; }
    static void turn(float notches) { ImGui::GetIO().MouseWheel += notches; }
    static void click(int button, bool is_down) { ImGui::GetIO().MouseDown[button] = is_down; }
    static void press(ImGuiKey key, bool is_down) { ImGui::GetIO().KeysDown[ImGui::GetIO().KeyMap[key]] = is_down; }
    static void hold(bool ctrl, bool shift, bool alt, bool super) {
        ImGuiIO& io = ImGui::GetIO();
        io.KeyCtrl = ctrl, io.KeyShift = shift, io.KeyAlt = alt, io.KeySuper = super;
    }
#endif

    std::optional<SDL_Event> waiting_;
};
