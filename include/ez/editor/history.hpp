// The versions of a document, for undo and redo.
#pragma once

#include <ez/editor/json_text.hpp>
#include <functional>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class history {
public:
    struct version {
        json_text text{};
        std::vector<json_path> selection{};  ///< What was chosen when it was made.
    };

    explicit history(json_text first = {}) : versions_{{std::move(first)}} {}

    [[nodiscard]] const version& present() const noexcept { return versions_[present_]; }
    [[nodiscard]] bool can_undo() const noexcept { return present_ > 0; }
    [[nodiscard]] bool can_redo() const noexcept { return present_ + 1 < versions_.size(); }

    /// Until `end_gesture`, later versions take this one's place, so that a drag or a typed word is one step.
    void add(version next) {
        if (!std::exchange(in_gesture_, true)) ++present_;
        versions_.resize(present_);
        versions_.push_back(std::move(next));
    }

    /// For what must hold in every version, whatever is undone.
    void change_all(const std::function<void(json&)>& change) {
        for (version& one : versions_) change(one.text.root);
    }

    void end_gesture() noexcept { in_gesture_ = false; }
    void undo() noexcept { end_gesture(), present_ -= can_undo() ? 1U : 0U; }
    void redo() noexcept { end_gesture(), present_ += can_redo() ? 1U : 0U; }

private:
    std::vector<version> versions_;
    std::size_t present_ = 0;
    bool in_gesture_ = false;
};

}}}}  // namespace ez::detail::ui
