// The file of a document: what it held when it was last read or written, and the recovery copy beside it.
#pragma once

#include <ez/editor/json_text.hpp>
#include <ez/json/files.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail::editing {

/// Nothing if it cannot be read.
inline std::optional<std::string> text_on_disk(const std::filesystem::path& file) {
    result<std::string> text = read_file(file, largest_file);
    return text ? std::optional{std::move(*text)} : std::nullopt;
}

/// Version control marks files so until they are checked out. Replacing one by a rename would ignore that.
inline bool is_read_only(const std::filesystem::path& file) {
    using std::filesystem::perms;
    std::error_code ignored;
    const perms writers = perms::owner_write | perms::group_write | perms::others_write;
    return (std::filesystem::status(file, ignored).permissions() & writers) == perms::none;
}

class document_file {
public:
    std::filesystem::path path;        ///< Empty until it is first saved.
    std::optional<std::string> known;  ///< What the file held; nothing if there was none.

    [[nodiscard]] std::filesystem::path folder() const {
        return path.has_parent_path() ? path.parent_path() : std::filesystem::path{"."};
    }

    /// What the file holds now, if it exists and that is not `known`.
    [[nodiscard]] std::optional<std::string> changed_text() const {
        std::optional<std::string> now = path.empty() ? std::nullopt : text_on_disk(path);
        return now != known ? now : std::nullopt;
    }

    /// How many of the file's comments `text` lacks.
    [[nodiscard]] std::size_t comments_lost_by(std::string_view text) const {
        const std::vector<std::string> before = comments_in(known.value_or(""));
        const std::vector<std::string> after = comments_in(text);
        std::vector<std::string> lost;
        std::set_difference(before.begin(), before.end(), after.begin(), after.end(), std::back_inserter(lost));
        return lost.size();
    }

    /// A file that holds this already is not touched.
    std::optional<error> save(const std::filesystem::path& target, const std::string& text) {
        if (text_on_disk(target) != text) {
            if (is_read_only(target))
                return error{errc::file,
                             name_of(target) + ": the file is read-only. Make it writable, or use Save as."};
            if (std::optional<error> fault = replace_file(target, text)) return fault;
        }
        drop_recovery();
        path = target;
        known = text;
        return std::nullopt;
    }

    /// The copy of a document with a file lies beside that. Any other goes in `untitled_folder`, if there is one.
    std::optional<error> keep_recovery(const std::string& text, const std::filesystem::path& untitled_folder) {
        std::error_code ignored;
        if (recovery_.empty() && !path.empty()) recovery_ = recovery_of(path);
        if (recovery_.empty() && !untitled_folder.empty()) {
            std::filesystem::create_directories(untitled_folder, ignored);
            const auto copy_for = [&](const std::string& stem) { return recovery_of(untitled_folder / stem); };
            recovery_ = copy_for(unused_name(
                "untitled", [&](const std::string& stem) { return std::filesystem::exists(copy_for(stem), ignored); }));
        }
        return recovery_.empty() ? std::nullopt : replace_file(recovery_, text);
    }

    /// Has a copy that an earlier run left serve as its own.
    void adopt_recovery(std::filesystem::path copy) { recovery_ = std::move(copy); }

    void drop_recovery() {
        std::error_code ignored;
        if (!recovery_.empty()) std::filesystem::remove(std::exchange(recovery_, {}), ignored);
    }

    /// A copy that an earlier run left: of this file, or with no file of any untitled document. Else empty.
    [[nodiscard]] std::filesystem::path left_recovery(const std::filesystem::path& untitled_folder) const {
        std::error_code failure;
        if (!path.empty())
            return std::filesystem::exists(recovery_of(path), failure) ? recovery_of(path) : std::filesystem::path{};
        for (std::filesystem::directory_iterator one{untitled_folder, failure}, end; !failure && one != end;
             one.increment(failure)) {
            if (one->path().extension() == ".recovery" && name_of(one->path().stem()).starts_with("untitled"))
                return one->path();
        }
        return {};
    }

private:
    static std::filesystem::path recovery_of(std::filesystem::path file) { return file += ".recovery"; }

    std::filesystem::path recovery_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail::editing
