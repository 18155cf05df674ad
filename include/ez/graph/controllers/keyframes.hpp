// `keyframes`: moves bound values with the state's time.
#pragma once

#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class keyframes_controller final : public controller {
public:
    struct key {
        float time;
        numbers value;
        curve shape;  ///< Of the way to this key.
    };

    using settings = std::vector<std::pair<std::uint32_t, std::vector<key>>>;

    static constexpr bool stateless = true;

    explicit keyframes_controller(const settings& tracks) noexcept : tracks_(tracks) {}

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
                const key next{static_cast<float>(item["time"].number(0, longest_time)), item["value"].vector(),
                               item["ease"].easing()};
                if (!keys.empty() && next.time < keys.back().time) item["time"].fail("keys must be in order of time.");
                track.first = shop.channel_for(item, field.key(), next.value.count);
                keys.push_back(next);
            });
            if (keys.empty()) field.fail("expected one key or more.");
        });
        return blueprint_of<keyframes_controller>(std::move(tracks));
    }

    void update(context& state, float /*dt*/, float weight) override {
        const float time = state.time();
        for (const auto& track : tracks_) {
            const std::vector<key>& keys = track.second;
            const std::size_t passed = count_leading(keys.size(), [&](std::size_t i) { return keys[i].time <= time; });
            const key& from = keys[max_of<std::size_t>(passed, 1) - 1];
            const key& to = keys[min_of(passed, keys.size() - 1)];
            detail_core(state).channels[track.first].add(
                from.value, to.value, &from == &to ? 0 : to.shape(ez::inverse_lerp(from.time, to.time, time)), weight);
        }
    }

private:
    const settings& tracks_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
