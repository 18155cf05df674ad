// What the public headers of graphs name without defining.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>
#include <ez/detail/core/number.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

class animation;
class animation_set;
class animator;
class clip;

namespace detail {

struct animator_core;
struct animator_extras;
struct clip_step;
struct controller_loader;
class driver;
struct driver_plan;
struct graph_data;
class own_driver;
class reader;
struct snapshot_data;
struct state_moment;
struct state_node;

inline constexpr std::uint32_t no_index = ~0U;

/// A static that is never destroyed, since the game's own statics may use it as they are.
template <object T>
union immortal {
    T value;

    template <class... Args>
    explicit immortal(Args&&... args) : value(std::forward<Args>(args)...) {}
    ~immortal() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
};

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
