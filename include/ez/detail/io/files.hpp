// Whole files in and out.
#pragma once

#include <cerrno>
#include <cstdio>
#include <ez/detail/io/json_text.hpp>
#include <filesystem>
#include <fstream>

#if defined(_WIN32)
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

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

/// Has the system put a file, or the list of a folder, on the disk. The standard library cannot ask for that.
inline bool flush_to_disk(const std::filesystem::path& path) {
#if defined(_WIN32)
    std::FILE* const file = ::_wfsopen(path.c_str(), L"r+b", _SH_DENYNO);
    const bool is_flushed = file != nullptr && ::_commit(::_fileno(file)) == 0;
#else
    std::FILE* const file = std::fopen(path.c_str(), "r");
    // Some file systems have no such call.
    const bool is_flushed = file != nullptr && (::fsync(::fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
#endif
    return file != nullptr && std::fclose(file) == 0 && is_flushed;
}

/// Writes beside the file, flushes, and then renames. So the file is the old or the new, even after a power cut.
inline std::optional<error> replace_file(std::filesystem::path file, std::string_view text) {
    namespace fs = std::filesystem;
    std::error_code failure;
    if (const fs::path real = fs::canonical(file, failure); !failure) file = real;
    const fs::file_status old = fs::status(file, failure);
    // Version control marks files so until they are checked out, and a rename would ignore that.
    const fs::perms writers = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::is_regular_file(old) && (old.permissions() & writers) == fs::perms::none)
        return error{errc::file,
                     name_of(file) + ": the file is read-only. Make it writable, or save under another name."};
    fs::path draft = file;
    draft += ".saving";
    std::ofstream out{draft, std::ios::binary};
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
    out.close();
    const bool is_written = out && flush_to_disk(draft);
    if (fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), failure);
    if (is_written) fs::rename(draft, file, failure);
    if (is_written && !failure) return flush_to_disk(file.has_parent_path() ? file.parent_path() : "."), std::nullopt;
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

}}}  // namespace ez::detail
