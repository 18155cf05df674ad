// Opens, saves and closes documents, and asks before anything could be lost.
#pragma once

#include <ez/editor/new_items.hpp>
#include <ez/editor/recovery_copy.hpp>
#include <ez/editor/session.hpp>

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
    bool is_for_animations = false;
};

class workspace {
public:
    using action = std::function<void()>;

    std::unique_ptr<session> open_session;
    document_file file;
    std::optional<question> asked;
    std::optional<file_request> wanted_file;
    std::size_t sessions = 0;      ///< How many documents it has had open.
    bool is_games_own = false;     ///< The game holds the document, and watches its file if it wants to.
    bool is_save_refused = false;  ///< For its errors. The designer may save all the same.
    bool is_closed = false;

    explicit workspace(editor_options options) : options_(std::move(options)), recovery_(options_.recovery_folder) {
        start(blank(form::graph), {});
    }
    workspace(const workspace&) = delete;
    workspace& operator=(const workspace&) = delete;
    ~workspace() { keep_recovery(), recovery_.leave(); }

    [[nodiscard]] session& now() const noexcept { return *open_session; }
    [[nodiscard]] editor_options& options() noexcept { return options_; }
    [[nodiscard]] bool is_modified() const { return now().text() != saved_; }
    [[nodiscard]] std::string name() const { return file.path.empty() ? "untitled" : name_of(file.path.filename()); }

    void start(json_text text, document_file from) {
        recovery_.drop();
        file = std::move(from);
        open_session = std::make_unique<session>(std::move(text), options_, file.folder());
        now().settle();
        saved_ = now().text();
        is_save_refused = is_closed = false;
        asked.reset(), wanted_file.reset(), declined_.reset();
        ++sessions;
    }

    void create(form kind) {
        after_asking([this, kind] { start(blank(kind), {}); });
    }

    /// A file that cannot be read changes nothing. One that does not exist yet is a new graph.
    std::optional<error> open(const std::filesystem::path& path) {
        std::error_code ignored;
        document_file next;
        next.path = path;
        const auto read = [&](std::string_view text) { return next.known = text, read_object(text); };
        const bool is_new =
            !std::filesystem::exists(path, ignored) && std::filesystem::is_directory(next.folder(), ignored);
        const result<json_text> text = is_new ? blank(form::graph) : load_file(path, read);
        if (!text) return tell(text.error().message + advice_on(next)), text.error();
        after_asking([this, next, first = *text] { start(first, next), offer_recovery(); });
        return std::nullopt;
    }

    void ask_to_open() {
        wanted_file = {"Open", [this](const std::filesystem::path& path) { static_cast<void>(open(path)); }};
    }

    void ask_to_import() {
        wanted_file = {"Import", [this](const std::filesystem::path& path) { import_file(path); }, false, true};
    }

    void close() {
        after_asking([this] { recovery_.drop(), is_closed = true; });
    }

    /// A document with errors is saved only `anyway`, because a game may be reading the file.
    void save(bool anyway = false, const action& then = {}) {
        is_save_refused = now().checked.has_errors() && !anyway && (is_modified() || !file.known);
        if (is_save_refused) return;
        if (file.path.empty()) return save_as(then);
        if (!file.changed_text()) return save_checking_comments(then);
        asked = {name() + " has changed on disk since it was opened.",
                 {{"Overwrite it", [this, then] { write(file.path, then); }}, {"Cancel"}}};
    }

    void save_as(const action& then = {}) {
        const auto picked = [this, then](const std::filesystem::path& path) {
            std::error_code ignored;
            if (std::filesystem::equivalent(path, file.path, ignored)) return save(true, then);
            if (!std::filesystem::exists(path, ignored)) return write(path, then);
            asked = {name_of(path.filename()) + " exists already.",
                     {{"Replace it", [this, path, then] { write(path, then); }}, {"Cancel"}}};
        };
        wanted_file = {"Save", picked, true};
    }

    void offer_recovery() {
        const std::optional<recovery_copy::found> left = recovery_.left_for(file);
        const result<json_text> read = read_object(left ? left->text : "");
        if (!read) return;
        const auto discard = [this, left] { recovery_.adopt(*left), recovery_.drop(); };
        if (left->text == file.known) return discard();
        asked = {"There are changes to " + name() + " that were never saved.",
                 {{"Discard them", discard},
                  {"Restore them", [this, left, read] { recovery_.adopt(*left), now().replace(*read); }}}};
        if (left->is_outdated)
            asked->text += " The file has changed since. If you restore them and save, what is newer in it is lost.";
    }

    void answer(std::size_t index) {
        const action act = std::exchange(asked, std::nullopt)->answers[index].act;
        if (act) act();
    }

    /// Once a second, it keeps the recovery copy and looks at the file.
    void update(float dt) {
        is_save_refused = is_save_refused && now().checked.has_errors();
        if ((unwatched_ += dt) < 1) return;
        unwatched_ = 0;
        keep_recovery();
        if (!asked && !wanted_file && !is_games_own) watch_file();
    }

private:
    static json_text blank(form kind) { return {json{new_document(kind)}}; }

    static result<json_text> read_object(std::string_view text) {
        result<json_text> read = read_json_text(text);
        if (!read) return read;
        std::optional<error> fault;
        const params data = read->root.to_params();
        if (read_version({data, fault}); fault && data.number("ez") != format_version) return *fault;
        return read;
    }

    void tell(std::string text) { asked = {std::move(text), {{"OK"}}}; }

    /// For a file that cannot be opened.
    [[nodiscard]] std::string advice_on(const document_file& refused) const {
        if (const std::optional<recovery_copy::found> left = recovery_.left_for(refused))
            return "\nChanges that were never saved are in " + name_of(left->path.filename()) + ", which you can open.";
        const bool is_sheet = refused.known && load_aseprite(*refused.known);
        return is_sheet || refused.path.extension() == ".gltf" || refused.path.extension() == ".glb"
                   ? "\nTo use its animations in a graph, click Import."
                   : "";
    }

    void after_asking(const action& go_on) {
        if (!is_modified()) return go_on();
        const bool is_faulty = now().checked.has_errors();
        asked = {
            name() + " has changes that are not saved" + (is_faulty ? ", and errors that a game will refuse." : "."),
            {{"Save them", [this, go_on] { save(true, go_on); }}, {"Discard them", go_on}, {"Cancel"}}};
    }

    void save_checking_comments(const action& then) {
        const std::vector<std::string> lost = file.comments_lost_by(now().text());
        if (lost.empty()) return write(file.path, then);
        asked = {"Saving drops the comments of what you removed:",
                 {{"Save anyway", [this, then] { write(file.path, then); }}, {"Cancel"}}};
        for (std::size_t i = 0; i < min_of<std::size_t>(lost.size(), 5); ++i) asked->text += '\n' + lost[i];
        if (lost.size() > 5) asked->text += "\nand " + std::to_string(lost.size() - 5) + " more.";
    }

    void write(const std::filesystem::path& path, const action& then) {
        document_file target;
        target.path = path;
        json_text text = now().versions().present().text;
        const bool moves = target.folder() != file.folder();
        if (moves) rebase_files(text.root, file.folder(), target.folder());
        if (const std::optional<error> fault = file.save(path, print_json_text(text))) return tell(fault->message);
        recovery_.drop();
        if (moves) now().move_to(file.folder());
        saved_ = now().text();
        now().end_gesture();
        now().status = "Saved " + name() + '.';
        if (then) then();
    }

    void import_file(const std::filesystem::path& path) {
        const json_path list{{"editor", "animations"}};
        const std::string name = relative_name(path, file.folder());
        const std::vector<std::string> known = names_in(now().shown[list]);
        if (std::find(known.begin(), known.end(), name) == known.end()) add_item(now().draft, list, params{name});
        else now().check_again();
        now().settle();
        std::string names;
        for (const animation& one : now().imported.types.animations())
            names.append(names.empty() ? "" : ", ").append(one.name());
        if (!names.empty()) now().status = "An animation controller can now play " + names + '.';
    }

    void keep_recovery() {
        if (is_closed || is_games_own) return;
        if (!is_modified()) return recovery_.drop();
        if (recovery_.keep(file, now().text())) now().status = "No recovery copy can be written.";
    }

    /// A text that cannot be read may be half written, so it is left for later.
    void watch_file() {
        std::error_code ignored;
        if (file.known && !std::filesystem::exists(file.path, ignored)) {
            file.known.reset(), saved_.clear();
            now().status = name() + " is gone from disk. Save to write it again.";
        }
        const std::optional<std::string> text = file.changed_text();
        const result<json_text> read = read_object(text.value_or(""));
        if (text && !read) now().status = name() + " has changed on disk, and cannot be read: " + read.error().message;
        if (!read) return;
        const auto load = [this, text, read] {
            file.known = text, saved_ = *text;
            now().replace(*read);
            now().status = name() + " changed on disk, and was read again. Undo brings back what you had.";
        };
        if (!is_modified()) return load();
        if (text == declined_) return;
        asked = {name() + " has changed on disk, and you have changed it too.",
                 {{"Load theirs", load}, {"Keep mine", [this, text] { declined_ = text; }}}};
    }

    editor_options options_;
    recovery_copy recovery_;
    std::string saved_;
    std::optional<std::string> declined_;  ///< A newer text on disk that was not loaded. Saving still asks about it.
    float unwatched_ = 0;
};

}}}}  // namespace ez::detail::ui
