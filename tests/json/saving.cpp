// What `save_file` does to whatever is at its path.
#include <ez/json.hpp>
#include <fstream>
#include <support/test.hpp>

#if defined(__unix__)
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace saving {

namespace fs = std::filesystem;

struct folder {
    ez::graph saved = *ez::make_graph(ez::graph_document{}.state("a"));

    folder() { fs::remove_all("saves"), fs::create_directory("saves"); }

    [[nodiscard]] std::string save(const fs::path& file) const {
        const std::optional<ez::error> fault = ez::save_file(file, saved);
        return fault ? fault->message : "saved";
    }

    static std::ptrdiff_t file_count() {
        return std::distance(fs::directory_iterator{"saves"}, fs::directory_iterator{});
    }
};

TEST_CASE_METHOD(folder, "saving leaves alone a file that has the name of its draft") {
    for (const char* name : {"saves/x.json", "saves/x.json.saving", "saves/.saving0"}) std::ofstream{name} << "mine";
    CHECK(save("saves/x.json") == "saved");
    CHECK(*ez::load_graph_file("saves/x.json") == saved);
    CHECK(fs::file_size("saves/x.json.saving") == 4);
    CHECK(fs::file_size("saves/.saving0") == 4);
    CHECK(file_count() == 3);
#if defined(__unix__)
    CHECK(save("saves/" + std::string(255, 'x')) == "saved");
#endif
}

TEST_CASE_METHOD(folder, "a failure to save or to load gives the system's reason") {
    const std::string reason = std::make_error_code(std::errc::no_such_file_or_directory).message();
    CHECK(contains(save("saves/absent/x.json"), reason));
    CHECK(contains(ez::load_graph_file("saves/x.json").error().message, reason));
    CHECK(contains(save("saves"), "not an ordinary file"));
    CHECK(file_count() == 0);
}

#if defined(__unix__)
TEST_CASE_METHOD(folder, "saving follows a dangling link, and refuses a pipe and a circle of links") {
    fs::create_symlink("real.json", "saves/link.json");
    CHECK(save("saves/link.json") == "saved");
    CHECK(fs::is_symlink("saves/link.json"));
    CHECK(*ez::load_graph_file("saves/real.json") == saved);
    REQUIRE(::mkfifo("saves/pipe", 0600) == 0);
    CHECK(contains(save("saves/pipe"), "not an ordinary file"));
    CHECK(fs::is_fifo("saves/pipe"));
    fs::create_symlink("circle", "saves/circle");
    CHECK(contains(save("saves/circle"), "not an ordinary file"));
}

TEST_CASE_METHOD(folder, "saving keeps a file's permissions and, where the test can give it one, its other owner") {
    std::ofstream{"saves/x.json"} << "old";
    const bool is_given_away = ::chown("saves/x.json", 1234, 5678) == 0;
    fs::permissions("saves/x.json", fs::perms::owner_read | fs::perms::owner_write);
    CHECK(save("saves/x.json") == "saved");
    struct ::stat found {};
    REQUIRE(::stat("saves/x.json", &found) == 0);
    CHECK((found.st_mode & 0777U) == 0600U);
    CHECK(found.st_uid == (is_given_away ? 1234 : ::geteuid()));
    if (!is_given_away) return;
    CHECK(found.st_gid == 5678);
    // A user who may write it, but not give it back.
    fs::permissions("saves", fs::perms::all);
    fs::permissions("saves/x.json", fs::perms::all);
    REQUIRE(::seteuid(4321) == 0);
    const std::string outcome = save("saves/x.json");
    REQUIRE(::seteuid(0) == 0);
    CHECK(contains(outcome, "would take the file from its owner"));
    CHECK(file_count() == 1);
}
#endif

}  // namespace saving
