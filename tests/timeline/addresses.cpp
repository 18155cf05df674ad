// Rule 15 needs all to be the same wherever the game's values lie in memory.
#include <bit>

#include "seeds.hpp"

namespace {

template <class Place, class Value>
void add_any_step(game& g, const ez::sequence& s, Place where, Value amount, dice& random) {
    const float length = random.between(0.05F, 0.6F);
    switch (random.below(8)) {
        case 0: s.by(where, amount, length); break;
        case 1: s.shake(where, amount, length); break;
        case 2: s.punch(where, amount, length); break;
        case 3: s.spring(where, amount); break;
        case 4: g.scheduler.stop(where); break;
        default: s.to(where, amount, length);
    }
}

/// Random steps on a vector and its components. Gives every callback and every bit.
std::string play_on(vec3& value, dice random) {
    game g;
    value = {};
    for (int round = 0; round < 24; ++round) {
        const auto note = [&](const char* what) {
            return [&g, text = what + std::to_string(round)] { g.log += text; };
        };
        const ez::sequence s =
            g.spawn().on_interrupted(note(" lost ")).on_complete(note(" done ")).on_kill(note(" killed "));
        const vec3 amount{random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)};
        const std::array parts{&value.x, &value.y, &value.z};
        if (random.one_in(4)) add_any_step(g, s, &value, amount, random);
        else add_any_step(g, s, parts[static_cast<std::size_t>(random.below(3))], amount.x, random);
        if (random.one_in(3)) s.replace(random.below(2));
        if (random.one_in(2)) g.update(random.one_in(8) ? 2 : 0.03F);
        const vec3 speed = g.scheduler.velocity_of(&value);
        for (const float part : {value.x, value.y, value.z, speed.x, speed.y, speed.z})
            g.log += " " + std::to_string(std::bit_cast<std::uint32_t>(part));
    }
    return g.log;
}

}  // namespace

TEST_CASE("the address of a vector changes no bit and no order of callbacks") {
    programs::check_programs(150, [](std::uint64_t seed) -> std::string {
        std::array<vec3, 4> values{};
        const std::string first = play_on(values[0], dice{seed});
        for (vec3& value : values) {
            const std::string other = play_on(value, dice{seed});
            const auto same = static_cast<std::size_t>(std::ranges::mismatch(first, other).in1 - first.begin());
            if (other != first) return "it differs at " + first.substr(same - std::min<std::size_t>(same, 8), 40);
        }
        return {};
    });
}
