// `animation`: plays an imported animation.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field animation[] = {
    type, name_of("name", name_kind::animation, "An imported one.").required(),
    field{"from", number_or_word, "The second of the animation at which it starts."}.among("first_key "),
    field{"to", number, "The second at which it ends; by default its last."}.usually(-1)};

}  // namespace keys

class animation_driver final : public driver {
public:
    struct played_track {
        const animation_track* track;
        std::uint32_t channel;
        quad first;  ///< In an additive layer, the value at its start; for a rotation, the inverse.
    };

    struct settings {
        animation_data source;
        std::vector<played_track> tracks;  ///< Those that the mask lets through.
        bool additive;
    };

    static constexpr bool stateless = true;

    explicit animation_driver(const settings& own) noexcept : own_(own), source_(own.source) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        const animation* found = find(loader, in["name"]);
        if (found == nullptr) return {};
        const animation_data part = read_part(loader, in, *detail_data(*found));
        const auto layer = static_cast<double>(loader.state->layer);
        driver_plan& plan = loader.shared_plans[{part.keys.get(), {part.begin, part.length, layer}}];
        if (!plan) plan = plan_for(loader, in, part);
        return plan;
    }

    [[nodiscard]] driver_timing timing(const state_moment& /*at*/) override { return {source_.length}; }

    void travel(const state_moment& at, ticks before, float weight) override {
        for (const played_track& played : own_.tracks) {
            add_travel(at, played.channel, before, period(at), weight,
                       [&](ticks time) { return source_.sample(*played.track, time); });
        }
    }

    void mix(const state_moment& at, float weight) override {
        if (weight <= 0) return;
        const float time =
            source_.key_time(at.loop ? phase_of(at.elapsed, period(at), true, at.backwards) : at.phase());
        mixer_channel* all = at.core.channels.data();
        const bool additive = own_.additive;
        std::uint32_t times = no_index;
        track_span keys;
        for (const played_track& played : own_.tracks) {
            mixer_channel& channel = all[played.channel];
            if (channel.value() == nullptr) continue;
            const animation_track& track = *played.track;
            if (times != track.times) times = track.times, keys = span_at(source_.keys->times[times], time);
            quad value = track.at(keys);
            if (additive && !channel.is_discrete())
                value = track.is_rotation ? rotation_product(played.first, value) : add_scaled(value, played.first, -1);
            channel.add(at.into[played.channel], value, weight, at.source);
        }
    }

private:
    static const animation* find(const controller_loader& loader, const reader& name) {
        if (const animation* found = loader.animation_named(name.text())) return found;
        const std::vector<animation>& known = loader.types.animations();
        if (known.empty())
            name.fail("no animation " + in_quotes(name.text()) +
                          ". Add the file's animations to the graph's controllers: types.add(*loaded).",
                      errc::unknown_name);
        name.fail_unknown("animation", name.text(), [&](suggestion& nearest) {
            for (const animation& one : known) nearest.consider(one.name());
        });
        return nullptr;
    }

    static animation_data read_part(const controller_loader& loader, const reader& in, const animation_data& whole) {
        const reader from = in["from"];
        const reader to = in["to"];
        const bool is_word = from.is(params::type::text);
        if (is_word && from.text() != "first_key") from.fail("expected a number of seconds, or \"first_key\".");
        const ticks begin = is_word ? whole.until_first_key() : position_ticks(from.number(), whole.length);
        const ticks end = to.present() ? position_ticks(to.number(), whole.length) : whole.length;
        const std::string length = "the animation is only " +
                                   number_as_text(static_cast<double>(seconds_of(whole.length)), 4) + " seconds long";
        const auto is_past_end = [&](const reader& time) {
            return time.value().as_number() > static_cast<double>(seconds_of(whole.length)) + 0.001;
        };
        if (is_past_end(from)) from.fail(length + ".");
        if (end < begin) to.fail("it comes before \"from\".");
        if (is_past_end(to)) loader.warn(to, length + ", and ends there.");
        return whole.part(begin, max_of(begin, end));
    }

    static driver_plan plan_for(controller_loader& loader, const reader& in, const animation_data& part) {
        settings own{part, {}, loader.data.layers[loader.state->layer].additive};
        for (const animation_track& track : part.keys->tracks) {
            if (((loader.layers_of(in, track.name) >> loader.state->layer) & 1U) == 0) continue;
            const quad first = part.sample(track, 0);
            own.tracks.push_back({&track, loader.channel_for(in, track.name, track.width),
                                  track.is_rotation ? inverse_rotation(first) : first});
            if (track.is_rotation) loader.data.channels[own.tracks.back().channel].is_rotation = true;
        }
        loader.data.imports.emplace_back(part.length);
        for (const error& note : part.keys->left_out) {
            if (loader.left_out.find(note.message) == no_index) loader.warn(in, "in its file, " + note.message);
            loader.left_out.add(note.message);
        }
        if (own.tracks.empty())
            loader.warn(in, part.keys->tracks.empty() ? "its animation drives nothing."
                                                      : "it drives nothing that its layer's mask lets through.");
        return plan_of<animation_driver>(std::move(own), {.every_update = true}, part.length);
    }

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
EZ_DETAIL_END_EXACT
