// Checked reading of plain data. The first fault is kept with its path, and reading goes on with defaults.
#pragma once

#include <algorithm>
#include <cstdio>
#include <ez/detail/core/text.hpp>
#include <ez/detail/graph/fields.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/easing/parse.hpp>
#include <ez/graph/params.hpp>
#include <ez/value/color_conversion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t deepest_data = 64;

/// A step of a path: `.name`, or `["name"]` if that would be unclear.
inline std::string path_step(std::string_view key) {
    bool plain = !key.empty() && key.size() <= 60;
    for (const char c : key) plain = plain && (is_letter(c) || is_digit(c) || c == '_');
    return plain ? std::string{"."}.append(key) : std::string{"["}.append(in_quotes(key)).append("]");
}

/// For a message.
inline std::string number_as_text(double value, int digits = 10) {
    char text[32];
    static_cast<void>(std::snprintf(text, sizeof text, "%.*g", digits, value));
    return text;
}

inline error fault_at(errc code, std::string_view path, std::string_view text) {
    if (path.starts_with('.')) path.remove_prefix(1);
    return {code, std::string{path.empty() ? "the top level" : path}.append(": ").append(text)};
}

namespace keys {

inline constexpr field wrapped_text[] = {field{"text", text, "A text that is never taken for a colour."}.required()};

}  // namespace keys

/// A place in the data. It must not outlive the reader that it came from. Within an object that is read `as` a table,
/// the row of each key gives its range, its default and the table of the objects in it.
class reader {
public:
    using type = params::type;

    reader(const params& value, std::optional<error>& fault, std::string_view path = {}) noexcept
        : value_(&value), fault_(&fault), key_(path) {}

    [[nodiscard]] const params& value() const noexcept { return *value_; }
    [[nodiscard]] std::string_view key() const noexcept { return key_; }
    /// A null is present, so that it is refused rather than taken for the default.
    [[nodiscard]] bool present() const noexcept {
        static const immortal<params> empty;
        return value_ != &empty.value[""];
    }
    [[nodiscard]] bool is(type kind) const noexcept { return value_->kind() == kind; }
    [[nodiscard]] bool failed() const noexcept { return fault_->has_value(); }
    [[nodiscard]] std::size_t depth() const noexcept { return parent_ != nullptr ? parent_->depth() + 1 : 1; }

    [[nodiscard]] std::string path() const {
        if (parent_ == nullptr) return std::string{key_};
        return parent_->path() +
               (index_ == named ? path_step(key_) : std::string{"["}.append(std::to_string(index_)).append("]"));
    }

    void fail(std::string_view text, errc code = errc::bad_definition) const {
        if (!failed()) *fault_ = fault_at(code, path(), text);
    }

    /// Fails with "no such `what`", and the nearest of the names that `offer` shows to its argument.
    template <std::invocable<suggestion&> F>
    void fail_unknown(std::string_view what, std::string_view name, F offer) const {
        if (failed()) return;
        suggestion nearest{name};
        offer(nearest);
        fail(no_such(what, name, nearest), errc::unknown_name);
    }

    [[nodiscard]] reader operator[](std::string_view key) const& noexcept {
        reader made = child((*value_)[key], key, named);
        made.row_ = table_.empty() ? &anything : find_field(table_, key);
        EZ_DETAIL_ASSERT(made.row_ != nullptr);
        return made;
    }
    reader operator[](std::string_view key) const&& = delete;

    /// Gives whether it is of this type, and fails if not.
    bool expect(type kind, std::string_view wanted) const {
        static constexpr std::string_view names[] = {"nothing", "true or false", "a number",
                                                     "a text",  "a list",        "an object"};
        if (!is(kind))
            fail(std::string{"expected "}
                     .append(wanted)
                     .append(", but found ")
                     .append(names[static_cast<int>(value_->kind())])
                     .append("."));
        return is(kind);
    }

    /// The same place, which must be an object with no other keys than those of `table`.
    [[nodiscard]] reader as(std::span<const field> table) const {
        if (expect(type::fields, "an object")) check_keys(table);
        reader made = *this;
        made.table_ = table;
        return made;
    }

    /// The same place under another row.
    [[nodiscard]] reader holding(const field& row) const noexcept {
        reader made = *this;
        made.row_ = &row;
        return made;
    }

    template <std::invocable<const reader&> F>
    void each_field(F fn) const {
        if (is_optional_and_absent() || !expect(type::fields, "an object")) return;
        for (const params::field& entry : value_->fields()) {
            if (!failed()) fn(element(entry.value, entry.key, named, !row_->is_list));
        }
    }

    template <std::invocable<const reader&> F>
    void each_item(F fn) const {
        if (is_optional_and_absent() || !expect(type::list, "a list")) return;
        check_count();
        for (std::size_t i = 0; i < value_->items().size() && !failed(); ++i) fn(item_at(i));
    }

    /// An item of a list, which must be there.
    [[nodiscard]] reader item_at(std::size_t at) const& { return element(value_->items()[at], {}, at, true); }

    /// The item that `index` names. If there is none, that fails, and calls it no such `what`.
    [[nodiscard]] reader item(const reader& index, std::string_view what) const& {
        const auto at = static_cast<std::size_t>(index.whole_number(2147483647));
        if (at < value_->items().size()) return item_at(at);
        index.fail(std::string{"there is no "}.append(what).append(" ").append(std::to_string(at)).append("."));
        return *this;
    }

    /// Its place in the list that it is an item of.
    [[nodiscard]] std::size_t index() const noexcept { return index_; }

    /// Empty if it is left out.
    [[nodiscard]] std::string_view text() const {
        if (!is_left_out()) expect(type::text, "a text");
        return value_->as_text();
    }

    [[nodiscard]] std::string_view text_or(std::string_view fallback) const { return present() ? text() : fallback; }

    [[nodiscard]] bool flag() const {
        return !is_left_out() && expect(type::flag, "true or false") ? value_->as_flag() : row_->usual != 0;
    }

    [[nodiscard]] double number(double low, double high) const {
        const double found = expect(type::number, "a number") ? value_->as_number() : low;
        if (is_finite(found) && found >= low && found <= high) return found;
        fail("expected a number from " + number_as_text(low) + " to " + number_as_text(high) + ".");
        return low;
    }

    [[nodiscard]] double number() const { return is_left_out() ? row_->usual : number(row_->low, row_->high); }
    [[nodiscard]] double number_or(double fallback) const { return present() ? number() : fallback; }

    [[nodiscard]] double whole_number(double high) const { return whole(number(0, high)); }
    [[nodiscard]] double whole_number() const { return whole(number()); }

    /// The place of its word among the choices of its row.
    [[nodiscard]] std::size_t choice() const {
        const std::vector<std::string_view> words = row_->listed_choices();
        const auto found = std::find(words.begin(), words.end(), text_or(words[0]));
        if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
        suggestion nearest{text()};
        std::string all;
        for (const std::string_view word : words) {
            nearest.consider(word);
            all.append(all.empty() ? " Write " : " or ").append(in_quotes(word));
        }
        fail(std::string{"no "}.append(key_).append(" ").append(in_quotes(text())) + "." + nearest.text(all + "."),
             errc::unknown_name);
        return 0;
    }

    /// Linear if absent.
    [[nodiscard]] curve easing() const {
        const result<curve> parsed = read_curve(text_or("linear"));
        if (!parsed) fail(in_quotes(value_->as_text()) + ": " + parsed.error().message, parsed.error().code);
        return parsed.value_or({});
    }

    [[nodiscard]] double any_number() const { return number(-largest_number, largest_number); }

    /// A number, a list of up to four, or a colour.
    [[nodiscard]] numbers vector() const {
        numbers out;
        if (is(type::text)) {
            const result<color> tint = read_color(text());
            if (tint) return numbers_of(*tint);
            fail(in_quotes(text()) + " is " + tint.error().message + " Numbers have no quotes.");
        } else if (!is(type::list)) {
            if (expect(type::number, "a number, a list of numbers or a colour")) out = {{any_number()}, 1};
        } else if (value_->items().empty() || value_->items().size() > 4) {
            fail("expected one to four numbers.");
        } else {
            for (const params& item : value_->items()) {
                out.part[out.count] = child(item, {}, out.count).any_number();
                ++out.count;
            }
        }
        return out;
    }

    /// The same, or true, false or a text. A word such as "gold" gives both its colour and its text.
    [[nodiscard]] numbers any_value() const {
        if (is(type::flag)) return {{value_->as_flag() ? 1.0 : 0.0}, 1};
        if (is(type::fields)) {
            const reader wrapped = as(keys::wrapped_text);
            return {{}, width_of_text, std::string{wrapped["text"].text()}};
        }
        if (is(type::text) && text().starts_with('#') && !read_color(text()))
            fail(in_quotes(text()) + " is not a colour. Write #rrggbb, or {\"text\": " + in_quotes(text()) +
                 "} for a text.");
        if (!is(type::text) || text().starts_with('#')) return vector();
        const result<color> tint = read_color(text());
        numbers value = tint ? numbers_of(*tint) : numbers{{}, width_of_text};
        value.text = text();
        return value;
    }

private:
    static constexpr std::size_t named = ~std::size_t{0};
    /// The row of a place that has no table.
    static constexpr field anything{.low = -largest_number, .high = largest_number};

    /// Whether it is absent, and may be. With no table, only `each_field` and `each_item` allow that.
    [[nodiscard]] bool is_left_out() const noexcept { return row_ != &anything && is_optional_and_absent(); }

    [[nodiscard]] bool is_optional_and_absent() const noexcept {
        const bool is_replaced = !row_->alternative.empty() && parent_->value_->has(row_->alternative);
        return !present() && (!row_->is_required || is_replaced);
    }

    [[nodiscard]] double whole(double found) const {
        if (found != floor_of(found)) fail("expected a whole number.");
        return found;
    }

    static numbers numbers_of(const color& tint) {
        return {{static_cast<double>(tint.r), static_cast<double>(tint.g), static_cast<double>(tint.b),
                 static_cast<double>(tint.a)},
                4};
    }

    void check_keys(std::span<const field> table) const {
        for (const params::field& entry : value_->fields()) {
            const field* row = find_field(table, entry.key);
            if (row == nullptr) {
                return fail_unknown("key", entry.key, [&](suggestion& nearest) {
                    for (const field& known : table) nearest.consider(known.key);
                });
            }
            if (!row->alternative.empty() && value_->has(row->alternative))
                fail("it may have either " + in_quotes(row->key) + " or " + in_quotes(row->alternative) + ".");
        }
    }

    void check_count() const {
        const std::size_t count = value_->items().size();
        if (!row_->is_list || (count >= row_->fewest && (row_->most == 0 || count <= row_->most))) return;
        const char* item = row_->inner == form::key ? "key" : (row_->inner == form::step ? "step" : "item");
        if (row_->names == name_kind::state) item = "state";
        if (row_->most == 0) fail(std::string{"expected one "}.append(item).append(" or more."));
        else
            fail("expected a list of " + std::to_string(row_->fewest) + " to " + std::to_string(row_->most) + " " +
                 std::string{row_->key} + ".");
    }

    /// An entry or an item. The `innermost` are the objects that its row has the table of.
    [[nodiscard]] reader element(const params& value, std::string_view key, std::size_t index, bool innermost) const {
        reader made = child(value, key, index);
        made.row_ = row_;
        return innermost && row_->members != nullptr ? made.as(row_->table()) : made;
    }

    [[nodiscard]] reader child(const params& value, std::string_view key, std::size_t index) const noexcept {
        reader made{value, *fault_, key};
        made.parent_ = this;
        made.index_ = index;
        return made;
    }

    const params* value_;
    std::optional<error>* fault_;
    const reader* parent_ = nullptr;
    const field* row_ = &anything;
    std::span<const field> table_;
    std::string_view key_;
    std::size_t index_ = named;
};

// Where the parts of a document lie in its JSON form, for messages.

/// Empty for the base.
inline std::string path_of_layer(std::uint32_t layer) {
    return layer == 0 ? std::string{} : std::string{".layers["}.append(std::to_string(layer - 1)).append("]");
}

/// `.states.group.states.inner` for "group/inner".
inline std::string path_of_state(const graph_document& source, std::string_view name) {
    if (name.empty()) return {};
    if (!group_of(name).empty())
        return path_of_state(source, group_of(name)).append(".states").append(path_step(own_name_of(name)));
    const std::uint32_t layer = layer_of(source, name);
    return path_of_layer(layer).append(".states").append(
        path_step(own_name_of(name.substr(prefix_of(source, layer).size()))));
}

/// The layer that a transition is written in.
inline std::uint32_t layer_of(const graph_document& source, const graph_document::transition_entry& entry) noexcept {
    return layer_of(source, entry.group.empty() ? entry.to : entry.group);
}

/// Of each transition. Those of one list must be side by side.
inline std::vector<std::string> paths_of_transitions(const graph_document& source) {
    std::vector<std::string> paths;
    std::string list;
    std::size_t place = 0;
    for (const graph_document::transition_entry& entry : source.transitions) {
        const std::string own =
            entry.group.empty() ? path_of_layer(layer_of(source, entry)) : path_of_state(source, entry.group);
        if (std::exchange(list, own) != own) place = 0;
        paths.push_back(own + ".transitions[" + std::to_string(place++) + "]");
    }
    return paths;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
