// A program and its playhead, with no scheduler: steps in, events out.
#include <deque>
#include <ez/detail/program/playhead.hpp>
#include <support/test.hpp>

using namespace ez::detail;

namespace {

struct named_step final : step {
    named_step(char letter, step_kind what) : step(what), name(letter) {}
    void release(scheduler_state& /*world*/) noexcept override {}

    char name;
};

struct program {
    sequence_state root{};
    std::deque<named_step> steps;
    std::deque<group> loops;

    step& add(track& to, char name, ticks length, placement how = placement::after, ticks start = 0) {
        step& made = steps.emplace_back(name, length > 0 ? step_kind::lambda : step_kind::call);
        made.length = length;
        made.placed = how;
        made.start = start;
        link_step(to, made, how == placement::with ? to.last : nullptr);
        return made;
    }

    group& add_loop(double count, ez::loop_mode mode) {
        group& made = loops.emplace_back(step_kind::loop);
        made.count = count;
        made.mode = mode;
        link_step(root, made, nullptr);
        return made;
    }

    /// A step's letter and the time of each of its edges; in upper case where the playhead leaves it.
    std::string events(bool forward) {
        std::string text;
        for (event e{}; find_event(root, forward, e);) {
            if (!e.who->is_group()) {
                const char name = static_cast<named_step*>(e.who)->name;
                text += static_cast<char>(e.what == edge::leave ? name - 'a' + 'A' : name);
                text += std::to_string(static_cast<int>(e.time)) + " ";
            } else if (auto& loop = static_cast<group&>(*e.who); e.what == edge::enter) {
                open_group(loop, e.forward);
            } else if (e.what == edge::leave && e.forward) {
                loop.length = end_of_pass(loop) - loop.start;
            }
            if (e.what == edge::turn) commit_turn(static_cast<group&>(*e.who), e.forward);
            else if (e.what == edge::enter) commit_enter(*e.who, e.forward);
            else commit_leave(*e.who, e.forward);
        }
        return text;
    }
};

}  // namespace

TEST_CASE_METHOD(program, "at one time, steps end before others start, and backwards is the mirror image") {
    add(root, 'a', 2);
    add(root, 'b', 3, placement::with);
    add(root, 'c', 0);
    add(root, 'd', 1, placement::at_time, 2);
    CHECK(lay_out(root, false) == 3);
    CHECK(events(true) == "a0 b0 A2 d2 B3 D3 c3 ");
    CHECK(events(false) == "c3 d3 b3 D2 a2 B0 A0 ");
}

TEST_CASE_METHOD(program, "a step whose length changes before it starts moves those after it") {
    step& first = add(root, 'a', 1);
    add(root, 'b', 1);
    first.length = 5;
    CHECK(events(true) == "a0 A5 b5 B6 ");
}

TEST_CASE_METHOD(program, "a yoyo mirrors every other pass, and a step beside it plays on") {
    group& loop = add_loop(3, ez::yoyo);
    add(loop, 'a', 1);
    add(loop, 'b', 2);
    add(root, 'c', 4, placement::with);
    CHECK(lay_out(root, false) == 9);
    CHECK(events(true) == "a0 c0 A1 b1 B3 b3 C4 B5 a5 A6 a6 A7 b7 B9 ");
    CHECK(events(false) == "b9 B7 a7 A6 a6 A5 b5 c4 B3 b3 B1 a1 C0 A0 ");
}

TEST_CASE_METHOD(program, "a heap gives steps by time, and then in the order added") {
    dice random{5};
    std::vector<std::pair<ticks, const step*>> expected;
    for (int i = 0; i < 500; ++i) {
        const step& made = add(root, 'a', 0, placement::at_time, random.below(40));
        expected.emplace_back(made.start, &made);
    }
    std::stable_sort(expected.begin(), expected.end(), [](auto a, auto b) { return a.first < b.first; });
    for (const auto& next : expected) {
        REQUIRE(root.waiting == next.second);
        waiting_heap::pop(root.waiting, true);
    }
    CHECK(root.waiting == nullptr);
}
