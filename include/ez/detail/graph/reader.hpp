// Checked reading of plain data. The first fault is kept with its path, and reading goes on with defaults.
#pragma once

#include <cstdio>
#include <ez/detail/core/text.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/detail/graph/quad.hpp>
#include <ez/easing/parse.hpp>
#include <ez/graph/params.hpp>
#include <ez/value/color_conversion.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t deepest_data = 64;
inline constexpr double longest_time = 1e9;

/// A step of a path: `.name`, or `["name"]` if that would be unclear.
inline std::string path_step(std::string_view key) {
    bool plain = !key.empty() && key.size() <= 60;
    for (const char c : key) plain = plain && (is_letter(c) || is_digit(c) || c == '_');
    return plain ? std::string{"."}.append(key) : std::string{"["}.append(in_quotes(key)).append("]");
}

inline error fault_at(errc code, std::string_view path, std::string_view text) {
    if (path.starts_with('.')) path.remove_prefix(1);
    return {code, std::string{path.empty() ? "the top level" : path}.append(": ").append(text)};
}

/// A place in the data. It must not outlive the reader that it came from.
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

    [[nodiscard]] reader operator[](std::string_view key) const& noexcept { return child((*value_)[key], key, named); }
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

    /// It must be an object with no other keys than these.
    void only(std::initializer_list<std::string_view> known) const {
        if (!expect(type::fields, "an object")) return;
        each_field([&](const reader& field) {
            for (const std::string_view name : known) {
                if (name == field.key_) return;
            }
            fail_unknown("key", field.key_, [&](suggestion& nearest) {
                for (const std::string_view name : known) nearest.consider(name);
            });
        });
    }

    /// It may be absent.
    template <std::invocable<const reader&> F>
    void each_field(F fn) const {
        if (!present() || !expect(type::fields, "an object")) return;
        for (const params::field& field : value_->fields()) {
            if (!failed()) fn(child(field.value, field.key, named));
        }
    }

    /// It may be absent.
    template <std::invocable<const reader&> F>
    void each_item(F fn) const {
        if (!present() || !expect(type::list, "a list")) return;
        for (std::size_t i = 0; i < value_->items().size() && !failed(); ++i) fn(child(value_->items()[i], {}, i));
    }

    [[nodiscard]] std::string_view text() const { return expect(type::text, "a text"), value_->as_text(); }
    [[nodiscard]] std::string_view text_or(std::string_view fallback) const { return present() ? text() : fallback; }
    [[nodiscard]] bool flag_or(bool fallback) const {
        return present() && expect(type::flag, "true or false") ? value_->as_flag() : fallback;
    }

    [[nodiscard]] double number(double low = -3e38, double high = 3e38) const {
        const double found = expect(type::number, "a number") ? value_->as_number() : low;
        if (is_finite(found) && found >= low && found <= high) return found;
        char range[96];
        static_cast<void>(std::snprintf(range, sizeof range, "expected a number from %.10g to %.10g.", low, high));
        fail(range);
        return low;
    }

    [[nodiscard]] double number_or(double fallback, double low = -3e38, double high = 3e38) const {
        return present() ? number(low, high) : fallback;
    }

    [[nodiscard]] double whole_number(double high) const {
        const double found = number(0, high);
        if (found != floor_of(found)) fail("expected a whole number.");
        return found;
    }

    /// Linear if absent.
    [[nodiscard]] curve easing() const {
        const result<curve> parsed = read_curve(text_or("linear"));
        if (!parsed) fail(in_quotes(value_->as_text()) + ": " + parsed.error().message, parsed.error().code);
        return parsed.value_or({});
    }

    /// A number, a list of up to four, or a colour.
    [[nodiscard]] numbers vector() const {
        numbers out;
        if (is(type::text)) {
            const result<color> tint = read_color(text());
            if (tint)
                return {{static_cast<double>(tint->r), static_cast<double>(tint->g), static_cast<double>(tint->b),
                         static_cast<double>(tint->a)},
                        4};
            fail(in_quotes(text()) + " is " + tint.error().message + " Numbers have no quotes.");
        } else if (!is(type::list)) {
            if (expect(type::number, "a number, a list of numbers or a colour")) out = {{number()}, 1};
        } else if (value_->items().empty() || value_->items().size() > 4) {
            fail("expected one to four numbers.");
        } else {
            each_item([&](const reader& item) { out.part[out.count++] = item.number(); });
        }
        return out;
    }

    /// The same, or true, false or a text. A word such as "gold" gives both its colour and its text.
    [[nodiscard]] numbers any_value() const {
        if (is(type::flag)) return {{value_->as_flag() ? 1.0 : 0.0}, 1};
        if (is(type::fields)) return only({"text"}), numbers{{}, width_of_text, std::string{(*this)["text"].text()}};
        if (is(type::text) && text().starts_with('#') && !read_color(text()))
            fail(in_quotes(text()) + " is not a colour. Write #rrggbb, or {\"text\": " + in_quotes(text()) +
                 "} for a text.");
        if (!is(type::text) || text().starts_with('#')) return vector();
        numbers value = read_color(text()) ? vector() : numbers{{}, width_of_text};
        value.text = text();
        return value;
    }

private:
    static constexpr std::size_t named = ~std::size_t{0};

    [[nodiscard]] reader child(const params& value, std::string_view key, std::size_t index) const noexcept {
        reader made{value, *fault_, key};
        made.parent_ = this;
        made.index_ = index;
        return made;
    }

    const params* value_;
    std::optional<error>* fault_;
    const reader* parent_ = nullptr;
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
