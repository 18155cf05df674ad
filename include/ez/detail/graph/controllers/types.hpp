// Picks the controller that a "type" names.
#pragma once

#include <ez/detail/graph/controllers/animation.hpp>
#include <ez/detail/graph/controllers/blend.hpp>
#include <ez/detail/graph/controllers/clip.hpp>
#include <ez/detail/graph/controllers/graph.hpp>
#include <ez/detail/graph/controllers/keyframes.hpp>
#include <ez/detail/graph/controllers/own.hpp>
#include <ez/detail/graph/controllers/pose.hpp>
#include <ez/detail/graph/controllers/random.hpp>
#include <ez/detail/graph/controllers/switch.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline blueprint read_controller(workshop& shop, const reader& in) {
    static constexpr std::pair<std::string_view, blueprint (*)(workshop&, const reader&)> built_in[] = {
        {"pose", &pose_driver::read},     {"keyframes", &keyframes_driver::read}, {"random", &random_driver::read},
        {"switch", &switch_driver::read}, {"blend", &blend_driver::read},         {"graph", &graph_driver::read},
        {"clip", &clip_driver::read},     {"animation", &animation_driver::read}};
    in.expect(params::type::fields, "an object with a \"type\"");
    const reader type = in["type"];
    const std::string_view name = type.text();
    for (const auto& own : shop.types.added()) {
        if (own.first != name) continue;
        if (!own.second) type.fail("the factory of this type is empty.", errc::null_argument);
        shop.data.may_hold = shop.data.has_own_controllers = true;
        const auto make = [factory = own.second, settings = in.value()] {
            std::unique_ptr<controller> made = factory(settings);
            return made ? std::make_unique<own_driver>(std::move(made)) : nullptr;
        };
        return {make, {}, {.every_update = true}, endless};
    }
    for (const auto& known : built_in) {
        if (known.first == name) return known.second(shop, in);
    }
    type.fail_unknown("controller type", name, [&](suggestion& nearest) {
        for (const auto& own : shop.types.added()) nearest.consider(own.first);
        for (const auto& known : built_in) nearest.consider(known.first);
    });
    return {};
}

}}}  // namespace ez::detail
