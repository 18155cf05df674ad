// Values that move in memory while they are tweened.
#include <ez/graph.hpp>
#include <memory>
#include <optional>
#include <support/heap.hpp>

#include "moving_world.hpp"
#include "types.hpp"

static_assert(sizeof(ez::animated<float>) <= 16);
static_assert(std::is_nothrow_move_constructible_v<ez::animated<vec2>> &&
              std::is_nothrow_move_assignable_v<ez::animated<vec2>>);

namespace {

struct tile {
    int number = 0;
    ez::animated<vec2> position{};
    ez::animated<ez::color> color{1, 1, 1, 1};
};

struct tile_vector {
    std::vector<tile> all;

    auto find(int number) { return std::ranges::find(all, number, &tile::number); }

    void create(int number) { all.insert(all.begin() + static_cast<std::ptrdiff_t>(all.size() / 2), tile{number}); }
    void destroy(int number) { all.erase(find(number)); }
    ez::animated<vec2>* place(int number) { return &find(number)->position; }
    vec2 value(int number) { return find(number)->position; }

    void shuffle(dice& random) {
        const int choice = all.empty() ? 0 : random.below(4);
        const int mask = random.below(64);
        if (choice == 0) all.reserve(std::min<std::size_t>(all.capacity() + 1, 64));
        if (choice == 1) all.shrink_to_fit();
        if (choice == 2) std::swap(all.front(), all[static_cast<std::size_t>(mask) % all.size()]);
        if (choice == 3)
            std::sort(all.begin(), all.end(),
                      [mask](const tile& a, const tile& b) { return (a.number ^ mask) < (b.number ^ mask); });
    }
};

}  // namespace

TEST_CASE(
    "a vector of animated values that grows, is erased from, sorted and swapped gives the values of fixed addresses") {
    moving::compare_with_fixed_addresses<tile_vector>(300);
}

GAME_TEST("an animated value reads as its value, and can be assigned one while it is tweened") {
    ez::animated<vec2> place{1, 2};
    const vec2 converted = place;
    CHECK(converted == vec2{1, 2});
    spawn().by(&place, {4, 0}, 1);
    update(0.5F);
    CHECK(place->x == 3);
    ez::animated<float> number = 1;
    number += 4;
    number -= 2;
    CHECK(*number == 3);
    place = {3, 7};
    update(0.5F);
    CHECK(*place == vec2{5, 7});
}

GAME_TEST("a copy of an animated value has only the value") {
    ez::animated<float> first;
    ez::animated<float> assigned;
    spawn().to(&first, 8, 1);
    update(0.25F);
    const ez::animated<float> copy = first;
    assigned = first;
    update(0.25F);
    CHECK(*first == 4);
    CHECK(*copy == 2);
    CHECK(*assigned == 2);
}

GAME_TEST("being copied onto ends the tweens of an animated value, unless the copy is of itself or of a plain value") {
    const ez::animated<float> other = 5;
    ez::animated<float> value;
    const ez::animated<float>& same = value;
    const auto s = spawn().to(&value, 8, 1).on_kill(say("killed"));
    update(0.25F);
    value = same;
    value = *other;
    update(0.25F);
    CHECK(*value == 4);
    value = other;
    update(0.25F);
    CHECK((*value == 5 && !s.alive() && log.empty()));
}

GAME_TEST("erasing from a vector that copies its elements leaves no tween on a neighbour") {
    struct copied {
        ez::animated<float> height;
        ~copied() {}  // NOLINT(modernize-use-equals-default): it takes the move away
    };
    std::vector<copied> all(3);
    spawn().to(&all[0].height, 8, 1);
    update(0.25F);
    all.erase(all.begin());
    update(0.25F);
    CHECK((*all[0].height == 0 && *all[1].height == 0));
}

GAME_TEST("a move takes the tweens along, also those still to start, and ends those of the value moved onto") {
    ez::animated<float> source;
    ez::animated<float> target;
    spawn().to(&source, 8, 1).to(&source, 0, 1);
    const auto old = spawn().to(&target, -8, 4).on_kill(say("killed"));
    update(0.25F);
    target = std::move(source);
    CHECK(!old.alive());
    update(1.25F);
    CHECK(*target == 4);
    CHECK(log.empty());
}

GAME_TEST("an animated value that is moved onto itself keeps its tweens") {
    ez::animated<float> value;
    spawn().to(&value, 8, 1);
    std::swap(value, value);
    ez::animated<float>& same = value;
    value = std::move(same);
    update(0.5F);
    CHECK(*value == 4);
}

GAME_TEST("the death of an animated value ends only its own branch") {
    std::vector<tile> tiles(3);
    spawn()
        .stagger(tiles, 0,
                 [this](ez::sequence branch, tile& one) {
                     branch.move(one, {8, 8}, 1).call(say("+"));
                 })
        .call(say("end"));
    update(0.5F);
    tiles.erase(tiles.begin());
    update(0.25F);
    CHECK(tiles[0].position->x == 6);
    update(0.25F);
    CHECK(log == "++end");
}

GAME_TEST("the death of an animated value ends only the sequences that may still write it") {
    std::optional<ez::animated<float>> row{std::in_place};
    const auto s = spawn().to(&*row, 1, 0.25F).call([&] { row.reset(); }).call(say("relayout"));
    const auto later = spawn().delay(1).to(&*row, 0, 1).call(say("too late"));
    s.to(&x, 8, 1);
    update(0.5F);
    CHECK((log == "relayout" && x == 2));
    CHECK_FALSE(later.alive());
}

GAME_TEST("a callback may destroy the animated value of its own sequence") {
    auto value = std::make_unique<ez::animated<float>>();
    const auto s = spawn().shake(value.get(), 1, 2);
    SECTION("a call") {
        s.at(0.5F).call([&] { value.reset(); });
    }
    SECTION("an easing") {
        s.with().to(value.get(), 1, 1, [&](float t) { return t > 0.5F ? value.reset(), t : t; });
    }
    SECTION("on_kill of another, which was killed with it") {
        spawn().delay(9).on_kill([&] { value.reset(); });
        update(0.25F);
        scheduler.all().kill();
    }
    frames(60);
    CHECK(value == nullptr);
    CHECK(scheduler.size() == 0);
}

GAME_TEST("an easing may move the value that a newer tween is taking over") {
    std::vector<ez::animated<vec2>> values(1);
    spawn().to(values.data(), {8, 8}, 1, [&](float t) { return values.reserve(values.capacity() + 1), t; });
    spawn().delay(0.3F).to(values.data(), {2, 1}, 1);
    frames(10, 7);
    CHECK(*values[0] == vec2{2, 1});
}

TEST_CASE("an animated value outlives its schedulers, and may be in two at once") {
    std::vector<ez::animated<vec2>> values(1);
    std::optional<ez::scheduler> first{std::in_place};
    ez::scheduler second;
    first->spawn().to(ez::component<0>(values.data()), 8, 1);
    second.spawn().to(ez::component<1>(values.data()), 4, 1);
    values.resize(50);
    first->update(0.5F);
    first.reset();
    values.resize(500);
    second.update(0.25F);
    CHECK(*values[0] == vec2{4, 1});
    values.clear();
    CHECK(second.size() == 0);
}

GAME_TEST("a fade of an animated colour moves with it, and takes only the alpha") {
    std::vector<tile> tiles(1);
    spawn().color(tiles[0], {0, 0, 0, 1}, 2);
    spawn().fade(tiles[0], 0, 1);
    update(0.5F);
    tiles.resize(100);
    update(1);
    CHECK(*tiles[0].color == ez::color{0.25F, 0.25F, 0.25F, 0});
}

GAME_TEST("an animated value behind accessors moves with its tweens and offsets") {
    std::vector<ez::animated<shapes::point>> values(1);
    spawn().to(values.data(), {8, 4}, 1).with().by(ez::component<1>(values.data()), 3, 1, ez::ease::arc);
    update(0.25F);
    values.resize(100);
    update(0.25F);
    CHECK(*values[0] == shapes::point{4, 5});
    spawn().to(values.data(), {0, 1}, 0.25F);
    frames(60);
    CHECK(*values[0] == shapes::point{0, 1});
    spawn().to(values.data(), {1, 1}, 1);
    values.clear();
    CHECK(scheduler.size() == 0);
}

GAME_TEST("an over-aligned animated value stays aligned in its steps") {
    std::vector<ez::animated<shapes::wide>> values(1);
    spawn().to(values.data(), {8, 4, 12}, 1, [](float t) { return t; });
    values.resize(9);
    update(0.25F);
    CHECK(values[0]->z == 3);
}

TEST_CASE("a graph's binding follows an animated value, and lets go when it dies") {
    std::vector<ez::animated<float>> values(1);
    ez::animator actor{
        *ez::make_graph(ez::graph_document{}.state("a").controller({{"type", "pose"}, {"values", {{"v", 3}}}}))};
    actor.bind("v", values.data());
    values.resize(100);
    actor.update(1);
    CHECK(*values[0] == 3);
    values.erase(values.begin());
    actor.update(1);
    CHECK(*values[0] == 0);
}

GAME_TEST("a steady game of animated values and lookups does not allocate") {
    std::vector<tile> tiles(40);
    const auto round = [&] {
        for (tile& one : tiles)
            spawn().move(one, {x, 1}, 0.1F).with().shake(&one.position, {1, 1}, 0.1F).fade(one, x, 0.1F);
        spawn().to(ez::lookup(ez::key{1}, [this] { return &y; }), 1, 0.1F);
        for (int frame = 0; frame < 15; ++frame) {
            scheduler.update(1 / 60.0F);
            std::rotate(tiles.begin(), tiles.begin() + 7, tiles.end());
        }
    };
    scheduler.reserve(200);
    round();
    CHECK(heap_calls_in(round) == 0);
}
