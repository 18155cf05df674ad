// `animation`: plays an imported animation.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field animation[] = {type, name_of("name", name_kind::animation, "An imported one.").required()};

}  // namespace keys

class animation_driver final : public driver {
public:
    struct played_track {
        const animation_track* track;
        std::uint32_t channel;
        quad first;  ///< In an additive layer, the value at its start; for a rotation, the inverse.
    };

    struct settings {
        std::shared_ptr<const animation_data> source;
        std::vector<played_track> tracks;  ///< Those that the mask lets through.
        bool additive;
    };

    static constexpr bool stateless = true;

    explicit animation_driver(const settings& own) noexcept : own_(own), source_(*own.source) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        const reader name = in["name"];
        const std::vector<animation>& known = loader.types.animations();
        const auto found =
            std::find_if(known.begin(), known.end(), [&](const animation& one) { return one.name() == name.text(); });
        if (known.empty())
            name.fail("no animation " + in_quotes(name.text()) +
                          ". Add the file's animations to the graph's controllers: types.add(*loaded).",
                      errc::unknown_name);
        if (found == known.end()) {
            name.fail_unknown("animation", name.text(), [&](suggestion& nearest) {
                for (const animation& one : known) nearest.consider(one.name());
            });
            return {};
        }
        settings own{detail_data(*found), {}, loader.data.layers[loader.state->layer].additive};
        for (const animation_track& track : own.source->tracks) {
            if (((layers_for(loader.data.source, track.name) >> loader.state->layer) & 1U) == 0) continue;
            const quad first = own.source->sample(track, 0);
            own.tracks.push_back({&track, loader.channel_for(in, track.name, track.width),
                                  track.is_rotation ? quad{-first[0], -first[1], -first[2], first[3]} : first});
            if (track.is_rotation) loader.data.channels[own.tracks.back().channel].is_rotation = true;
        }
        if (own.tracks.empty()) loader.warn(in, "it drives nothing that its layer's mask lets through.");
        return plan_of<animation_driver>(std::move(own), {.every_update = true}, detail_data(*found)->length);
    }

    [[nodiscard]] driver_timing timing(const state_moment& /*at*/) override { return {source_.length}; }

    void travel(const state_moment& at, ticks before, float weight) override {
        for (const played_track& played : own_.tracks) {
            add_travel(at, played.channel, before, period(at), weight,
                       [&](float time) { return source_.sample(*played.track, time); });
        }
    }

    void mix(const state_moment& at, float weight) override {
        if (weight <= 0) return;
        const float time = seconds_of(at.loop ? phase_of(at.elapsed, period(at), true) : at.phase());
        const mixer_channel* all = at.core.channels.data();
        std::uint32_t times = no_index;
        track_span keys;
        for (const played_track& played : own_.tracks) {
            const mixer_channel& channel = all[played.channel];
            if (channel.value() == nullptr) continue;
            const animation_track& track = *played.track;
            if (std::exchange(times, track.times) != track.times) keys = span_at(source_.times[times], time);
            quad value = track.at(keys);
            if (own_.additive && !channel.is_discrete())
                value = track.is_rotation ? rotation_product(played.first, value) : add_scaled(value, played.first, -1);
            channel.add(at.into[played.channel], value, weight);
        }
    }

private:
    /// In a looping state that is longer than it, it loops by itself.
    [[nodiscard]] ticks period(const state_moment& at) const noexcept {
        if (!at.loop) return 0;
        return at.length == 0 || source_.length < 0.99 * at.length ? source_.length : at.length;
    }

    const settings& own_;
    const animation_data& source_;
};

inline constexpr variety animation_controller{"animation", keys::animation, "Plays an imported animation.",
                                              &animation_driver::read};

}}}  // namespace ez::detail
