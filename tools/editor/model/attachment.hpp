// The animator or the values of a running game, while the editor drives them.
#pragma once

#include <ez/detail/graph/animator_extras.hpp>
#include <ez/graph.hpp>
#include <functional>
#include "values.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// What a timeline plays, on whichever values it is given.
struct timeline_source {
    std::function<void(const sequence&, const bindings&)> add_to{};
    std::vector<std::string> values{};
    std::vector<std::string> events{};
    double pace = 1;  ///< The seconds that it plays in one of the timeline.

    /// Gives a sequence to seek in. No event reaches the game, and no wait holds.
    sequence start(scheduler& player, bindings names) const;
};

/// The steps at the very start show too, which a seek to 0 would undo.
void show_time(const sequence& playing, double time);

class attachment {
public:
    std::string report;  ///< Why a step does not play on the game's values, if one does not.

    attachment() = default;
    attachment(const attachment&) = delete;
    attachment& operator=(const attachment&) = delete;
    /// It writes nothing, since the game's values may be gone.
    ~attachment() { free_animator(); }

    void attach(animator& attached);
    void attach(const bindings& names);
    void detach();
    /// For when another document is opened. Bindings stay attached, but an animator only if that is its own graph.
    void leave_document(const json& next, bool is_same_file);

    /// Null unless an animator is attached, and still lives.
    [[nodiscard]] animator* actor() const noexcept;
    /// Null if nothing is attached.
    [[nodiscard]] const binding_list* bound() const noexcept;
    /// Gives each of the game's values its real type and rest.
    void describe(std::vector<value_info>& values) const;

    void play(const graph& edited);
    /// The graph that it plays has been saved, and so outlasts `detach`.
    void keep_graph() { kept_ = given_; }
    /// 0 pauses the animator, whatever `dt` the game gives it.
    void set_pace(double pace) const;

    /// Runs `change`. The variables that it sets are then held, so that the game does not set them back at once.
    void as_designer(const std::function<void()>& change) const;
    [[nodiscard]] std::vector<std::string> held_variables() const;
    void release_variables() const;

    /// Writes the game's values as `source` has them at a time, until `end_showing` puts them back.
    void show(const timeline_source& source, double time);
    void end_showing();

private:
    void free_animator() const;
    /// The game may have reloaded it, which then counts as saved.
    void notice_reload();
    void remember(const binding_list& list, const std::vector<std::string>* names);
    /// Whether the values that it is showing on are still the ones that are bound.
    [[nodiscard]] bool is_showing() const noexcept;

    std::optional<bindings> names_;
    std::weak_ptr<animator_link> link_;
    graph first_;
    animator_snapshot at_first_;
    graph kept_;
    graph given_;

    std::unique_ptr<scheduler> player_;
    sequence playing_;
    std::uint32_t bindings_seen_ = 0;
    std::vector<std::pair<std::shared_ptr<bound_value>, quad>> before_;
};

}}}}  // namespace ez::detail::ui
