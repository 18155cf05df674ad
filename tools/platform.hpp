// Joins Dear ImGui to SDL2: to a window, or to a picture in memory. Debian ships ImGui's own SDL
// backend only as documentation, which many systems leave out.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <filesystem>

#include "draw_lists.hpp"
#include "fonts.hpp"
#include "sdl_input.hpp"

struct window_settings {
    int width = 1200;
    int height = 720;
    int zoom = 0;  ///< Above 0, it draws that many times larger into memory, and opens no window.
    bool is_resizable = false;
    const char* font = "DejaVu Sans Mono,monospace";  ///< As Fontconfig names it.
    std::string font_file{};                          ///< Goes before `font`.
    bool any_script = false;                          ///< Other fonts give the letters that those lack.
    float font_size = 14;
    float large_font_size = 0;  ///< With none, there is no `large_font`.
};

class platform {
public:
    ImFont* large_font = nullptr;

    explicit platform(const window_settings& wanted) {
        const int zoom = wanted.zoom;
        if (zoom > 0) {
            picture_ = SDL_CreateRGBSurfaceWithFormat(0, wanted.width * zoom, wanted.height * zoom, 32,
                                                      SDL_PIXELFORMAT_RGB888);
            renderer_ = SDL_CreateSoftwareRenderer(picture_);
        } else if (SDL_Init(SDL_INIT_VIDEO) == 0 && has_screen()) {
            SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
            SDL_EnableScreenSaver();
            window_ = SDL_CreateWindow("ez", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, wanted.width,
                                       wanted.height, wanted.is_resizable ? SDL_WINDOW_RESIZABLE : 0);
            renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
            resize_cursors_[0] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEWE);
            resize_cursors_[1] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZENS);
        }
        ImGui::CreateContext();
        if (renderer_ == nullptr) return;
        const auto scale = static_cast<float>(zoom > 0 ? zoom : 1);
        SDL_RenderSetScale(renderer_, scale, scale);
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {static_cast<float>(wanted.width), static_cast<float>(wanted.height)};
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        ImGui::GetStyle().AntiAliasedLinesUseTex = false;
        ImGui::GetStyle().AntiAliasedLines = ImGui::GetStyle().AntiAliasedFill = zoom == 0;
        load_fonts(wanted, scale);
        sdl_input::connect();
    }

    platform(const platform&) = delete;
    platform& operator=(const platform&) = delete;

    ~platform() {
        ImGui::DestroyContext();
        if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
        if (window_ != nullptr) SDL_DestroyWindow(window_);
        for (SDL_Cursor* cursor : resize_cursors_) SDL_FreeCursor(cursor);
        SDL_FreeSurface(picture_);
        SDL_Quit();
    }

    [[nodiscard]] bool works() const { return renderer_ != nullptr; }
    [[nodiscard]] bool save(const std::filesystem::path& file) const {
        return SDL_SaveBMP(picture_, file.string().c_str()) == 0;
    }

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

    /// It belongs to the renderer.
    SDL_Texture* make_texture(int w, int h) {
        SDL_Texture* made = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ABGR8888, SDL_TEXTUREACCESS_STATIC, w, h);
        SDL_SetTextureBlendMode(made, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(made, SDL_ScaleModeLinear);
        return made;
    }

    void set_title(const std::string& title) {
        if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
    }

    sdl_input::requests read_input() {
        int w = 0;
        int h = 0;
        SDL_GetWindowSize(window_, &w, &h);
        ImGui::GetIO().DisplaySize = {static_cast<float>(w), static_cast<float>(h)};
        const ImGuiMouseCursor shape = ImGui::GetMouseCursor();
        if (std::exchange(cursor_, shape) != shape) {
            const bool resizes = shape == ImGuiMouseCursor_ResizeEW || shape == ImGuiMouseCursor_ResizeNS;
            SDL_SetCursor(resizes ? resize_cursors_[shape == ImGuiMouseCursor_ResizeNS ? 1 : 0]
                                  : SDL_GetDefaultCursor());
        }
        return input_.read();
    }

    /// Gives the seconds since the last call. It waits a little, for screens that do not make `present` wait.
    float wait_for_frame(std::uint64_t least_milliseconds = 7) {
        if (const std::uint64_t passed = SDL_GetTicks64() - last_frame_; passed < least_milliseconds)
            SDL_Delay(static_cast<std::uint32_t>(least_milliseconds - passed));
        const std::uint64_t now = SDL_GetTicks64();
        return std::clamp(static_cast<float>(now - std::exchange(last_frame_, now)) / 1000, 0.001F, 0.15F);
    }

    void present(const ImDrawData& data) {
        SDL_RenderSetClipRect(renderer_, nullptr);
        SDL_RenderClear(renderer_);
#if IMGUI_VERSION_NUM >= 19200
        for (ImTextureData* texture : *data.Textures) bring_up_to_date(*texture);
#endif
        for (const ImDrawList* list : draw_lists(data)) {
            for (const ImDrawCmd& command : list->CmdBuffer) {
                const ImVec4 clip = command.ClipRect;
                const SDL_Rect area{static_cast<int>(clip.x), static_cast<int>(clip.y),
                                    static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)};
                if (area.w <= 0 || area.h <= 0 || command.ElemCount == 0) continue;
                SDL_RenderSetClipRect(renderer_, &area);
                const ImDrawVert& first = list->VtxBuffer[static_cast<int>(command.VtxOffset)];
                SDL_RenderGeometryRaw(
                    renderer_, std::bit_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x, sizeof first,
                    reinterpret_cast<const SDL_Color*>(&first.col), sizeof first, &first.uv.x, sizeof first,
                    list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                    list->IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
            }
        }
        SDL_RenderPresent(renderer_);
    }

private:
    /// With no display, SDL falls back on drivers that show nothing.
    static bool has_screen() {
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        return driver != "offscreen" && driver != "dummy";
    }

    /// `most_letters` is how many may come from other fonts.
    void add_fonts(const window_settings& wanted, float scale, double most_letters) {
        std::vector<font_file> files = system_fonts(wanted.font, wanted.any_script ? most_letters : 0);
        if (!wanted.font_file.empty()) files.insert(files.begin(), {wanted.font_file});
        add_font(files, wanted.font_size * scale, false);
        if (wanted.large_font_size > 0)
            large_font = add_font(system_fonts("DejaVu Sans,sans-serif:bold", 0), wanted.large_font_size * scale, true);
    }

#if IMGUI_VERSION_NUM >= 19200
    /// This ImGui draws each letter when it is first needed.
    void load_fonts(const window_settings& wanted, float scale) {
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
        ImGui::GetIO().DisplayFramebufferScale = {scale, scale};
        add_fonts(wanted, 1, 1e9);
    }

    void bring_up_to_date(ImTextureData& wanted) {
        if (wanted.Status == ImTextureStatus_OK || wanted.Status == ImTextureStatus_Destroyed) return;
        if (wanted.Status == ImTextureStatus_WantCreate)
            wanted.SetTexID(std::bit_cast<ImTextureID>(make_texture(wanted.Width, wanted.Height)));
        auto* own = std::bit_cast<SDL_Texture*>(wanted.GetTexID());
        if (wanted.Status == ImTextureStatus_WantDestroy) {
            SDL_DestroyTexture(own);
            wanted.SetTexID(ImTextureID_Invalid);
            return wanted.SetStatus(ImTextureStatus_Destroyed);
        }
        SDL_UpdateTexture(own, nullptr, wanted.GetPixels(), wanted.GetPitch());
        wanted.SetStatus(ImTextureStatus_OK);
    }
#else
    /// This ImGui draws all letters at the start, into one texture, which is kept to about 4096 pixels square.
    void load_fonts(const window_settings& wanted, float scale) {
        const auto size = static_cast<double>(wanted.font_size * scale);
        add_fonts(wanted, scale, 4096 * 4096 / (size * size));
        ImGuiIO& io = ImGui::GetIO();
        io.FontGlobalScale = 1 / scale;
        unsigned char* pixels = nullptr;
        int w = 0;
        int h = 0;
        io.Fonts->GetTexDataAsRGBA32(&pixels, &w, &h);
        SDL_Texture* atlas = make_texture(w, h);
        SDL_UpdateTexture(atlas, nullptr, pixels, 4 * w);
        io.Fonts->SetTexID(std::bit_cast<ImTextureID>(atlas));
    }
#endif

    sdl_input input_;
    std::uint64_t last_frame_ = 0;
    ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
    SDL_Cursor* resize_cursors_[2] = {};
    SDL_Window* window_ = nullptr;
    SDL_Surface* picture_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};
