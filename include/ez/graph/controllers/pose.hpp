// `pose`: holds bound values still.
#pragma once

#include <ez/graph/controllers/workshop.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class pose_controller final : public controller {
public:
    using settings = pose_values;
    static constexpr bool stateless = true;

    explicit pose_controller(const settings& values) noexcept : values_(values) {}

    static blueprint read(workshop& shop, const reader& in) {
        in.only({"type", "values"});
        const reader all = in["values"];
        all.expect(params::type::fields, "an object of values");
        settings values;
        all.each_field([&](const reader& field) {
            const numbers value = field.vector();
            values.all.emplace_back(shop.channel_for(field, field.key(), value.count), value);
        });
        return blueprint_of<pose_controller>(std::move(values));
    }

    void update(context& state, float /*dt*/, float weight) override {
        for (const auto& [index, value] : values_.all) detail_core(state).channels[index].add(value, value, 0, weight);
    }

private:
    const settings& values_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
