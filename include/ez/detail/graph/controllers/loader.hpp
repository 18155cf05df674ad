// What every built-in controller uses to check its settings.
#pragma once

#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/reader.hpp>
#include <ez/detail/graph/root_motion.hpp>
#include <ez/graph/animator.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Turns the settings of controllers into plans for one graph.
struct controller_loader {
    graph_data& data;
    const controllers& types;
    driver_plan (*read_one)(controller_loader&, const reader&);
    const state_node* state = nullptr;  ///< Whose controllers are being read.
    bool in_synced_blend = false;
    names texts{};         ///< The values that are given a text which is no colour.
    names words{};         ///< Those that were given a word which was taken for a colour.
    bool misread = false;  ///< One is in both, so the graph must be read again with `texts` known.
    names left_out{};      ///< What imports have left out, and has been noted.
    /// By the address of a clip file's steps or of an animation, and the settings that it is played with. So the states
    /// that play the same share one plan.
    std::map<std::pair<const void*, std::array<double, 3>>, driver_plan> shared_plans{};

    names masked{};                          ///< The values that have been tried against the masks.
    std::vector<std::uint32_t> mask_bits{};  ///< What `layers_for` gave for each.

    /// A bit for each layer whose mask lets a value through.
    std::uint32_t layers_of(const reader& at, std::string_view name) {
        const std::uint32_t index = masked.add(name);
        if (index < mask_bits.size()) return mask_bits[index];
        std::size_t patterns = 0;
        for (const graph_document::layer_entry& layer : data.source.layers) patterns += layer.mask.size();
        if (patterns > 20'000'000 / masked.size())
            at.fail("the values times the entries of the masks are more than 20 million. Use * in the masks.",
                    errc::too_large);
        return mask_bits.emplace_back(at.failed() ? 1 : layers_for(data.source, name));
    }

    /// The number of the bound value that `at` gives `count` numbers to; with 0, any count. If it `fills`, its
    /// one number stands for each of a vector's.
    std::uint32_t channel_for(const reader& at, std::string_view name, std::size_t count, bool fills = false) {
        const std::uint32_t index = data.channel_names.add(name);
        if (index == data.channels.size()) {
            data.channels.push_back({0, layers_of(at, name)});
            if (const part_name part = part_name_of(data.channel_names[index]); part.index != no_index)
                data.parts.emplace(part.whole, index);
        }
        std::size_t& width = data.channels[index].width;
        bool& may_widen = data.channels[index].may_widen;
        const bool is_filled = (fills || may_widen) && max_of(width, count) <= 4;
        if (count != 0) may_widen = fills && (may_widen || width == 0);
        if (width == 0 || count == 0 || width == count || is_filled) width = max_of(width, count);
        else if (width == width_of_text || count == width_of_text)
            at.fail(in_quotes(name) +
                    " has numbers in one place, and in another a text that is not a colour. Write a colour as #rrggbb, "
                    "and numbers with no quotes.");
        else
            at.fail(in_quotes(name) + " has " + std::to_string(count) + " number(s) here and " + std::to_string(width) +
                    " elsewhere.");
        return index;
    }

    /// The same for a value, which becomes a text if it is a word and the name is given texts.
    std::uint32_t channel_for(const reader& at, std::string_view name, numbers& value, bool fills = false) {
        const bool is_plain_text = value.count == width_of_text;
        if (value.may_be_text() && texts.find(name) != no_index) value.count = width_of_text;
        if (value.may_be_text()) words.add(name);
        if (value.count == width_of_text) texts.add(name);
        const bool is_misread = value.count == width_of_text && words.find(name) != no_index;
        misread = misread || is_misread;
        const std::uint32_t index = channel_for(at, name, is_misread ? 0 : value.count, fills);
        if (is_plain_text || value.may_be_text()) data.channels[index].word = data.texts.add(value.text);
        return index;
    }

    /// A value as the mixer holds it.
    quad numbered(const numbers& value) {
        return value.count == width_of_text ? quad{static_cast<double>(data.texts.add(value.text))} : value.part;
    }

    /// The variable that `at` names; none if that fails.
    [[nodiscard]] std::uint32_t variable_at(const reader& at) const {
        const std::uint32_t index = data.variables.known.find(at.text());
        if (index == no_index && !at.failed())
            at.fail(data.variables.known.unknown("variable", at.text()), errc::unknown_name);
        return index;
    }

    // What the game has added under a name, or null.
    [[nodiscard]] const controllers::factory* own_type(std::string_view name) const noexcept {
        const auto* found = types.added_.find(name);
        return found != nullptr ? &found->second : nullptr;
    }
    [[nodiscard]] const animation* animation_named(std::string_view name) const noexcept {
        return types.animations_.find(name);
    }
    [[nodiscard]] const params::field* clip_named(std::string_view name) const noexcept {
        return types.clips_.find(name);
    }

    /// Notes what is legal but surely a mistake.
    void warn(const reader& at, std::string_view text) const {
        data.warnings.push_back(fault_at(errc::bad_definition, at.path(), text));
    }

    driver_plan read_list(const reader& list);
};

/// A plan for a driver that is made from settings which all its instances share.
template <std::derived_from<driver> C, object Settings>
driver_plan plan_of(Settings settings, driver_needs needs, ticks longest) {
    const auto held = std::make_shared<const Settings>(std::move(settings));
    driver_plan plan{[held] { return std::make_unique<C>(*held); }, {}, needs, longest};
    if constexpr (requires { requires C::stateless; }) plan.shared = plan.make();
    return plan;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
