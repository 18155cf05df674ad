// `keyframes`: moves bound values with the state's time.
#pragma once

#include <ez/detail/graph/clip_reader.hpp>
#include <ez/detail/graph/controllers/loader.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field keyframes[] = {
    type, list_of("values", form::key, key, "Their keys.").map(name_kind::value).counting(1).required()};

}  // namespace keys

class keyframes_driver final : public driver {
public:
    struct key {
        float time;
        quad value;
        curve shape;  ///< Of the way to this key.
    };

    using settings = std::vector<std::pair<std::uint32_t, std::vector<key>>>;

    static constexpr bool stateless = true;

    explicit keyframes_driver(const settings& tracks) noexcept : tracks_(tracks) {
        for (const auto& track : tracks)
            length_ = max_of(length_, track.second.empty() ? 0 : duration_ticks(track.second.back().time));
    }

    static driver_plan read(controller_loader& loader, const reader& in) {
        const reader all = in["values"];
        settings tracks;
        all.each_field([&](const reader& field) {
            auto& track = tracks.emplace_back();
            std::vector<key>& keys = track.second;
            each_key(field, [&](const reader& item, double time) {
                numbers value = item["value"].any_value();
                track.first = loader.channel_for(item, field.key(), value);
                keys.push_back({static_cast<float>(time), loader.numbered(value), item["ease"].easing()});
            });
            if (!keys.empty() && loader.state->length > 0 && !loader.in_synced_blend &&
                keys.back().time > seconds_of(loader.state->length) * 1.001F)
                loader.warn(field, "its last key comes after the end of the state, so it is never reached.");
        });
        const ticks longest = keyframes_driver{tracks}.length_;
        return plan_of<keyframes_driver>(std::move(tracks), {.every_update = true}, longest);
    }

    [[nodiscard]] driver_timing timing(const state_moment& /*at*/) override { return {length_}; }

    void travel(const state_moment& at, ticks before, float weight) override {
        for (const auto& track : tracks_) {
            add_travel(at, track.first, before, at.loop ? at.length : 0, weight, [&](ticks time) {
                return sample(mixer_channel::unbound(root_of(at.core, track.first).is_rotation), track.second,
                              seconds_of(time));
            });
        }
    }

    void mix(const state_moment& at, float weight) override {
        const float time = seconds_of(at.phase());
        for (const auto& [index, keys] : tracks_) {
            mixer_channel& channel = at.core.channels[index];
            if (weight > 0 && channel.value() != nullptr)
                channel.add(at.into[index], sample(channel, keys, time), weight, at.source);
        }
    }

private:
    static quad sample(const mixer_channel& channel, const std::vector<key>& keys, float time) {
        const key_span span = keys_around(keys.size(), time, [&](std::size_t i) { return keys[i].time; });
        const key& from = keys[span.before];
        const key& to = keys[span.after];
        if (&from == &to || channel.is_discrete()) return from.value;
        return channel.blend(from.value, to.value, to.shape(static_cast<float>(span.share)));
    }

    const settings& tracks_;
    ticks length_ = 0;
};

inline constexpr variety keyframes_controller{"keyframes", keys::keyframes, "Moves values from key to key.",
                                              &keyframes_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
