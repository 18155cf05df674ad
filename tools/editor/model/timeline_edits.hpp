// Adds, moves, stretches, copies and removes the items of a timeline. All other items stay where they were.
#pragma once

#include <deque>

#include "timeline.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Items that were copied, with their times counted from the first.
struct copied_item {
    timeline::item_kind kind;
    std::string row;
    json data;
    double time;
};

/// Collects one change. It holds each list apart from the document, with the time that each item should have, and
/// `finish` writes them back in order and places the steps anew.
class timeline_editor {
public:
    timeline_editor(json& document, const timeline& shown, std::vector<value_info> values);
    /// Moves an item, and with a `length` stretches it.
    void retime(const json_path& where, double start, std::optional<double> length = {});
    /// Sets one number of a key's value.
    void set_number(const json_path& key, std::size_t part, double number);
    void remove(const json_path& where);
    void add_step(const json& step, double start) { add(steps_path(), step, start); }
    void add_event(const json& event, double time) { add(shown_.state / "events", event, time); }
    /// In a clip it joins the row's `keys` step that starts last before it, or else makes one.
    void add_key(const std::string& row, const json& key, double time);
    void paste(const std::vector<copied_item>& items, double time);
    /// Gives the paths of the items that were moved or added.
    std::vector<json_path> finish();

private:
    struct entry {
        json::member member;
        double time = 0;
        bool is_chosen = false;
        bool is_new = false;
        bool has_moved = false;  ///< A key then takes the place of one that is at its time.
        bool is_removed = false;
        std::vector<std::size_t> chosen_keys{};
    };

    struct item_list {
        json_path where;
        std::vector<entry> entries;
    };

    [[nodiscard]] json_path steps_path() const { return shown_.owner / "steps"; }
    item_list& list_for(const json_path& where);
    entry& entry_at(const json_path& where) { return list_for(where.parent()).entries[index_in(where.last())]; }
    void add(const json_path& list, const json& item, double time);
    static void stretch(json& step, double old, double length);
    static std::vector<json::member> members_of(const std::vector<entry>& entries);
    /// Keys go in order of time. Events keep their order.
    void write_timed(item_list& list, std::vector<json_path>& chosen);
    /// A new step goes after those that start no later. A label marks the end of all before it, so it goes where
    /// that end is nearest to its time.
    void order_steps(std::vector<entry>& steps) const;
    void write_steps(item_list& list, std::vector<json_path>& chosen);
    [[nodiscard]] std::vector<step_span> spans_in(const std::vector<entry>& steps) const;
    static bool is_same_time(double a, double b) noexcept { return abs_of(a - b) < 2e-6; }
    /// Plays the steps as they are written, and rewrites the first from `placed` on that is not at its time. That may
    /// move those after it, unless their "at" is a number. Gives how many are then known to be right.
    std::size_t place_steps(std::vector<entry>& steps, std::size_t placed) const;
    /// The length of a spring or of a step with a `speed` depends on the steps that play before it, wherever those are
    /// listed. So placing one may move an earlier one again. This gives each of those an "at", and tells if there was
    /// any.
    bool pin_strays(std::vector<entry>& steps) const;
    /// The plainest way to say `time`, after steps that reach to `end` and of which the last starts at `previous`.
    static void write_placing(json& step, double time, double end, double previous);
    /// The steps of a loop may start at a label of the clip around it.
    [[nodiscard]] bool has_outer_label(const std::string& name) const;

    json& document_;
    const timeline& shown_;
    std::vector<value_info> values_;
    std::deque<item_list> lists_;
};

/// Whether the item at `where` is one of `chosen` that is not within another of them.
bool is_outermost(const json_path& where, const std::vector<json_path>& chosen);

std::vector<copied_item> copy_items(const timeline& shown, const std::vector<json_path>& chosen);

/// Puts the list of the key at `where` in order of time, and gives the key's new path. It replaces any other at its
/// time.
json_path sort_key(json& document, const json_path& where);

}}}}  // namespace ez::detail::ui
