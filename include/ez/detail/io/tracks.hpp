// Makes animations of a glTF model's channels and samplers.
#pragma once

#include <tiny_gltf.h>

#include <ez/detail/io/nodes.hpp>
#include <map>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::size_t most_morph_weights = 1024;

class gltf_importer {
public:
    explicit gltf_importer(const tinygltf::Model& model)
        : model_(model), numbers_(model), nodes_(read_nodes(model, numbers_)) {}

    result<animation_set> run() {
        std::vector<std::string> given;
        for (const tinygltf::Animation& one : model_.animations) given.push_back(one.name);
        std::vector<animation> all;
        for (std::string& name : unique_names(std::move(given), "animation")) {
            made_ = {std::move(name)};
            times_.clear();
            by_accessor_.clear();
            targets_ = {};
            const tinygltf::Animation& source = model_.animations[all.size()];
            for (std::size_t i = 0; i < source.channels.size() && !numbers_.fault; ++i)
                add_channel(item_path("animations", all.size()), source, i);
            // Those that share their times are sampled together.
            std::stable_sort(made_.tracks.begin(), made_.tracks.end(),
                             [](const animation_track& a, const animation_track& b) { return a.times < b.times; });
            all.emplace_back(std::make_shared<animation_data>(std::move(made_)));
        }
        if (numbers_.fault) return *numbers_.fault;
        return animation_set{std::move(all), std::move(nodes_)};
    }

private:
    void add_channel(const std::string& animation_path, const tinygltf::Animation& source, std::size_t index) {
        const tinygltf::AnimationChannel& channel = source.channels[index];
        const std::string path = animation_path + item_path(".channels", index);
        const std::string& part = channel.target_path;
        const std::size_t width = part == "rotation" ? 4 : (part == "weights" ? 1 : 3);
        if (channel.target_node < 0 || (width == 3 && part != "translation" && part != "scale")) return;
        if (!has_item(nodes_, channel.target_node))
            return numbers_.fail(path + ".target.node",
                                 "there is no node " + std::to_string(channel.target_node) + ".");
        if (!has_item(source.samplers, channel.sampler))
            return numbers_.fail(path + ".sampler", "there is no sampler " + std::to_string(channel.sampler) + ".");
        const tinygltf::AnimationSampler& sampler = source.samplers[static_cast<std::size_t>(channel.sampler)];
        const std::string sampler_path =
            animation_path + item_path(".samplers", static_cast<std::size_t>(channel.sampler));
        animation_track track{nodes_[static_cast<std::size_t>(channel.target_node)].name + '/' + part,
                              add_times(sampler_path + ".input", sampler.input), static_cast<std::uint32_t>(width),
                              interpolation::linear, width == 4};
        if (targets_.add(track.name) < made_.values.size())
            return numbers_.fail(path + ".target", "another channel drives " + in_quotes(track.name) + ".");
        made_.values.push_back(track.name);
        if (sampler.interpolation == "STEP") track.kind = interpolation::step;
        else if (sampler.interpolation == "CUBICSPLINE") track.kind = interpolation::cubic;
        else if (sampler.interpolation != "LINEAR")
            return numbers_.fail(sampler_path + ".interpolation", "expected LINEAR, STEP or CUBICSPLINE.");
        const std::vector<float> values = numbers_.read(sampler_path + ".output", sampler.output, width);
        if (!numbers_.fault) add_tracks(sampler_path + ".output", track, values);
    }

    /// The weights of a node become one track each.
    void add_tracks(const std::string& path, const animation_track& common, const std::vector<float>& values) {
        const std::size_t items = made_.times[common.times].size() * (common.kind == interpolation::cubic ? 3 : 1);
        const std::size_t found = values.size() / common.width;
        const std::size_t count = common.width == 1 ? found / items : 1;
        if (count == 0 || count * items != found)
            return numbers_.fail(path, "it has " + std::to_string(found) + " elements, but its times need " +
                                           (common.width == 1 ? "a multiple of " : "") + std::to_string(items) + ".");
        if (count > most_morph_weights) return numbers_.fail(path, "a node has 1024 weights at most.", errc::too_large);
        if (!numbers_.spend(path, count * (32 + common.name.size()))) return;
        for (std::size_t k = 0; k < count; ++k) {
            animation_track& track = made_.tracks.emplace_back(common);
            if (common.width == 1) track.name.append(".").append(std::to_string(k));
            track.values.resize(items * common.width + 3);
            for (std::size_t i = 0; i < items * common.width; ++i) track.values[i] = values[i * count + k];
            for (std::size_t i = 0; track.is_rotation && track.kind != interpolation::cubic && i < items; ++i) {
                const quad unit = unit_rotation(track.item(i));
                for (std::size_t part = 0; part < 4; ++part)
                    track.values[4 * i + part] = static_cast<float>(unit[part]);
            }
        }
    }

    std::uint32_t add_times(const std::string& path, int accessor) {
        if (const auto known = by_accessor_.find(accessor); known != by_accessor_.end()) return known->second;
        std::vector<float> times = numbers_.read(path, accessor, 1);
        if (!std::is_sorted(times.begin(), times.end())) numbers_.fail(path, "its times are not in order.");
        else if (!times.empty() && (times.front() < 0 || static_cast<double>(times.back()) > longest_time))
            numbers_.fail(path, "its times must be from 0 to 1e9 seconds.");
        if (!times.empty()) made_.length = max_of(made_.length, duration_ticks(times.back()));
        // Exporters often write the same times once for each channel.
        const auto [entry, is_new] = times_.emplace(times, static_cast<std::uint32_t>(made_.times.size()));
        if (is_new) made_.times.push_back(std::move(times));
        return by_accessor_[accessor] = entry->second;
    }

    const tinygltf::Model& model_;
    accessor_reader numbers_;
    std::vector<scene_node> nodes_;
    animation_data made_;
    std::map<std::vector<float>, std::uint32_t> times_;
    std::map<int, std::uint32_t> by_accessor_;
    names targets_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
