// Writing a whole file, so that no failure harms what is there.
#pragma once

#include <cstdio>
#include <ez/detail/io/files.hpp>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

// What the standard library cannot ask for. Each gives false or null, and sets `errno`, if it fails.

#if defined(_WIN32)
inline std::FILE* create_new(const std::filesystem::path& path) {
    int handle = -1;
    ::_wsopen_s(&handle, path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _SH_DENYNO, _S_IREAD | _S_IWRITE);
    return handle >= 0 ? ::_fdopen(handle, "wb") : nullptr;
}

inline bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && ::_commit(::_fileno(file)) == 0; }
inline bool give_owner_of(const std::filesystem::path& /*old*/, std::FILE* /*file*/) { return true; }
inline void flush_folder(const std::filesystem::path& /*folder*/) {}
#else
inline std::FILE* create_new(const std::filesystem::path& path) { return std::fopen(path.c_str(), "wbx"); }

inline bool flush_to_disk(std::FILE* file) {
    // Some file systems have no such call.
    return std::fflush(file) == 0 && (::fsync(::fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

inline bool give_owner_of(const std::filesystem::path& old, std::FILE* file) {
    struct ::stat wanted {};
    struct ::stat given {};
    if (::stat(old.c_str(), &wanted) != 0 || ::fstat(::fileno(file), &given) != 0) return false;
    // A user's own file may be in a group that the user is not in, and so cannot give.
    return ::fchown(::fileno(file), wanted.st_uid, wanted.st_gid) == 0 || wanted.st_uid == given.st_uid;
}

inline void flush_folder(const std::filesystem::path& folder) {
    std::FILE* const list = std::fopen(folder.c_str(), "r");
    if (list == nullptr) return;
    flush_to_disk(list);
    static_cast<void>(std::fclose(list));
}
#endif

/// Where a link leads, even if nothing is there yet. A circle of links gives a link.
inline std::filesystem::path past_links(std::filesystem::path path) {
    std::error_code failure;
    for (int count = 0; count < 40 && std::filesystem::is_symlink(path, failure); ++count)
        path = path.parent_path() / std::filesystem::read_symlink(path, failure);
    return path;
}

/// Makes a new file beside `file`, and sets `draft` to its name. What has such a name already is left alone.
inline std::FILE* create_draft(const std::filesystem::path& file, std::filesystem::path& draft) {
    std::error_code ignored;
    for (int number = 0;; ++number) {
        draft = file.parent_path() / (".saving" + std::to_string(number));
        std::FILE* const made = create_new(draft);
        const int cause = errno;
        if (made != nullptr || !std::filesystem::exists(std::filesystem::symlink_status(draft, ignored))) {
            errno = cause;
            return made;
        }
    }
}

/// Writes beside the file, flushes, and then renames. So the file is the old or the new, even after a power cut.
inline std::optional<error> replace_file(const std::filesystem::path& given, std::string_view text) {
    namespace fs = std::filesystem;
    const auto refusal = [&](const std::string& cause) { return error{errc::file, name_of(given) + ": " + cause}; };
    const fs::path file = past_links(given);
    std::error_code failure;
    const fs::file_status old = fs::symlink_status(file, failure);
    const bool exists = fs::exists(old);
    if (exists && !fs::is_regular_file(old))
        return refusal("it is not an ordinary file, so it is left as it is. Save under another name.");
    // Version control marks files so until they are checked out, and a rename would ignore that.
    const fs::perms writers = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (exists && (old.permissions() & writers) == fs::perms::none)
        return refusal("the file is read-only. Make it writable, or save under another name.");
    fs::path draft;
    std::FILE* const out = create_draft(file, draft);
    if (out == nullptr) return refusal("the file cannot be written in its folder: " + last_failure().message() + ".");
    const bool keeps_owner = !exists || give_owner_of(file, out);
    if (exists) fs::permissions(draft, old.permissions(), failure);
    const bool is_written =
        keeps_owner && std::fwrite(text.data(), 1, text.size(), out) == text.size() && flush_to_disk(out);
    failure = is_written ? std::error_code{} : last_failure();
    if (std::fclose(out) != 0 && !failure) failure = last_failure();
    if (!failure) fs::rename(draft, file, failure);
    if (!failure) {
        flush_folder(file.has_parent_path() ? file.parent_path() : ".");
        return std::nullopt;
    }
    const std::string cause = failure.message();
    fs::remove(draft, failure);
    if (!keeps_owner)
        return refusal("saving would take the file from its owner: " + cause + ". Save under another name.");
    return refusal("the file cannot be written, and is as it was: " + cause + ".");
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
