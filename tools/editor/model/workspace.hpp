// Opens, saves and closes documents, and asks before anything could be lost.
#pragma once

#include "new_items.hpp"
#include "recovery_copy.hpp"
#include "session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// What the designer must answer before going on. The last answer is the one that loses nothing.
struct question {
    struct answer {
        std::string label;
        std::function<void()> act{};
    };

    std::string text;
    std::vector<answer> answers;
};

/// A file that the designer is asked to pick.
struct file_request {
    std::string verb;
    std::function<void(const std::filesystem::path&)> picked;
    bool is_for_saving = false;
    std::string_view endings = ".json ";  ///< Of the files that are listed, with a space after each.
};

class workspace {
public:
    using action = std::function<void()>;

    std::unique_ptr<session> open_session;
    document_file file;
    std::optional<question> asked;
    std::optional<file_request> wanted_file;
    std::size_t sessions = 0;       ///< How many documents it has had open.
    bool is_games_own = false;      ///< The game holds the document, and watches its file if it wants to.
    bool has_one_document = false;  ///< The designer cannot open another.
    bool is_save_refused = false;   ///< For its errors. The designer may save all the same.
    bool is_closed = false;

    explicit workspace(editor_options options);
    workspace(const workspace&) = delete;
    workspace& operator=(const workspace&) = delete;
    ~workspace() { keep_recovery(); }
    [[nodiscard]] session& now() const noexcept { return *open_session; }
    [[nodiscard]] editor_options& options() noexcept { return options_; }
    [[nodiscard]] bool is_modified() const { return now().text() != saved_; }
    [[nodiscard]] std::string name() const { return file.path.empty() ? "untitled" : name_of(file.path.filename()); }
    void start(json_text text, document_file from);
    void create(form kind);
    /// A file that cannot be read changes nothing. One that does not exist yet is a new graph.
    std::optional<error> open(const std::filesystem::path& path);
    void ask_to_open();
    void ask_to_import();
    /// For the box of the preview whose settings are at `box`.
    void ask_for_image(const json_path& box);
    /// With nothing open yet, it opens the animator's own graph.
    void attach(animator& actor);
    void attach(const bindings& names);
    void detach();
    void close();
    /// A document with errors is saved only `anyway`, because a game may be reading the file.
    void save(bool anyway = false, const action& then = {});
    void save_as(const action& then = {});
    void offer_recovery();
    void answer(std::size_t index);
    /// Once a second, it keeps the recovery copy and looks at the file.
    void update(float dt);

private:
    static json_text blank(form kind) { return {json{new_document(kind)}}; }
    static result<json_text> read_object(std::string_view text);
    void tell(std::string text) { asked = {std::move(text), {{"OK"}}}; }
    /// For a file that cannot be opened.
    [[nodiscard]] std::string advice_on(const document_file& refused);
    void after_asking(const action& go_on);
    void save_checking_comments(const action& then);
    void write(const std::filesystem::path& path, const action& then);
    /// As the document names a file. One that has no folder yet gives the whole path, which saving then shortens.
    [[nodiscard]] std::string name_for(const std::filesystem::path& path) const;
    void import_file(const std::filesystem::path& path);
    void keep_recovery();
    /// A text that cannot be read may be half written, so it is left for later.
    void watch_file();

    editor_options options_;
    std::shared_ptr<attachment> game_ = std::make_shared<attachment>();
    recovery_copy recovery_;
    std::string saved_;
    std::optional<std::string> declined_;  ///< A newer text on disk that was not loaded. Saving still asks about it.
    bool is_leaving_ = false;              ///< Another document opens once the designer has answered.
    std::weak_ptr<animator_link> next_actor_;  ///< It was attached meanwhile, and so is meant for that one.
    float unwatched_ = 0;
};

}}}}  // namespace ez::detail::ui
