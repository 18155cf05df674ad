// The versions of a document that undo and redo go through.
#pragma once

#include <deque>
#include <functional>
#include "json_text.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class history {
public:
    static constexpr std::size_t most_steps = 500;  ///< The oldest are then forgotten.

    struct version {
        json_text text{};
        std::vector<json_path> selection{};  ///< What was chosen when it was made.
    };

    explicit history(json_text first = {}) : versions_{version{std::move(first)}} {}
    [[nodiscard]] const version& present() const noexcept { return versions_[present_]; }
    [[nodiscard]] bool can_undo() const noexcept { return present_ > 0; }
    [[nodiscard]] bool can_redo() const noexcept { return present_ + 1 < versions_.size(); }
    /// Until `end_gesture`, later versions take this one's place, so that a drag or a typed word is one step.
    void add(version next);
    /// For what must hold in every version, whatever is undone.
    void change_all(const std::function<void(json&)>& change);
    void end_gesture() noexcept { in_gesture_ = false; }
    void undo() noexcept { end_gesture(), present_ -= can_undo() ? 1U : 0U; }
    void redo() noexcept { end_gesture(), present_ += can_redo() ? 1U : 0U; }

private:
    std::deque<version> versions_;
    std::size_t present_ = 0;
    bool in_gesture_ = false;
};

/// The way down to the first thing that differs. A rename changes its uses too, so declarations are looked at first.
json_path first_difference(const json& before, const json& after);

}}}}  // namespace ez::detail::ui
