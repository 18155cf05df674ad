// JSON that remembers how it was written, so that an edit changes no more of a file than it must.
#pragma once

#include <algorithm>
#include <ez/editor/outline.hpp>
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

    [[nodiscard]] json operator[](const json_path& where) const noexcept {
        json at = *this;
        for (const std::string& key : where.keys) at = at[key];
        return at;
    }

    /// The value at a path, to change. What is missing on the way is made, as an object.
    json& open(const json_path& where);
    /// Its members, to change. It first becomes an empty `wanted`, unless it is one.
    std::vector<member>& open_members(type wanted);

    /// Gives it another value, and keeps the comments and spacing of all that stays.
    void assign(const params& value);

    /// Changes nothing if the value is there already.
    void set(const json_path& where, const params& value) {
        if (const json old = (*this)[where]; !old.present() || !(old.to_params() == value)) open(where).assign(value);
    }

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

inline json::json(const params& value) : node_(std::make_shared<node>()) {
    node_->kind = value.kind();
    if (!is_container()) node_->scalar = value;
    for (const params& item : value.items()) node_->members.push_back({{}, json{item}});
    for (const params::field& field : value.fields()) node_->members.push_back({field.key, json{field.value}});
}

inline json::type json::kind() const noexcept { return node_ ? node_->kind : type::nothing; }
inline bool json::flag(bool fallback) const noexcept { return node_ ? node_->scalar.as_flag(fallback) : fallback; }

inline double json::number(double fallback) const noexcept {
    return node_ ? node_->scalar.as_number(fallback) : fallback;
}

inline std::string json::text(std::string_view fallback) const {
    return std::string{node_ ? node_->scalar.as_text(fallback) : fallback};
}

inline params json::to_params() const {
    if (!is_container()) return node_ ? node_->scalar : params{};
    std::vector<params> items;
    std::vector<params::field> fields;
    for (const member& one : members()) {
        if (is(type::list)) items.push_back(one.value.to_params());
        else fields.push_back({one.key, one.value.to_params()});
    }
    return is(type::list) ? params::list(std::move(items)) : params::object(std::move(fields));
}

inline std::span<const json::member> json::members() const noexcept {
    return node_ ? std::span<const member>{node_->members} : std::span<const member>{};
}

inline std::size_t json::size() const noexcept { return members().size(); }

inline std::size_t json::find(std::string_view key) const noexcept {
    if (is(type::list)) return index_in(key) < size() ? index_in(key) : none;
    for (std::size_t i = 0; i < size(); ++i) {
        if (node_->members[i].key == key) return i;
    }
    return none;
}

inline std::string json::key_at(std::size_t place) const {
    return is(type::list) ? std::to_string(place) : members()[place].key;
}

inline json json::operator[](std::size_t place) const noexcept {
    return place < size() ? node_->members[place].value : json{};
}

inline json::node& json::open_node() {
    if (!node_) node_ = std::make_shared<node>();
    else if (node_.use_count() > 1) node_ = std::make_shared<node>(*node_);
    node_->is_changed = true;
    return *node_;
}

inline std::vector<json::member>& json::open_members(type wanted) {
    if (!is(wanted)) node_ = std::make_shared<node>(node{wanted});
    return open_node().members;
}

inline json& json::open(const json_path& where) {
    json* at = this;
    for (const std::string& key : where.keys) {
        const std::size_t place = at->find(key);
        std::vector<member>& all = at->open_members(at->is(type::list) ? type::list : type::fields);
        at = &(place != none ? all[place] : all.emplace_back(member{key})).value;
    }
    return *at;
}

inline void json::assign(const params& value) {
    if (present() && to_params() == value) return;
    if (!is_container() || kind() != value.kind()) return void(*this = json{value});
    const json old = *this;
    std::vector<member> kept;
    const auto keep = [&](std::size_t place, const std::string& key, const params& inner) {
        kept.push_back(place < old.size() ? old.members()[place] : member{key});
        kept.back().value.assign(inner);
    };
    for (const params& item : value.items()) keep(kept.size(), {}, item);
    for (const params::field& field : value.fields()) {
        const bool is_in_place = kept.size() < old.size() && old.members()[kept.size()].key == field.key;
        keep(is_in_place ? kept.size() : old.find(field.key), field.key, field.value);
    }
    open_node().members = std::move(kept);
}

inline json_path json::insert(const json_path& list, member item, std::size_t place) {
    std::vector<member>& all = open(list).open_members(type::list);
    place = min_of(place, all.size());
    all.insert(all.begin() + static_cast<std::ptrdiff_t>(place), std::move(item));
    return list / place;
}

inline json::member json::take(const json_path& where) {
    const std::size_t place = where.empty() ? none : (*this)[where.parent()].find(where.last());
    if (place == none) return {};
    std::vector<member>& all = open(where.parent()).open_node().members;
    member taken = std::move(all[place]);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
    if (taken.before && taken.before->find('/') == std::string::npos) taken.before.reset();
    return taken;
}

inline json::member json::take_and_tidy(const json_path& where) {
    member taken = take(where);
    if (taken.value.present() && (*this)[where.parent()].size() == 0) take(where.parent());
    return taken;
}

inline void json::move(const json_path& where, std::size_t place) {
    if (const json siblings = (*this)[where.parent()];
        place >= siblings.size() || !siblings.has(where.last()) || siblings.find(where.last()) == place)
        return;
    member taken = take(where);
    std::vector<member>& all = open(where.parent()).open_node().members;
    all.insert(all.begin() + static_cast<std::ptrdiff_t>(place), std::move(taken));
}

inline bool json::rename(const json_path& where, std::string key) {
    const std::size_t place = (*this)[where.parent()].find(where.last());
    if (place == none || (*this)[where.parent()].has(key)) return false;
    member& named = open(where.parent()).open_node().members[place];
    named.key = std::move(key);
    named.label.clear();
    return true;
}

/// The text of each name in a "from" or an "except".
inline std::vector<std::string> names_in(const json& one_or_list) {
    std::vector<std::string> all;
    if (one_or_list.is(json::type::text)) all.push_back(one_or_list.text());
    for (const json::member& item : one_or_list.members()) all.push_back(item.value.text());
    return all;
}

inline outline outline_of(const json& document) { return outline{document.to_params()}; }

/// `stem` if `is_taken` allows, or else the first of `stem_2`, `stem_3` and so on that it does.
template <std::predicate<const std::string&> F>
std::string unused_name(const std::string& stem, F is_taken) {
    std::string name = stem;
    for (int n = 2; is_taken(name); ++n) name = stem + '_' + std::to_string(n);
    return name;
}

/// Seconds and other numbers that come from the mouse or from sums, without a tail such as 0.30000000000000004.
inline double rounded(double value, double steps_in_one = 1e6) noexcept {
    return floor_of(value * steps_in_one + 0.5) / steps_in_one;
}

}}}}  // namespace ez::detail::ui
