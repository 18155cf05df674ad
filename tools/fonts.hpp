// Finds the system's fonts with Fontconfig, and hands them to Dear ImGui.
#pragma once

#include <fontconfig/fontconfig.h>
#include <imgui.h>

#include <ez/detail/io/files.hpp>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

struct font_file {
    std::string path;  ///< In UTF-8.
    int index = 0;     ///< Of the font within a collection.
};

/// By its first four bytes. ImGui ends the program on any other file.
inline bool is_font(const std::string& path) {
    std::string tag(4, ' ');
    std::ifstream{ez::detail::path_from_utf8(path), std::ios::binary}.read(tag.data(), 4);
    return tag == std::string_view{"\0\1\0\0", 4} || tag == "true" || tag == "OTTO" || tag == "ttcf";
}

/// The font that is nearest to a name such as "DejaVu Sans:bold", and then others for the letters that it lacks, while
/// those are no more than `most_letters`.
inline std::vector<font_file> system_fonts(const char* name, double most_letters) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted{FcNameParse(reinterpret_cast<const FcChar8*>(name)),
                                                                  FcPatternDestroy};
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult outcome{};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted{
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &outcome), FcFontSetDestroy};
    const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> covered{FcCharSetCreate(), FcCharSetDestroy};
    std::vector<font_file> found;
    for (int i = 0; sorted != nullptr && i < sorted->nfont; ++i) {
        const FcPattern* font = sorted->fonts[i];
        const auto has = [&](const char* property) {
            FcBool value = FcFalse;
            return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value != FcFalse;
        };
        FcChar8* path = nullptr;
        FcCharSet* letters = nullptr;
        int index = 0;
        FcPatternGetString(font, FC_FILE, 0, &path);
        FcPatternGetCharSet(font, FC_CHARSET, 0, &letters);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        // ImGui draws only plain outlines. The high half of an index picks a variation of a font.
        if (path == nullptr || letters == nullptr || !has(FC_OUTLINE) || has(FC_COLOR) || has(FC_VARIABLE) ||
            index > 0xFFFF)
            continue;
        const double added = FcCharSetSubtractCount(letters, covered.get());
        if ((!found.empty() && (added < 16 || added > most_letters)) || !is_font(reinterpret_cast<const char*>(path)))
            continue;
        if (!found.empty()) most_letters -= added;
        FcCharSetMerge(covered.get(), letters, nullptr);
        found.push_back({reinterpret_cast<const char*>(path), index});
    }
    return found;
}

/// Joins the files into one font, in which the first that has a letter gives it. With none, it is ImGui's own.
inline ImFont* add_font(const std::vector<font_file>& files, float pixels, bool only_latin) {
    static constexpr ImWchar all_letters[] = {0x20, 0xFFFD, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImFont* made = nullptr;
    for (const font_file& file : files) {
        config.MergeMode = made != nullptr;
        config.FontNo = static_cast<decltype(config.FontNo)>(file.index);
        ImFont* added =
            atlas.AddFontFromFileTTF(file.path.c_str(), pixels, &config, only_latin ? nullptr : all_letters);
        if (made == nullptr) made = added;
    }
    return made != nullptr ? made : atlas.AddFontDefault(&config);
}
