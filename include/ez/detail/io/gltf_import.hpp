// Makes animations of a glTF model.
#pragma once

#include <tiny_gltf.h>
#include <ez/detail/graph/names.hpp>
#include <ez/detail/io/gltf_container.hpp>
#include <map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// So many numbers may be read from one file, since a sparse accessor can be far larger than its bytes.
inline constexpr std::size_t most_gltf_numbers = std::size_t{1} << 25U;

inline std::string item_path(std::string_view list, std::size_t index) {
    return std::string{list}.append("[").append(std::to_string(index)).append("]");
}

template <object T>
bool has_item(const std::vector<T>& list, int index) noexcept {
    return index >= 0 && static_cast<std::size_t>(index) < list.size();
}

class accessor_reader {
public:
    explicit accessor_reader(const tinygltf::Model& model) noexcept : model_(model) {}

    std::optional<error> fault;

    void fail(const std::string& path, std::string_view text, errc code = errc::bad_definition) {
        if (!fault) fault = fault_at(code, path, text);
    }

    /// Counts numbers against the limit, and gives whether they are within it.
    bool spend(const std::string& path, std::size_t count) {
        if (count > room_) fail(path, "the animations have more than 33 million numbers.", errc::too_large);
        else room_ -= count;
        return !fault;
    }

    /// `user` is the place that names it, and `width` the numbers that each of its elements must have.
    std::vector<float> read(const std::string& user, int index, std::size_t width) {
        if (!has_item(model_.accessors, index))
            return fail(user, "there is no accessor " + std::to_string(index) + "."), std::vector<float>{};
        const tinygltf::Accessor& own = model_.accessors[static_cast<std::size_t>(index)];
        const std::string path = item_path("accessors", static_cast<std::size_t>(index));
        if (own.type != (width == 1 ? TINYGLTF_TYPE_SCALAR : static_cast<int>(width)))
            fail(user, path + " must be of type " + (width == 1 ? "SCALAR." : "VEC" + std::to_string(width) + "."));
        if (size_of(own.componentType) == 0 || own.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
            fail(path + ".componentType", "an animation needs floats, or integers of 8 or 16 bits.");
        if (own.count == 0) fail(path + ".count", "expected one element or more.");
        if (!spend(path, min_of(own.count, most_gltf_numbers + 1) * width)) return {};
        std::vector<float> all(own.count * width);
        const std::size_t size = size_of(own.componentType);
        if (own.bufferView >= 0) {
            const elements dense = find(path, own.bufferView, own.byteOffset, own.count, size * width, true);
            for (std::size_t i = 0; !fault && i < all.size(); ++i)
                all[i] = decode(dense.at(i / width) + i % width * size, own);
        }
        if (own.sparse.isSparse && !fault) read_sparse(path + ".sparse", own, width, all);
        if (std::any_of(all.begin(), all.end(), [](float value) { return !is_finite(value); }))
            fail(path, "it has a number that is NaN or infinite.");
        return fault ? std::vector<float>{} : all;
    }

private:
    struct elements {
        const unsigned char* first = nullptr;
        std::size_t stride = 0;

        [[nodiscard]] const unsigned char* at(std::size_t index) const noexcept { return first + index * stride; }
    };

    static std::size_t size_of(int type) noexcept {
        if (type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return 1;
        if (type == TINYGLTF_COMPONENT_TYPE_SHORT || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return 2;
        return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT || type == TINYGLTF_COMPONENT_TYPE_FLOAT ? 4 : 0;
    }

    static float decode(const unsigned char* bytes, const tinygltf::Accessor& of) noexcept {
        const std::size_t size = size_of(of.componentType);
        const std::uint32_t bits = little_endian(bytes, size);
        if (size == 4) return __builtin_bit_cast(float, bits);
        const float range = size == 1 ? 256 : 65'536;
        const bool has_sign =
            of.componentType == TINYGLTF_COMPONENT_TYPE_BYTE || of.componentType == TINYGLTF_COMPONENT_TYPE_SHORT;
        const float value = static_cast<float>(bits) - (has_sign && static_cast<float>(bits) >= range / 2 ? range : 0);
        return of.normalized ? max_of(value / ((has_sign ? range / 2 : range) - 1), -1.0F) : value;
    }

    elements find(const std::string& path, int view_index, std::size_t offset, std::size_t count, std::size_t size,
                  bool may_stride) {
        if (!has_item(model_.bufferViews, view_index))
            return fail(path + ".bufferView", "there is no view " + std::to_string(view_index) + "."), elements{};
        const tinygltf::BufferView& view = model_.bufferViews[static_cast<std::size_t>(view_index)];
        const std::string view_path = item_path("bufferViews", static_cast<std::size_t>(view_index));
        if (!has_item(model_.buffers, view.buffer))
            return fail(view_path + ".buffer", "there is no buffer " + std::to_string(view.buffer) + "."), elements{};
        const std::vector<unsigned char>& bytes = model_.buffers[static_cast<std::size_t>(view.buffer)].data;
        const std::size_t stride = may_stride && view.byteStride != 0 ? view.byteStride : size;
        if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset)
            fail(view_path, "it reaches past the " + std::to_string(bytes.size()) + " bytes of its buffer.");
        else if (stride < size) fail(view_path + ".byteStride", "it is less than an element of " + path + ".");
        else if (offset > view.byteLength || size > view.byteLength - offset ||
                 count - 1 > (view.byteLength - offset - size) / stride)
            fail(path, "its " + std::to_string(count) + " elements reach past the " + std::to_string(view.byteLength) +
                           " bytes of " + view_path + ".");
        return fault ? elements{} : elements{bytes.data() + view.byteOffset + offset, stride};
    }

    void read_sparse(const std::string& path, const tinygltf::Accessor& own, std::size_t width,
                     std::vector<float>& all) {
        const auto count = static_cast<std::size_t>(own.sparse.count);
        const int index_type = own.sparse.indices.componentType;
        if (count == 0 || count > own.count)
            return fail(path + ".count", "expected from 1 to the count of its accessor.");
        if (index_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
            index_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT && index_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
            return fail(path + ".indices.componentType", "expected an integer with no sign.");
        const std::size_t size = size_of(own.componentType);
        const elements indices =
            find(path + ".indices", own.sparse.indices.bufferView,
                 static_cast<std::size_t>(own.sparse.indices.byteOffset), count, size_of(index_type), false);
        const elements values =
            find(path + ".values", own.sparse.values.bufferView, static_cast<std::size_t>(own.sparse.values.byteOffset),
                 count, size * width, false);
        for (std::size_t i = 0; i < count && !fault; ++i) {
            const std::size_t index = little_endian(indices.at(i), size_of(index_type));
            if (index >= own.count)
                return fail(path + ".indices", "index " + std::to_string(index) + " is past the end of its accessor.");
            for (std::size_t k = 0; k < width; ++k) all[index * width + k] = decode(values.at(i) + k * size, own);
        }
    }

    const tinygltf::Model& model_;
    std::size_t room_ = most_gltf_numbers;
};

// The nodes of a glTF file, with their names, parents and resting places.

/// The format has a matrix be a scale, then a rotation, then a translation, in columns.
inline void take_matrix_apart(const std::vector<double>& m, scene_node& out) {
    std::array<axis_angle, 3> axes{};
    for (std::size_t i = 0; i < 3; ++i) axes[i] = {m[4 * i], m[4 * i + 1], m[4 * i + 2]};
    const auto minor = [&](std::size_t a, std::size_t b) { return axes[1][a] * axes[2][b] - axes[1][b] * axes[2][a]; };
    const bool mirrors = axes[0][0] * minor(1, 2) + axes[0][1] * minor(2, 0) + axes[0][2] * minor(0, 1) < 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const double size = norm(axes[i]) * (mirrors && i == 0 ? -1 : 1);
        out.translation[i] = static_cast<float>(m[12 + i]);
        out.scale[i] = static_cast<float>(clamped(size, -3e38, 3e38));
        axes[i] = add_scaled({}, axes[i], size != 0 ? 1 / size : 0);
    }
    // Each row is the quaternion times four of one of its numbers. The largest is the most exact.
    const auto& [x, y, z] = axes;
    const std::array<quad, 4> rows{{{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
                                    {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                                    {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                                    {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i) best = rows[i][i] > rows[best][best] ? i : best;
    out.rotation = value_from(out.rotation, unit_rotation(rows[best]));
}

inline std::vector<scene_node> read_nodes(const tinygltf::Model& model, accessor_reader& faults) {
    std::vector<std::string> given;
    for (const tinygltf::Node& node : model.nodes) given.push_back(node.name);
    std::vector<scene_node> all;
    for (std::string& name : unique_names(std::move(given), "node")) all.push_back({std::move(name)});
    for (std::size_t i = 0; i < all.size(); ++i) {
        const tinygltf::Node& node = model.nodes[i];
        const auto copy = [&](const char* key, const std::vector<double>& from, std::span<float> to) {
            if (!from.empty() && from.size() != to.size())
                return faults.fail(item_path("nodes", i) + key, "expected " + std::to_string(to.size()) + " numbers.");
            std::transform(from.begin(), from.end(), to.begin(),
                           [](double value) { return static_cast<float>(value); });
        };
        copy(".translation", node.translation, all[i].translation), copy(".rotation", node.rotation, all[i].rotation),
            copy(".scale", node.scale, all[i].scale);
        if (node.matrix.size() == 16) take_matrix_apart(node.matrix, all[i]);
        else if (!node.matrix.empty()) faults.fail(item_path("nodes", i) + ".matrix", "expected 16 numbers.");
        for (const int child : node.children) {
            if (!has_item(all, child) ||
                std::exchange(all[static_cast<std::size_t>(child)].parent, static_cast<int>(i)) >= 0)
                faults.fail(item_path("nodes", i) + ".children",
                            "node " + std::to_string(child) + " is not there, or has another parent.");
        }
    }
    std::vector<std::size_t> reached_from(all.size(), all.size());
    for (std::size_t start = 0; start < all.size(); ++start) {
        std::size_t at = start;
        while (reached_from[at] == all.size() && all[at].parent >= 0)
            reached_from[at] = start, at = static_cast<std::size_t>(all[at].parent);
        if (reached_from[at] == start) faults.fail(item_path("nodes", at), "it is among its own children.");
    }
    return all;
}

// Makes animations of a glTF model's channels and samplers.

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

}}}  // namespace ez::detail
