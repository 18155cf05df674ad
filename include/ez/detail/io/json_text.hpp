// JSON text to plain data and back, within limits, with messages for the ways that files go wrong.
#pragma once

#include <algorithm>
#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/graph/reader.hpp>
#include <nlohmann/json.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t largest_file = std::size_t{16} << 20U;

/// The byte-order marks that a text starts with. A tool may have added one to a file that had one.
constexpr std::string_view byte_order_marks(std::string_view text) noexcept {
    std::size_t end = 0;
    while (text.substr(end).starts_with("\xef\xbb\xbf")) end += 3;
    return text.substr(0, end);
}

/// What a kind of file may have, besides 64 levels of nesting.
struct json_limits {
    std::size_t bytes = largest_file;
    std::size_t keys = most_states;  ///< Of one object.
    std::size_t values = largest_file;
    std::span<const std::string_view> ignored{};  ///< Keys whose values take no memory, and do not count.
};

/// A count as a message shows it, such as "65,535".
inline std::string count_text(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

/// "line 3, column 7" of the byte at `offset`.
inline std::string place_in(std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t i = 0; i < min_of(offset, text.size()); ++i) {
        const bool ends_line = text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"));
        line += ends_line ? 1 : 0;
        column = ends_line ? 1 : column + (continues_utf8(text[i]) ? 0 : 1);
    }
    return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

inline constexpr std::string_view line_break_cure = "Close the quotes, or write \\n in its place.";

/// Says what is wrong at `offset`, in the value at `path`, from the parser's own message and the characters there.
inline std::string syntax_cause(std::string_view text, std::size_t offset, std::string_view path,
                                std::string_view message) {
    const std::string_view rest = text.substr(min_of(offset, text.size()));
    if ((rest.starts_with('\n') || rest.starts_with('\r')) &&
        message.find("control character") != std::string_view::npos)
        return fault_at(errc::syntax, path, "there is a line break within a text. ").message.append(line_break_cure);
    if (message.find("UTF-8") != std::string_view::npos) return "the text is not UTF-8. Save the file as UTF-8.";
    if (rest.starts_with("\xe2\x80\x9c") || rest.starts_with("\xe2\x80\x9d") || rest.starts_with('\''))
        return "JSON needs straight double quotes.";
    if (rest.starts_with("\xc2\xa0")) return "there is a no-break space here. Type an ordinary one.";
    if (rest.starts_with("```")) return "this is a fence of Markdown. Take out the lines with ```.";
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "JSON has no NaN or Infinity. Write a number.";
    message.remove_prefix(
        min_of(message.size(), message.find(message.find(" - ") != std::string_view::npos ? " - " : "] ") + 2));
    std::string cause{message.substr(message.starts_with(' ') ? 1 : 0, 200)};
    // The parser quotes line ends and tabs as <U+000A>.
    for (std::size_t at = cause.find("<U+"); at != std::string::npos; at = cause.find("<U+", at))
        cause.replace(at, 8, " ");
    std::replace_if(
        cause.begin(), cause.end(), [](char c) { return static_cast<unsigned char>(c) > 126; }, '?');
    return cause + ".";
}

/// Builds the data as the parser reads, so that a file past a limit is refused before it takes memory.
class data_builder final : public nlohmann::json_sax<nlohmann::json> {
public:
    data_builder(std::string_view text, const json_limits& limits) noexcept : text_(text), limits_(limits) {}

    params root;
    std::optional<error> fault;

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }

    bool key(string_t& name) override {
        if (is_ignoring()) return true;
        if (std::find(limits_.ignored.begin(), limits_.ignored.end(), name) != limits_.ignored.end())
            ignored_depth_ = open_.size();
        open_.back().fields.push_back({std::move(name), {}});
        return open_.back().fields.size() <= limits_.keys ||
               refuse(errc::too_large, "it has more than " + count_text(limits_.keys) + " keys.");
    }

    bool end_object() override {
        std::vector<params::field> fields = std::move(open_.back().fields);
        std::vector<std::string_view> keys;
        keys.reserve(fields.size());
        for (const params::field& field : fields) keys.emplace_back(field.key);
        std::sort(keys.begin(), keys.end());
        if (const auto twice = std::adjacent_find(keys.begin(), keys.end()); twice != keys.end()) {
            return refuse(errc::bad_definition, "the key " + in_quotes(*twice) + " is repeated. Keep one.");
        }
        open_.pop_back();
        return add(params::object(std::move(fields)));
    }

    bool end_array() override {
        std::vector<params> items = std::move(open_.back().items);
        open_.pop_back();
        return add(params::list(std::move(items)));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& cause) override {
        const std::size_t offset = max_of<std::size_t>(position, 1) - 1;
        fault = error{errc::syntax,
                      place_in(text_, offset) + ": " + syntax_cause(text_, offset, path(open_.size()), cause.what())};
        return false;
    }

private:
    struct container {
        bool named;
        std::vector<params> items;
        std::vector<params::field> fields;
    };

    bool open(bool named) {
        open_.push_back({named, {}, {}});
        return open_.size() <= deepest_data || refuse(errc::too_large, "it nests more than 64 deep.");
    }

    [[nodiscard]] bool is_ignoring() const noexcept { return ignored_depth_ != 0; }

    bool add(params value) {
        if (is_ignoring()) {
            if (open_.size() == ignored_depth_) ignored_depth_ = 0;
            return true;
        }
        if (open_.empty()) root = std::move(value);
        else if (open_.back().named) open_.back().fields.back().value = std::move(value);
        else open_.back().items.push_back(std::move(value));
        return ++count_ <= limits_.values ||
               refuse(errc::too_large, "the file has more than " + count_text(limits_.values) + " values.");
    }

    /// Of what is being read within the first `depth` open containers.
    [[nodiscard]] std::string path(std::size_t depth) const {
        std::string steps;
        for (const container& one : std::span{open_}.first(is_ignoring() ? min_of(depth, ignored_depth_) : depth)) {
            if (!one.named) steps.append("[").append(std::to_string(one.items.size())).append("]");
            else if (!one.fields.empty()) steps += path_step(one.fields.back().key);
        }
        return steps;
    }

    /// Fails at the innermost open container.
    bool refuse(errc code, const std::string& text) {
        fault = fault_at(code, path(max_of<std::size_t>(open_.size(), 1) - 1), text);
        return false;
    }

    std::string_view text_;
    const json_limits& limits_;
    std::vector<container> open_;
    std::size_t ignored_depth_ = 0;  ///< That of the object whose key is being ignored, or 0.
    std::size_t count_ = 0;
};

/// The length of the comment that `text` starts with, or 0.
inline std::size_t comment_length(std::string_view text) noexcept {
    if (text.starts_with("//")) return min_of(text.find_first_of("\r\n"), text.size());
    return text.starts_with("/*") ? min_of(text.find("*/", 2), text.size() - 2) + 2 : 0;
}

/// A copy with a space for each comma between a value and a closing bracket, so that all places stay. It is empty if
/// there is no such comma.
inline std::string without_last_commas(std::string_view text) {
    std::string mended;
    std::size_t comma = 0;
    char previous = ',';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == ' ' || c == '\t' || c == '\r' || c == '\n') continue;
        if (const std::size_t length = c == '/' ? comment_length(text.substr(i)) : 0; length > 0) {
            i += length - 1;
            continue;
        }
        if ((c == ']' || c == '}') && comma > 0) (mended.empty() ? mended = text : mended)[comma] = ' ';
        comma = c == ',' && previous != ',' && previous != '[' && previous != '{' ? i : 0;
        previous = c;
        if (c != '"') continue;
        for (++i; i < text.size() && text[i] != '"';) i += text[i] == '\\' ? 2U : 1U;
    }
    return mended;
}

inline error larger_than(std::string_view what, std::size_t limit) {
    return {errc::too_large, std::string{what} + " is larger than " + std::to_string(limit >> 20U) + " MiB."};
}

inline result<params> parse_within(std::string_view text, const json_limits& limits) {
    if (text.size() > limits.bytes) return larger_than("the text", limits.bytes);
    text.remove_prefix(byte_order_marks(text).size());
    const std::size_t zero = text.find('\0');
    if (zero < 4 || text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        return error{errc::syntax,
                     "line 1, column 1: the text is UTF-16 or UTF-32, or binary. Save the file as UTF-8."};
    if (zero != std::string_view::npos)
        return error{errc::syntax, place_in(text, zero) + ": there is a zero byte, so this is not a UTF-8 text."};
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        return error{errc::syntax, "line 1, column 1: the text is empty."};
    const std::string mended = without_last_commas(text);
    if (!mended.empty()) text = mended;
    data_builder builder{text, limits};
    nlohmann::json::sax_parse(text.begin(), text.end(), &builder, nlohmann::json::input_format_t::json, true, true);
    if (builder.fault) return *builder.fault;
    return std::move(builder.root);
}

inline result<params> parse_json(std::string_view text) { return parse_within(text, {}); }

inline std::string json_scalar(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// What fits in 100 columns stays on one line, as people write it.
inline std::string write_json(const params& value, std::size_t indent) {
    const double number = value.as_number();
    switch (value.kind()) {
        case params::type::nothing: return "null";
        case params::type::flag: return json_scalar(value.as_flag());
        case params::type::text: return json_scalar(std::string{value.as_text()});
        case params::type::number:
            return number == floor_of(number) && abs_of(number) < 1e15 ? json_scalar(static_cast<std::int64_t>(number))
                                                                       : json_scalar(number);
        default: break;
    }
    std::vector<std::string> parts;
    for (const params& item : value.items()) parts.push_back(write_json(item, indent + 2));
    for (const params::field& field : value.fields())
        parts.push_back(json_scalar(field.key) + ": " + write_json(field.value, indent + 2));
    std::size_t width = indent;
    for (const std::string& part : parts) width += part.size() + 2;
    const bool is_list = value.kind() == params::type::list;
    const bool broken = !parts.empty() && (width > 100 || indent == 0);
    const std::string gap = broken ? std::string{"\n"}.append(indent + 2, ' ') : "";
    std::string out{is_list ? "[" : "{"};
    for (std::size_t i = 0; i < parts.size(); ++i)
        out.append(i == 0 ? "" : (broken ? "," : ", ")).append(gap).append(parts[i]);
    return out.append(gap, 0, broken ? indent + 1 : 0).append(is_list ? "]" : "}");
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
