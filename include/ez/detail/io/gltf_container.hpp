// Takes a .gltf or a .glb file apart, into its JSON and the bytes of its buffers.
#pragma once

#include <ez/detail/io/files.hpp>
#include <ez/json.hpp>
#include <map>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t largest_gltf = std::size_t{256} << 20U;

/// These take most of a large file, and no animation needs them.
inline constexpr std::string_view ignored_gltf_keys[] = {"extras", "images", "attributes", "min", "max"};
inline constexpr json_limits gltf_limits{largest_gltf, 1024, 4'000'000, ignored_gltf_keys};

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
    if (!is_plain || given.has_root_path() || !lies_within(*folder / given, *folder))
        return uri.fail(in_quotes(name) + " is not within the file's own folder. Move it there, or embed it.",
                        errc::file),
               std::string{};
    std::error_code ignored;
    result<std::string> bytes = fs::is_regular_file(*folder / given, ignored)
                                    ? read_file(*folder / given, length)
                                    : error{errc::file, "there is no such file."};
    if (!bytes) return uri.fail(in_quotes(name) + ": " + bytes.error().message, errc::file), std::string{};
    return std::move(*bytes);
}

/// Stops at the first character that is no digit of base64.
inline std::string base64_decoded(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    for (std::size_t i = 0, digit = 0; i < text.size() && (digit = digits.find(text[i])) < digits.size(); ++i) {
        bits = bits << 6U | digit;
        if (i % 4 != 0) bytes += static_cast<char>(bits >> (6 - 2 * (i % 4)) & 0xFFU);
    }
    return bytes;
}

/// The buffers of a file. Each is read when it is first asked for, so those that only meshes use are never opened.
class gltf_buffers {
public:
    /// `folder` is null for a file in memory.
    gltf_buffers(std::optional<std::string_view> binary, const std::filesystem::path* folder) noexcept
        : binary_(binary), folder_(folder) {}

    /// `in` is the entry of a buffer.
    std::string_view operator()(const reader& in) {
        const auto length = static_cast<std::size_t>(in["byteLength"].whole_number(4294967295.0));
        const reader uri = in["uri"];
        std::string_view bytes;
        if (uri.present()) bytes = read_once(uri, in.index(), length);
        else if (in.index() == 0 && binary_) bytes = *binary_;
        else in.fail("it has no \"uri\", and is not the binary chunk of a .glb file.");
        if (bytes.size() < length)
            in.fail("it is cut off after " + std::to_string(bytes.size()) + " of " + std::to_string(length) +
                    " bytes.");
        return bytes.substr(0, length);
    }

private:
    std::string_view read_once(const reader& uri, std::size_t index, std::size_t length) {
        const auto [entry, is_new] = read_.try_emplace(index);
        std::string& bytes = entry->second;
        if (!is_new) return bytes;
        if (length > room_) uri.fail("the buffers are larger than 256 MiB.", errc::too_large);
        room_ -= min_of(room_, length);
        const std::string_view text = uri.text();
        if (uri.failed()) return bytes;
        if (!text.starts_with("data:")) return bytes = read_buffer_file(uri, folder_, length);
        if (const std::size_t mark = text.find(";base64,"); mark != std::string_view::npos)
            bytes = base64_decoded(text.substr(mark + 8));
        if (bytes.size() < length)
            uri.fail("its base64 is cut off or broken after " + std::to_string(bytes.size()) + " of " +
                     std::to_string(length) + " bytes.");
        return bytes;
    }

    std::optional<std::string_view> binary_;
    const std::filesystem::path* folder_;
    std::map<std::size_t, std::string> read_;
    std::size_t room_ = largest_gltf;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
