// What a snapshot brings back, what it leaves dead, and when it is refused. Random programs are in random_programs.cpp.
#include <ez/immediate.hpp>
#include <ez/task.hpp>
#include <memory>
#include <optional>
#include <support/heap.hpp>
#include <support/test.hpp>

namespace {

/// What `value` shows in the next frames.
template <class T>
std::vector<T> next_frames(game& g, const T& value, int count = 40) {
    std::vector<T> shown;
    for (; count > 0; --count) {
        g.update(1 / 60.0F);
        shown.push_back(value);
    }
    return shown;
}

ez::task wait_a_second() { co_await ez::spawn().delay(1); }

}  // namespace

GAME_TEST("a restore brings back ended sequences, drops later ones in silence, and writes nothing") {
    const auto early = spawn().to(&x, 8, 1).on_complete(say("done "));
    update(0.25F);
    const auto saved = scheduler.snapshot();
    REQUIRE(saved);
    for (int round = 0; round < 3; ++round) {
        update(1);
        const auto late = spawn().shake(&y, 1, 1).on_kill(say("killed "));
        update(0.25F);
        x = y = -1;
        CHECK(scheduler.restore(*saved));
        CHECK((x == -1 && y == -1));
        CHECK(early.time() == 0.25F);
        CHECK(scheduler.size() == 1);
        for (int i = 0; i < 4; ++i) spawn().delay(0.125F);
        CHECK_FALSE(late.alive());
        update(0.25F);
        CHECK((x == 4 && y == -1));
    }
    CHECK(log == "done done done ");
}

GAME_TEST("a handle from one future stays dead in every other") {
    const auto first = spawn().delay(1);
    const auto saved = *scheduler.snapshot();
    std::vector<ez::sequence> old;
    for (int round = 0; round < 4; ++round) {
        first.kill();
        const std::array made{spawn().delay(1), spawn().delay(1)};
        CHECK(std::ranges::none_of(old, &ez::sequence::alive));
        old.insert(old.end(), made.begin(), made.end());
        scheduler.restore(saved);
        CHECK(first.alive());
    }
}

GAME_TEST("snapshots may be restored in any order") {
    spawn().from_to(&x, 0, 8, 2);
    std::array<ez::scheduler_snapshot, 4> saves;
    for (auto& saved : saves) {
        scheduler.snapshot(saved);
        update(0.5F);
    }
    for (const std::size_t i : {0U, 3U, 1U, 2U, 0U}) {
        scheduler.restore(saves[i]);
        update(0.25F);
        CHECK(x == static_cast<float>(2 * i + 1));
    }
}

GAME_TEST("a shake that is spawned after a restore has the seed that it had") {
    const auto saved = *scheduler.snapshot();
    spawn().shake(&x, 1, 0.5F);
    const auto first = next_frames(*this, x);
    spawn().shake(&x, 1, 0.5F);
    CHECK(next_frames(*this, x) != first);
    scheduler.restore(saved);
    spawn().shake(&x, 1, 0.5F);
    CHECK(next_frames(*this, x) == first);
}

GAME_TEST("a restore puts back the settings of the scheduler and its groups, and keys and ids") {
    ez::time_group group{scheduler};
    group.speed(2).freeze(0.25F);
    const auto first = spawn().group(group).replace("door").id("open").from_to(&x, 0, 8, 2);
    const auto saved = *scheduler.snapshot();
    spawn().replace("door").delay(1);
    group.speed(5).pause();
    scheduler.speed(3);
    scheduler.reduce_motion(true);
    ez::time_group later{scheduler};
    update(1);
    scheduler.restore(saved);
    spawn().group(later).to(&y, 1, 1);
    update(0.5F);
    CHECK((x == 2 && y == 0.5F && !scheduler.reduce_motion()));
    CHECK(scheduler.by_id("open").count() == 1);
    spawn().replace("door");
    CHECK_FALSE(first.alive());
}

GAME_TEST("the sequences of a group that has been destroyed since come back on their parent's time") {
    std::optional<ez::time_group> group{scheduler};
    spawn().group(group->speed(4)).to(&x, 8, 1);
    const auto saved = *scheduler.snapshot();
    update(1);
    group.reset();
    ez::time_group other{scheduler};
    other.pause();
    x = 0;
    scheduler.restore(saved);
    update(0.25F);
    CHECK(x == 2);
}

GAME_TEST("a sequence comes back into its scope, unless that has been destroyed") {
    auto kept = std::make_unique<ez::scope>(scheduler);
    auto destroyed = std::make_unique<ez::scope>(scheduler);
    auto own = std::make_unique<float>();
    const auto lives = kept->spawn().to(&x, 8, 1);
    const auto dies = destroyed->spawn().shake(own.get(), 1, 1).on_kill(say("killed"));
    update(0.25F);
    const auto saved = *scheduler.snapshot();
    update(1);
    kept->spawn().to(&y, 1, 1);
    destroyed.reset();
    own.reset();
    for (int round = 0; round < 2; ++round) {
        scheduler.restore(saved);
        update(0.25F);
        CHECK((lives.alive() && !dies.alive() && x == 4 && y == 0));
    }
    kept.reset();
    CHECK(scheduler.size() == 0);
    CHECK(log.empty());
}

GAME_TEST("a game that puts its objects back by copying them keeps their sequences") {
    struct door {
        ez::scope tweens;
        ez::animated<float> angle;
    };
    std::vector<door> doors(2, {ez::scope{scheduler}, 0.0F});
    doors[1].tweens.spawn().to(&doors[1].angle, 8, 1);
    update(0.25F);
    const std::vector<door> before = doors;
    const auto saved = *scheduler.snapshot();
    update(0.5F);
    if (GENERATE(false, true)) doors = before;
    else doors[1] = door{before[1]};
    scheduler.restore(saved);
    update(0.25F);
    CHECK(*doors[1].angle == 4);
    doors.clear();
    CHECK(scheduler.size() == 0);
}

GAME_TEST("a sequence follows an animated value that has moved since, and stays dead if that has died") {
    std::vector<ez::animated<vec2>> values(2);
    const auto lives = spawn().to(&values.front(), {8, 16}, 1).with().by(ez::component<0>(&values.front()), 4, 1);
    const auto dies = spawn().shake(&values.back(), 1, 1).on_kill(say("killed"));
    update(0.25F);
    const auto saved = *scheduler.snapshot();
    if (GENERATE(false, true)) update(1);
    values.pop_back();
    for (int round = 0; round < 2; ++round) {
        values.reserve(values.capacity() * 2);
        scheduler.restore(saved);
        update(0.25F);
        CHECK(*values[0] == vec2{6, 8});
        CHECK((lives.alive() && !dies.alive() && log.empty()));
    }
}

GAME_TEST("a sequence never comes back on another object after its own has changed places") {
    std::vector<ez::animated<float>> values(3);
    spawn().to(&values[0], 8, 1);
    spawn().to(&values[2], 4, 1);
    const auto before = values;
    const auto saved = *scheduler.snapshot();
    if (GENERATE(false, true)) values.erase(values.begin() + 1);
    else std::swap(values[1], values[2]);
    values = before;
    scheduler.restore(saved);
    CHECK(reported(ez::errc::bad_snapshot, "has moved"));
    update(1);
    CHECK((*values[0] == 8 && *values[1] == 0 && *values[2] == 0));
}

GAME_TEST("lookups, paths, curves and text go on as they did") {
    std::vector<vec2> bodies(1);
    const std::string first(40, 'a');
    std::string text = first;
    const ez::lookup body{ez::key{7}, [&bodies, name = first] { return &bodies.at(name.size() - 40); }};
    const auto line = spawn().keep().tween(ez::catmull_rom<vec2>({{0, 0}, {1, 5}, {4, 2}}).over(0.3F), body);
    line.set(&text, std::string(50, 'b'))
        .to(body, {9, 9}, 0.3F, ez::ease::cubic_bezier(0.2F, 0, 0, 1))
        .with()
        .shake(body, 1, 0.3F);
    frames(GENERATE(0, 10, 25));
    const std::pair before{bodies[0], text};
    const auto saved = *scheduler.snapshot();
    const auto expected = next_frames(*this, bodies[0]);
    for (int round = 0; round < 2; ++round) {
        line.kill();
        spawn().set(&text, std::string(60, 'c')).delay(1);
        update(0.1F);
        std::tie(bodies[0], text) = before;
        scheduler.restore(saved);
        CHECK(next_frames(*this, bodies[0]) == expected);
        CHECK(text == std::string(50, 'b'));
        line.seek(0);
        CHECK(text == first);
    }
}

GAME_TEST("animate and towards go on as they did") {
    const auto play = [this](float goal) {
        std::vector<float> shown;
        for (int frame = 0; frame < 20; ++frame) {
            scheduler.towards(&x, goal, 0.5F);
            shown.insert(shown.end(), {scheduler.animate("glow", goal, ez::spring_params{}), x});
            update(1 / 60.0F);
        }
        return shown;
    };
    play(0);
    play(5);
    const float before = x;
    const auto saved = *scheduler.snapshot();
    const auto expected = play(2);
    frames(200);
    for (int key = 0; key < 100; ++key) y += scheduler.animate(key, 1.0F, 0.1F);
    x = before;
    scheduler.restore(saved);
    CHECK(play(2) == expected);
    CHECK(expected.front() > 2);
}

GAME_TEST("a snapshot keeps callbacks alive and copies none, and the last holder destroys them") {
    auto early = std::make_shared<int>();
    const auto late = std::make_shared<int>();
    spawn().call([own = std::make_unique<int>(), early] { *early = ++*own; });
    std::optional saved = *scheduler.snapshot();
    update(0);
    spawn().delay(1).call([late] {});
    CHECK(early.use_count() == 2);
    scheduler.restore(*saved);
    CHECK(late.use_count() == 1);
    update(0);
    CHECK(*early == 2);
    std::optional copy = saved;
    saved.reset();
    scheduler.snapshot(saved.emplace(*copy));
    CHECK(early.use_count() == 2);
    copy.reset();
    CHECK(early.use_count() == 1);
}

GAME_TEST("the captures of a callback with no destructor are rolled back") {
    spawn().loop().delay(1).call([this, count = 0]() mutable { log += std::to_string(++count); });
    update(1);
    const auto saved = *scheduler.snapshot();
    update(2);
    scheduler.restore(saved);
    update(1);
    CHECK(log == "1232");
}

GAME_TEST("the destructor of a dropped callback may use the scheduler") {
    const auto saved = *scheduler.snapshot();
    spawn().delay(1).call([own = std::shared_ptr<void>{nullptr, [this](void*) { spawn().to(&x, 1, 1); }}] {});
    scheduler.restore(saved);
    update(0.5F);
    CHECK(x == 0.5F);
}

GAME_TEST("a snapshot may outlive its scheduler, or be held by one of its callbacks") {
    const auto capture = std::make_shared<int>();
    ez::scheduler_snapshot saved;
    {
        ez::scheduler other;
        other.spawn().set(&log, std::string(40, 'a')).call([capture] {});
        other.snapshot(saved);
        other.spawn().delay(1).call([saved] {});
        other.spawn().delay(1).call([second = *other.snapshot()] {});
    }
    CHECK(capture.use_count() == 1);
    const ez::scheduler_snapshot copy = saved;
    CHECK_FALSE(scheduler.restore(copy));
    CHECK(reported(ez::errc::bad_snapshot, "another scheduler"));
    CHECK((scheduler.snapshot(saved) && scheduler.restore(saved)));
}

GAME_TEST("a snapshot or a restore that is refused changes nothing") {
    auto saved = *scheduler.snapshot();
    const auto line = spawn().to(&x, 8, 1);
    const auto both_are_refused = [&](const char* cause) {
        CHECK(contains(scheduler.snapshot().error().message, cause));
        CHECK((!scheduler.snapshot(saved) && reported(ez::errc::bad_snapshot, cause)));
        CHECK((!scheduler.restore(saved) && reported(ez::errc::bad_snapshot, cause)));
    };
    SECTION("from a callback") {
        spawn().call([&] { both_are_refused("callback"); });
    }
    SECTION("with a live task") {
        const auto task = scheduler.run(wait_a_second());
        both_are_refused("task");
        task.kill();
    }
    SECTION("of another scheduler, or of none") {
        ez::scheduler other;
        CHECK((!scheduler.restore(*other.snapshot()) && reported(ez::errc::bad_snapshot, "another scheduler")));
        CHECK((!scheduler.restore({}) && reported(ez::errc::bad_snapshot, "empty")));
    }
    update(0.5F);
    CHECK(x == 4);
    CHECK((scheduler.restore(saved) && !line.alive()));
}

GAME_TEST("a snapshot survives growth and shrink, and one that is used again makes no heap call") {
    std::vector<float> values(3000);
    const auto spawn_all = [&] {
        for (float& value : values)
            spawn().target(&value).from_to(&value, 0, 8, 1).call([own = std::shared_ptr<int>{}] {});
    };
    spawn().from_to(&x, 0, 8, 1);
    ez::scheduler_snapshot small;
    ez::scheduler_snapshot large;
    scheduler.snapshot(small);
    spawn_all();
    update(0.25F);
    for (int round = 0; round < 2; ++round) scheduler.snapshot(large);
    update(1);
    scheduler.shrink();
    CHECK(heap_calls_in([&] {
              scheduler.restore(small);
              scheduler.update(0.25F);
              scheduler.restore(large);
              scheduler.snapshot(large);
              scheduler.update(0.25F);
          }) == 0);
    CHECK(std::ranges::count(values, 4) == 3000);
}

GAME_TEST("a snapshot that runs out of memory is empty, and the scheduler plays on") {
    ez::scheduler_snapshot saved;
    scheduler.snapshot(saved);
    for (int i = 0; i < 1000; ++i) spawn().delay(1);
    spawn().to(&x, 8, 1);
    CHECK_THROWS_AS(under_heap_cap(100, [&] { scheduler.snapshot(saved); }), std::bad_alloc);
    CHECK((!scheduler.restore(saved) && reported(ez::errc::bad_snapshot, "empty")));
    update(0.5F);
    CHECK(x == 4);
}
