// The copy of a document's unsaved changes that outlives a crash. Several editors may run at once.
#pragma once

#include "document_file.hpp"
#include "file_lock.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// The copy of a document with a file lies beside that. Any other goes in the folder for untitled ones.
/// It holds the document's text, and then a comment with a hash of the file that the changes started from.
class recovery_copy {
public:
    /// One that another run has left.
    struct found {
        std::filesystem::path path;
        std::string text;
        bool is_outdated;  ///< The file has changed since.
    };

    explicit recovery_copy(std::filesystem::path untitled_folder) noexcept;
    /// No other editor is offered the same untitled one meanwhile.
    [[nodiscard]] std::optional<found> left_for(const document_file& file);
    /// Has it serve as its own.
    void adopt(const found& left) { kept_ = text_on_disk(path_ = left.path); }
    /// To be called every second while there are changes.
    std::optional<error> keep(const document_file& file, const std::string& text);
    /// One that another editor has written over is that editor's.
    void drop();

private:
    static constexpr std::string_view note_start = "\n// Unsaved changes to version ";

    static std::filesystem::path beside(std::filesystem::path file) { return file += ".recovery"; }
    static std::string note_for(const document_file& file);
    /// Gives false if the draft belongs to an editor that is running.
    bool claim(std::filesystem::path draft);
    [[nodiscard]] std::filesystem::path new_draft();
    [[nodiscard]] std::filesystem::path unused_draft();

    std::filesystem::path untitled_folder_;
    std::filesystem::path path_;
    std::optional<file_lock> lock_;
    std::optional<std::string> kept_;  ///< What it last wrote there.
};

}}}}  // namespace ez::detail::ui
