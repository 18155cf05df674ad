// The panels that show what is running, and the editor of a game's own document.
#include "desk.hpp"

namespace {

ez::graph_document zoo() {
    return ez::graph_document{}
        .trigger("wave")
        .state("idle")
        .state("bench", {.initial = "sit"})
        .state("bench/sit")
        .state("walk")
        .transition("idle", "bench/sit")
        .transition("sit", "walk", {.group = "bench"});
}

}  // namespace

TEST_CASE_METHOD(desk, "the playhead can be dragged, and a sequence paused and killed") {
    spawn().delay(9);
    const auto s = spawn().id("door").to(&x, 100, 4);
    panel = [&] { ez::inspect(scheduler); };
    click("row 1");
    mouse(point("timeline", 0.25F), false);
    mouse(point("timeline", 0.25F), true);
    CHECK(x == about(25, 0.2));
    mouse(point("timeline", 2), true);
    update(1);
    CHECK((x == 100 && s.alive()));
    mouse(point("timeline", 0.5F), true);
    mouse(point("timeline", 0.5F), false);
    CHECK((x == about(50, 0.2) && s.playing()));
    click("Pause");
    CHECK_FALSE(s.playing());
    click("Kill");
    CHECK((!s.alive() && scheduler.size() == 1));
}

TEST_CASE_METHOD(desk, "of 100,000 sequences only those on screen are drawn") {
    for (int i = 0; i < 100'000; ++i) spawn().loop().delay(1);
    panel = [&] { ez::inspect(scheduler); };
    draw();
    CHECK((places.contains("row 0") && places.size() < 20));
}

TEST_CASE_METHOD(desk, "a click sends an animator to a state, and groups fold") {
    ez::animator actor{*ez::make_graph(zoo())};
    panel = [&] { ez::inspect(actor); };
    CHECK((point("state idle").x < point("state bench/sit").x && point("state bench/sit").x < point("state walk").x));
    click("state walk");
    CHECK(actor.route().size() == 2);
    click("wave");
    actor.update(0);
    CHECK((actor.current() == "walk" && actor.fired("wave")));
    click("fold bench");
    CHECK_FALSE(places.contains("state bench/sit"));
}

TEST_CASE_METHOD(desk, "links that need not cross do not") {
    auto source = ez::graph_document{}.state("s");
    for (const char* name : {"a", "b", "c"}) source.state(name).transition("s", name);
    source.state("ac").state("b2").transition("a", "ac").transition("c", "ac").transition("b", "b2");
    ez::animator actor{*ez::make_graph(source)};
    panel = [&] { ez::inspect(actor); };
    const bool b_above = point("state b2").y < point("state ac").y;
    CHECK((point("state b").y < point("state a").y) == b_above);
    CHECK((point("state b").y < point("state c").y) == b_above);
}

TEST_CASE_METHOD(desk, "a Bezier handle can be dragged") {
    ez::easing curve = ez::ease::cubic_bezier(0.25F, 0.25F, 0.75F, 0.75F);
    panel = [&] { ez::edit("curve", curve); };
    const ImVec2 first = point("handle 0");
    const ImVec2 second = point("handle 1");
    mouse(first, false);
    mouse(first, true);
    mouse({second.x, first.y}, true);
    CHECK(curve(0.4F) == about(ez::ease::cubic_bezier(0.75F, 0.25F, 0.75F, 0.75F)(0.4F), 0.01));
}

TEST_CASE_METHOD(desk, "a transition is added, saved and loaded") {
    auto source = zoo();
    const std::filesystem::path file = "edited_graph.json";
    std::filesystem::remove(file);
    panel = [&] { ez::edit(source, {.file = file}); };
    click("state walk");
    click("Add transition");
    click("state idle");
    type("when", "wav");
    click("Save");
    CHECK_FALSE(std::filesystem::exists(file));
    type("when", "e");
    click("Save");
    CHECK(*ez::load_graph_file(file) ==
          *ez::make_graph(zoo().transition("walk", "idle", {.duration = 0.2, .when = "wave"})));
    std::filesystem::remove(file);
}

TEST_CASE_METHOD(desk, "the editor saves under a name that is not ASCII") {
    auto source = zoo();
    const std::filesystem::path file = U"edited_\u732b.json";
    std::filesystem::remove(file);
    panel = [&] { ez::edit(source, {.file = file}); };
    click("Save");
    CHECK(std::filesystem::remove(file));
}

TEST_CASE_METHOD(desk, "states are renamed, added and removed, and that is undone") {
    auto source = zoo();
    panel = [&] { ez::edit(source); };
    click("state bench");
    type("name", "es");
    CHECK((source.states[2].name == "benches/sit" && source.transitions[0].to == "benches/sit" &&
           ez::make_graph(source)));
    click("Remove state");
    CHECK((source.states.size() == 2 && source.transitions.empty()));
    click("Add state");
    for (int i = 0; i < 3; ++i) click("Undo");
    CHECK(source == zoo());
    click("Redo");
    CHECK(source.states[1].name == "benches");
    CHECK_FALSE(ez::rename_state(source, "idle", "walk"));
    CHECK_FALSE(ez::rename_state(source, "benches/sit", "walk"));
    CHECK((ez::rename_state(source, "benches/sit", "rest") && source.states[1].initial == "rest"));
}

GAME_TEST("the view lists sequences and their steps") {
    const auto s = spawn().id("a").id(-7).delay(1).label("mid").then(spawn().to(&x, 1, 4).speed(2));
    update(1.5F);
    CHECK(ez::sequences_of(scheduler) == std::vector{s});
    const ez::sequence_view view = ez::view_of(s);
    CHECK(view.ids == std::vector<std::string>{"a", "-7"});
    REQUIRE(view.steps.size() == 4);
    CHECK((view.steps[1].name == "mid" && view.steps[2].kind == "nested" && !view.steps[0].active));
    CHECK(
        (view.steps[3].start == 1 && view.steps[3].duration == 2 && view.steps[3].depth == 1 && view.steps[3].active));
}

TEST_CASE_METHOD(desk, "the search box keeps the sequences whose id or site holds its text") {
    const auto other = spawn().id("window").delay(9);
    const auto door = spawn().id("front Door").delay(9);
    panel = [&] { ez::inspect(scheduler); };
    type("search", "door");
    CHECK((places.contains("row 0") && !places.contains("row 1")));
    click("Kill");
    CHECK((other.alive() && !door.alive()));
}

TEST_CASE_METHOD(desk, "an animator's panel draws only what is in view, sends a layer, and lists warnings") {
    ez::graph_document source;
    source.layer("up").state("up:a").state("up:b", {.loop = true}).transition("up:a", "up:b");
    ez::graph_document large = source;
    for (int i = 0; i < 600; ++i) {
        large.state(std::to_string(i));
        for (const int stride : {1, 7, 31}) large.transition(std::to_string(i), std::to_string((i * stride + 1) % 600));
    }
    ez::animator actor{*ez::make_graph(large)};
    panel = [&] { ez::inspect(actor); };
    draw();
    for (const ImDrawList* list : draw_lists(*ImGui::GetDrawData())) CHECK(list->VtxBuffer.Size < 65'536);
    actor.reload(ez::make_graph(source.state("only").controller({{"type", "pose"}, {"values", {{"x", 1}}}})));
    click("state up:b");
    CHECK(actor.route("up") == std::vector<std::string_view>{"up:b"});
    mouse(point("warnings"), false);
    CHECK(places.contains("2 warnings"));
}

TEST_CASE_METHOD(desk, "a name is shown whole, though ImGui hides a label from \"##\" on") {
    const auto vertices_with = [&](const std::string& name) {
        ez::graph_document source;
        source.variable("n" + name, 0).variable("b" + name, true).variable("s" + name, "").trigger("t" + name);
        ez::animator actor{*ez::make_graph(source.state(name))};
        panel = [&] { ez::inspect(actor); };
        return draw(), ImGui::GetDrawData()->TotalVtxCount;
    };
    CHECK(vertices_with("hp##max") == vertices_with("hp__max"));
}
