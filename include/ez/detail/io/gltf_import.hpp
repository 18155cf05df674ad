// Makes animations of the channels and samplers of a glTF file.
#pragma once

#include <charconv>
#include <ez/detail/io/gltf_nodes.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t most_gltf_animations = 100'000;
inline constexpr std::size_t most_morph_weights = 1024;

/// What a channel drives.
struct gltf_target {
    std::string name{};     ///< Empty if it cannot be played.
    std::size_t width = 0;  ///< 0 if only its accessor tells.
    bool is_list = false;   ///< The weights of a node.
    std::string listed{};   ///< Its name among the animation's values, if that is another.
};

class gltf_importer {
public:
    gltf_importer(const reader& file, buffer_source bytes)
        : required_(file["extensionsRequired"]),
          numbers_(file, required_, std::move(bytes)),
          node_list_(file["nodes"]),
          nodes_(read_nodes(file, numbers_)) {
        for (const params& name : file.value()["extensionsUsed"].items())
            has_pointers_ = has_pointers_ || name.as_text() == pointer_extension;
    }

    animation_set run(const reader& animations) {
        std::vector<std::string> called = names_in(animations, "animation", most_gltf_animations);
        std::vector<animation> all;
        animations.each_item([&](const reader& source) {
            own_ = {};
            add_channels(source);
            // Those that share their times are sampled together.
            std::stable_sort(own_.keys.tracks.begin(), own_.keys.tracks.end(),
                             [](const animation_track& a, const animation_track& b) { return a.times < b.times; });
            all.push_back(animation_of(std::move(called[source.index()]), std::move(own_.keys), own_.length));
        });
        return animation_set{std::move(all), std::move(nodes_)};
    }

private:
    /// The animation that is being read.
    struct draft {
        animation_keys keys;
        ticks length = 0;
        std::map<std::vector<float>, std::uint32_t> times;
        std::map<std::size_t, std::uint32_t> by_accessor;
        names driven;
        names listed;
        float earliest = 0;
    };

    void leave_out(const reader& at, const std::string& text) {
        if (numbers_.spend(at, 64)) own_.keys.left_out.push_back(fault_at(errc::bad_definition, at.path(), text));
    }

    void check_extensions(const reader& object) {
        if (const std::string_view name = required_.check(object); !name.empty())
            leave_out(object, "its extension " + in_quotes(name) + " is left out, since ez does not read that.");
    }

    void add_channels(const reader& source) {
        const reader samplers = source["samplers"];
        const reader channels = source["channels"];
        check_extensions(source);
        channels.each_item([&](const reader& channel) { add_channel(channel, samplers); });
        if (has_pointers_ && channels.value().items().size() < samplers.value().items().size())
            leave_out(samplers,
                      "some have no channel, and are left out. Older versions of tinygltf drop the channels of "
                      "KHR_animation_pointer, which load_gltf_file reads.");
        if (own_.earliest < 0)
            leave_out(source, "its keys start at " + number_as_text(static_cast<double>(own_.earliest), 3) +
                                  " s, and those that come before 0 are left out. To play them, move its keys later.");
    }

    [[nodiscard]] gltf_target of_node(std::size_t node, std::string_view part) const {
        const std::string name = nodes_[node].name + '/' + std::string{part};
        if (part == "weights") return {name, 1, true};
        if (part == "rotation") return {name, 4};
        return part == "translation" || part == "scale" ? gltf_target{name, 3} : gltf_target{};
    }

    /// None unless the whole text is a number.
    static std::uint32_t number_in(std::string_view digits) noexcept {
        std::uint32_t number = no_index;
        const char* const end = digits.data() + digits.size();
        return std::from_chars(digits.data(), end, number).ptr == end ? number : no_index;
    }

    /// A pointer to the place or the weights of a node drives the same value as a plain channel would.
    [[nodiscard]] gltf_target of_pointer(const reader& pointer) const {
        const std::string_view text = pointer.text();
        if (!text.starts_with('/')) pointer.fail("expected a JSON pointer, which starts with \"/\".");
        const std::size_t slash = text.find('/', 7);
        if (!text.starts_with("/nodes/") || slash == std::string_view::npos) return {std::string{text}};
        const std::size_t node = number_in(text.substr(7, slash - 7));
        if (node >= nodes_.size()) return pointer.fail("there is no such node."), gltf_target{};
        const std::string_view part = text.substr(slash + 1);
        if (part.starts_with("weights/") && number_in(part.substr(8)) < most_morph_weights) {
            const std::string whole = of_node(node, "weights").name;
            return {whole + '.' + std::to_string(number_in(part.substr(8))), 1, false, whole};
        }
        const gltf_target plain = of_node(node, part);
        return plain.name.empty() ? gltf_target{std::string{text}} : plain;
    }

    [[nodiscard]] gltf_target read_target(const reader& target) const {
        const reader extensions = target["extensions"];
        if (const reader extension = extensions[pointer_extension]; extension.present())
            return of_pointer(extension["pointer"]);
        if (!target["node"].present()) return {};
        const std::size_t node = node_list_.item(target["node"], "node").index();
        return target.failed() ? gltf_target{} : of_node(node, target["path"].text());
    }

    void add_channel(const reader& channel, const reader& samplers) {
        const reader in = channel["target"];
        if (!in.expect(params::type::fields, "an object")) return;
        check_extensions(channel);
        check_extensions(in);
        const gltf_target target = read_target(in);
        if (target.name.empty())
            return leave_out(channel, "it is left out, since ez does not know its target " +
                                          in_quotes(in["path"].text_or("")) +
                                          (in["node"].present() ? "." : " with no node."));
        const reader sampler = samplers.item(channel["sampler"], "sampler");
        check_extensions(sampler);
        const std::size_t width = target.width != 0 ? target.width : numbers_.width_of(sampler["output"]);
        if (width == 0) return leave_out(channel, "it is left out, since " + in_quotes(target.name) + " is a matrix.");
        if (channel.failed()) return;
        if (own_.driven.find(target.name) != no_index)
            return in.fail("another channel drives " + in_quotes(target.name) + ".");
        own_.driven.add(target.name);
        const std::string& listed = target.listed.empty() ? target.name : target.listed;
        if (own_.listed.add(listed) == own_.keys.values.size()) own_.keys.values.push_back(listed);
        animation_track track{target.name, add_times(sampler["input"]), static_cast<std::uint32_t>(width),
                              interpolation::linear, width == 4 && target.name.ends_with("/rotation")};
        const std::string_view between = sampler["interpolation"].text_or("LINEAR");
        if (between == "STEP") track.kind = interpolation::step;
        else if (between == "CUBICSPLINE") track.kind = interpolation::cubic;
        else if (between != "LINEAR") return sampler["interpolation"].fail("expected LINEAR, STEP or CUBICSPLINE.");
        const std::vector<float> values = numbers_.read(sampler["output"], width);
        if (!channel.failed()) add_tracks(sampler["output"], target, track, values);
    }

    /// A list of numbers, such as the weights of a node, becomes one track for each.
    void add_tracks(const reader& output, const gltf_target& target, const animation_track& common,
                    const std::vector<float>& values) {
        const std::size_t items = own_.keys.times[common.times].size() * (common.kind == interpolation::cubic ? 3 : 1);
        const std::size_t found = values.size() / common.width;
        const bool is_list = target.is_list || (target.width == 0 && common.width == 1 && found > items);
        const std::size_t count = is_list ? found / items : 1;
        if (count == 0 || count * items != found)
            return output.fail("it has " + std::to_string(found) + " elements, but its times need " +
                               (is_list ? "a multiple of " : "") + std::to_string(items) + ".");
        if (count > most_morph_weights) return output.fail("a node has 1024 weights at most.", errc::too_large);
        if (!numbers_.spend(output, count * (32 + common.name.size()))) return;
        for (std::size_t k = 0; k < count; ++k) {
            animation_track& track = own_.keys.tracks.emplace_back(common);
            if (is_list) track.name.append(".").append(std::to_string(k));
            track.values.resize(items * common.width + 3);
            for (std::size_t i = 0; i < items * common.width; ++i) track.values[i] = values[i * count + k];
            for (std::size_t i = 0; track.is_rotation && track.kind != interpolation::cubic && i < items; ++i) {
                const quad unit = unit_rotation(track.item(i));
                for (std::size_t part = 0; part < 4; ++part)
                    track.values[4 * i + part] = static_cast<float>(unit[part]);
            }
        }
    }

    std::uint32_t add_times(const reader& input) {
        const auto accessor = static_cast<std::size_t>(input.whole_number(2147483647));
        if (const auto known = own_.by_accessor.find(accessor); known != own_.by_accessor.end()) return known->second;
        std::vector<float> times = numbers_.read(input, 1);
        if (times.empty()) return 0;
        if (!std::is_sorted(times.begin(), times.end())) input.fail("its times are not in order.");
        if (static_cast<double>(max_of(-times.front(), times.back())) > longest_time)
            input.fail("its times must be within 1e9 seconds of 0.");
        own_.length = max_of(own_.length, duration_ticks(times.back()));
        own_.earliest = min_of(own_.earliest, times.front());
        // Exporters often write the same times once for each channel.
        const auto [entry, is_new] = own_.times.emplace(times, static_cast<std::uint32_t>(own_.keys.times.size()));
        if (is_new) own_.keys.times.push_back(std::move(times));
        return own_.by_accessor[accessor] = entry->second;
    }

    required_extensions required_;
    accessor_reader numbers_;
    reader node_list_;
    std::vector<scene_node> nodes_;
    bool has_pointers_ = false;
    draft own_;
};

inline result<animation_set> import_gltf(const params& json, buffer_source bytes) {
    std::optional<error> fault;
    const reader file{json, fault};
    file.expect(params::type::fields, "an object");
    const reader asset = file["asset"];
    if (!asset["version"].text().starts_with("2.")) asset["version"].fail("this is not version 2 of glTF.");
    if (const std::string_view least = asset["minVersion"].text_or("2.0"); least != "2.0")
        asset["minVersion"].fail("the file needs version " + in_quotes(least) +
                                 " of glTF, and ez reads 2.0. Export it as that.");
    animation_set found = gltf_importer{file, std::move(bytes)}.run(file["animations"]);
    if (fault) return *fault;
    return found;
}

/// `folder` is null for a file in memory.
inline result<animation_set> read_gltf(std::string_view bytes, const std::filesystem::path* folder) {
    if (bytes.size() > largest_gltf) return larger_than("the file", largest_gltf);
    return chunks_of(bytes).and_then([&](const gltf_chunks& chunks) {
        return parse_within(chunks.json, gltf_limits).and_then([&](const params& json) {
            return import_gltf(json, gltf_buffers{chunks.binary, folder});
        });
    });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
