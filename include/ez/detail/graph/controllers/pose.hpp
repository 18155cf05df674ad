// `pose`: holds bound values still.
#pragma once

#include <ez/detail/graph/controllers/loader.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

namespace keys {

inline constexpr field pose[] = {type, field{"values", value, "What it holds."}.map(name_kind::value).required()};

}  // namespace keys

class pose_driver final : public driver {
public:
    using settings = std::vector<std::pair<std::uint32_t, quad>>;
    static constexpr bool stateless = true;

    explicit pose_driver(const settings& values) noexcept : values_(values) {}

    static driver_plan read(controller_loader& loader, const reader& in) {
        const reader all = in["values"];
        settings values;
        all.each_field([&](const reader& field) {
            numbers value = field.any_value();
            const std::uint32_t channel = loader.channel_for(field, field.key(), value);
            values.emplace_back(channel, loader.numbered(value));
        });
        return plan_of<pose_driver>(std::move(values), {}, 0);
    }

    void mix(const state_moment& at, float weight) override {
        for (const auto& [index, value] : values_)
            at.core.channels[index].add(at.into[index], value, weight, at.source);
    }

private:
    std::span<const settings::value_type> values_;
};

inline constexpr variety pose_controller{"pose", keys::pose, "Holds values still.", &pose_driver::read};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
