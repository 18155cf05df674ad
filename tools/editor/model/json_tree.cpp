#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

json json::operator[](const json_path& where) const noexcept {
    json at = *this;
    for (const std::string& key : where.keys) at = at[key];
    return at;
}

void json::set(const json_path& where, const params& value) {
    if (const json old = (*this)[where]; !old.present() || !(old.to_params() == value)) open(where).assign(value);
}

json::json(const params& value) : node_(std::make_shared<node>()) {
    node_->kind = value.kind();
    if (!is_container()) node_->scalar = value;
    for (const params& item : value.items()) node_->members.push_back({{}, json{item}});
    for (const params::field& field : value.fields()) node_->members.push_back({field.key, json{field.value}});
}

json::type json::kind() const noexcept { return node_ ? node_->kind : type::nothing; }

bool json::flag(bool fallback) const noexcept { return node_ ? node_->scalar.as_flag(fallback) : fallback; }

double json::number(double fallback) const noexcept { return node_ ? node_->scalar.as_number(fallback) : fallback; }

std::string json::text(std::string_view fallback) const {
    return std::string{node_ ? node_->scalar.as_text(fallback) : fallback};
}

params json::to_params() const {
    if (!is_container()) return node_ ? node_->scalar : params{};
    std::vector<params> items;
    std::vector<params::field> fields;
    for (const member& one : members()) {
        if (is(type::list)) items.push_back(one.value.to_params());
        else fields.push_back({one.key, one.value.to_params()});
    }
    return is(type::list) ? params::list(std::move(items)) : params::object(std::move(fields));
}

std::span<const json::member> json::members() const noexcept {
    return node_ ? std::span<const member>{node_->members} : std::span<const member>{};
}

std::size_t json::size() const noexcept { return members().size(); }

std::size_t json::find(std::string_view key) const noexcept {
    if (is(type::list)) return index_in(key) < size() ? index_in(key) : none;
    for (std::size_t i = 0; i < size(); ++i) {
        if (node_->members[i].key == key) return i;
    }
    return none;
}

std::string json::key_at(std::size_t place) const {
    return is(type::list) ? std::to_string(place) : members()[place].key;
}

json json::operator[](std::size_t place) const noexcept {
    return place < size() ? node_->members[place].value : json{};
}

json::node& json::open_node() {
    if (!node_) node_ = std::make_shared<node>();
    else if (node_.use_count() > 1) node_ = std::make_shared<node>(*node_);
    node_->is_changed = true;
    return *node_;
}

std::vector<json::member>& json::open_members(type wanted) {
    if (!is(wanted)) node_ = std::make_shared<node>(node{wanted});
    return open_node().members;
}

json& json::open(const json_path& where) {
    json* at = this;
    for (const std::string& key : where.keys) {
        const std::size_t place = at->find(key);
        std::vector<member>& all = at->open_members(at->is(type::list) ? type::list : type::fields);
        at = &(place != none ? all[place] : all.emplace_back(member{key})).value;
    }
    return *at;
}

void json::assign(const params& value) {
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

json_path json::insert(const json_path& list, member item, std::size_t place) {
    std::vector<member>& all = open(list).open_members(type::list);
    place = min_of(place, all.size());
    all.insert(all.begin() + static_cast<std::ptrdiff_t>(place), std::move(item));
    return list / place;
}

json::member json::take(const json_path& where) {
    const std::size_t place = where.empty() ? none : (*this)[where.parent()].find(where.last());
    if (place == none) return {};
    std::vector<member>& all = open(where.parent()).open_node().members;
    member taken = std::move(all[place]);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
    if (taken.before && taken.before->find('/') == std::string::npos) taken.before.reset();
    return taken;
}

json::member json::take_and_tidy(const json_path& where) {
    member taken = take(where);
    if (taken.value.present() && (*this)[where.parent()].size() == 0) take(where.parent());
    return taken;
}

void json::move(const json_path& where, std::size_t place) {
    if (const json siblings = (*this)[where.parent()];
        place >= siblings.size() || !siblings.has(where.last()) || siblings.find(where.last()) == place)
        return;
    member taken = take(where);
    std::vector<member>& all = open(where.parent()).open_node().members;
    all.insert(all.begin() + static_cast<std::ptrdiff_t>(place), std::move(taken));
}

bool json::rename(const json_path& where, std::string key) {
    const std::size_t place = (*this)[where.parent()].find(where.last());
    if (place == none || (*this)[where.parent()].has(key)) return false;
    member& named = open(where.parent()).open_node().members[place];
    named.key = std::move(key);
    named.label.clear();
    return true;
}

std::vector<std::string> names_in(const json& one_or_list) {
    std::vector<std::string> all;
    if (one_or_list.is(json::type::text)) all.push_back(one_or_list.text());
    for (const json::member& item : one_or_list.members()) all.push_back(item.value.text());
    return all;
}

outline outline_of(const json& document) { return outline{document.to_params()}; }

double rounded(double value, double steps_in_one) noexcept {
    return floor_of(value * steps_in_one + 0.5) / steps_in_one;
}

}}}}  // namespace ez::detail::ui
