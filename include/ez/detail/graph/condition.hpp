// A graph's variables, and the expression in a transition's "when", kept as steps for a small stack.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/core/text.hpp>
#include <ez/detail/graph/animator_core.hpp>
#include <ez/detail/graph/names.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct variable_table {
    names known;
    std::vector<variable_type> types;
    variable_values initial;
};

constexpr std::string_view name_of(variable_type type) noexcept {
    constexpr std::string_view all[] = {"a number", "a bool", "a text", "a trigger"};
    return all[static_cast<int>(type)];
}

// The expression in a transition's "when": checked once, and kept as steps for a small stack.

/// Of the name of a variable.
constexpr bool is_word_letter(char c) noexcept {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || static_cast<unsigned char>(c) > 127;
}

class condition {
public:
    /// Always holds.
    condition() = default;

    static result<condition> parse(std::string_view text, const variable_table& variables);

    [[nodiscard]] bool empty() const noexcept { return steps_.empty(); }
    [[nodiscard]] const std::vector<std::uint32_t>& triggers() const noexcept { return triggers_; }
    [[nodiscard]] bool holds(const variable_values& values) const noexcept {
        return steps_.empty() || evaluate(values);
    }

private:
    enum class op : std::uint8_t {
        constant,
        variable,
        invert,
        negate,
        either,
        both,
        equal,
        unequal,
        at_most,
        at_least,
        less,
        more,
        add,
        subtract,
        multiply,
        divide,
        same_text
    };

    struct instruction {
        op what;
        double operand;
    };

    static constexpr int deepest = 64;

    [[nodiscard]] bool evaluate(const variable_values& values) const noexcept {
        double below[deepest + 1];
        double top = 0;
        int size = 0;
        for (const instruction& next : steps_) {
            if (next.what <= op::variable) {
                below[size++] = top;
                top = next.what == op::constant ? next.operand : values.numbers[static_cast<std::size_t>(next.operand)];
            } else if (next.what <= op::negate) {
                top = next.what == op::negate ? -top : static_cast<double>(top == 0);
            } else {
                top = combine(next.what, below[--size], top, values);
            }
        }
        return top != 0;
    }

    [[nodiscard]] double combine(op what, double a, double b, const variable_values& values) const noexcept {
        // A literal text is a negative number, and a variable's is its place among the animator's texts.
        const auto text = [&](double v) -> const std::string& {
            return v < 0 ? literals_[static_cast<std::size_t>(-v) - 1] : values.texts[static_cast<std::size_t>(v)];
        };
        // Compared as floats, so that a variable set to 0.1f equals the 0.1 in the text.
        const auto x = static_cast<float>(clamped(a, -3e38, 3e38));
        const auto y = static_cast<float>(clamped(b, -3e38, 3e38));
        const bool equal = a == floor_of(a) && b == floor_of(b) ? a == b : x == y;
        switch (what) {
            case op::either: return a != 0 || b != 0;
            case op::both: return a != 0 && b != 0;
            case op::equal: return equal;
            case op::unequal: return !equal;
            case op::at_most: return a < b || equal;
            case op::at_least: return a > b || equal;
            case op::less: return a < b && !equal;
            case op::more: return a > b && !equal;
            case op::add: return a + b;
            case op::subtract: return a - b;
            case op::multiply: return a * b;
            case op::divide: return b != 0 ? a / b : 0;
            default: return text(a) == text(b);
        }
    }

    struct parser;

    std::vector<instruction> steps_;
    std::vector<std::string> literals_;
    std::vector<std::uint32_t> triggers_;
};

struct condition::parser {
    scanner in;
    const variable_table& variables;
    condition made{};
    std::optional<error> fault{};
    int nesting = 0;
    int stacked = 0;

    void fail(const std::string& text, errc code = errc::syntax) {
        if (!fault) fault = error{code, "at column " + std::to_string(in.offset() + 1) + ", " + text};
    }

    void add(op what, double operand = 0) {
        made.steps_.push_back({what, operand});
        stacked += what <= op::variable ? 1 : (what <= op::negate ? 0 : -1);
        if (stacked > deepest) fail("it nests more than 64 deep.", errc::too_large);
    }

    /// Reads operands joined by operators of `level` or tighter.
    variable_type expression(int level) {
        struct binary {
            std::string_view token;
            op what;
            int level;
        };
        static constexpr binary operators[] = {{"||", op::either, 0},  {"&&", op::both, 1},    {"==", op::equal, 2},
                                               {"!=", op::unequal, 2}, {"<=", op::at_most, 3}, {">=", op::at_least, 3},
                                               {"<", op::less, 3},     {">", op::more, 3},     {"+", op::add, 4},
                                               {"-", op::subtract, 4}, {"*", op::multiply, 5}, {"/", op::divide, 5}};
        variable_type left = operand();
        for (const binary* next = operators; !fault && next != std::end(operators);) {
            if (next->level < level || !in.take(next->token)) {
                ++next;
                continue;
            }
            const variable_type right = expression(next->level + 1);
            const variable_type wanted =
                next->level < 2 ? variable_type::flag : (next->level == 2 ? left : variable_type::number);
            if (left != wanted || right != wanted)
                fail(in_quotes(next->token) + " cannot join " + std::string{name_of(left)} + " and " +
                     std::string{name_of(right)} + ".");
            add(left == variable_type::text ? op::same_text : next->what);
            if (left == variable_type::text && next->what == op::unequal) add(op::invert);
            left = next->level < 4 ? variable_type::flag : variable_type::number;
            next = operators;
        }
        return left;
    }

    variable_type operand() {
        if (++nesting > deepest) fail("it nests more than 64 deep.", errc::too_large);
        const variable_type type = fault ? variable_type::flag : term();
        --nesting;
        return type;
    }

    variable_type term() {
        if (in.take("!")) return unary(op::invert, variable_type::flag);
        if (in.take("-")) return unary(op::negate, variable_type::number);
        if (in.take("(")) {
            const variable_type type = expression(0);
            if (!in.take(")")) fail("expected \")\".");
            return type;
        }
        if (const char quote = in.peek(); quote == '\'' || quote == '"') {
            in.take({&quote, 1});
            made.literals_.emplace_back(in.take_while([&](char c) { return c != quote; }));
            if (!in.take({&quote, 1})) fail("the text has no closing quote.");
            add(op::constant, -static_cast<double>(made.literals_.size()));
            return variable_type::text;
        }
        if (const std::optional<double> value = in.take_number()) {
            add(op::constant, *value);
            return variable_type::number;
        }
        return name(in.take_while(is_word_letter));
    }

    variable_type unary(op what, variable_type wanted) {
        if (operand() != wanted)
            fail(what == op::invert ? "\"!\" needs a bool after it." : "\"-\" needs a number after it.");
        add(what);
        return wanted;
    }

    variable_type name(std::string_view word) {
        const std::uint32_t index = variables.known.find(word);
        if (word == "true" || word == "false") {
            add(op::constant, word == "true" ? 1 : 0);
        } else if (word.empty()) {
            fail("expected a variable, a number or a text in quotes.");
        } else if (index == no_index) {
            if (!fault) fault = error{errc::unknown_name, variables.known.unknown("variable", word)};
        } else {
            add(op::variable, index);
            if (variables.types[index] != variable_type::trigger) return variables.types[index];
            made.triggers_.push_back(index);
        }
        return variable_type::flag;
    }
};

inline result<condition> condition::parse(std::string_view text, const variable_table& variables) {
    if (text.size() > longest_text) return error{errc::too_large, "the condition is longer than 64 KiB."};
    parser reading{scanner{text}, variables};
    const variable_type type = reading.expression(0);
    if (!reading.in.at_end()) reading.fail("expected an operator such as &&, ||, == or <.");
    if (type != variable_type::flag)
        reading.fail("the whole is " + std::string{name_of(type)} + ". Compare it with something, as in speed > 0.");
    if (reading.fault) return *reading.fault;
    return std::move(reading.made);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
