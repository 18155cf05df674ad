// Takes a .gltf or a .glb file apart. tinygltf is given only what animations need, so it opens no file and no image.
#pragma once

#include <tiny_gltf.h>

#include <ez/detail/io/files.hpp>
#include <ez/json.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t largest_gltf = std::size_t{256} << 20U;

struct gltf_chunks {
    std::string_view json;
    std::optional<std::string_view> binary{};
};

inline std::uint32_t little_endian(const void* bytes, std::size_t size) noexcept {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
        value |= std::uint32_t{static_cast<const unsigned char*>(bytes)[i]} << (8 * i);
    return value;
}

inline result<gltf_chunks> chunks_of(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return gltf_chunks{bytes};
    const auto fail = [](std::size_t offset, const std::string& text) {
        return error{errc::syntax, "byte " + std::to_string(offset) + ": " + text};
    };
    if (bytes.size() < 20) return fail(bytes.size(), "the file is cut off within its header.");
    if (little_endian(&bytes[4], 4) != 2) return fail(4, "this is not version 2 of glTF.");
    const std::size_t stated = little_endian(&bytes[8], 4);
    if (stated > bytes.size())
        return fail(bytes.size(), "the file is cut off. Its header says " + std::to_string(stated) + " bytes.");
    gltf_chunks found;
    for (std::size_t at = 12; at == 12 || at < stated;) {
        const std::size_t size = at + 8 <= stated ? little_endian(&bytes[at], 4) : stated;
        if (at + 8 > stated || size > stated - at - 8) return fail(at, "this chunk reaches past the end of the file.");
        const std::string_view kind = bytes.substr(at + 4, 4);
        if (at == 12 && kind != "JSON") return fail(at, "the first chunk is not JSON.");
        if (at == 12) found.json = bytes.substr(at + 8, size);
        else if (kind == std::string_view{"BIN\0", 4} && !found.binary) found.binary = bytes.substr(at + 8, size);
        at += 8 + size;
    }
    // Some writers pad with zeros instead of spaces.
    while (found.json.ends_with('\0')) found.json.remove_suffix(1);
    return found;
}

inline std::string percent_decoded(std::string_view uri) {
    const auto digit = [&](std::size_t at) {
        return at < uri.size() ? std::string_view{"0123456789abcdef"}.find(lower_case(uri[at]))
                               : std::string_view::npos;
    };
    std::string plain;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        if (uri[i] != '%' || digit(i + 1) > 15 || digit(i + 2) > 15) plain += uri[i];
        else plain += static_cast<char>(digit(i + 1) * 16 + digit(i + 2)), i += 2;
    }
    return plain;
}

/// The bytes of a buffer's own file, which must lie within `folder`, also once links are followed.
inline std::string read_buffer_file(const reader& uri, const std::filesystem::path* folder, std::size_t length) {
    namespace fs = std::filesystem;
    const std::string name = percent_decoded(uri.text());
    if (folder == nullptr)
        return uri.fail(in_quotes(name) + " is not embedded. Load the file with load_gltf_file.", errc::file),
               std::string{};
    // Such a name could not be converted to a path on every system.
    const bool is_plain = name.find_first_of(std::string_view{":\0", 2}) == std::string::npos &&
                          parse_json(json_scalar(name)).value_or({}).as_text() == name;
    const fs::path given = is_plain ? path_from_utf8(name) : fs::path{};
    std::error_code failure;
    const fs::path home = fs::canonical(*folder, failure);
    const fs::path real =
        is_plain && !given.has_root_path() && !failure ? fs::weakly_canonical(home / given, failure) : fs::path{};
    if (real.empty() || failure ||
        std::mismatch(home.begin(), home.end(), real.begin(), real.end()).first != home.end())
        return uri.fail(in_quotes(name) + " is not within the file's own folder. Move it there, or embed it.",
                        errc::file),
               std::string{};
    result<std::string> bytes =
        fs::is_regular_file(real, failure) ? read_file(real, length) : error{errc::file, "there is no such file."};
    if (!bytes) return uri.fail(in_quotes(name) + ": " + bytes.error().message, errc::file), std::string{};
    return std::move(*bytes);
}

/// Checks the parts of a file that animations need, and copies them.
class gltf_filter {
public:
    gltf_filter(const gltf_chunks& chunks, const std::filesystem::path* folder) noexcept
        : chunks_(chunks), folder_(folder) {}

    /// For each buffer, the bytes that tinygltf is not given.
    std::vector<std::optional<std::string>> outside;
    std::vector<std::size_t> lengths;  ///< What each buffer says that it has.

    params filter(const reader& in) {
        in.expect(params::type::fields, "an object");
        const reader asset = in["asset"];
        if (!asset["version"].text().starts_with("2.")) asset["version"].fail("this is not version 2 of glTF.");
        return {{"asset", {{"version", "2.0"}}},
                {"buffers", list(in["buffers"], [this](const reader& item) { return buffer(item); })},
                {"bufferViews",
                 list(in["bufferViews"],
                      [](const reader& item) {
                          return params::object(whole(item, {"buffer", "byteLength"}, {"byteOffset", "byteStride"}));
                      })},
                {"accessors", list(in["accessors"], accessor)},
                {"nodes", list(in["nodes"], node)},
                {"animations", list(in["animations"], animation)}};
    }

private:
    using field_list = std::vector<params::field>;

    template <std::invocable<const reader&> F>
    static params list(const reader& in, F each) {
        std::vector<params> items;
        in.each_item(
            [&](const reader& item) { item.expect(params::type::fields, "an object"), items.push_back(each(item)); });
        return params::list(std::move(items));
    }

    /// tinygltf would take a number of the wrong kind for a missing one.
    static field_list whole(const reader& in, std::initializer_list<const char*> needed,
                            std::initializer_list<const char*> optional = {}) {
        field_list out;
        for (const char* key : needed) out.push_back({key, in[key].whole_number(2147483647)});
        for (const char* key : optional) {
            if (in[key].present()) out.push_back({key, in[key].whole_number(2147483647)});
        }
        return out;
    }

    params buffer(const reader& in) {
        const reader uri = in["uri"];
        const auto length = static_cast<std::size_t>(in["byteLength"].whole_number(4294967295.0));
        if (length > room_) in["byteLength"].fail("the buffers are larger than 256 MiB.", errc::too_large);
        room_ -= min_of(room_, length);
        std::optional<std::string>& bytes = outside.emplace_back();
        constexpr std::string_view embedded = "data:application/octet-stream;base64,";
        if (const std::string_view text = uri.text_or(""); text.starts_with("data:")) {
            const std::size_t mark = text.find(";base64,");
            const std::string_view data = text.substr(mark == std::string_view::npos ? text.size() : mark + 8);
            const std::size_t digits =
                min_of(data.size(),
                       data.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"));
            if (digits * 3 / 4 < max_of<std::size_t>(length, 1))
                uri.fail("its base64 is cut off or broken after " + std::to_string(digits * 3 / 4) + " of " +
                         std::to_string(length) + " bytes.");
            lengths.push_back(length);
            return {{"byteLength", digits * 3 / 4}, {"uri", std::string{embedded}.append(data.substr(0, digits))}};
        }
        if (in.failed()) return {};
        if (uri.present()) bytes = read_buffer_file(uri, folder_, length);
        else if (outside.size() == 1 && chunks_.binary) bytes = std::string{chunks_.binary->substr(0, length)};
        else return in.fail("it has no \"uri\", and is not the binary chunk of a .glb file."), params{};
        if (bytes->size() < length)
            in.fail("it is cut off after " + std::to_string(bytes->size()) + " of " + std::to_string(length) +
                    " bytes.");
        lengths.push_back(length);
        return {{"byteLength", 3}, {"uri", std::string{embedded}.append("AAAA")}};
    }

    static params accessor(const reader& in) {
        field_list out = whole(in, {"componentType", "count"}, {"bufferView", "byteOffset"});
        const double kind = in["componentType"].value().as_number();
        if (kind < 5120 || kind > 5126) in["componentType"].fail("expected a type from 5120 to 5126.");
        const std::string_view type = in["type"].text();
        if (type != "SCALAR" && !(type.size() == 4 && (type.starts_with("VEC") || type.starts_with("MAT")) &&
                                  type[3] >= '2' && type[3] <= '4'))
            in["type"].fail("expected SCALAR, VEC2 to VEC4, or MAT2 to MAT4.");
        out.insert(out.end(), {{"type", std::string{type}},
                               {"normalized", in["normalized"].present() && in["normalized"].flag()}});
        if (const reader sparse = in["sparse"]; sparse.present()) {
            field_list own = whole(sparse, {"count"});
            own.push_back(
                {"indices", params::object(whole(sparse["indices"], {"bufferView", "componentType"}, {"byteOffset"}))});
            own.push_back({"values", params::object(whole(sparse["values"], {"bufferView"}, {"byteOffset"}))});
            out.push_back({"sparse", params::object(std::move(own))});
        }
        return params::object(std::move(out));
    }

    static params node(const reader& in) {
        field_list out{{"name", std::string{in["name"].text_or("")}}};
        for (const char* key : {"children", "translation", "rotation", "scale", "matrix"}) {
            const reader numbers = in[key];
            numbers.each_item([&](const reader& item) {
                static_cast<void>(*key == 'c' ? item.whole_number(2147483647) : item.number());
            });
            if (numbers.present()) out.push_back({key, numbers.value()});
        }
        return params::object(std::move(out));
    }

    static params channel(const reader& in) {
        const reader target = in["target"];
        // One with no node is an extension's, and is to be skipped.
        const bool has_node = target["node"].present();
        const params own{{"node", has_node ? target["node"].whole_number(2147483647) : 0},
                         {"path", has_node ? std::string{target["path"].text()} : "none"}};
        return {whole(in, {"sampler"})[0], {"target", own}};
    }

    static params animation(const reader& in) {
        const auto sampler = [](const reader& item) {
            field_list out = whole(item, {"input", "output"});
            out.push_back({"interpolation", std::string{item["interpolation"].text_or("LINEAR")}});
            return params::object(std::move(out));
        };
        return {{"name", std::string{in["name"].text_or("")}},
                {"channels", list(in["channels"], channel)},
                {"samplers", list(in["samplers"], sampler)}};
    }

    const gltf_chunks& chunks_;
    const std::filesystem::path* folder_;
    std::size_t room_ = largest_gltf;
};

/// `folder` is null for a file in memory.
inline result<tinygltf::Model> read_gltf(std::string_view bytes, const std::filesystem::path* folder) {
    if (bytes.size() > largest_gltf) return error{errc::too_large, "the file is larger than 256 MiB."};
    const result<gltf_chunks> chunks = chunks_of(bytes);
    const result<params> data =
        chunks.and_then([](const gltf_chunks& found) { return parse_within(found.json, largest_gltf); });
    if (!data) return data.error();
    std::optional<error> fault;
    gltf_filter needed{*chunks, folder};
    const params kept = needed.filter({*data, fault});
    if (fault) return *fault;
    const std::string text = write_json(kept, 0);
    tinygltf::Model model;
    std::string complaint;
    std::string warnings;
    if (!tinygltf::TinyGLTF{}.LoadASCIIFromString(&model, &complaint, &warnings, text.data(),
                                                  static_cast<unsigned>(text.size()), ""))
        return error{errc::bad_definition,
                     "tinygltf cannot read it: " + complaint.substr(0, min_of<std::size_t>(complaint.find('\n'), 200))};
    for (std::size_t i = 0; i < min_of(model.buffers.size(), needed.outside.size()); ++i) {
        if (const std::optional<std::string>& own = needed.outside[i])
            model.buffers[i].data.assign(own->begin(), own->end());
        model.buffers[i].data.resize(needed.lengths[i]);
    }
    return model;
}

}}}  // namespace ez::detail
