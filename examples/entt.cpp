// Tweens as EnTT components, with no scheduler: they are plain values, so a snapshot copies them too.
#include <entt/entt.hpp>
#include <ez/ez.hpp>
#include <span>

#include "stagecraft.hpp"

int main() {
    entt::registry world;
    // An owning group keeps both kinds of component in the same order.
    const auto moving = world.group<ez::tween<vec2>, vec2>();
    constexpr std::size_t count = 5000;
    for (std::size_t i = 0; i < count; ++i) {
        const entt::entity one = world.create();
        world.emplace<vec2>(one);
        world.emplace<ez::tween<vec2>>(one, vec2{}, vec2{static_cast<float>(i), 8}, 1, ez::ease::in_quad);
    }

    // EnTT stores components in pages, each of which is one span.
    constexpr std::size_t page = entt::component_traits<vec2>::page_size;
    for (int frame = 0; frame < 30; ++frame) {
        for (std::size_t first = 0; first < moving.size(); first += page) {
            const std::size_t size = std::min(page, moving.size() - first);
            ez::step(std::span{world.storage<ez::tween<vec2>>().raw()[first / page], size}, frame_time,
                     std::span{world.storage<vec2>().raw()[first / page], size});
        }
    }

    std::size_t on_course = 0;
    moving.each([&](const ez::tween<vec2>& way, const vec2& place) {
        on_course += place.x == way.sample(1).x / 4 && place.y == 2 ? 1U : 0U;
    });
    return conclude(on_course == count, "half way through in_quad, all have gone a quarter of their way");
}
