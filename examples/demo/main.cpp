// The demo: each scene beside its own source, with the inspector under it.
//     demo                    opens a window; exits with 3 if there is no display
//     demo --gltf FILE        has the scene "character" draw the skeleton of that file
//     demo --record DIR       draws every scene at a fixed time step into DIR/SCENE_NNN.bmp
//          [--frames N]       pictures of each scene; 45 by default
//          [--every N]        updates of 1/60 s between two pictures; 4 by default
//          [--zoom N]         draws N times larger, to be scaled down smoothly
#include <fstream>
#include <map>

#include "../../tools/platform.hpp"
#include "scenes/carousel.hpp"
#include "scenes/character.hpp"
#include "scenes/clicks.hpp"
#include "scenes/coins.hpp"
#include "scenes/dent.hpp"
#include "scenes/door.hpp"
#include "scenes/gallery.hpp"
#include "scenes/list.hpp"
#include "scenes/particles.hpp"
#include "scenes/roulette.hpp"
#include "scenes/springs.hpp"
#include "scenes/sprite.hpp"
#include "scenes/victory.hpp"
#include "scenes/zoo.hpp"

namespace {

struct listing {
    const char* name;
    std::unique_ptr<scene> (*make)();
    const char* shared_code;
};

template <std::derived_from<scene> S>
std::unique_ptr<scene> make() {
    return std::make_unique<S>();
}

constexpr listing scenes[] = {{"gallery", make<gallery_scene>, nullptr},
                              {"victory", make<victory_scene>, "victory_screen"},
                              {"coins", make<coins_scene>, "coins"},
                              {"dent", make<dent_scene>, "dent"},
                              {"door", make<door_scene>, "door"},
                              {"roulette", make<roulette_scene>, "roulette"},
                              {"springs", make<springs_scene>, nullptr},
                              {"zoo", make<zoo_scene>, "zoo"},
                              {"particles", make<particles_scene>, nullptr},
                              {"clicks", make<clicks_scene>, nullptr},
                              {"list", make<list_scene>, nullptr},
                              {"carousel", make<carousel_scene>, nullptr},
                              {"character", make<character_scene>, nullptr},
                              {"sprite", make<sprite_scene>, nullptr}};

class gallery {
public:
    explicit gallery(platform& host) : host_(host), texture_(host.make_texture(canvas::width, canvas::height)) {
        ImGuiStyle& style = ImGui::GetStyle();
        style.FrameRounding = 4;
        style.WindowBorderSize = 0;
        style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.12F, 0.18F, 1};
        open(scenes[0]);
    }

    void open(const listing& next) {
        playing_.reset();
        ez::all().kill();
        shown_ = &next;
        playing_ = next.make();
        time_ = 0;
        source_.clear();
        if (next.shared_code != nullptr) read_source(std::string{next.shared_code} + ".hpp");
        read_source(std::string{"demo/scenes/"} + next.name + ".hpp");
    }

    void frame(float dt) {
        ImGui::GetIO().DeltaTime = dt;
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("ez", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
        for (const listing& one : scenes) {
            if (&one != scenes) ImGui::SameLine();
            if (ImGui::RadioButton(one.name, &one == shown_)) open(one);
        }
        ImGui::BeginGroup();
        show_picture(dt);
        ImGui::BeginChild("tools", {canvas::width, 0});
        if (!playing_->tools()) ez::inspect(ez::default_scheduler());
        ImGui::EndChild();
        ImGui::EndGroup();
        ImGui::SameLine();
        show_source();
        ImGui::End();
        ImGui::Render();
    }

private:
    void read_source(const std::string& name) {
        source_.push_back("// ---- examples/" + name);
        std::ifstream in{EZ_EXAMPLES_DIR "/" + name};
        for (std::string line; std::getline(in, line);) {
            if (!line.starts_with('#') && !(line.empty() && source_.back().empty())) source_.push_back(line);
        }
        source_.emplace_back();
    }

    void show_picture(float dt) {
        const ImVec2 origin = ImGui::GetCursorScreenPos();
        const ImVec2 end{origin.x + canvas::width, origin.y + canvas::height};
        canvas out{origin, 1, host_.large_font};
        out.clicked = ImGui::InvisibleButton("picture", {canvas::width, canvas::height});
        out.held = ImGui::IsItemActive();
        time_ += dt;
        out.cursor = {320 + 220 * std::sin(time_ * 2.1F), 240 + 90 * std::sin(time_ * 4.2F + 2)};
        if (ImGui::IsItemHovered() || out.held)
            out.cursor = {ImGui::GetIO().MousePos.x - origin.x, ImGui::GetIO().MousePos.y - origin.y};
        std::fill(pixels_.begin(), pixels_.end(), 0);
        out.pixels = pixels_;
        ImGui::PushClipRect(origin, end, true);
        out.box({0, 0}, {canvas::width, canvas::height}, ink::night);
        ez::update(dt);
        playing_->draw(out, dt);
        if (out.pixels_used) {
            SDL_UpdateTexture(texture_, nullptr, pixels_.data(), 4 * canvas::width);
            ImGui::GetWindowDrawList()->AddImage(std::bit_cast<ImTextureID>(texture_), origin, end);
        }
        ImGui::PopClipRect();
    }

    /// The lines that use ez stand out.
    void show_source() const {
        ImGui::BeginChild("source");
        ImGui::PushTextWrapPos();
        for (const std::string& line : source_) {
            const std::string_view code =
                std::string_view{line}.substr(std::min(line.size(), line.find_first_not_of(' ')));
            const bool uses_ez = code.starts_with('.') || code.find("ez::") != std::string::npos ||
                                 code.find("scope.") != std::string::npos;
            const ez::color tint = code.starts_with("//") ? ink::mist : (uses_ez ? ink::gold : ink::white);
            ImGui::SetCursorPosX(static_cast<float>(line.size() - code.size()) * 4);
            ImGui::TextColored({tint.r, tint.g, tint.b, 1}, "%s", code.data());
        }
        ImGui::PopTextWrapPos();
        ImGui::EndChild();
    }

    platform& host_;
    SDL_Texture* texture_;
    std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(std::size_t{canvas::width} * canvas::height);
    const listing* shown_ = nullptr;
    std::unique_ptr<scene> playing_;
    std::vector<std::string> source_;
    float time_ = 0;
};

int record(const std::filesystem::path& folder, int frames, int every, int zoom) {
    platform host{{.zoom = zoom, .large_font_size = 56}};
    if (!host.works()) return conclude(false, SDL_GetError());
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    gallery app{host};
    bool clean = true;
    ez::on_error([&](const ez::error& fault) { clean = conclude(false, fault.message.c_str()) == 0; });
    for (const listing& one : scenes) {
        app.open(one);
        for (int picture = 0; picture < frames; ++picture) {
            for (int i = 0; i < every; ++i) app.frame(frame_time);
            host.present(*ImGui::GetDrawData());
            if (!host.save(folder / (one.name + ("_" + std::to_string(1000 + picture).substr(1)) + ".bmp")))
                return conclude(false, SDL_GetError());
        }
    }
    return conclude(clean, "every scene was recorded with no report");
}

int play() {
    platform host{{.large_font_size = 56}};
    if (!host.works()) return std::puts("There is no display to open a window on."), 3;
    gallery app{host};
    while (!host.read_input().quit) {
        app.frame(host.wait_for_frame());
        host.present(*ImGui::GetDrawData());
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    std::map<std::string, std::string> options{
        {"--record", ""}, {"--frames", "45"}, {"--every", "4"}, {"--zoom", "1"}, {"--gltf", character_scene::file}};
    bool understood = argc % 2 == 1;
    for (int i = 1; understood && i < argc; i += 2) {
        understood = options.contains(argv[i]);
        options[argv[i]] = argv[i + 1];
    }
    const auto count = [&](const char* name, long most) {
        return static_cast<int>(std::clamp(std::strtol(options[name].c_str(), nullptr, 10), 1L, most));
    };
    character_scene::file = options["--gltf"];
    if (understood && options["--record"].empty()) return play();
    if (understood)
        return record(options["--record"], count("--frames", 1000), count("--every", 1000), count("--zoom", 4));
    std::puts("Usage: demo [--gltf FILE] [--record DIR [--frames N] [--every N] [--zoom N]]");
    return 2;
}
