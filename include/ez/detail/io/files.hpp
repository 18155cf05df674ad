// Reading whole files.
#pragma once

#include <cerrno>
#include <ez/detail/io/json_text.hpp>
#include <filesystem>
#include <fstream>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// In UTF-8.
inline std::string name_of(const std::filesystem::path& file) {
    const auto name = file.u8string();
    return {name.begin(), name.end()};
}

/// A path made from a plain string would take it for the system's code page on Windows.
inline std::filesystem::path path_from_utf8(const std::string& name) {
#if defined(__cpp_lib_char8_t)
    return std::u8string{name.begin(), name.end()};
#else
    return std::filesystem::u8path(name);
#endif
}

/// Why the last call of the C library failed.
inline std::error_code last_failure() noexcept { return {errno != 0 ? errno : EIO, std::generic_category()}; }

/// Whether a path, which need not exist, leads into a folder once links are followed.
inline bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::error_code no_folder;
    std::error_code no_path;
    const fs::path home = fs::canonical(folder, no_folder);
    const fs::path real = fs::weakly_canonical(fs::absolute(path, no_path), no_path);
    return !no_folder && !no_path &&
           std::mismatch(home.begin(), home.end(), real.begin(), real.end()).first == home.end();
}

/// Reads no further than just past the limit.
inline result<std::string> read_file(const std::filesystem::path& file, std::size_t limit) {
    std::error_code no_size;
    if (std::filesystem::is_directory(file, no_size)) return error{errc::file, "it is a folder, not a file."};
    errno = 0;
    std::ifstream in{file, std::ios::binary};
    if (!in) return error{errc::file, "the file cannot be opened: " + last_failure().message() + "."};
    std::string text;
    char block[16384];
    if (const std::uintmax_t size = std::filesystem::file_size(file, no_size); !no_size)
        text.reserve(static_cast<std::size_t>(min_of<std::uintmax_t>(size, limit + sizeof block)));
    while (in && text.size() <= limit) {
        in.read(block, sizeof block);
        text.append(block, static_cast<std::size_t>(in.gcount()));
    }
    if (in.bad()) return error{errc::file, "the file cannot be read: " + last_failure().message() + "."};
    return text;
}

/// Puts the file's name in front of a failure's message.
template <std::invocable<std::string_view> F>
std::invoke_result_t<F, std::string_view> load_file(const std::filesystem::path& file, F load,
                                                    std::size_t limit = largest_file) {
    std::error_code no_size;
    const bool is_too_large = std::filesystem::file_size(file, no_size) > limit && !no_size;
    auto loaded = (is_too_large ? larger_than("the file", limit) : read_file(file, limit)).and_then(load);
    if (loaded) return loaded;
    return error{loaded.error().code, name_of(file) + ": " + loaded.error().message};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
