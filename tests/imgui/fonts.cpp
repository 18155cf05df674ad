// The fonts of the editor's program, on a system that keeps them in a folder of its own.
#if defined(EZ_DEJAVU_DIR)
#include <fonts.hpp>
#include <support/folder.hpp>

#include "desk.hpp"

TEST_CASE("fonts are found in any folder, and a second one gives the script that the first lacks") {
    const scratch_folder folder{"fonts"};
    for (const char* name : {"DejaVuSansMono.ttf", "DejaVuSans.ttf"})
        std::filesystem::copy_file(std::filesystem::path{EZ_DEJAVU_DIR} / name, folder / name);
    FcConfig* system = FcConfigCreate();
    const std::string home = folder.path.string();
    const std::string settings = "<fontconfig><dir>" + home + "</dir><cachedir>" + home + "</cachedir></fontconfig>";
    FcConfigParseAndLoadFromMemory(system, reinterpret_cast<const FcChar8*>(settings.c_str()), FcTrue);
    FcConfigSetCurrent(system);
    const double most_letters = GENERATE(0, 65536);
    const std::vector<font_file> files = system_fonts("DejaVu Sans Mono", most_letters);
    FcConfigDestroy(system);
    FcFini();

    desk screen;
    ImFont* font = add_font(files, 14, false);
#if IMGUI_VERSION_NUM >= 19200
    const auto shows = [&](ImWchar letter) { return font->IsGlyphInFont(letter); };
#else
    ImGui::GetIO().Fonts->Build();
    const auto shows = [&](ImWchar letter) { return font->FindGlyphNoFallback(letter) != nullptr; };
#endif
    CHECK(shows(u'\u0416'));
    // Only DejaVu Sans has Hebrew.
    CHECK(shows(u'\u05D0') == (most_letters > 0));
}
#endif
