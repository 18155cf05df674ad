// Files as people write them, and as version control and power cuts leave them.
#include <ez/json.hpp>
#include <nlohmann/json.hpp>
#include <support/folder.hpp>
#include <support/test.hpp>

#if defined(__linux__)
#include <sys/syscall.h>
#include <unistd.h>

namespace {
std::function<bool(const std::filesystem::path&)> on_flush;
}

/// Takes the place of the system's, since a test cannot cut the power.
extern "C" int fsync(int fd) {
    if (on_flush && !on_flush(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd))))
        return errno = EIO, -1;
    return static_cast<int>(syscall(SYS_fsync, fd));
}

TEST_CASE("a saved file is on the disk before it takes the old one's place") {
    const scratch_folder folder{"flushing"};
    const std::filesystem::path file = folder.write("clip.json", "old");
    const ez::clip saved = *ez::load_clip(R"({"ez": 1, "steps": []})");
    on_flush = [](const std::filesystem::path&) { return false; };
    CHECK(ez::save_file(file, saved));
    CHECK(text_in(file) == "old");

    std::vector<std::string> seen;
    on_flush = [&](const std::filesystem::path& flushed) {
        return seen.push_back((is_directory(flushed) ? "folder" : text_in(flushed)) + " beside " + text_in(file)), true;
    };
    CHECK_FALSE(ez::save_file(file, saved));
    on_flush = nullptr;
    CHECK(seen == std::vector{ez::to_json(saved) + " beside old", "folder beside " + ez::to_json(saved)});
}
#endif

TEST_CASE("a read-only file is not saved over") {
    const scratch_folder folder{"read_only"};
    const std::filesystem::path file = folder.write("clip.json", "old");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    CHECK(contains(ez::save_file(file, ez::clip{}).value().message, "read-only"));
    CHECK(text_in(file) == "old");
}

TEST_CASE("a comma may stand before a closing bracket") {
    const auto with_commas = ez::load_clip(R"({"ez": 1, "steps": [
        {"event": "a,]\",}", "value": [1, 2, /* ,] */ ], }, // last ,
    ],})");
    CHECK(with_commas->steps() ==
          ez::load_clip(R"({"ez": 1, "steps": [{"event": "a,]\",}", "value": [1, 2]}]})")->steps());
    CHECK(contains(ez::load_clip(R"({"ez": 1, "steps": [,]})").error().message, "line 1, column 21"));
    CHECK(contains(ez::load_clip(R"({"ez": 1, "steps": [{"delay": 1,},,]})").error().message, "line 1, column 35"));
}

TEST_CASE("a name is suggested only if it is near") {
    const auto [key, meant] = GENERATE(table<std::string, std::string>({{"remarks", ""},
                                                                        {"note", ""},
                                                                        {"id", ""},
                                                                        {"easing", "ease"},
                                                                        {"dur", "duration"},
                                                                        {"wiht", "with"},
                                                                        {"VALUE", "value"}}));
    const std::string said =
        ez::load_clip(R"({"ez": 1, "steps": [{"to": "x", "value": 1, "duration": 1, ")" + key + "\": 1}]}")
            .error()
            .message;
    CHECK(said == "steps[0]: no key \"" + key + "\"." + (meant.empty() ? "" : " Did you mean \"" + meant + "\"?"));
}

TEST_CASE("a word that names a colour is a text for a value that is given other texts") {
    ez::animator actor{*ez::load_graph(R"json({"ez": 1, "states": {
        "a": {"controllers": [{"type": "pose", "values": {"metal": "gold", "tint": "red"}}]},
        "b": {"controllers": [{"type": "clip", "steps": [{"set": "metal", "value": "iron"},
                                                         {"set": "tint", "value": "hsl(240 100% 50%)"}]}]},
        "c": {"controllers": [{"type": "keyframes", "values": {"metal": [{"time": 0, "value": "silver"}]}}]}}})json")};
    std::string metal;
    ez::color tint;
    actor.bind("metal", &metal).bind("tint", &tint).update(0.1F);
    CHECK(metal == "gold");
    CHECK(tint == ez::color{1, 0, 0});
    actor.play("b"), actor.update(0.1F);
    CHECK(metal == "iron");
    CHECK(tint == ez::color{0, 0, 1});
    actor.play("c"), actor.update(0.1F);
    CHECK(metal == "silver");
}

TEST_CASE("in a clip, such a word is what its binding takes") {
    ez::scheduler scheduler;
    std::string word;
    ez::color tint;
    const ez::clip steps = *ez::load_clip(R"({"ez": 1, "steps": [{"set": "x", "value": "lime"}]})");
    scheduler.spawn().then(steps, ez::bindings{}.bind("x", &word)).then(steps, ez::bindings{}.bind("x", &tint));
    scheduler.update(0.1F);
    CHECK(word == "lime");
    CHECK(tint == ez::color{0, 1, 0});
}

TEST_CASE("the loader gives the verdicts that the schemas give") {
    for (const auto& one : nlohmann::json::parse(text_in(EZ_SOURCE_DIR "/tests/json/verdicts.json"))) {
        INFO(one.dump());
        const bool loads = one.contains("clip") ? ez::load_clip(one["clip"].dump()).has_value()
                                                : ez::load_graph(one["graph"].dump()).has_value();
        CHECK(loads == one["valid"].get<bool>());
    }
}

TEST_CASE("a report names the word that does not fit a binding") {
    ez::animator actor{*ez::load_graph(R"({"ez": 1, "states": {
        "a": {"controllers": [{"type": "pose", "values": {"tint": "glod", "wall": "facade"}}]},
        "b": {"controllers": [{"type": "pose", "values": {"tint": "red"}}]}}})")};
    std::string said;
    std::string wall;
    ez::color tint;
    actor.on_error([&](const ez::error& report) { said = report.message; });
    actor.bind("tint", &tint);
    CHECK(contains(said, "\"glod\", which is no colour"));
    actor.bind("wall", &wall);
    CHECK(contains(said, R"(Write {"text": "facade"})"));
}

TEST_CASE("what a chat or a script leaves in a file is named") {
    CHECK(contains(ez::load_clip("```json\n{}\n```").error().message, "Markdown"));
    CHECK(contains(ez::load_clip(R"({"ez": NaN})").error().message, "no NaN"));
    CHECK(contains(ez::load_clip(R"({"ez": -Infinity})").error().message, "no NaN"));
}
