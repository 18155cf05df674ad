// The name of a file as an argument, without <filesystem>, which is slow to compile.
#pragma once

#include <concepts>
#include <cstdint>
#include <ez/core/config.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// `narrow` and `wide` are the system's own.
enum class encoding : std::uint8_t { none, narrow, wide, utf8, utf16, utf32 };

template <class C>
inline constexpr encoding encoding_of = encoding::none;
template <>
inline constexpr encoding encoding_of<char> = encoding::narrow;
template <>
inline constexpr encoding encoding_of<wchar_t> = encoding::wide;
template <>
inline constexpr encoding encoding_of<char16_t> = encoding::utf16;
template <>
inline constexpr encoding encoding_of<char32_t> = encoding::utf32;
#if defined(__cpp_char8_t)
template <>
inline constexpr encoding encoding_of<char8_t> = encoding::utf8;
#endif

template <class C>
concept path_character = encoding_of<C>
!= encoding::none;

template <class T>
concept string_like = path_character<typename T::value_type> &&
    std::convertible_to<const T&, std::basic_string_view<typename T::value_type>>;

template <class T>
concept path_like = requires(const T& path) {
    T::preferred_separator;
    requires string_like<std::remove_cvref_t<decltype(path.native())>>;
};

template <class T>
concept directory_entry_like = requires(const T& entry) {
    requires path_like<std::remove_cvref_t<decltype(entry.path())>>;
    requires std::convertible_to<const T&, decltype(entry.path())>;
};

/// Leads a call of `to_path` to `paths.hpp`, which can name the type of a path.
struct path_conversion {};

template <class T>
concept known_path_source = string_like<T> || path_like<T> || directory_entry_like<T> || std::is_pointer_v<T>;

/// Whatever else converts to a path. Only where the bodies are included can that be told.
template <class T>
concept other_path_source = !known_path_source<std::decay_t<T>> && requires(T && given) {
    to_path(path_conversion{}, std::forward<T>(given));
};

/// Keeps the characters as they were given, so that it is the same type with and without `char8_t`.
struct path_argument {
    std::string bytes;
    encoding kind = encoding::narrow;

    path_argument() = default;

    template <path_character C>
    path_argument(std::basic_string_view<C> text) {
        keep(text.data(), text.size() * sizeof(C), encoding_of<C>);
    }

    template <path_character C>
    path_argument(const C* text) : path_argument(std::basic_string_view<C>{text}) {}

    template <string_like S>
    path_argument(const S& text) : path_argument(static_cast<std::basic_string_view<typename S::value_type>>(text)) {}

    template <path_like P>
    path_argument(const P& path) : path_argument(path.native()) {}

    template <directory_entry_like E>
    path_argument(const E& entry) : path_argument(static_cast<decltype(entry.path())>(entry)) {}

    template <other_path_source T>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): it does not convert to a path itself.
    path_argument(T&& given) : path_argument(to_path(path_conversion{}, std::forward<T>(given))) {}

    /// A path written in braces, such as `{first, last}`.
    template <class A, class B>
    requires requires(const A& a, const B& b) { to_path(path_conversion{}, a, b); }
    path_argument(const A& a, const B& b) : path_argument(to_path(path_conversion{}, a, b)) {}

private:
    void keep(const void* text, std::size_t size, encoding given);
};

}}}  // namespace ez::detail
