// Gives a model that tinygltf has loaded the shape of its file again. It needs no header of that library, and reads
// both the C++ classes of its version 2 and the C structs of version 3.
#pragma once

#include <ez/graph/params.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <class Model>
concept tinygltf_model = requires(const Model& model) {
    model.animations[0].samplers[0].interpolation;
    model.accessors[0].sparse.indices;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
/// A member of `owner`, by its spellings in the two versions.
#define EZ_DETAIL_EITHER(owner, second, third)                     \
    [](const auto& own) {                                          \
        if constexpr (requires { own.second; }) return own.second; \
        else return own.third;                                     \
    }(owner)

/// The same for a list.
#define EZ_DETAIL_LIST(owner, second, third)                                         \
    [](const auto& own) {                                                            \
        if constexpr (requires { own.second.size(); }) return std::span{own.second}; \
        else return std::span{own.third, own.third##_count};                         \
    }(owner)
// NOLINTEND(bugprone-macro-parentheses)

class tinygltf_reader {
public:
    template <tinygltf_model Model>
    static params json_of(const Model& model) {
        const std::string least = text(EZ_DETAIL_EITHER(model.asset, minVersion, min_version));
        return {
            {"asset", {{"version", "2.0"}, {"minVersion", least.empty() ? "2.0" : least}}},
            {"extensionsUsed", list(EZ_DETAIL_LIST(model, extensionsUsed, extensions_used), text)},
            {"extensionsRequired", list(EZ_DETAIL_LIST(model, extensionsRequired, extensions_required), text)},
            {"meshes", list(EZ_DETAIL_LIST(model, meshes, meshes), mesh)},
            {"buffers", list(EZ_DETAIL_LIST(model, buffers, buffers), [](const auto& /*any*/) { return params{}; })},
            {"bufferViews", list(EZ_DETAIL_LIST(model, bufferViews, buffer_views), view)},
            {"accessors", list(EZ_DETAIL_LIST(model, accessors, accessors), accessor)},
            {"nodes", list(EZ_DETAIL_LIST(model, nodes, nodes), node)},
            {"animations", list(EZ_DETAIL_LIST(model, animations, animations), animation)}};
    }

    template <tinygltf_model Model>
    static std::string_view bytes_of(const Model& model, std::size_t buffer) noexcept {
        const auto& bytes = model.buffers[buffer].data;
        if constexpr (requires { bytes.size(); }) return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        else return {reinterpret_cast<const char*>(bytes.data), static_cast<std::size_t>(bytes.count)};
    }

private:
    using fields = std::vector<params::field>;

    template <class Range, object F>
    static params list(const Range& all, F each) {
        std::vector<params> items;
        items.reserve(std::size(all));
        for (const auto& item : all) items.push_back(each(item));
        return params::list(std::move(items));
    }

    static constexpr auto text = [](const auto& given) {
        if constexpr (requires { given.len; }) return std::string{std::string_view{given.data, given.len}};
        else return given;
    };

    /// Those that ez reads have only texts and numbers, so all else in an extension is left out.
    template <object Value>
    static params plain(const Value& given) {
        if constexpr (requires { given.IsString(); }) {
            if (given.IsString()) return given.template Get<std::string>();
            if (given.IsNumber()) return given.GetNumberAsDouble();
            fields out;
            for (const std::string& key : given.Keys()) out.push_back({key, plain(given.Get(key))});
            return params::object(std::move(out));
        } else {
            // Version 3 numbers its types: 2 is an integer, 3 a double and 4 a text.
            const auto type = static_cast<int>(given.type);
            if (type == 4) return text(given.string_val);
            if (type == 2 || type == 3) return type == 2 ? params{given.int_val} : params{given.real_val};
            fields out;
            for (const auto& one : std::span{given.object_data, given.object_count})
                out.push_back({text(one.key), plain(one.value)});
            return params::object(std::move(out));
        }
    }

    /// Of the map of version 2, or the struct of version 3.
    template <object All>
    static params extensions(const All& given) {
        fields out;
        if constexpr (requires { given.extensions_count; }) {
            for (const auto& one : std::span{given.extensions, given.extensions_count})
                out.push_back({text(one.name), plain(one.value)});
        } else {
            for (const auto& [name, value] : given) out.push_back({name, plain(value)});
        }
        return params::object(std::move(out));
    }

    static constexpr auto extended = [](const auto& given) {
        return params::field{"extensions", extensions(EZ_DETAIL_EITHER(given, extensions, ext))};
    };

    static constexpr auto same = [](double one) { return one; };

    /// The start of an accessor or of a sparse one's part. An index below 0 stands for none.
    static constexpr auto place = [](const auto& user) {
        fields out{{"byteOffset", EZ_DETAIL_EITHER(user, byteOffset, byte_offset)}};
        if (const int index = EZ_DETAIL_EITHER(user, bufferView, buffer_view); index >= 0)
            out.push_back({"bufferView", index});
        if constexpr (
            requires { user.componentType; } || requires { user.component_type; })
            out.push_back({"componentType", EZ_DETAIL_EITHER(user, componentType, component_type)});
        return out;
    };

    static constexpr auto view = [](const auto& given) {
        return params{{"buffer", given.buffer},
                      {"byteOffset", EZ_DETAIL_EITHER(given, byteOffset, byte_offset)},
                      {"byteLength", EZ_DETAIL_EITHER(given, byteLength, byte_length)},
                      {"byteStride", EZ_DETAIL_EITHER(given, byteStride, byte_stride)},
                      extended(given)};
    };

    /// Both versions give a scalar the type 65, and a vector its count.
    static constexpr auto accessor = [](const auto& given) {
        fields out = place(given);
        out.insert(out.end(), {{"count", given.count},
                               {"type", given.type == 65 ? "SCALAR" : "VEC" + std::to_string(given.type)},
                               {"normalized", static_cast<bool>(given.normalized)},
                               extended(given)});
        if (const auto& sparse = given.sparse; static_cast<bool>(EZ_DETAIL_EITHER(sparse, isSparse, is_sparse)))
            out.push_back({"sparse",
                           {{"count", sparse.count},
                            {"indices", params::object(place(sparse.indices))},
                            {"values", params::object(place(sparse.values))}}});
        return params::object(std::move(out));
    };

    static constexpr auto mesh = [](const auto& given) {
        const auto stated = EZ_DETAIL_LIST(given, weights, weights);
        std::vector<double> weights(stated.begin(), stated.end());
        if (const auto parts = EZ_DETAIL_LIST(given, primitives, primitives); weights.empty() && !parts.empty())
            weights.resize(EZ_DETAIL_LIST(parts[0], targets, targets).size());
        return params{{"weights", list(weights, same)}};
    };

    static constexpr auto node = [](const auto& given) {
        fields out{{"name", text(given.name)}};
        if (given.mesh >= 0) out.push_back({"mesh", given.mesh});
        const auto add = [&](const char* key, const auto& numbers) {
            if (!std::empty(numbers)) out.push_back({key, list(numbers, same)});
        };
        add("children", EZ_DETAIL_LIST(given, children, children));
        add("weights", EZ_DETAIL_LIST(given, weights, weights));
        add("translation", given.translation);
        add("rotation", given.rotation);
        add("scale", given.scale);
        if (static_cast<bool>(EZ_DETAIL_EITHER(given, matrix.size(), has_matrix))) add("matrix", given.matrix);
        return params::object(std::move(out));
    };

    static constexpr auto channel = [](const auto& given) {
        fields target{{"path", text(EZ_DETAIL_EITHER(given, target_path, target.path))},
                      {"extensions", extensions(EZ_DETAIL_EITHER(given, target_extensions, target.ext))}};
        if (const int index = EZ_DETAIL_EITHER(given, target_node, target.node); index >= 0)
            target.push_back({"node", index});
        return params{{"sampler", given.sampler}, {"target", params::object(std::move(target))}, extended(given)};
    };

    static constexpr auto sampler = [](const auto& given) {
        const std::string between = text(given.interpolation);
        return params{{"input", given.input},
                      {"output", given.output},
                      {"interpolation", between.empty() ? "LINEAR" : between},
                      extended(given)};
    };

    static constexpr auto animation = [](const auto& given) {
        return params{{"name", text(given.name)},
                      {"channels", list(EZ_DETAIL_LIST(given, channels, channels), channel)},
                      {"samplers", list(EZ_DETAIL_LIST(given, samplers, samplers), sampler)},
                      extended(given)};
    };
};

#undef EZ_DETAIL_EITHER
#undef EZ_DETAIL_LIST

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
