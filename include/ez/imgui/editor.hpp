// The whole editor of graphs and clips, as a panel. Its bodies are in the library ez::editor.
#pragma once

#include <ez/graph/animator.hpp>
#include <ez/graph/controller.hpp>
#include <ez/graph/graph.hpp>
#include <filesystem>

namespace ez { inline namespace EZ_DETAIL_VERSION {

class library;

namespace detail::ui {
class editor_window;
}

/// A picture that the game has loaded for the editor's preview.
struct editor_image {
    std::uintptr_t texture = 0;  ///< Its `ImTextureID`, as a number.
    int width = 0;               ///< In pixels.
    int height = 0;              ///< The same.
};

/// The settings of an `editor`.
struct editor_options {
    /// The game's own controllers, animations and clips. The preview does not run those controllers.
    controllers types{};
    /// Reads a file of animations that a document names. By default only Aseprite's are read; for glTF too, give a
    /// function that calls `load_gltf_file`.
    std::function<result<animation_set>(const std::filesystem::path&)> load_animations{};
    /// Where the recovery copies of documents with no file go. With none, those have no copy.
    std::filesystem::path recovery_folder{};
    /// Makes a texture of an image that a document or a sprite sheet names, and again when that file has changed. The
    /// game owns the texture. With no function, the preview shows outlines.
    std::function<result<editor_image>(const std::filesystem::path&)> load_image{};
};

/// One open graph, clip or file of feels, with its file and its history. `edit` draws it.
/// A call that could lose changes first asks the designer, and so takes effect in a later `edit`.
class editor {
public:
    /// Starts with an empty graph, and offers to restore an untitled document that an earlier run left.
    explicit editor(editor_options options = {});
    /// Takes over `other`, which may then only be assigned to or destroyed.
    editor(editor&& other) noexcept;
    /// Takes over `other`.
    editor& operator=(editor&& other) noexcept;
    /// Changes that are not saved stay in the recovery copy. What is attached is let go, but gets no values back, since
    /// those may be gone.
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

    /// Makes an animator the preview, in place of what was attached. It plays each edit of the open graph, and the
    /// preview's controls and the playhead drive it. The game goes on updating it, and it may move or die.
    void attach(animator& actor);
    /// Has the playhead drive what `names` binds. Those values must live until `detach`.
    void attach(const bindings& names);

    /// The same for the position, scale, rotation, colour and alpha of an object.
    template <detail::held_parts O>
    void attach(O&& object) {
        attach(bindings{}.bind_parts(object));
    }

    /// Puts back the values that the editor has written. An animator also gets back its state and its variables as they
    /// were at `attach`, and loses the edits that are not saved.
    void detach();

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
    /// The document as a clip; or its first error.
    [[nodiscard]] result<ez::clip> clip() const;

    /// For the library's own use.
    friend detail::ui::editor_window& detail_window(const editor& self) noexcept { return *self.window_; }

private:
    std::unique_ptr<detail::ui::editor_window> window_;
};

/// Draws the editor in the rest of the current window, and gives whether its document changed since the last call.
bool edit(editor& shown);

/// Draws a slider and an easing for each feel that a library has been asked for. The game gets each change at once, and
/// Save writes them to `feels.json`. Gives whether any changed.
bool edit(library& tuned);

/// The settings of the graph editor.
struct edit_options {
    std::filesystem::path file{};        ///< Where to save; the designer can change it.
    const controllers* types = nullptr;  ///< The game's own controllers, to check the graph with.
};

/// Edits a graph in the current window, and gives whether it changed. Only a graph with no errors can be
/// saved. The undo history is kept by the document's address and file.
bool edit(graph_document& source, const edit_options& options = {});

}}  // namespace ez
