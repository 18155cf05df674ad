// The steps or keys of one clip, loop or `keyframes` controller, or an imported animation, laid out in time.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/graph/animation.hpp>

#include "values.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct step_span {
    double start = 0;
    double length = 0;  ///< Of one pass, if it is endless.
    bool is_endless = false;

    bool is_as_written = true;  ///< Else its "at" names no earlier label of its list, and was left out.

    [[nodiscard]] double end() const noexcept { return is_endless ? longest_time : start + length; }
};

/// Where each of a list of steps lies, found by playing them on `values` at rest.
std::vector<step_span> spans_of(const std::vector<json>& steps, const std::vector<value_info>& values);

/// Whether the object at `where` has a timeline: a clip with steps, a loop in one, keyframes or an animation.
bool has_timeline(form kind, const json& value);

/// What the object of a timeline plays, as the steps of a clip.
json steps_of(const json& owner);

/// All at and within `where`, but for those of inner states.
std::vector<json_path> timelines_in(const json& document, const json_path& where);

class timeline {
public:
    enum class item_kind : std::uint8_t { step, key, event };

    struct item {
        item_kind kind;
        json_path where;
        json data;
        std::size_t row;
        step_span span;
        double origin = 0;     ///< What a key's time counts from.
        std::size_t lane = 0;  ///< Steps that overlap lie below each other.
    };

    struct row {
        std::string name;
        bool is_value;
        std::string verb{};  ///< Of the steps of a row that is no value; empty for the state's events.
        std::size_t lanes = 1;
    };

    json_path owner;
    json_path state;  ///< The state that it plays in, if any.
    bool is_keyframes = false;
    bool has_steps = false;
    std::optional<animation> imported;  ///< It takes the first row, and has no items.
    std::string value_prefix;           ///< Within a stagger, the rows are the values of its first element.
    bool has_state_events = false;      ///< Its time is the state's.
    std::vector<row> rows;
    std::vector<item> items;  ///< Steps come in the order of their list.
    double length = 0;        ///< To the end of the last, or of the first pass of one that is endless.

    timeline() = default;

    timeline(const json& document, json_path where, const std::vector<value_info>& values,
             std::optional<animation> played = {});
    /// Keeps the rows in the order that they had before an edit, with new ones last.
    void keep_order_of(const std::vector<row>& earlier);
    [[nodiscard]] const item* find(const json_path& where) const;

private:
    std::size_t row_for(const std::string& name, bool is_value);
    void add_keys(const json_path& list, const json& keys, std::size_t in_row, double origin, std::size_t lane);
    void add_steps(const json& steps, const std::vector<value_info>& values);
};

}}}}  // namespace ez::detail::ui
