// The components of EnTT, behind lookups and as animated values.
#include <entt/entity/registry.hpp>
#include <place/moving_world.hpp>

namespace {

/// Destroying an entity moves the last component into its place, and sorting moves them all.
template <class Component>
struct entities {
    entt::registry registry;
    std::vector<entt::entity> all;

    [[nodiscard]] entt::entity entity(int number) const { return all[static_cast<std::size_t>(number)]; }

    void create(int /*number*/) { registry.emplace<Component>(all.emplace_back(registry.create())); }
    void destroy(int number) { registry.destroy(entity(number)); }
    vec2 value(int number) { return registry.get<Component>(entity(number)); }

    void shuffle(dice& random) {
        const auto mask = static_cast<std::uint32_t>(random.below(64));
        registry.sort<Component>([mask](entt::entity a, entt::entity b) {
            return (entt::to_integral(a) ^ mask) < (entt::to_integral(b) ^ mask);
        });
    }

    auto place(int number) {
        const entt::entity one = entity(number);
        if constexpr (std::same_as<Component, vec2>)
            return ez::lookup(ez::key{one, "position"}, [this, one] { return registry.try_get<vec2>(one); });
        else return &registry.get<Component>(one);
    }
};

}  // namespace

TEST_CASE("lookups into EnTT give the values of fixed addresses") {
    moving::compare_with_fixed_addresses<entities<vec2>>(150, moving::rounding_of_lookups);
}

TEST_CASE("animated components of EnTT give the values of fixed addresses") {
    moving::compare_with_fixed_addresses<entities<ez::animated<vec2>>>(150);
}

GAME_TEST("a lookup never animates the entity that takes the place of its own") {
    entities<vec2> world;
    world.create(0);
    world.create(1);
    spawn().to(world.place(0), {8, 8}, 1).call(say("arrived")).on_kill(say("killed"));
    update(0.25F);
    world.destroy(0);
    world.create(2);
    update(1);
    CHECK(world.value(1) == vec2{});
    CHECK(world.value(2) == vec2{});
    CHECK(log == "killed");
}
