// A library follows its files, and no state that a file passes through harms the game.
#include <ez/json.hpp>
#include <support/folder.hpp>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace library_tests {

std::string slide_to(int end) {
    return R"({"ez": 1, "steps": [{"to": "x", "value": )" + std::to_string(end) + R"(, "duration": 1}]})";
}

std::string hero_at(int height) {
    return R"({"ez": 1, "states": {"a": {}, "b": {"controllers": [{"type": "pose", "values": {"x": )" +
           std::to_string(height) + "}}]}}}";
}

struct tuned : game {
    scratch_folder folder{"library_files"};
    ez::library motion{folder.path};

    tuned() {
        motion.on_error([this](const ez::error& fault) { errors.push_back(fault); });
    }

    float end_of(const char* name) {
        x = 0;
        spawn().then(motion.clip(name), ez::bindings{}.bind("x", &x)).complete();
        return x;
    }
};

TEST_CASE_METHOD(tuned, "a clip is read again when its file changes, even at the same date and size") {
    const auto file = folder.write("slide.json", slide_to(3));
    const auto date = std::filesystem::last_write_time(file);
    CHECK(end_of("slide") == 3);
    CHECK_FALSE(motion.poll());
    std::filesystem::last_write_time(folder.write("slide.json", slide_to(4)), date);
    CHECK(motion.poll());
    CHECK(end_of("slide") == 4);
}

TEST_CASE_METHOD(tuned, "a file that is half written or deleted changes nothing, and is reported once") {
    const std::string feels = R"({"ez": 1, "feels": {"hover": {"duration": 2}}})";
    const auto [name, text] = GENERATE_COPY(table<const char*, std::string>(
        {{"slide.json", slide_to(3)}, {"hero.json", hero_at(8)}, {"feels.json", feels}}));
    folder.write("slide.json", slide_to(3)), folder.write("hero.json", hero_at(8)), folder.write("feels.json", feels);
    ez::animator hero{{}};
    motion.attach(hero, "hero");
    hero.bind("x", &y).update(0);
    hero.play("b", {.fade = 1});
    hero.update(0.25F);
    const auto is_as_before = [&] {
        return end_of("slide") == 3 && motion.feel("hover", {}).duration == 2 && hero.weight("b") == 0.25F;
    };
    REQUIRE(is_as_before());
    for (std::size_t size = 0; size <= text.size(); ++size) {
        if (size < text.size()) folder.write(name, text.substr(0, size));
        else std::filesystem::remove(folder / name);
        CHECK_FALSE(motion.poll());
        CHECK_FALSE(motion.poll());
        CHECK(errors.size() <= 1);
        CHECK(is_as_before());
        if (size == 0 || size == text.size()) CHECK(reported(size == 0 ? ez::errc::syntax : ez::errc::file, name));
        errors.clear();
    }
    folder.write(name, text);
    CHECK_FALSE(motion.poll());
    CHECK(is_as_before());
}

TEST_CASE_METHOD(tuned, "a file that is missing at first is reported, and taken up when it comes") {
    CHECK(end_of("late") == 0);
    CHECK(end_of("late") == 0);
    CHECK(reported(ez::errc::file, "late.json"));
    folder.write("late.json", slide_to(5));
    CHECK(motion.poll());
    CHECK(end_of("late") == 5);
}

TEST_CASE_METHOD(tuned, "a feel is that of the file, or else the game's own") {
    const ez::feel usual{0.15F, ez::ease::out_quad};
    CHECK(motion.feel("hover", usual) == usual);
    folder.write("feels.json",
                 "\xEF\xBB\xBF{\"ez\": 1, \"feels\": {\r\n\"hover\": {\"duration\": 1}, // slow\r\n\"press\": "
                 "{\"duration\": 2, \"ease\": \"linear\"},}}");
    CHECK(motion.poll());
    CHECK(motion.feel("hover", usual) == ez::feel{1, ez::ease::out_quad});
    CHECK(motion.feel("press", usual) == ez::feel{2, ez::ease::linear});
    CHECK(motion.feel("other", usual) == usual);
    folder.write("feels.json", R"({"ez": 1, "feels": {"hover": {"duration": 3, "ease": "out_qaud"}}})");
    CHECK_FALSE(motion.poll());
    CHECK(reported(ez::errc::unknown_name, "feels.hover.ease"));
}

TEST_CASE_METHOD(tuned, "an attached animator follows its graph, and may move, die or be detached") {
    folder.write("hero.json", hero_at(1));
    std::vector<ez::animator> crowd;
    for (int i = 0; i < 3; ++i) motion.attach(crowd.emplace_back(motion.graph("hero")), "hero");
    crowd.erase(crowd.begin());
    motion.detach(crowd[1]);
    crowd[0].bind("x", &x).play("b");
    crowd[1].bind("x", &y).play("b");
    folder.write("hero.json", hero_at(2));
    CHECK(motion.poll());
    for (ez::animator& one : crowd) one.update(0.1F);
    CHECK(x == 2);
    CHECK(y == 1);
}

TEST_CASE_METHOD(tuned, "a graph follows the clip files that it names") {
    folder.write("hero.json",
                 R"({"ez": 1, "states": {"a": {"controllers": [{"type": "clip", "file": "slide.json"}]}}})");
    ez::animator hero{{}};
    motion.attach(hero, "hero");
    CHECK(reported(ez::errc::file, "slide.json"));
    for (const int end : {3, 4}) {
        folder.write("slide.json", slide_to(end));
        CHECK(motion.poll());
        hero.bind("x", &x).update(2);
        CHECK(x == static_cast<float>(end));
    }
}

TEST_CASE_METHOD(tuned, "when nothing has changed, nothing is allocated, and polls take the files in turn") {
    const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::hours{1};
    for (int i = 0; i < 40; ++i) {
        std::filesystem::last_write_time(folder.write((std::to_string(i) + ".json").c_str(), slide_to(i)), long_ago);
        static_cast<void>(motion.clip(std::to_string(i)));
    }
    static_cast<void>(motion.feel("hover", {}));
    CHECK(heap_calls_in([&] {
              motion.poll(), static_cast<void>(motion.clip("7")), static_cast<void>(motion.feel("hover", {}));
          }) == 0);
    folder.write("3.json", slide_to(99));
    for (int i = 0; i < 3; ++i) motion.poll();
    CHECK(end_of("3") == 99);
}

}  // namespace library_tests
