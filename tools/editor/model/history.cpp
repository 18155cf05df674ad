#include "history.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void history::add(version next) {
    if (!std::exchange(in_gesture_, true)) ++present_;
    versions_.resize(present_);
    versions_.push_back(std::move(next));
    if (present_ <= most_steps) return;
    versions_.pop_front();
    --present_;
}

void history::change_all(const std::function<void(json&)>& change) {
    for (version& one : versions_) change(one.text.root);
}

json_path first_difference(const json& before, const json& after) {
    std::vector<std::string> keys;
    if (after.is(json::type::fields)) keys = {"variables", "triggers", "states", "layers"};
    for (const json& side : {after, before}) {
        for (std::size_t i = 0; i < side.size(); ++i) keys.push_back(side.key_at(i));
    }
    std::stable_partition(keys.begin(), keys.end(), [](const std::string& key) { return key != "editor"; });
    for (const std::string& key : keys) {
        if (before[key].is_same(after[key]) ||
            (before[key].present() == after[key].present() && before[key].to_params() == after[key].to_params()))
            continue;
        // Past an item that has come or gone, the places in a list no longer match.
        const bool is_whole = !before.has(key) || (after.is(json::type::list) && before.size() != after.size());
        json_path rest = is_whole ? json_path{} : first_difference(before[key], after[key]);
        if (!before.has(key) && after[key].is(json::type::list)) rest = rest / 0;
        rest.keys.insert(rest.keys.begin(), key);
        return rest;
    }
    return {};
}

}}}}  // namespace ez::detail::ui
