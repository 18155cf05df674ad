// `pose`: holds bound values still.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class pose_driver final : public driver {
public:
    using settings = std::vector<std::pair<std::uint32_t, quad>>;
    static constexpr bool stateless = true;

    explicit pose_driver(const settings& values) noexcept : values_(values) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "values"});
        const reader all = in["values"];
        all.expect(params::type::fields, "an object of values");
        settings values;
        all.each_field([&](const reader& field) {
            numbers value = field.any_value();
            const std::uint32_t channel = shop.channel_for(field, field.key(), value);
            values.emplace_back(channel, shop.numbered(value));
        });
        return blueprint_of<pose_driver>(std::move(values), {}, 0);
    }

    void mix(const state_moment& at, float weight) override {
        for (const auto& [index, value] : values_) at.core.channels[index].add(at.into[index], value, weight);
    }

private:
    std::span<const settings::value_type> values_;
};

}}}  // namespace ez::detail
