// The data of an animator.
#pragma once

#include <ez/graph/controller.hpp>
#include <ez/graph/definition.hpp>
#include <ez/graph/mixer.hpp>
#include <ez/graph/variables.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A state or a group that is playing. A state that fades into itself is here twice.
struct layer {
    const state_node* node = nullptr;
    controller* player = nullptr;  ///< Owned by the graph, or by the animator's cast.
    ticks entered = 0;
    ticks updated = 0;
    float weight = 1;  ///< When the present fade began.
    bool announced = false;
};

/// It lies within the animator, so that an update follows no pointer to it. What works on it is in `playing_states.hpp`
/// and `stepper.hpp`.
struct animator_core {
    ticks now = 0;
    ticks quiet_until = -1;              ///< Nothing can happen before this time.
    const pose_values* still = nullptr;  ///< Until then, holding these is all there is to do.
    bool updating = false;
    bool reload_waits = false;
    bool may_interrupt = false;  ///< The route has yet to take its first transition.
    bool replan = false;
    std::uint32_t current = 0;  ///< In `layers`.
    std::vector<mixer_channel> channels;
    std::vector<layer> layers;
    const edge_node* fade = nullptr;
    ticks fade_began = 0;
    std::vector<layer> groups;
    std::uint32_t goal = no_index;
    std::uint32_t next_hop = no_index;

    graph definition;
    variable_values values;
    binding_list bound;
    std::unique_ptr<animator_extras> more;
    void* game_object = nullptr;
    std::uint64_t seed = 0;
    std::uint32_t draws = 0;
    std::uint32_t bindings_changed = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
