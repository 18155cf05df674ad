// Rule 13 for random loops that play beside other steps on one vector and on its components.
#include "seeds.hpp"

namespace {

template <class Place, class Value>
void add_tangled_step(const ez::sequence& s, Place where, Value amount, dice& random) {
    const double length = (1 + random.below(4)) / 8.0;
    const int kind = random.below(6);
    if (kind < 2) s.to(where, amount, length);
    else if (kind < 4) s.by(where, amount, length);
    else if (kind == 4) s.punch(where, amount, length);
    else s.delay(length);
}

ez::sequence spawn_tangle(game& g, vec2& value, dice random) {
    const ez::sequence s = g.spawn().keep();
    int open_loops = 0;
    for (int steps = 3 + random.below(7); steps > 0; --steps) {
        if (random.one_in(2)) s.with();
        if (open_loops < 2 && random.one_in(3)) {
            s.loop(2 + random.below(2), static_cast<ez::loop_mode>(random.below(3)));
            ++open_loops;
        }
        const vec2 amount{static_cast<float>(random.below(19) - 9), static_cast<float>(random.below(19) - 9)};
        const int part = random.below(3);
        if (part == 0) add_tangled_step(s, &value, amount, random);
        else add_tangled_step(s, part == 1 ? &value.x : &value.y, amount.x, random);
        if (open_loops > 0 && random.one_in(2)) {
            s.end_loop();
            --open_loops;
        }
    }
    return s;
}

}  // namespace

TEST_CASE("going back through random tangles gives the values of going forwards, and leaves no damage") {
    programs::check_programs(600, [](std::uint64_t seed) {
        game g;
        vec2 forwards{};
        vec2 back{};
        const ez::sequence plain = spawn_tangle(g, forwards, dice{seed}).pause();
        const ez::sequence returning = spawn_tangle(g, back, dice{seed});
        dice random{~seed};
        const int all_frames = static_cast<int>(plain.duration() * 32);
        const int frame = random.below(all_frames);
        const int further = random.below(all_frames - frame);
        // No step starts or ends at such a time.
        const double time = frame / 32.0 + 1 / 128.0;
        plain.seek(time);
        returning.seek(time + further / 32.0);
        if (random.one_in(2)) {
            returning.seek(time);
        } else {
            returning.backwards();
            g.frames(further, 32);
        }
        const vec2 reached = back;
        returning.restart();
        return programs::difference({reached.x, reached.y, back.x, back.y}, {forwards.x, forwards.y, 0, 0}, 1e-3);
    });
}
