// Rule 11 for random effects that come back, triggered at random moments: each value ends where it began.
#include "places.hpp"
#include "program.hpp"
#include "seeds.hpp"

namespace {

enum class returning { beat, arc, own_easing, yoyo_loop, yoyo_repeat, from, shake, punch };
enum class keyed { never, always, sometimes };

/// What may be triggered.
struct barrage {
    std::vector<returning> effects;
    keyed keys = keyed::never;
    bool delays = false;
};

template <class Place>
void add_returning(const ez::sequence& s, Place where, returning effect, dice& random) {
    const double length = programs::uneven_times[1 + static_cast<std::size_t>(random.below(5))];
    const int peak = random.below(41) - 20;
    const int passes = random.one_in(3) ? 4 : 2;
    switch (effect) {
        case returning::beat: s.to(where, peak, length, ez::ease::beat); break;
        case returning::arc: s.to(where, peak, length, ez::ease::arc); break;
        case returning::own_easing: s.to(where, peak, length, [](float t) { return t * (1 - t); }); break;
        case returning::yoyo_loop: s.loop(passes, ez::yoyo).to(where, peak, length); break;
        case returning::yoyo_repeat: s.to(where, peak, length, ez::ease::out_quad).repeat(passes, ez::yoyo); break;
        case returning::from: s.from(where, peak, length); break;
        case returning::shake: s.shake(where, peak, length); break;
        case returning::punch: s.punch(where, peak, length); break;
    }
}

template <class Game>
std::string damage_by(const barrage& allowed, std::uint64_t seed) {
    constexpr int rest = 3;
    dice random{seed};
    Game g;
    g.set(rest);
    for (int triggers = 2 + random.below(6); triggers > 0; --triggers) {
        const returning effect =
            allowed.effects[static_cast<std::size_t>(random.below(static_cast<int>(allowed.effects.size())))];
        const ez::sequence s = g.spawn();
        // Offsets have their own key, since one that replaced a tween would leave the value where that was killed.
        if (allowed.keys == keyed::always || (allowed.keys == keyed::sometimes && random.one_in(2)))
            s.replace(effect < returning::shake ? "tween" : "offset");
        if (allowed.delays && random.one_in(3)) s.delay(0.11);
        add_returning(s, g.where(), effect, random);
        for (int frames = random.one_in(5) ? 0 : random.below(14); frames > 0; --frames)
            g.scheduler.update(programs::uneven_frame(random));
        g.check();
    }
    for (int i = 0; i < 1000 && g.scheduler.size() > 0; ++i) g.scheduler.update(programs::uneven_frame(random));
    if (g.scheduler.size() > 0) return "it never ends";
    return programs::difference({g.value()}, {rest}, 0);
}

void check_rest(const barrage& allowed) {
    CAPTURE(allowed.effects, allowed.keys, allowed.delays);
    programs::check_programs(100, [&](std::uint64_t seed) {
        switch (seed % 5) {
            case 0: return damage_by<places::pointer_game<float>>(allowed, seed);
            case 1: return damage_by<places::pointer_game<double>>(allowed, seed);
            case 2: return damage_by<places::property_game>(allowed, seed);
            case 3: return damage_by<places::lookup_game>(allowed, seed);
            default: return damage_by<places::animated_game>(allowed, seed);
        }
    });
}

}  // namespace

TEST_CASE("an effect that replaces itself by its key at random moments comes to rest") {
    using enum returning;
    check_rest({{GENERATE(beat, arc, own_easing, yoyo_loop, yoyo_repeat, from, shake, punch)}, keyed::always, true});
}

TEST_CASE("flashes, froms and offsets that are triggered at random moments come to rest") {
    using enum returning;
    SECTION("flashes") { check_rest({{beat, arc, own_easing}, keyed::never, true}); }
    SECTION("froms") { check_rest({{from}, keyed::sometimes, true}); }
    SECTION("offsets") { check_rest({{shake, punch}, keyed::sometimes, true}); }
    SECTION("flashes under offsets") { check_rest({{beat, arc, shake, punch}, keyed::never, true}); }
}

TEST_CASE("whatever comes back and is triggered at random moments comes to rest") {
    using enum returning;
    const keyed keys = GENERATE(keyed::never, keyed::always, keyed::sometimes);
    const bool delays = GENERATE(false, true);
    SECTION("flashes") { check_rest({{beat, arc, own_easing}, keys, delays}); }
    SECTION("yoyos") { check_rest({{yoyo_loop, yoyo_repeat}, keys, delays}); }
    SECTION("all of them") {
        check_rest({{beat, arc, own_easing, yoyo_loop, yoyo_repeat, from, shake, punch}, keys, delays});
    }
}
