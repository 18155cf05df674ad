// Automatic layout keeps boxes apart, and links off them.
#include <ez/detail/diagram/diagram.hpp>

#include "support.hpp"

TEST_CASE("in random graphs no boxes overlap, and no link passes over a box") {
    dice random{3};
    for (int round = 0; round < 6; ++round) {
        json document{ui::new_document(format::form::graph)};
        for (int i = 0; i < 22; ++i) {
            const json_path group =
                i > 2 && random.one_in(4) ? path("/states") / document["states"].key_at(1) : json_path{};
            add_state(document, group, {}, std::string(static_cast<std::size_t>(3 + random.below(14)), 'a'));
        }
        document.take(path("/editor"));
        for (int i = 0; i < 30; ++i) {
            const auto state = [&] { return 1 + static_cast<std::size_t>(random.below(22)); };
            add_transition(document, outline_of(document),
                           i < 3 ? ui::outline::source{0, true} : ui::outline::source{state(), false}, state());
        }
        const ui::outline graph = outline_of(document);
        ui::diagram shapes{graph, ui::placer{}.place(graph, true), {}, 0};
        REQUIRE((shapes.shown.size() == 23 && shapes.arrows.size() == 30));
        int overlaps = 0;
        int covered = 0;
        for (ui::diagram::arrow& one : shapes.arrows) shapes.find_route(graph, one, true);
        for (const std::size_t box : shapes.shown) {
            const ui::rect area = shapes.boxes[box].area;
            for (const std::size_t other : shapes.shown)
                overlaps += other != box && holder_of(graph, other) == holder_of(graph, box) &&
                                    area.overlaps(shapes.boxes[other].area)
                                ? 1
                                : 0;
            for (const ui::diagram::arrow& one : shapes.arrows) {
                for (std::size_t i = 1;
                     i < one.route.size() && !shapes.boxes[box].is_open && box != one.from && box != one.to; ++i)
                    covered += area.entry(one.route[i - 1], one.route[i]) <= 1 ? 1 : 0;
            }
        }
        CAPTURE(round);
        CHECK(overlaps == 0);
        CHECK(covered == 0);
    }
}

TEST_CASE("saved positions are kept, and a state with none gets a free place") {
    const ui::outline graph{
        read(R"({"states": {"a": {}, "b": {}}, "editor": {"positions": {"a": [30, -70], "b": "?"}}})")
            .root.to_params()};
    const ui::diagram shapes{graph, ui::placer{}.place(graph, false), {}, 0};
    CHECK(
        (shapes.boxes[1].area.middle() == ui::point{30, -70} && !shapes.boxes[1].area.overlaps(shapes.boxes[2].area)));
}
