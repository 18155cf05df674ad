// Whole files in and out.
#pragma once

#include <ez/json/paths.hpp>
#include <ez/json/text.hpp>
#include <fstream>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Reads no further than just past the limit.
inline result<std::string> read_file(const std::filesystem::path& file, std::size_t limit) {
    std::error_code ignored;
    std::ifstream in{file, std::ios::binary};
    if (!in || std::filesystem::is_directory(file, ignored))
        return error{errc::file, "the file cannot be opened. Check its path and permissions."};
    std::string text;
    for (char block[16384]; in && text.size() <= limit;) {
        in.read(block, sizeof block);
        text.append(block, static_cast<std::size_t>(in.gcount()));
    }
    if (in.bad()) return error{errc::file, "the file cannot be read."};
    return text;
}

/// Writes beside the file and then renames, so that the file is always whole: the old or the new.
inline std::optional<error> replace_file(std::filesystem::path file, std::string_view text) {
    namespace fs = std::filesystem;
    std::error_code failure;
    if (const fs::path real = fs::canonical(file, failure); !failure) file = real;
    const fs::file_status old = fs::status(file, failure);
    fs::path draft = file;
    draft += ".saving";
    std::ofstream out{draft, std::ios::binary};
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
    out.close();
    if (fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), failure);
    if (out) fs::rename(draft, file, failure);
    if (out && !failure) return std::nullopt;
    fs::remove(draft, failure);
    return error{
        errc::file,
        name_of(file) + ": the file cannot be written, and is as it was. Check its folder and the space left."};
}

/// Puts the file's name in front of a failure's message.
template <std::invocable<std::string_view> F>
std::invoke_result_t<F, std::string_view> load_file(const std::filesystem::path& file, F load,
                                                    std::size_t limit = largest_file) {
    auto loaded = read_file(file, limit).and_then(load);
    if (loaded) return loaded;
    return error{loaded.error().code, name_of(file) + ": " + loaded.error().message};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
