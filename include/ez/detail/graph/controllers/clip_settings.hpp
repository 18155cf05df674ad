// Reads a `clip` controller.
#pragma once

#include <ez/detail/graph/controllers/clip_playback.hpp>
#include <ez/detail/graph/controllers/loader.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct clip_settings {
    struct value {
        std::uint32_t channel;
        bool from_present;  ///< It starts from the value as it is, since it ends where it does whatever it finds.
    };

    std::vector<clip_step> steps;
    names value_names;
    std::vector<value> values;
    names given;
    std::size_t cue_count = 0;
    bool loop = false;
    std::shared_ptr<clip_stage> stage;

    clip_settings(workshop& shop, const reader& in) : loop(in["loop"].flag_or(false)) {
        in.only({"type", "steps", "file", "loop"});
        if (!shop.stage) shop.stage = std::make_shared<clip_stage>();
        stage = shop.stage;
        if (in["file"].present()) read_file(shop, in);
        else steps = clip_reader{}.read_steps(in["steps"]);
        if (!in.failed()) list_names(shop, in, steps, false);
    }

private:
    void read_file(const workshop& shop, const reader& in) {
        const reader file = in["file"];
        if (in["steps"].present()) in.fail("a clip has either \"steps\" or \"file\".");
        for (const params::field& known : shop.types.clips()) {
            std::optional<error> checked_already;
            if (known.key == file.text()) return void(steps = clip_reader{}.read_steps({known.value, checked_already}));
        }
        file.fail("no clip " + in_quotes(file.text()) +
                      ". Load the graph with load_graph_file, or add the clip with controllers::add_clip.",
                  errc::unknown_name);
    }

    void list_names(workshop& shop, const reader& in, std::vector<clip_step>& list, bool repeats) {
        for (clip_step& next : list) {
            list_names(shop, in, next.steps, repeats || next.count != 1);
            if (next.kind == clip_step::type::event || next.kind == clip_step::type::wait)
                ++cue_count, shop.data.other_bindings.add(next.name);
            if (next.kind != clip_step::type::value) continue;
            value_step& action = next.action;
            if (!next.given.empty()) given.add(next.given);
            if (!next.given.empty() && shop.data.variables.known.find(next.given) == no_index)
                shop.data.other_bindings.add(next.given);
            const std::uint32_t channel = shop.channel_for(in, next.name, action.value);
            action.value = {shop.numbered(action.value), action.value.count};
            const bool arrives =
                action.verb == value_verb::spring || (action.verb == value_verb::to && action.shape(1) == 1);
            if (value_names.add(next.name) == values.size()) values.push_back({channel, arrives && !repeats});
        }
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
