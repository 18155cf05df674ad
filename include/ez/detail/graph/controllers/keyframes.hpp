// `keyframes`: moves bound values with the state's time.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "values"});
        const reader all = in["values"];
        all.expect(params::type::fields, "an object of key lists");
        settings tracks;
        all.each_field([&](const reader& field) {
            auto& track = tracks.emplace_back();
            std::vector<key>& keys = track.second;
            field.each_item([&](const reader& item) {
                item.only({"time", "value", "ease"});
                const auto time = static_cast<float>(item["time"].number(0, longest_time));
                numbers value = item["value"].any_value();
                track.first = shop.channel_for(item, field.key(), value);
                if (!keys.empty() && time < keys.back().time) item["time"].fail("keys must be in order of time.");
                keys.push_back({time, shop.numbered(value), item["ease"].easing()});
            });
            if (keys.empty()) field.fail("expected one key or more.");
            else if (shop.state->length > 0 && !shop.in_synced_blend &&
                     keys.back().time > seconds_of(shop.state->length) * 1.001F)
                shop.warn(field, "its last key comes after the end of the state, so it is never reached.");
        });
        const ticks longest = keyframes_driver{tracks}.length_;
        return blueprint_of<keyframes_driver>(std::move(tracks), {.every_update = true}, longest);
    }

    [[nodiscard]] driver_timing timing(const state_moment& /*at*/) override { return {length_}; }

    void travel(const state_moment& at, ticks before, float weight) override {
        for (const auto& track : tracks_) {
            add_travel(at, track.first, before, at.loop ? at.length : 0, weight,
                       [&](float time) { return sample({}, track.second, time); });
        }
    }

    void mix(const state_moment& at, float weight) override {
        const float time = seconds_of(at.phase());
        for (const auto& [index, keys] : tracks_) {
            const mixer_channel& channel = at.core.channels[index];
            if (weight > 0 && channel.value() != nullptr)
                channel.add(at.into[index], sample(channel, keys, time), weight);
        }
    }

private:
    static quad sample(const mixer_channel& channel, const std::vector<key>& keys, float time) {
        const std::size_t passed = count_leading(keys.size(), [&](std::size_t i) { return keys[i].time <= time; });
        const key& from = keys[max_of<std::size_t>(passed, 1) - 1];
        const key& to = keys[min_of(passed, keys.size() - 1)];
        if (&from == &to || channel.is_discrete()) return from.value;
        return channel.blend(from.value, to.value, to.shape(ez::inverse_lerp(from.time, to.time, time)));
    }

    const settings& tracks_;
    ticks length_ = 0;
};

}}}  // namespace ez::detail
