// Joins Dear ImGui to SDL2: to a window, or to a picture in memory. Debian ships ImGui's own SDL
// backend only as documentation, which many systems leave out.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>

class platform {
public:
    static constexpr int width = 1200;
    static constexpr int height = 720;

    ImFont* large_font = nullptr;

    /// With a `zoom`, it draws that many times larger into memory, and opens no window.
    explicit platform(int zoom) {
        if (zoom > 0) {
            picture_ = SDL_CreateRGBSurfaceWithFormat(0, width * zoom, height * zoom, 32, SDL_PIXELFORMAT_RGB888);
            renderer_ = SDL_CreateSoftwareRenderer(picture_);
        } else if (SDL_Init(SDL_INIT_VIDEO) == 0 && has_screen()) {
            window_ = SDL_CreateWindow("ez", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, 0);
            renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
        }
        ImGui::CreateContext();
        if (renderer_ == nullptr) return;
        const auto scale = static_cast<float>(zoom > 0 ? zoom : 1);
        SDL_RenderSetScale(renderer_, scale, scale);
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {width, height};
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        ImGui::GetStyle().AntiAliasedLinesUseTex = false;
        ImGui::GetStyle().AntiAliasedLines = ImGui::GetStyle().AntiAliasedFill = zoom == 0;
        load_fonts(scale);
        map_keys();
    }

    platform(const platform&) = delete;
    platform& operator=(const platform&) = delete;

    ~platform() {
        ImGui::DestroyContext();
        if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
        if (window_ != nullptr) SDL_DestroyWindow(window_);
        SDL_FreeSurface(picture_);
        SDL_Quit();
    }

    [[nodiscard]] bool works() const { return renderer_ != nullptr; }
    [[nodiscard]] bool save(const std::filesystem::path& file) const {
        return SDL_SaveBMP(picture_, file.string().c_str()) == 0;
    }

    /// It belongs to the renderer.
    SDL_Texture* make_texture(int w, int h) {
        SDL_Texture* made = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ABGR8888, SDL_TEXTUREACCESS_STATIC, w, h);
        SDL_SetTextureBlendMode(made, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(made, SDL_ScaleModeLinear);
        return made;
    }

    /// Gives false when the window is closed.
    bool read_input() {
        ImGuiIO& io = ImGui::GetIO();
        int x = 0;
        int y = 0;
        std::uint32_t buttons = 0;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return false;
            if (event.type == SDL_MOUSEBUTTONDOWN) buttons |= 1U << (event.button.button - 1U);
            if (event.type == SDL_MOUSEWHEEL) io.MouseWheel += static_cast<float>(event.wheel.y);
            if (event.type == SDL_TEXTINPUT) io.AddInputCharactersUTF8(event.text.text);
            if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
                io.KeysDown[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        }
        io.MouseDown[0] = ((buttons | SDL_GetMouseState(&x, &y)) & 1U) != 0;
        io.MousePos = SDL_GetMouseFocus() == window_ ? ImVec2{static_cast<float>(x), static_cast<float>(y)}
                                                     : ImVec2{-FLT_MAX, -FLT_MAX};
        io.KeyCtrl = (SDL_GetModState() & KMOD_CTRL) != 0;
        io.KeyShift = (SDL_GetModState() & KMOD_SHIFT) != 0;
        return true;
    }

    void present(const ImDrawData& data) {
        SDL_RenderSetClipRect(renderer_, nullptr);
        SDL_RenderClear(renderer_);
        for (int i = 0; i < data.CmdListsCount; ++i) {
            const ImDrawList& list = *data.CmdLists[i];
            for (const ImDrawCmd& command : list.CmdBuffer) {
                const ImVec4 clip = command.ClipRect;
                const SDL_Rect area{static_cast<int>(clip.x), static_cast<int>(clip.y),
                                    static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)};
                if (area.w <= 0 || area.h <= 0 || command.ElemCount == 0) continue;
                SDL_RenderSetClipRect(renderer_, &area);
                const ImDrawVert& first = list.VtxBuffer[static_cast<int>(command.VtxOffset)];
                SDL_RenderGeometryRaw(
                    renderer_, static_cast<SDL_Texture*>(command.TextureId), &first.pos.x, sizeof first,
                    reinterpret_cast<const SDL_Color*>(&first.col), sizeof first, &first.uv.x, sizeof first,
                    list.VtxBuffer.Size - static_cast<int>(command.VtxOffset), list.IdxBuffer.Data + command.IdxOffset,
                    static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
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

    void load_fonts(float scale) {
        ImGuiIO& io = ImGui::GetIO();
        const auto load = [&](const char* file, float size) {
            ImFontConfig config;
            config.SizePixels = size * scale;
            config.OversampleH = 1;
            config.PixelSnapH = true;
            return std::filesystem::exists(file) ? io.Fonts->AddFontFromFileTTF(file, size * scale, &config)
                                                 : io.Fonts->AddFontDefault(&config);
        };
        load("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", 14);
        large_font = load("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf", 56);
        io.FontGlobalScale = 1 / scale;
        unsigned char* pixels = nullptr;
        int w = 0;
        int h = 0;
        io.Fonts->GetTexDataAsRGBA32(&pixels, &w, &h);
        SDL_Texture* atlas = make_texture(w, h);
        SDL_UpdateTexture(atlas, nullptr, pixels, 4 * w);
        io.Fonts->SetTexID(atlas);
    }

    static void map_keys() {
        const std::pair<int, int> keys[] = {{ImGuiKey_Tab, SDL_SCANCODE_TAB},
                                            {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
                                            {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
                                            {ImGuiKey_Home, SDL_SCANCODE_HOME},
                                            {ImGuiKey_End, SDL_SCANCODE_END},
                                            {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
                                            {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
                                            {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
                                            {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
                                            {ImGuiKey_A, SDL_SCANCODE_A}};
        for (const auto& [own, theirs] : keys) ImGui::GetIO().KeyMap[own] = theirs;
    }

    SDL_Window* window_ = nullptr;
    SDL_Surface* picture_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};
