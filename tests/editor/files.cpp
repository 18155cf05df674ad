// Nothing is lost: not by closing, by a crash, or by another program.
#include "support.hpp"

namespace {

const std::string first_text = "{\"ez\": 1, \"states\": {\n  \"a\": {}, // the first\n  \"b\": {}\n}}\n";

struct desk_files {
    scratch_folder folder{"editor_files"};
    std::filesystem::path file = folder.write("hero.json", first_text);
    std::optional<ui::workspace> files;

    desk_files() { restart(); }

    void restart(bool opens = true) {
        files.reset();
        files.emplace(ez::editor_options{.recovery_folder = folder / "untitled"});
        if (opens) REQUIRE_FALSE(files->open(file));
        else files->offer_recovery();
    }

    void set(const char* where, const ez::params& value) {
        files->now().draft.set(path(where), value);
        files->now().settle(), files->now().end_gesture();
    }

    void answer(std::string_view label) {
        REQUIRE(files->asked);
        const auto& answers = files->asked->answers;
        const auto found = std::ranges::find(answers, label, &ui::question::answer::label);
        REQUIRE(found != answers.end());
        files->answer(static_cast<std::size_t>(found - answers.begin()));
    }

    bool has(std::string_view part) { return contains(files->now().text(), part); }
};

}  // namespace

TEST_CASE_METHOD(desk_files, "saving an untouched file does not write it") {
    const auto long_ago = std::filesystem::last_write_time(file) - std::chrono::hours{1};
    std::filesystem::last_write_time(file, long_ago);
    files->save();
    CHECK(std::filesystem::last_write_time(file) == long_ago);
}

TEST_CASE_METHOD(desk_files, "a file that cannot be read changes nothing") {
    const std::string text =
        GENERATE("{\"ez\": 1,", "[]", "{\"ez\": 2, \"states\": {}}", "{\"name\": \"a package\"}", "");
    CHECK(files->open(folder.write("other.json", text)));
    CHECK((files->file.path == file && files->asked));
}

TEST_CASE_METHOD(desk_files, "a recovery copy is kept even with errors, and goes when the file is saved") {
    set("/initial", "nowhere");
    files->update(1);
    CHECK(contains(text_in(folder / "hero.json.recovery"), "nowhere"));
    restart();
    answer("Restore them");
    CHECK((has("nowhere") && files->is_modified() && text_in(file) == first_text));
    set("/initial", "b");
    files->save();
    CHECK_FALSE(std::filesystem::exists(folder / "hero.json.recovery"));
}

TEST_CASE_METHOD(desk_files, "a document with no file has a recovery copy too") {
    restart(false);
    set("/states/new", ez::params::object({}));
    restart(false);
    REQUIRE_FALSE(files->open(file));
    CHECK_FALSE(files->asked);
    restart(false);
    answer("Restore them");
    CHECK(has("new"));
    files->close();
    answer("Discard them");
    restart(false);
    CHECK_FALSE(files->asked);
}

TEST_CASE_METHOD(desk_files, "a recovery copy says whether the file has changed since") {
    set("/states/a/length", 1);
    const std::string unsaved = files->now().text();
    restart();
    CHECK_FALSE(contains(files->asked->text, "changed since"));
    folder.write("hero.json", first_text + "// newer\n");
    restart();
    CHECK(contains(files->asked->text, "changed since"));
    answer("Restore them");
    CHECK(files->now().text() == unsaved);
}

TEST_CASE_METHOD(desk_files, "a file that cannot be read points to its recovery copy") {
    set("/states/a/length", 1);
    restart(false);
    CHECK(files->open(folder.write("hero.json", "{\r\n<<<<<<< HEAD\r\n")));
    CHECK((contains(files->asked->text, "hero.json.recovery") && !contains(files->asked->text, "U+")));
    CHECK((!files->open(folder / "hero.json.recovery") && has("length")));
}

TEST_CASE_METHOD(desk_files, "two editors leave each other's drafts alone") {
    restart(false);
    set("/states/mine", ez::params::object({}));
    files->update(1);
    const std::filesystem::path draft = folder / "untitled/untitled.recovery";
    ui::workspace other{{.recovery_folder = folder / "untitled"}};
    other.offer_recovery();
    CHECK_FALSE(other.asked);
    other.now().draft.set(path("/states/theirs"), ez::params::object({}));
    other.now().settle(), other.update(1);
    CHECK(contains(text_in(draft), "mine"));
    files->close();
    answer("Discard them");
    CHECK(contains(text_in(folder / "untitled/untitled_2.recovery"), "theirs"));
}

TEST_CASE_METHOD(desk_files,
                 "the untitled document of a killed editor is offered at once, from any folder, with its imports") {
    const std::filesystem::path sheet = folder.write("sheet.json", sample("examples/data/slime_sheet.json"));
    restart(false);
    files->ask_to_import();
    std::exchange(files->wanted_file, std::nullopt)->picked(sheet);
    files->update(1);
    // What a killed editor leaves is its files as they are now, and no locks on them.
    std::filesystem::copy(folder / "untitled", folder / "left");

    const std::filesystem::path home = std::filesystem::current_path();
    std::filesystem::current_path(folder / "left");
    files.emplace(ez::editor_options{.recovery_folder = folder / "left"});
    files->offer_recovery();
    if (files->asked) answer("Restore them");
    std::filesystem::current_path(home);
    CHECK(files->now().imported.types.animations().size() == 2);

    files->save_as();
    std::exchange(files->wanted_file, std::nullopt)->picked(folder / "slime.json");
    CHECK(contains(text_in(folder / "slime.json"), R"(["sheet.json"])"));
}

TEST_CASE_METHOD(desk_files, "the history keeps the last 500 steps") {
    for (int i = 1; i <= 520; ++i) set("/states/a/length", i);
    while (files->now().versions().can_undo()) files->now().undo();
    CHECK(files->now().shown[path("/states/a/length")].number() == 20);
}

TEST_CASE_METHOD(desk_files, "changes on disk that were not loaded are overwritten only on purpose") {
    set("/states/a/length", 1);
    folder.write("hero.json", first_text + "// theirs\n");
    files->update(1);
    answer("Keep mine");
    files->update(1);
    CHECK_FALSE(files->asked);
    files->save();
    CHECK(contains(text_in(file), "theirs"));
    answer("Overwrite it");
    CHECK(text_in(file) == files->now().text());
}

TEST_CASE_METHOD(desk_files, "a file that changes on disk is read again, or asked about") {
    folder.write("hero.json", "{\"ez\": 1, \"states\": {\"c\": {}}}");
    files->update(1);
    CHECK((has("\"c\"") && !files->is_modified()));
    set("/states/c/loop", true);
    folder.write("hero.json", first_text);
    files->save();
    answer("Cancel");
    CHECK(text_in(file) == first_text);
    files->update(1);
    answer("Load theirs");
    files->now().undo();
    CHECK(has("loop"));
}

TEST_CASE_METHOD(desk_files, "a file that is removed leaves the document unsaved") {
    std::filesystem::remove(file);
    files->update(1);
    CHECK(files->is_modified());
    files->save();
    CHECK(text_in(file) == first_text);
}

TEST_CASE_METHOD(desk_files, "it warns before a comment is dropped") {
    remove_part(files->now(), path("/states/a"));
    files->now().settle();
    files->save();
    CHECK((text_in(file) == first_text && contains(files->asked->text, "// the first")));
    answer("Save anyway");
    CHECK(text_in(file) == "{\"ez\": 1, \"states\": {\n  \"b\": {}\n}}\n");
}

TEST_CASE_METHOD(desk_files, "a save that fails keeps the changes, and does not close") {
    set("/states/a/length", 1);
    std::filesystem::remove_all(folder.path);
    files->close();
    answer("Save them");
    CHECK((files->is_modified() && !files->is_closed && contains(files->asked->text, "cannot be written")));
}

TEST_CASE_METHOD(desk_files, "a read-only file is not replaced") {
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    set("/states/a/length", 1);
    files->save();
    CHECK((text_in(file) == first_text && files->is_modified() && contains(files->asked->text, "read-only")));
}

TEST_CASE_METHOD(desk_files, "saved in another folder, a graph still finds its files") {
    folder.write("pop.json", R"({"ez": 1, "steps": []})");
    set("/states/a/controllers", ez::params::list({ez::params{{"type", "clip"}, {"file", "pop.json"}}}));
    set("/states/a/length", 1);
    std::filesystem::create_directory(folder / "inner");
    files->save_as();
    std::exchange(files->wanted_file, std::nullopt)->picked(folder / "inner/hero.json");
    CHECK((ez::load_graph_file(folder / "inner/hero.json") && text_in(file) == first_text));
    files->now().undo();
    CHECK((has("../pop.json") && !has("length")));
}
