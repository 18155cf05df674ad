// Finding out who spawned a sequence, and who writes a value.
#include <ez/timeline/view.hpp>
#include <support/test.hpp>

#if !defined(NDEBUG)
GAME_TEST("a report and a view name the id of a sequence, and the file and line of its spawn") {
    const auto [s, line] = std::pair{scheduler.spawn().id("door"), __LINE__};
    s.delay(-1);
    REQUIRE(errors.size() == 1);
    CHECK(contains(errors[0].message, "door"));
    CHECK(reported(ez::errc::bad_duration, "finding.cpp:" + std::to_string(line)));
    CHECK((ez::view_of(s).line == line && ez::view_of(s).file == __FILE__));
}
#endif

GAME_TEST("writers_of lists the owner of a place, and then its offsets") {
    vec2 at{};
    const auto shake = spawn().shake(&at.y, 1, 2);
    const auto old = spawn().to(&at, {1, 1}, 2);
    const auto owner = spawn().delay(0.5).to(&at, {2, 2}, 1);
    CHECK(scheduler.writers_of(&at).empty());
    update(0.25F);
    CHECK(scheduler.writers_of(&at) == std::vector{old, shake});
    update(0.5F);
    CHECK(scheduler.writers_of(&at) == std::vector{owner, shake});
    CHECK(scheduler.writers_of(&std::as_const(at).x) == std::vector{owner});
    update(5);
    CHECK(scheduler.writers_of(&at).empty());
}

GAME_TEST("endless loops that pile up on one value are reported once, unless each replaces the last") {
    for (int i = 0; i < 40; ++i) {
        spawn().loop(ez::yoyo).to(&x, 1, 0.1);
        spawn().replace(&y).loop(ez::yoyo).to(&y, 1, 0.1);
        update(0.05F);
    }
    CHECK(reported(ez::errc::pile_up, "replace(key)"));
}
