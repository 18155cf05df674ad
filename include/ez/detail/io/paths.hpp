// Between paths and text, with and without `char8_t`.
#pragma once

#include <cstring>
#include <ez/detail/io/path_argument.hpp>
#include <filesystem>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// In UTF-8.
inline std::string name_of(const std::filesystem::path& file) {
    const auto name = file.u8string();
    return {name.begin(), name.end()};
}

/// A path made from a plain string would take it for the system's code page on Windows.
inline std::filesystem::path path_from_utf8(const std::string& name) {
#if defined(__cpp_lib_char8_t)
    return std::u8string{name.begin(), name.end()};
#else
    return std::filesystem::u8path(name);
#endif
}

template <path_character C>
std::filesystem::path path_from_bytes(const std::string& bytes) {
    std::basic_string<C> text(bytes.size() / sizeof(C), C{});
    std::memcpy(text.data(), bytes.data(), bytes.size());
    return text;
}

inline std::filesystem::path path_of(const path_argument& file) {
    switch (file.kind) {
        case encoding::wide: return path_from_bytes<wchar_t>(file.bytes);
        case encoding::utf8: return path_from_utf8(file.bytes);
        case encoding::utf16: return path_from_bytes<char16_t>(file.bytes);
        case encoding::utf32: return path_from_bytes<char32_t>(file.bytes);
        default: return file.bytes;
    }
}

inline std::filesystem::path to_path(path_conversion /*tag*/, std::filesystem::path file) { return file; }

template <class A, class B>
requires std::constructible_from<std::filesystem::path, const A&, const B&> std::filesystem::path to_path(
    path_conversion /*tag*/, const A& a, const B& b) {
    return {a, b};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
