// Which properties and lookups are the same value, and what a lookup does when it finds nothing.
#include <ez/graph.hpp>
#include <optional>
#include <support/test.hpp>

namespace {

enum class unit_id { first, second };

// NOLINTBEGIN(readability-identifier-naming)
struct drawable {
    virtual ~drawable() = default;
};

class transformable {
public:
    [[nodiscard]] const vec2& getPosition() const noexcept { return position_; }
    vec2& getPosition() noexcept { return position_; }
    void setPosition(float first, float second) { position_ = {first, second}; }
    void setPosition(const vec2& to) noexcept { position_ = to; }
    void setPosition(const char* /*anchor*/) {}
    float scale() { return scale_; }
    transformable& setScale(double to) { return scale_ = static_cast<float>(to), *this; }
    [[nodiscard]] float get_rotation() const { return rotation_; }
    void set_rotation(float to, bool /*notify*/ = true) { rotation_ = to; }

private:
    vec2 position_{};
    float scale_ = 0;
    float rotation_ = 0;
};
// NOLINTEND(readability-identifier-naming)

struct actor_node : drawable, virtual transformable {};

struct keyed_dial {
    float level = 0;

    auto place() {
        return ez::property(
            ez::key{this, "level"}, [this] { return level; }, [this](float to) { level = to; });
    }
};

/// A game whose one value may be gone.
struct vanishing : game {
    std::optional<float> value = 0.0F;

    auto place() {
        return ez::lookup(ez::key{unit_id::first, "value"}, [this] { return value ? &*value : nullptr; });
    }
};

}  // namespace

template <>
struct ez::parts<keyed_dial> {
    static auto scale(keyed_dial& dial) { return dial.place(); }
};

TEST_CASE("keys are equal by what they name, and not by where the name lies") {
    const int object = 0;
    CHECK(ez::key{&object, "hue"} == ez::key{&object, std::string{"hue"}});
    CHECK(ez::key{&object, "hue"} != ez::key{&object, "hug"});
    CHECK(ez::key{&object, "hue"} != ez::key{&object});
    CHECK(ez::key{std::string{"menu"}.c_str()} == ez::key{std::string{"menu"}});
    CHECK(ez::key{&object} != ez::key{reinterpret_cast<std::uintptr_t>(&object)});
    CHECK(ez::key{&object, 0, "hue"} != ez::key{&object + 1, 0, "hue"});
    CHECK(ez::key{&object, 0} != ez::key{&object, 1});
    STATIC_REQUIRE(ez::key{unit_id::second, "a"} == ez::key{1, "a"});
    STATIC_REQUIRE(ez::key{unit_id::first} != ez::key{unit_id::second});
}

GAME_TEST("properties and lookups with one key are one value, whatever they capture") {
    const std::string name = "x";
    const ez::key named{this, name};
    spawn().to(ez::property(
                   named, [this, name] { return x; }, [this](float to) { x = to; }),
               100, 2);
    SECTION("a property") {
        spawn().to(ez::property(
                       named, [&] { return x; }, [&](float to) { x = to; }),
                   8, 1);
    }
    SECTION("a lookup") {
        spawn().to(ez::lookup(named, [&] { return &x; }), 8, 1);
    }
    frames(120);
    CHECK(x == 8);
}

GAME_TEST("properties with different keys are different values, though they capture the same") {
    float sum = 0;
    for (const char* name : {"a", "b"})
        spawn().to(ez::property(
                       ez::key{this, name}, [] { return 0.0F; }, [&](float to) { sum += to; }),
                   1, 1);
    update(1);
    CHECK(sum == 2);
}

GAME_TEST("a shortcut is the same value as the keyed property that parts gives") {
    keyed_dial dial;
    spawn().scale(dial, 100, 2);
    spawn().to(dial.place(), 8, 1);
    frames(120);
    CHECK(dial.level == 8);
}

GAME_TEST("a property of member functions picks the setter of its value, and is the same value as the shortcut") {
    actor_node one;
    actor_node other;
    spawn().move(one, {100, 100}, 2).with().move(other, {4, 4}, 2).with().scale(one, 100, 2);
    spawn().to(ez::property(&one, &actor_node::getPosition, &actor_node::setPosition), {8, 2}, 1);
    spawn().to(ez::property{static_cast<transformable*>(&one), &transformable::scale, &transformable::setScale}, 3, 1);
    frames(120);
    CHECK(one.getPosition() == vec2{8, 2});
    CHECK(one.scale() == 3);
    CHECK(other.getPosition() == vec2{4, 4});
}

GAME_TEST("the shortcuts find a setter that has further arguments with defaults") {
    actor_node one;
    spawn().rotate(one, 100, 2);
    spawn().rotate(&one, 8, 1);
    frames(120);
    CHECK(one.get_rotation() == 8);
}

GAME_TEST("a property of a null object, and an empty lookup, are reported") {
    spawn().to(ez::property(static_cast<actor_node*>(nullptr), &actor_node::scale, &actor_node::setScale), 1, 1);
    CHECK(reported(ez::errc::null_argument, "to()"));
    spawn().by(ez::lookup(ez::key{1}, std::function<float*()>{}), 1, 1);
    CHECK(reported(ez::errc::null_argument, "by()"));
}

TEST_CASE_METHOD(vanishing, "a lookup that gives null ends its sequence as a binding does") {
    const int played = GENERATE(0, 10);
    const int then = GENERATE(0, 1, 2, 3);
    const auto s = spawn().on_kill(say("killed")).on_complete(say("complete"));
    SECTION("to") { s.to(place(), 8, 1); }
    SECTION("at a speed") { s.to(place(), 8, ez::per_second(8)); }
    SECTION("from") { s.from(place(), 8, 1); }
    SECTION("spring") { s.spring(place(), 8); }
    SECTION("by") { s.by(place(), 8, 1); }
    SECTION("shake under a to") { s.shake(place(), 8, 1).with().to(place(), 8, 1); }
    SECTION("a motion") { s.tween(ez::tween{0.0F, 8.0F, 1}, place()); }
    SECTION("followed by to") { s.to(&x, ez::follow(place()), 1); }
    SECTION("followed by a spring") { value = 8.0F, s.spring(&x, ez::follow(place())); }
    s.call(say("too late"));
    frames(played);
    value.reset();
    if (then == 0) update(0.1F);
    if (then == 1) update(100);
    if (then == 2) s.complete();
    if (then == 3) s.kill();
    CHECK(log == "killed");
    CHECK(!s.alive());
}

TEST_CASE_METHOD(vanishing, "a from on a lookup that is null already ends its sequence in the next update") {
    value.reset();
    spawn().from(place(), 8, 1).call(say("too late")).on_kill(say("killed"));
    update(2);
    CHECK(log == "killed");
}

TEST_CASE_METHOD(vanishing, "a lookup may find its value only once its step starts") {
    value.reset();
    spawn().call([this] { value = 2.0F; }).to(place(), 8, ez::per_second(2));
    update(1);
    CHECK(value == 4);
}

TEST_CASE_METHOD(vanishing, "a null lookup ends only the nested sequence that has it") {
    spawn().then(spawn().to(place(), 8, 1).call(say("inner"))).call(say("outer"));
    update(0.5F);
    value.reset();
    frames(30);
    CHECK(log == "outer");
}

TEST_CASE_METHOD(vanishing, "a graph's binding skips a lookup that gives null") {
    ez::animator actor{
        *ez::make_graph(ez::graph_document{}.state("a").controller({{"type", "pose"}, {"values", {{"v", 3}}}}))};
    actor.bind("v", place()).update(1);
    CHECK(value == 3);
    value.reset();
    actor.update(1);
    value = 0.0F;
    actor.update(1);
    CHECK(value == 3);
}

GAME_TEST("a lookup that throws kills its own sequence") {
    spawn().to(ez::lookup(ez::key{1}, []() -> float* { throw std::runtime_error{"no such entity"}; }), 1, 1);
    spawn().to(&x, 8, 1);
    CHECK_THROWS_WITH_TEXT(update(0.5F), "no such entity");
    CHECK(x == 4);
    CHECK(scheduler.size() == 1);
}

TEST_CASE("keys tell a value from the object that it starts, and from its own first component") {
    struct {
        vec2 position;
        int health;
    } plain{};
    struct {
        ez::animated<vec2> position;
    } moving;
    struct {
        bool visible;
    } flagged{};
    CHECK(ez::key{&plain} != ez::key{&plain.position});
    CHECK(ez::key{&plain} != ez::key{&plain.position.x});
    CHECK(ez::key{&plain.position} != ez::key{&plain.position.x});
    CHECK(ez::key{&plain, "flash"} != ez::key{&plain.position, "flash"});
    CHECK(ez::key{&plain, 1} != ez::key{&plain.position, 1});
    CHECK(ez::key{&moving} != ez::key{&moving.position});
    CHECK(ez::key{&flagged} != ez::key{&flagged.visible});
    CHECK(ez::key{&plain.position} == ez::key{&std::as_const(plain.position)});
    CHECK(ez::key{&moving.position} == ez::key{&*moving.position});
}

TEST_CASE("an object is one key through a pointer to its base, to void or to an undefined type") {
    struct undefined;
    actor_node one;
    CHECK(ez::key{&one} == ez::key{static_cast<drawable*>(&one)});
    CHECK(ez::key{&one} == ez::key{static_cast<void*>(&one)});
    CHECK(ez::key{&one} == ez::key{reinterpret_cast<const undefined*>(&one)});
}

GAME_TEST("effects that replace by an object and by its first member leave each other alone") {
    struct {
        vec2 position;
        float flash;
    } hero{};
    spawn().replace(&hero).to(&hero.flash, 8, 1);
    spawn().replace(&hero.position).to(&hero.position, {4, 0}, 1);
    update(0.5F);
    spawn().replace(&hero.position);
    update(0.5F);
    CHECK(hero.flash == 8);
    CHECK(hero.position.x == 2);
}
