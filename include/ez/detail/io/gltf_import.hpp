// Makes animations of the JSON and the buffers of a glTF file.
#pragma once

#include <ez/detail/graph/names.hpp>
#include <ez/detail/io/gltf_container.hpp>
#include <functional>
#include <map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// So many numbers may be read from one file, since a sparse accessor can be far larger than its bytes.
inline constexpr std::size_t most_gltf_numbers = std::size_t{1} << 25U;

/// Gives the bytes of a buffer, by its entry in the file.
using buffer_source = std::function<std::string_view(const reader&)>;

/// A count or an offset, which is 0 if it is left out.
inline std::size_t size_in(const reader& in) {
    return in.present() ? static_cast<std::size_t>(in.whole_number(4294967295.0)) : 0;
}

/// The type of the numbers of an accessor.
struct gltf_number {
    /// The format counts from 5120: bytes and shorts, each with a sign and without, a gap, unsigned ints and floats.
    explicit gltf_number(const reader& code) : kind(size_in(code) - 5120) {}

    [[nodiscard]] std::size_t size() const noexcept { return kind < 4 ? 1 + kind / 2 : 4; }
    [[nodiscard]] bool can_be_key() const noexcept { return kind < 4 || kind == 6; }
    [[nodiscard]] bool can_be_index() const noexcept { return kind == 1 || kind == 3 || kind == 5; }

    [[nodiscard]] float decode(const char* bytes, bool normalized) const noexcept {
        const std::uint32_t bits = little_endian(bytes, size());
        if (size() == 4) return __builtin_bit_cast(float, bits);
        const float range = size() == 1 ? 256 : 65'536;
        const bool has_sign = kind % 2 == 0;
        const float value = static_cast<float>(bits) - (has_sign && static_cast<float>(bits) >= range / 2 ? range : 0);
        return normalized ? max_of(value / ((has_sign ? range / 2 : range) - 1), -1.0F) : value;
    }

    std::size_t kind;
};

class accessor_reader {
public:
    accessor_reader(const reader& file, buffer_source bytes)
        : accessors_(file["accessors"]),
          views_(file["bufferViews"]),
          buffers_(file["buffers"]),
          bytes_(std::move(bytes)) {}

    /// Counts numbers against the limit, and gives whether all is well.
    bool spend(const reader& user, std::size_t count) {
        if (count > room_) user.fail("the animations have more than 33 million numbers.", errc::too_large);
        else room_ -= count;
        return !user.failed();
    }

    /// `index` names the accessor, each of whose elements must have `width` numbers.
    std::vector<float> read(const reader& index, std::size_t width) {
        const reader own = accessors_.item(index, "accessor");
        const std::string type = width == 1 ? "SCALAR" : "VEC" + std::to_string(width);
        if (own["type"].text() != type) index.fail(own.path().substr(1) + " must be of type " + type + ".");
        const gltf_number number{own["componentType"]};
        if (!number.can_be_key()) own["componentType"].fail("an animation needs floats, or integers of 8 or 16 bits.");
        const std::size_t count = size_in(own["count"]);
        if (count == 0) own["count"].fail("expected one element or more.");
        if (!spend(own, min_of(count, most_gltf_numbers + 1) * width)) return {};
        std::vector<float> all(count * width);
        const bool normalized = own["normalized"].present() && own["normalized"].flag();
        const auto fill = [&](std::size_t element, const char* bytes) {
            for (std::size_t k = 0; k < width; ++k)
                all[element * width + k] = number.decode(bytes + k * number.size(), normalized);
        };
        if (own["bufferView"].present()) {
            const elements dense = find(own, count, number.size() * width, true);
            for (std::size_t i = 0; i < count && !own.failed(); ++i) fill(i, dense.at(i));
        }
        if (const reader sparse = own["sparse"]; sparse.present())
            read_sparse(sparse, count, number.size() * width, fill);
        if (std::any_of(all.begin(), all.end(), [](float value) { return !is_finite(value); }))
            own.fail("it has a number that is NaN or infinite.");
        return own.failed() ? std::vector<float>{} : all;
    }

private:
    struct elements {
        const char* first = nullptr;
        std::size_t stride = 0;

        [[nodiscard]] const char* at(std::size_t index) const noexcept { return first + index * stride; }
    };

    /// `user` has a `bufferView`, and perhaps a `byteOffset`.
    elements find(const reader& user, std::size_t count, std::size_t size, bool may_stride) {
        const reader view = views_.item(user["bufferView"], "view");
        const reader buffer = buffers_.item(view["buffer"], "buffer");
        const std::string_view bytes = user.failed() ? "" : bytes_(buffer);
        const std::size_t offset = size_in(user["byteOffset"]);
        const std::size_t begin = size_in(view["byteOffset"]);
        const std::size_t length = size_in(view["byteLength"]);
        const std::size_t stated_stride = may_stride ? size_in(view["byteStride"]) : 0;
        const std::size_t stride = stated_stride != 0 ? stated_stride : size;
        if (begin > bytes.size() || length > bytes.size() - begin)
            view.fail("it reaches past the " + std::to_string(bytes.size()) + " bytes of its buffer.");
        else if (stride < size) view["byteStride"].fail("it is less than an element of " + user.path().substr(1) + ".");
        else if (offset > length || size > length - offset || count - 1 > (length - offset - size) / stride)
            user.fail("its " + std::to_string(count) + " elements reach past the " + std::to_string(length) +
                      " bytes of " + view.path().substr(1) + ".");
        return user.failed() ? elements{} : elements{bytes.data() + begin + offset, stride};
    }

    template <callable<std::size_t, const char*> F>
    void read_sparse(const reader& in, std::size_t whole, std::size_t size, F fill) {
        const std::size_t count = size_in(in["count"]);
        const reader places = in["indices"];
        const gltf_number index_type{places["componentType"]};
        if (count == 0 || count > whole) return in["count"].fail("expected from 1 to the count of its accessor.");
        if (!index_type.can_be_index()) return places["componentType"].fail("expected an integer with no sign.");
        const elements indices = find(places, count, index_type.size(), false);
        const elements values = find(in["values"], count, size, false);
        for (std::size_t i = 0; i < count && !in.failed(); ++i) {
            const std::size_t index = little_endian(indices.at(i), index_type.size());
            if (index < whole) fill(index, values.at(i));
            else places.fail("index " + std::to_string(index) + " is past the end of its accessor.");
        }
    }

    reader accessors_;
    reader views_;
    reader buffers_;
    buffer_source bytes_;
    std::size_t room_ = most_gltf_numbers;
};

// The nodes of a glTF file, with their names, parents and resting places.

/// The format has a matrix be a scale, then a rotation, then a translation, in columns.
inline void take_matrix_apart(const std::array<double, 16>& m, scene_node& out) {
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

/// Gives whether the list is there, and leaves the numbers as they are if not.
template <std::floating_point T, std::size_t Count>
bool read_list(const reader& in, std::array<T, Count>& numbers) {
    if (in.present() && in.value().items().size() != Count) in.fail("expected " + std::to_string(Count) + " numbers.");
    in.each_item([&](const reader& item) { numbers[item.index()] = static_cast<T>(item.number()); });
    return in.present();
}

/// A name of its own for each object in a list.
inline std::vector<std::string> names_in(const reader& list, std::string_view unnamed) {
    std::vector<std::string> given;
    list.each_item([&](const reader& item) {
        item.expect(params::type::fields, "an object");
        given.emplace_back(item["name"].text_or(""));
    });
    return unique_names(std::move(given), unnamed);
}

inline std::vector<scene_node> read_nodes(const reader& nodes) {
    std::vector<scene_node> all;
    for (std::string& name : names_in(nodes, "node")) all.push_back({std::move(name)});
    nodes.each_item([&](const reader& node) {
        scene_node& own = all[node.index()];
        read_list(node["translation"], own.translation);
        read_list(node["rotation"], own.rotation);
        read_list(node["scale"], own.scale);
        if (std::array<double, 16> whole{}; read_list(node["matrix"], whole)) take_matrix_apart(whole, own);
        const reader children = node["children"];
        children.each_item([&](const reader& item) {
            const std::size_t child = size_in(item);
            if (child >= all.size() || std::exchange(all[child].parent, static_cast<int>(node.index())) >= 0)
                children.fail("node " + std::to_string(child) + " is not there, or has another parent.");
        });
    });
    std::vector<std::size_t> reached_from(all.size(), all.size());
    for (std::size_t start = 0; start < all.size() && !nodes.failed(); ++start) {
        std::size_t at = start;
        while (reached_from[at] == all.size() && all[at].parent >= 0)
            reached_from[at] = start, at = static_cast<std::size_t>(all[at].parent);
        if (reached_from[at] == start) nodes.item_at(at).fail("it is among its own children.");
    }
    return all;
}

// Makes animations of a file's channels and samplers.

inline constexpr std::size_t most_morph_weights = 1024;

class gltf_importer {
public:
    gltf_importer(const reader& file, buffer_source bytes)
        : numbers_(file, std::move(bytes)), node_list_(file["nodes"]), nodes_(read_nodes(node_list_)) {}

    animation_set run(const reader& animations) {
        std::vector<std::string> called = names_in(animations, "animation");
        std::vector<animation> all;
        animations.each_item([&](const reader& source) {
            made_ = {std::move(called[source.index()])};
            times_.clear();
            by_accessor_.clear();
            targets_ = {};
            const reader samplers = source["samplers"];
            source["channels"].each_item([&](const reader& channel) { add_channel(channel, samplers); });
            // Those that share their times are sampled together.
            std::stable_sort(made_.tracks.begin(), made_.tracks.end(),
                             [](const animation_track& a, const animation_track& b) { return a.times < b.times; });
            all.emplace_back(std::make_shared<animation_data>(std::move(made_)));
        });
        return animation_set{std::move(all), std::move(nodes_)};
    }

private:
    void add_channel(const reader& channel, const reader& samplers) {
        const reader target = channel["target"];
        // One with no node is an extension's.
        if (!target.expect(params::type::fields, "an object") || !target["node"].present()) return;
        const std::string part{target["path"].text()};
        const std::size_t width = part == "rotation" ? 4 : (part == "weights" ? 1 : 3);
        if (width == 3 && part != "translation" && part != "scale") return;
        const std::size_t node = node_list_.item(target["node"], "node").index();
        const reader sampler = samplers.item(channel["sampler"], "sampler");
        if (channel.failed()) return;
        animation_track track{nodes_[node].name + '/' + part, add_times(sampler["input"]),
                              static_cast<std::uint32_t>(width), interpolation::linear, width == 4};
        if (targets_.add(track.name) < made_.values.size())
            return target.fail("another channel drives " + in_quotes(track.name) + ".");
        made_.values.push_back(track.name);
        const std::string_view between = sampler["interpolation"].text_or("LINEAR");
        if (between == "STEP") track.kind = interpolation::step;
        else if (between == "CUBICSPLINE") track.kind = interpolation::cubic;
        else if (between != "LINEAR") return sampler["interpolation"].fail("expected LINEAR, STEP or CUBICSPLINE.");
        const std::vector<float> values = numbers_.read(sampler["output"], width);
        if (!channel.failed()) add_tracks(sampler["output"], track, values);
    }

    /// The weights of a node become one track each.
    void add_tracks(const reader& output, const animation_track& common, const std::vector<float>& values) {
        const std::size_t items = made_.times[common.times].size() * (common.kind == interpolation::cubic ? 3 : 1);
        const std::size_t found = values.size() / common.width;
        const std::size_t count = common.width == 1 ? found / items : 1;
        if (count == 0 || count * items != found)
            return output.fail("it has " + std::to_string(found) + " elements, but its times need " +
                               (common.width == 1 ? "a multiple of " : "") + std::to_string(items) + ".");
        if (count > most_morph_weights) return output.fail("a node has 1024 weights at most.", errc::too_large);
        if (!numbers_.spend(output, count * (32 + common.name.size()))) return;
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

    std::uint32_t add_times(const reader& input) {
        const auto accessor = static_cast<std::size_t>(input.whole_number(2147483647));
        if (const auto known = by_accessor_.find(accessor); known != by_accessor_.end()) return known->second;
        std::vector<float> times = numbers_.read(input, 1);
        if (!std::is_sorted(times.begin(), times.end())) input.fail("its times are not in order.");
        else if (!times.empty() && (times.front() < 0 || static_cast<double>(times.back()) > longest_time))
            input.fail("its times must be from 0 to 1e9 seconds.");
        if (!times.empty()) made_.length = max_of(made_.length, duration_ticks(times.back()));
        // Exporters often write the same times once for each channel.
        const auto [entry, is_new] = times_.emplace(times, static_cast<std::uint32_t>(made_.times.size()));
        if (is_new) made_.times.push_back(std::move(times));
        return by_accessor_[accessor] = entry->second;
    }

    accessor_reader numbers_;
    reader node_list_;
    std::vector<scene_node> nodes_;
    animation_data made_;
    std::map<std::vector<float>, std::uint32_t> times_;
    std::map<std::size_t, std::uint32_t> by_accessor_;
    names targets_;
};

inline result<animation_set> import_gltf(const params& json, buffer_source bytes) {
    std::optional<error> fault;
    const reader file{json, fault};
    file.expect(params::type::fields, "an object");
    const reader asset = file["asset"];
    if (!asset["version"].text().starts_with("2.")) asset["version"].fail("this is not version 2 of glTF.");
    animation_set found = gltf_importer{file, std::move(bytes)}.run(file["animations"]);
    if (fault) return *fault;
    return found;
}

/// `folder` is null for a file in memory.
inline result<animation_set> read_gltf(std::string_view bytes, const std::filesystem::path* folder) {
    if (bytes.size() > largest_gltf) return error{errc::too_large, "the file is larger than 256 MiB."};
    return chunks_of(bytes).and_then([&](const gltf_chunks& chunks) {
        return parse_within(chunks.json, largest_gltf).and_then([&](const params& json) {
            return import_gltf(json, gltf_buffers{chunks.binary, folder});
        });
    });
}

}}}  // namespace ez::detail
