// `clip`: plays a clip on shadows of the bound values, and mixes those in by the state's weight.
#pragma once

#include <ez/graph/clip_steps.hpp>
#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class clip_controller final : public controller {
public:
    struct settings {
        std::vector<clip_step> steps;
        names values;
        std::vector<std::uint32_t> channels;  ///< For each of `values`.
    };

    explicit clip_controller(const settings& own) : own_(own), shadows_(own.channels.size()) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "steps"});
        settings own;
        own.steps = clip_reader{}.read_steps(in["steps"]);
        if (!in.failed()) list_values(shop, in, own.steps, own);
        return blueprint_of<clip_controller>(std::move(own));
    }

    void enter(context& state) override { start(detail_core(state), state.elapsed()); }

    /// The animator's clips share a scheduler, so each is paused while the others play.
    void update(context& state, float dt, float weight) override {
        animator_core& core = detail_core(state);
        if (bindings_seen_ != core.bindings_changed) start(core, max_of(0.0F, state.elapsed() - dt));
        if (playing_.alive()) {
            playing_.play();
            extras_of(core).clips.update(dt);
            playing_.pause();
        }
        for (std::size_t i = 0; i < shadows_.size() && bindings_seen_ == core.bindings_changed; ++i) {
            if (shadows_[i]) core.channels[own_.channels[i]].add_shadow(*shadows_[i], weight);
        }
    }

    void exit(context& /*state*/) override { playing_.kill(); }

private:
    static void list_values(workshop& shop, const reader& in, const std::vector<clip_step>& steps, settings& own) {
        for (const clip_step& next : steps) {
            list_values(shop, in, next.steps, own);
            if (next.kind != clip_step::type::value) continue;
            const std::uint32_t index = shop.channel_for(in, next.name, next.action.value.count);
            if (own.values.add(next.name) == own.channels.size()) own.channels.push_back(index);
        }
    }

    void start(animator_core& core, float elapsed) {
        playing_.kill();
        const bool rebound = std::exchange(bindings_seen_, core.bindings_changed) != core.bindings_changed;
        for (std::size_t i = 0; i < shadows_.size(); ++i) {
            const bound_value* value = core.channels[own_.channels[i]].value();
            if (rebound) shadows_[i] = value != nullptr ? value->make_shadow() : nullptr;
            else if (value != nullptr) value->reset_shadow(*shadows_[i]);
        }
        playing_ = extras_of(core).clips.spawn().pause();
        add_clip_steps(playing_, own_.steps, 1, loop_mode::restart, [&](const clip_step& next) {
            if (next.kind != clip_step::type::value)
                return add_callback_step(playing_, next, core.bound.find(next.name));
            const bound_value* shadow = shadows_[own_.values.find(next.name)].get();
            if (shadow != nullptr) shadow->add_step(playing_, next.action);
            return shadow != nullptr;
        });
        if (elapsed > 0) playing_.seek(elapsed);
    }

    const settings& own_;
    std::vector<std::unique_ptr<bound_value>> shadows_;
    sequence playing_;
    std::uint32_t bindings_seen_ = no_index;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
