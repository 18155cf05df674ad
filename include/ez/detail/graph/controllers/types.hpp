// The list of the built-in controllers, and picking the one that a "type" names.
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

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The built-in types, in the order of the editor's menu.
inline constexpr variety controller_types[] = {pose_controller,      keyframes_controller, clip_controller,
                                               animation_controller, blend_controller,     switch_controller,
                                               random_controller,    graph_controller};

static_assert(std::size(controller_types) <= saved_reader::most_types);

/// Null if no built-in type has this name.
inline const variety* find_controller_type(std::string_view name) noexcept {
    for (const variety& type : controller_types) {
        if (type.name == name) return &type;
    }
    return nullptr;
}

inline driver_plan read_controller(controller_loader& loader, const reader& in) {
    in.expect(params::type::fields, "an object with a \"type\"");
    const reader type = in["type"];
    const std::string_view name = type.text();
    if (const controllers::factory* own = loader.own_type(name)) {
        if (!*own) type.fail("the factory of this type is empty.", errc::null_argument);
        loader.data.may_hold = loader.data.has_own_controllers = true;
        const auto make = [factory = *own, settings = in.value()] {
            std::unique_ptr<controller> made = factory(settings);
            return made ? std::make_unique<own_driver>(std::move(made)) : nullptr;
        };
        return {make, {}, {.every_update = true}, endless};
    }
    if (const variety* known = find_controller_type(name)) return known->read(loader, in.as(known->fields));
    type.fail_unknown("controller type", name, [&](suggestion& nearest) {
        for (const auto& own : loader.types.added()) nearest.consider(own.first);
        for (const variety& known : controller_types) nearest.consider(known.name);
    });
    return {};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
