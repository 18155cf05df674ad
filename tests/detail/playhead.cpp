// A program and its playhead, with no scheduler: steps in, events out.
#include <deque>
#include <ez/detail/engine/program/playhead.hpp>
#include <support/test.hpp>

using namespace ez::detail;

namespace {

struct named_step final : step {
    named_step(char letter, step_kind what) : step(what), name(letter) {}

    char name;
    ticks found_length = 0;  ///< What a guessed step finds when it starts.
};

struct program {
    compound root{step_kind::nested};
    playhead head;
    std::deque<named_step> steps;
    std::deque<loop_step> loops;

    named_step& add(compound& to, char name, ticks length, placement how = placement::after) {
        named_step& made = steps.emplace_back(name, length > 0 ? step_kind::lambda : step_kind::call);
        made.length = length;
        made.placed = how;
        link_step(to, made);
        return made;
    }

    named_step& add_at(ticks start, char name, ticks length) {
        named_step& made = add(root, name, length, placement::fixed);
        made.start = start;
        root.has_pins = true;
        return made;
    }

    loop_step& add_yoyo(double count) {
        loop_step& made = loops.emplace_back();
        made.count = count;
        made.mode = ez::yoyo;
        link_step(root, made);
        return made;
    }

    void visit(loop_step& loop) {
        const bool forward = goes_forward_over(loop);
        if (forward && !loop.mirrored) loop.pass_length = loop.reach;
        pop_waiting(head);
        move_passes(loop, forward ? 1 : -1);
        queue_compound(head, loop, forward, root.retraced, -1);
    }

    /// A step's letter and the time of each of its edges; in upper case where the playhead leaves it.
    std::string cross(named_step& s) {
        const bool leaves = s.state == phase::active;
        if (s.guessed) s.length = s.found_length;
        if (leaves) commit_leave(head, s);
        else if (s.is_instant()) commit_pass(head, s);
        else commit_enter(head, s);
        return static_cast<char>(leaves ? s.name - 'a' + 'A' : s.name) + std::to_string(static_cast<int>(head.time));
    }

    /// Plays so many events, or all that are left.
    std::string events(bool forward, int most = 100) {
        std::string text;
        face(head, root, forward);
        for (; most > 0 && next_event(head) != nullptr; --most) {
            step& next = *next_event(head);
            head.time = head.time_of(next);
            if (loop_step* loop = as_loop(next)) visit(*loop);
            else text += cross(static_cast<named_step&>(next)) + " ";
        }
        return text;
    }
};

}  // namespace

TEST_CASE_METHOD(program, "at one time, steps end before others start, and backwards is the mirror image") {
    add(root, 'a', 2);
    add(root, 'b', 3, placement::with);
    add(root, 'c', 0);
    add_at(2, 'd', 1);
    CHECK(plan(root) == 3);
    CHECK(events(true) == "a0 b0 A2 d2 B3 D3 c3 ");
    CHECK(events(false) == "c3 d3 b3 D2 a2 B0 A0 ");
}

TEST_CASE_METHOD(program, "a playhead that turns round within steps leaves them by their starts") {
    add(root, 'a', 4);
    add_at(1, 'b', 1);
    add(root, 'c', 1);
    CHECK(events(true, 2) == "a0 b1 ");
    CHECK(events(false) == "B1 A0 ");
    CHECK(events(true) == "a0 b1 B2 A4 c4 C5 ");
}

TEST_CASE_METHOD(program, "a step that finds its length when it starts moves those after it") {
    named_step& first = add(root, 'a', 1);
    first.guessed = true;
    first.found_length = 5;
    add(root, 'b', 1);
    CHECK(plan(root) == 2);
    CHECK(events(true) == "a0 A5 b5 B6 ");
    CHECK(events(false) == "b6 B5 a5 A0 ");
}

TEST_CASE_METHOD(program, "a yoyo mirrors every other pass, and a step beside it plays on") {
    compound& loop = add_yoyo(3);
    add(loop, 'a', 1);
    add(loop, 'b', 2);
    add(root, 'c', 4, placement::with);
    CHECK(plan(root) == 9);
    CHECK(events(true) == "a0 c0 A1 b1 B3 b3 C4 B5 a5 A6 a6 A7 b7 B9 ");
    CHECK(events(false) == "b9 B7 a7 A6 a6 A5 b5 c4 B3 b3 B1 a1 C0 A0 ");
}

TEST_CASE_METHOD(program, "steps come by time, and then in the order added") {
    dice random{5};
    std::vector<std::pair<ticks, step*>> expected;
    for (int i = 0; i < 500; ++i) {
        const ticks start = random.below(40);
        expected.emplace_back(start, &add_at(start, 'a', 0));
    }
    std::stable_sort(expected.begin(), expected.end(), [](auto a, auto b) { return a.first < b.first; });
    face(head, root, true);
    for (const auto& [start, next] : expected) {
        REQUIRE(next_event(head) == next);
        REQUIRE(head.time_of(*next) == start);
        commit_pass(head, *next);
    }
    CHECK(next_event(head) == nullptr);
}
