#include "workspace.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

workspace::workspace(editor_options options) : options_(std::move(options)), recovery_(options_.recovery_folder) {
    start(blank(form::graph), {});
}

void workspace::start(json_text text, document_file from) {
    recovery_.drop();
    std::error_code ignored;
    game_->leave_document(text.root, std::filesystem::equivalent(file.path, from.path, ignored));
    if (const std::shared_ptr link = std::exchange(next_actor_, {}).lock()) game_->attach(*link->owner);
    file = std::move(from);
    open_session = std::make_unique<session>(std::move(text), options_, file.folder(), game_);
    now().settle();
    saved_ = now().text();
    is_save_refused = is_closed = is_leaving_ = false;
    asked.reset(), wanted_file.reset(), declined_.reset();
    ++sessions;
}

void workspace::create(form kind) {
    after_asking([this, kind] { start(blank(kind), {}); });
}

std::optional<error> workspace::open(const std::filesystem::path& path) {
    std::error_code ignored;
    document_file next;
    next.path = path;
    const auto read = [&](std::string_view text) { return next.known = text, read_object(text); };
    const bool is_new =
        !std::filesystem::exists(path, ignored) && std::filesystem::is_directory(next.folder(), ignored);
    const result<json_text> text =
        is_new ? blank(path.filename() == "feels.json" ? form::feels : form::graph) : load_file(path, read);
    if (!text) return tell(text.error().message + advice_on(next)), text.error();
    after_asking([this, next, first = *text] { start(first, next), offer_recovery(); });
    return std::nullopt;
}

void workspace::ask_to_open() {
    wanted_file = {"Open", [this](const std::filesystem::path& path) { static_cast<void>(open(path)); }};
}

void workspace::ask_to_import() {
    wanted_file = {"Import", [this](const std::filesystem::path& path) { import_file(path); }, false,
                   ".json .gltf .glb "};
}

void workspace::ask_for_image(const json_path& box) {
    const auto picked = [this, box](const std::filesystem::path& path) {
        set_field(now().draft, box / "image", name_for(path));
    };
    wanted_file = {"Show", picked, false, ".png .jpg .jpeg .bmp .gif .tga .webp .svg "};
}

void workspace::attach(animator& actor) {
    if (is_leaving_) {
        next_actor_ = link_to(actor);
        return;
    }
    if (&actor == game_->actor()) return;
    game_->attach(actor);
    const bool is_blank = file.path.empty() && !asked && now().text() == print_json_text(blank(form::graph));
    if (is_blank) start({json{write_document(actor.graph().document())}}, {});
    else now().check_again();
}

void workspace::attach(const bindings& names) {
    next_actor_.reset();
    game_->attach(names);
    now().check_again();
}

void workspace::detach() {
    next_actor_.reset();
    if (game_->bound() == nullptr) return;
    game_->detach();
    now().check_again();
}

void workspace::close() {
    after_asking([this] { recovery_.drop(), detach(), is_closed = true; });
}

void workspace::save(bool anyway, const action& then) {
    for (const params::field& one : now().asked_feels) {
        if (!now().draft["feels"].has(one.key)) set_field(now().draft, json_path{{"feels"}} / one.key, one.value);
    }
    now().settle();
    is_save_refused = now().checked.has_errors() && !anyway && (is_modified() || !file.known);
    if (is_save_refused) return;
    if (file.path.empty()) return save_as(then);
    if (!file.changed_text()) return save_checking_comments(then);
    asked = {name() + " has changed on disk since it was opened.",
             {{"Overwrite it", [this, then] { write(file.path, then); }}, {"Cancel"}}};
}

void workspace::save_as(const action& then) {
    const auto picked = [this, then](const std::filesystem::path& path) {
        std::error_code ignored;
        if (std::filesystem::equivalent(path, file.path, ignored)) return save(true, then);
        if (!std::filesystem::exists(path, ignored)) return write(path, then);
        asked = {name_of(path.filename()) + " exists already.",
                 {{"Replace it", [this, path, then] { write(path, then); }}, {"Cancel"}}};
    };
    wanted_file = {"Save", picked, true};
}

void workspace::offer_recovery() {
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

void workspace::answer(std::size_t index) {
    const action act = std::exchange(asked, std::nullopt)->answers[index].act;
    if (act) act();
}

void workspace::update(float dt) {
    is_save_refused = is_save_refused && now().checked.has_errors();
    if (is_leaving_ && !asked && !wanted_file) is_leaving_ = false, next_actor_.reset();
    if ((unwatched_ += dt) < 1) return;
    unwatched_ = 0;
    keep_recovery();
    if (!asked && !wanted_file && !is_games_own) watch_file();
}

result<json_text> workspace::read_object(std::string_view text) {
    result<json_text> read = read_json_text(text);
    if (!read) return read;
    std::optional<error> fault;
    const params data = read->root.to_params();
    if (read_version({data, fault}); fault && data.number("ez") != format_version) return *fault;
    return read;
}

std::string workspace::advice_on(const document_file& refused) {
    if (const std::optional<recovery_copy::found> left = recovery_.left_for(refused))
        return "\nChanges that were never saved are in " + name_of(left->path.filename()) + ", which you can open.";
    const bool is_sheet = refused.known && load_aseprite(*refused.known);
    return is_sheet || refused.path.extension() == ".gltf" || refused.path.extension() == ".glb"
               ? "\nTo use its animations in a graph, click Import."
               : "";
}

void workspace::after_asking(const action& go_on) {
    if (!is_modified()) return go_on();
    is_leaving_ = true;
    const bool is_faulty = now().checked.has_errors();
    asked = {name() + " has changes that are not saved" + (is_faulty ? ", and errors that a game will refuse." : "."),
             {{"Save them", [this, go_on] { save(true, go_on); }}, {"Discard them", go_on}, {"Cancel"}}};
}

void workspace::save_checking_comments(const action& then) {
    const std::vector<std::string> lost = file.comments_lost_by(now().text());
    if (lost.empty()) return write(file.path, then);
    asked = {"Saving drops the comments of what you removed:",
             {{"Save anyway", [this, then] { write(file.path, then); }}, {"Cancel"}}};
    for (std::size_t i = 0; i < min_of<std::size_t>(lost.size(), 5); ++i) asked->text += '\n' + lost[i];
    if (lost.size() > 5) asked->text += "\nand " + std::to_string(lost.size() - 5) + " more.";
}

void workspace::write(const std::filesystem::path& path, const action& then) {
    document_file target;
    target.path = path;
    json_text text = now().versions().present().text;
    const bool moves = file.path.empty() || target.folder() != file.folder();
    if (moves) rebase_files(text.root, file.folder(), target.folder());
    if (const std::optional<error> fault = file.save(path, print_json_text(text))) return tell(fault->message);
    recovery_.drop();
    if (moves) now().move_to(file.folder());
    saved_ = now().text();
    game_->keep_graph();
    now().end_gesture();
    now().status = "Saved " + name() + '.';
    if (then) then();
}

std::string workspace::name_for(const std::filesystem::path& path) const {
    std::error_code ignored;
    return file.path.empty() ? name_of(std::filesystem::absolute(path, ignored)) : relative_name(path, file.folder());
}

void workspace::import_file(const std::filesystem::path& path) {
    const json_path list{{"editor", "animations"}};
    const std::string name = name_for(path);
    const std::vector<std::string> known = names_in(now().shown[list]);
    if (std::find(known.begin(), known.end(), name) == known.end()) add_item(now().draft, list, params{name});
    else now().check_again();
    now().settle();
    std::string names;
    for (const animation& one : now().imported.types.animations()) append_item(names, one.name());
    if (!names.empty()) now().status = "An animation controller can now play " + names + '.';
}

void workspace::keep_recovery() {
    if (is_closed || is_games_own) return;
    if (!is_modified()) return asked ? void() : recovery_.drop();
    if (recovery_.keep(file, now().text())) now().status = "No recovery copy can be written.";
}

void workspace::watch_file() {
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

}}}}  // namespace ez::detail::ui
