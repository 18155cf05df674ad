// What a row in the table of a file format says of one key. The loader, the writer, the editor's forms and the
// schemas all follow these tables.
#pragma once

#include <ez/detail/graph/fwd.hpp>
#include <ez/detail/value/displacement.hpp>
#include <ez/graph/params.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The `count` of a text.
inline constexpr std::size_t width_of_text = 5;

/// A value as data gives it. Its numbers are x, y, z and w, or r, g, b and a. The mixer holds a text as its number in a
/// table.
struct numbers {
    quad part{};
    std::size_t count = 0;
    std::string text{};

    /// A word such as "gold", which is a colour unless the value is a text.
    [[nodiscard]] bool may_be_text() const noexcept { return count == 4 && !text.empty(); }
};

inline constexpr double longest_time = 1e9;
inline constexpr double largest_number = 3e38;

/// A kind of object that the editor tells from others.
enum class form : std::uint8_t {
    unknown,
    other,
    graph,
    clip,
    feels,
    layer,
    state,
    transition,
    event,
    trigger,
    controller,
    step,
    key,
    choice,
    point,
    feel,
    editor,
    box,
};

/// What a key holds.
enum class content : std::uint8_t {
    object,
    flag,
    number,
    whole,
    text,
    choice,  ///< One of the field's `choices`.
    ease,
    condition,
    name,            ///< Of the field's `names`.
    number_or_name,  ///< The same, or a number.
    number_or_word,  ///< A number, or one of the field's choices.
    numbers,         ///< One to four, or a colour.
    value,           ///< The same, or a bool or a text.
    plain,           ///< A number, a bool or a text.
    window,
    data,    ///< Any JSON.
    hidden,  ///< The editor's forms leave it out.
};

/// The sets of names in a document.
enum class name_kind : std::uint8_t { nameless, state, inner_state, variable, value, event, label, animation, list };

struct field {
    std::string_view key{};
    content holds = content::data;
    std::string_view hint{};         ///< For a designer, in the editor and in the schema.
    form inner = form::unknown;      ///< Of an object.
    const field* members = nullptr;  ///< The table of that object, unless its form or its type picks one.
    std::size_t member_count = 0;
    name_kind names = name_kind::nameless;  ///< What its text names.
    name_kind keys = name_kind::nameless;   ///< What the keys of a map name.
    bool is_map = false;
    bool is_list = false;  ///< In a map, each entry is a list.
    bool is_required = false;
    bool may_be_given = false;  ///< A "$name" may stand in its place.
    double usual = 0;           ///< What its absence means, for a number or a bool. Below `low`, that is no number.
    double low = 0;
    double high = longest_time;
    std::size_t fewest = 0;          ///< Items of a list, or else entries of a map.
    std::size_t most = 0;            ///< The same; 0 for any number.
    std::string_view choices{};      ///< With a space after each; the first is the usual one.
    std::string_view alternative{};  ///< A key that may stand in its place. An object has one of the two.
    // For a member of a struct of `graph_document`; see `stored`.
    void (*read)(const reader& in, void* object) = nullptr;
    params (*write)(const void* object) = nullptr;

    template <object T>
    [[nodiscard]] constexpr field with(T field::*part, T value) const {
        field changed = *this;
        changed.*part = value;
        return changed;
    }

    [[nodiscard]] constexpr field required() const { return with(&field::is_required, true); }
    [[nodiscard]] constexpr field or_given() const { return with(&field::may_be_given, true); }
    [[nodiscard]] constexpr field list() const { return with(&field::is_list, true); }
    [[nodiscard]] constexpr field naming(name_kind kind) const { return with(&field::names, kind); }
    [[nodiscard]] constexpr field usually(double value) const { return with(&field::usual, value); }
    [[nodiscard]] constexpr field among(std::string_view words) const { return with(&field::choices, words); }
    [[nodiscard]] constexpr field or_else(std::string_view other) const { return with(&field::alternative, other); }

    [[nodiscard]] constexpr field of(form kind, std::span<const field> table = {}) const {
        return with(&field::inner, kind).with(&field::members, table.data()).with(&field::member_count, table.size());
    }

    [[nodiscard]] constexpr field map(name_kind kind = name_kind::nameless) const {
        return with(&field::is_map, true).with(&field::keys, kind);
    }

    [[nodiscard]] constexpr field within(double from, double to) const {
        return with(&field::low, from).with(&field::high, to);
    }

    [[nodiscard]] constexpr field counting(std::size_t from, std::size_t to = 0) const {
        return with(&field::fewest, from).with(&field::most, to);
    }

    /// What one entry of a map, or else one item of a list, holds.
    [[nodiscard]] constexpr field element() const {
        return required().with(is_map ? &field::is_map : &field::is_list, false);
    }

    [[nodiscard]] constexpr std::span<const field> table() const { return {members, member_count}; }

    [[nodiscard]] std::vector<std::string_view> listed_choices() const {
        std::vector<std::string_view> words;
        for (std::string_view rest = choices; !rest.empty(); rest.remove_prefix(words.back().size() + 1))
            words.push_back(rest.substr(0, rest.find(' ')));
        return words;
    }
};

/// The row of a key, or null.
constexpr const field* find_field(std::span<const field> table, std::string_view key) noexcept {
    for (const field& row : table) {
        if (row.key == key) return &row;
    }
    return nullptr;
}

/// A type of controller or of step.
struct variety {
    std::string_view name;
    std::span<const field> fields;
    std::string_view hint;
    driver_plan (*read)(controller_loader& loader, const reader& in) = nullptr;  ///< For a controller.
};

/// The tables, and the rows that several of them have.
namespace keys {

using enum content;

constexpr field list_of(std::string_view key, form kind, std::span<const field> table, std::string_view hint) {
    return field{key, content::object, hint}.of(kind, table).list();
}

constexpr field name_of(std::string_view key, name_kind kind, std::string_view hint) {
    return field{key, name, hint}.naming(kind);
}

inline constexpr field schema{"$schema", text, "The JSON schema that text editors check the file with."};
inline constexpr field version = field{"ez", hidden, "The version of the format."}.required();
inline constexpr field settings = field{"editor", content::object, "For the editor alone."}.of(form::editor);
inline constexpr field type = field{"type", hidden}.required();
inline constexpr field controllers = list_of("controllers", form::controller, {}, "What it plays.");
inline constexpr field curve{"ease", ease, "The easing curve, such as out_quad or cubic-bezier(.25, .1, .25, 1)."};
inline constexpr field payload{"value", data, "Anything that the game is given with it."};

}  // namespace keys

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
