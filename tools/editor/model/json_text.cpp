#include "json_text.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

constexpr std::string_view line_ends = "\r\n";

bool has_line_end(std::string_view text) noexcept { return text.find_first_of(line_ends) != none; }

std::string_view indent_of(std::string_view line) noexcept { return line.substr(0, line.find_first_not_of(" \t")); }

/// Walks a text that has been parsed already, and takes its values from that `data`.
class spacing_reader {
public:
    explicit spacing_reader(std::string_view text) noexcept : text_(text) {}

    json_text read(const params& data) {
        file_.head = byte_order_marks(text_);
        at_ = line_ = file_.head.size();
        file_.head += take_spacing();
        file_.root = read_value(data);
        file_.tail = take_spacing();
        if (const std::size_t end = text_.find_first_of(line_ends); end != none)
            file_.line_end = text_.substr(end, text_.substr(end).starts_with("\r\n") ? 2 : 1);
        if (const std::string& gap = file_.root.data().gap; has_line_end(gap))
            file_.indent = gap.substr(gap.find_last_not_of(" \t") + 1);
        return std::move(file_);
    }

private:
    std::string_view take_spacing() {
        const std::size_t begin = at_;
        for (std::size_t comment = 1; comment > 0; at_ += comment) {
            at_ = min_of(text_.find_first_not_of(" \t\r\n", at_), text_.size());
            comment = comment_length(text_.substr(at_));
            comments_ += comment;
        }
        const std::string_view taken = text_.substr(begin, at_ - begin);
        if (has_line_end(taken)) line_ = begin + taken.find_last_of(line_ends) + 1;
        return taken;
    }

    void skip_scalar() {
        if (text_[at_] != '"') return void(at_ = min_of(text_.find_first_of(",]}/ \t\r\n", at_), text_.size()));
        for (++at_; text_[at_] != '"';) at_ += text_[at_] == '\\' ? 2U : 1U;
        ++at_;
    }

    /// Marks the container's indent on each line, so that the container can move to another depth.
    static std::string relative(std::string_view spacing, std::string_view indent) {
        std::string out;
        for (std::size_t i = 0; i < spacing.size(); ++i) {
            out += spacing[i];
            const std::string_view line = spacing.substr(i + 1);
            if (has_line_end(spacing.substr(i, 1)) && !has_line_end(line.substr(0, 1)) && line.starts_with(indent))
                out += '\0', i += indent.size();
        }
        return out;
    }

    /// Takes from `spacing` the comments that end its first line.
    static std::string_view take_remark(std::string_view& spacing) {
        std::size_t end = 0;
        std::size_t next = indent_of(spacing).size();
        while (const std::size_t comment = comment_length(spacing.substr(next))) {
            end = next + comment;
            next = end + indent_of(spacing.substr(end)).size();
        }
        const std::string_view remark = spacing.substr(0, end > 0 && has_line_end(spacing.substr(next, 1)) ? next : 0);
        spacing.remove_prefix(remark.size());
        return remark;
    }

    json read_value(const params& data) {
        auto made = std::make_shared<json::node>(json::node{data.kind()});
        const std::size_t begin = at_;
        if (data.kind() == params::type::list || data.kind() == params::type::fields) {
            const std::size_t comments = comments_;
            read_members(data, *made);
            made->width = at_ - begin;
            made->is_movable = line_ <= begin && comments == comments_;
        } else {
            skip_scalar();
            made->scalar = data;
            made->written = text_.substr(begin, at_ - begin);
        }
        return json{std::move(made)};
    }

    void read_members(const params& data, json::node& into) {
        const std::string_view indent = indent_of(text_.substr(line_));
        ++at_;
        std::string_view spacing = take_spacing();
        for (std::size_t i = 0; i < data.items().size() + data.fields().size(); ++i) {
            json::member& next = into.members.emplace_back();
            next.before = relative(spacing, indent);
            learn_spacing(into, next);
            if (data.kind() == params::type::fields) {
                const std::size_t begin = at_;
                skip_scalar(), take_spacing(), ++at_, take_spacing();
                next.key = data.fields()[i].key;
                next.label = text_.substr(begin, at_ - begin);
            }
            next.value = read_value(data.kind() == params::type::fields ? data.fields()[i].value : data.items()[i]);
            spacing = take_spacing();
            into.has_last_comma = text_[at_] == ',';
            if (into.has_last_comma) next.after = relative(spacing, indent), ++at_, spacing = take_spacing();
            next.remark = relative(take_remark(spacing), indent);
        }
        into.closing = relative(spacing, indent);
        ++at_;
    }

    static void learn_spacing(json::node& into, json::member& latest) {
        const std::string before = latest.before.value_or("");
        const bool is_first = into.members.size() == 1;
        const std::size_t blank = before.find_last_of("/\r\n") + 1;
        if (has_line_end(before) && before[blank - 1] != '/') into.gap = '\n' + before.substr(blank);
        else if (!has_line_end(into.gap)) into.gap = is_first || blank > 0 ? std::string{" "} : before;
        if (!is_first) return;
        if (before.find('/') == none) into.opening = before, latest.before.reset();
        else if (has_line_end(into.gap)) into.opening = into.gap;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::size_t comments_ = 0;
    json_text file_;
};

/// What was read is written as it was. What is new, or has outgrown its line, is laid out as people do.
class json_printer {
public:
    explicit json_printer(const json_text& file) noexcept : file_(file) {}

    std::string print() {
        put(file_.head);
        if (line_ == 0) line_ = byte_order_marks(file_.head).size();
        print_value(file_.root, none);
        return std::move(out_) + file_.tail;
    }

private:
    static constexpr std::size_t columns = 120;

    void put(std::string_view text) {
        if (has_line_end(text)) line_ = out_.size() + text.find_last_of(line_ends) + 1;
        out_ += text;
    }

    void put_spacing(std::string_view spacing, std::string_view indent) {
        for (std::size_t mark = spacing.find('\0'); mark != none; mark = spacing.find('\0'))
            put(spacing.substr(0, mark)), put(indent), spacing.remove_prefix(mark + 1);
        put(spacing);
    }

    /// With a `limit`, it must stay on its line and within that size of the output, or else gives false.
    bool print_value(const json& value, std::size_t limit) {
        if (!value.is_container()) {
            const bool is_written = value.present() && !value.data().written.empty();
            put(is_written ? value.data().written : write_json(value.to_params(), 0));
            return out_.size() <= limit;
        }
        const json::node& own = value.data();
        const bool is_new = own.width == 0;
        if (!own.is_movable) return limit == none && print_members(own, false, none);
        if (!is_new && !own.is_changed) return print_members(own, false, limit);
        const bool is_crowded = is_new && (value.is_same(file_.root) || count_objects(value) > 1);
        if (limit != none) return !is_crowded && print_members(own, false, limit);
        const std::size_t begin = out_.size();
        const std::size_t line = line_;
        if (!is_crowded && print_members(own, false, max_of(line + columns, begin + own.width + 16))) return true;
        out_.resize(begin);
        line_ = line;
        return print_members(own, !own.members.empty(), none);
    }

    static std::size_t count_objects(const json& value) noexcept {
        std::size_t count = 0;
        for (const json::member& one : value.members()) count += one.value.is(params::type::fields) ? 1U : 0U;
        return count;
    }

    [[nodiscard]] std::string spacing_before(const json::node& own, std::size_t place) const {
        const std::optional<std::string>& before = own.members[place].before;
        if (before && (place > 0 || before->find('/') != none)) return *before;
        if (place == 0 && (own.is_movable || !own.gap.empty())) return own.opening;
        if (has_line_end(own.gap)) return file_.line_end + own.gap.substr(1);
        if (own.gap.empty() && has_line_end(own.closing)) return file_.line_end + '\0' + file_.indent;
        return own.gap.empty() && own.width <= 2 ? " " : own.gap;
    }

    bool print_members(const json::node& own, bool breaks, std::size_t limit) {
        const std::string indent{indent_of(std::string_view{out_}.substr(line_))};
        const std::string new_line = file_.line_end + '\0';
        const bool is_list = own.kind == params::type::list;
        const std::size_t line = line_;
        bool must_break = breaks;
        const auto put_gap = [&](const std::string& spacing, const std::string& deeper) {
            if (must_break && !has_line_end(std::string_view{spacing}.substr(0, 1)))
                put_spacing(new_line + deeper + spacing.substr(indent_of(spacing).size()), indent);
            else put_spacing(spacing, indent);
        };
        put(is_list ? "[" : "{");
        for (std::size_t i = 0; i < own.members.size(); ++i) {
            const json::member& next = own.members[i];
            put_gap(spacing_before(own, i), file_.indent);
            if (!is_list) put(next.label.empty() ? write_json(next.key, 0) + ": " : next.label);
            if (!print_value(next.value, limit)) return false;
            put_spacing(next.after, indent);
            if (i + 1 < own.members.size() || own.has_last_comma) put(",");
            put_spacing(next.remark, indent);
            must_break = breaks || !next.remark.empty();
            if (limit != none && (line != line_ || !next.remark.empty())) return false;
        }
        if (!own.members.empty() || own.opening.empty() || own.closing.find('/') != none) put_gap(own.closing, {});
        put(is_list ? "]" : "}");
        return out_.size() <= limit;
    }

    const json_text& file_;
    std::string out_;
    std::size_t line_ = 0;
};

}  // namespace

result<json_text> read_json_text(std::string_view text) {
    return parse_json(text).transform([&](const params& data) { return spacing_reader{text}.read(data); });
}

std::string print_json_text(const json_text& file) { return json_printer{file}.print(); }

std::vector<std::string> comments_in(std::string_view text) {
    std::vector<std::string> found;
    bool in_text = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (const std::size_t length = in_text ? 0 : comment_length(text.substr(i)); length > 0) {
            std::string& comment = found.emplace_back();
            for (const char c : text.substr(i, length)) {
                const bool is_indent = (c == ' ' || c == '\t') && has_line_end({&comment.back(), 1});
                if (!is_indent) comment += c;
            }
            i += length - 1;
        } else if (text[i] == '"') {
            in_text = !in_text;
        } else if (text[i] == '\\') {
            ++i;
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

}}}}  // namespace ez::detail::ui
