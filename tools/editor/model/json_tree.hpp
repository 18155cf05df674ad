// JSON that remembers how it was written, so that an edit changes no more of a file than it must.
#pragma once

#include <algorithm>
#include <ez/detail/diagram/outline.hpp>
#include <memory>
#include <optional>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// A value, or the lack of one. Copies share their parts until one is changed, so a copy is a cheap step of undo.
/// Reading what is not there gives an absent value, never an error.
class json {
public:
    using type = params::type;
    struct member;
    struct node;

    json() = default;
    explicit json(const params& value);
    explicit json(std::shared_ptr<node> made) noexcept : node_(std::move(made)) {}
    [[nodiscard]] bool present() const noexcept { return node_ != nullptr; }
    [[nodiscard]] const node& data() const noexcept { return *node_; }
    /// Whether neither has changed since one was copied from the other.
    [[nodiscard]] bool is_same(const json& other) const noexcept { return node_ == other.node_; }

    [[nodiscard]] type kind() const noexcept;
    [[nodiscard]] bool is(type wanted) const noexcept { return kind() == wanted; }
    [[nodiscard]] bool is_container() const noexcept { return is(type::list) || is(type::fields); }
    [[nodiscard]] bool flag(bool fallback = false) const noexcept;
    [[nodiscard]] double number(double fallback = 0) const noexcept;
    [[nodiscard]] std::string text(std::string_view fallback = {}) const;
    [[nodiscard]] params to_params() const;

    [[nodiscard]] std::span<const member> members() const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;
    /// The place of a key, or of an item's number; else `none`.
    [[nodiscard]] std::size_t find(std::string_view key) const noexcept;
    [[nodiscard]] std::string key_at(std::size_t place) const;
    [[nodiscard]] bool has(std::string_view key) const noexcept { return find(key) != none; }
    [[nodiscard]] json operator[](std::size_t place) const noexcept;
    [[nodiscard]] json operator[](std::string_view key) const noexcept { return (*this)[find(key)]; }
    [[nodiscard]] json operator[](const json_path& where) const noexcept;

    /// The value at a path, to change. What is missing on the way is made, as an object.
    json& open(const json_path& where);
    /// Its members, to change. It first becomes an empty `wanted`, unless it is one.
    std::vector<member>& open_members(type wanted);

    /// Gives it another value, and keeps the comments and spacing of all that stays.
    void assign(const params& value);

    /// Changes nothing if the value is there already.
    void set(const json_path& where, const params& value);

    /// Adds to the list at `list`, by default at its end, and gives the item's path.
    json_path insert(const json_path& list, member item, std::size_t place = none);
    /// Takes a member out, with its comments. Its value is absent if there was none.
    member take(const json_path& where);
    /// The same, and takes out its container too if that is then empty.
    member take_and_tidy(const json_path& where);
    /// Moves a member to another place among its siblings.
    void move(const json_path& where, std::size_t place);
    /// Gives false if the key is taken.
    bool rename(const json_path& where, std::string key);

private:
    node& open_node();

    std::shared_ptr<node> node_;
};

/// In the spacing that members and nodes keep, a zero byte stands for the indent of their container.
struct json::member {
    std::string key{};
    json value{};
    std::optional<std::string> before{};  ///< Spacing and comments; none for the usual spacing.
    std::string label{};                  ///< The key and its colon as they were written.
    std::string after{};                  ///< Between the value and the comma.
    std::string remark{};                 ///< A comment on the rest of its last line.
};

struct json::node {
    type kind = type::nothing;
    params scalar{};
    std::string written{};  ///< A scalar as it was written.
    std::vector<member> members{};
    std::string opening{};    ///< Before the first member.
    std::string gap{};        ///< The usual spacing after a comma.
    std::string closing{};    ///< Before the closing bracket.
    std::size_t width = 0;    ///< Of a container as it was written; 0 for a new one.
    bool is_movable = true;   ///< It is new, or on one line with no comments, so it may be broken into lines.
    bool is_changed = false;  ///< Since it was read.
    bool has_last_comma = false;
};

/// The text of each name in a "from" or an "except".
std::vector<std::string> names_in(const json& one_or_list);

outline outline_of(const json& document);

/// `stem` if `is_taken` allows, or else the first of `stem_2`, `stem_3` and so on that it does.
template <std::predicate<const std::string&> F>
std::string unused_name(const std::string& stem, F is_taken) {
    std::string name = stem;
    for (int n = 2; is_taken(name); ++n) name = stem + '_' + std::to_string(n);
    return name;
}

/// Seconds and other numbers that come from the mouse or from sums, without a tail such as 0.30000000000000004.
double rounded(double value, double steps_in_one = 1e6) noexcept;

}}}}  // namespace ez::detail::ui
