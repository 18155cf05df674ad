// The whole editor of graphs and clips, as a panel.
#pragma once

#include <ez/editor/options.hpp>
#include <ez/graph/graph.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail::ui {
class editor_window;
}

/// One open graph or clip, with its file and its history. `edit` draws it.
/// A call that could lose changes first asks the designer, and so takes effect in a later `edit`.
class editor {
public:
    /// Starts with an empty graph, and offers to restore an untitled document that an earlier run left.
    explicit editor(editor_options options = {});
    /// Takes over `other`, which may then only be assigned to or destroyed.
    editor(editor&& other) noexcept;
    /// Takes over `other`.
    editor& operator=(editor&& other) noexcept;
    /// Changes that are not saved stay in the recovery copy.
    ~editor();

    /// Opens a graph or a clip, even one with errors. A file that does not exist yet is a new graph.
    /// One that is not JSON of a known version gives an error, and changes nothing.
    std::optional<error> open(const std::filesystem::path& path);
    /// Lets the designer pick a file to open.
    void open();
    /// Starts an empty graph.
    void new_graph();
    /// Starts an empty clip.
    void new_clip();
    /// Saves, as the Save button does.
    void save();
    /// Lets the designer pick a file to save in.
    void save_as();
    /// Asks about changes that are not saved. Unless the designer cancels, `closed` then becomes true.
    void close();

    /// Whether `close` has gone through. Opening or starting a document makes it false again.
    [[nodiscard]] bool closed() const noexcept;
    /// Whether there are changes that are not saved.
    [[nodiscard]] bool modified() const;
    /// The document's file; empty if it has none yet.
    [[nodiscard]] const std::filesystem::path& file() const noexcept;
    /// What saving would write.
    [[nodiscard]] std::string text() const;
    /// The document as a graph, with the game's controllers and the files that it names; or its first error.
    [[nodiscard]] result<ez::graph> graph() const;

    /// For the library's own use.
    friend detail::ui::editor_window& detail_window(const editor& self) noexcept { return *self.window_; }

private:
    std::unique_ptr<detail::ui::editor_window> window_;
};

/// Draws the editor in the rest of the current window, and gives whether its document changed since the last call.
bool edit(editor& shown);

}}  // namespace ez
