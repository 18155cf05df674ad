// A transition as two bars: the state that it leaves, and below it the one that it enters.
#pragma once

#include "../model/session.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class transition_view {
public:
    explicit transition_view(session& edited) noexcept : edited_(edited) {}
    void show(const json_path& where);

private:
    /// In seconds from the start of the source. A state with no length is drawn with one that suits the picture.
    struct bars {
        double source = 0;
        double target = 0;
        bool source_has_length = false;
        bool target_has_length = false;
        double opens = 0;   ///< As a part of the source.
        double closes = 1;  ///< The same.
        double fade = 0;
        double offset = 0;  ///< As a part of the target.
        double first = 0;   ///< The time at the left edge.
        double last = 0;    ///< And at the right.

        [[nodiscard]] double start() const noexcept { return source * (source_has_length ? opens : 0.5); }
        [[nodiscard]] double target_start() const noexcept { return start() - offset * target; }
    };

    [[nodiscard]] bars bars_of(const json_path& where) const;
    [[nodiscard]] float x_of(const bars& shown, double time) const;
    [[nodiscard]] rect bar(const bars& shown, int line, double from, double to) const;
    void take_drags(const json_path& where, const bars& shown);
    void draw(const json& transition, const bars& shown) const;

    session& edited_;
    rect frame_;
    std::optional<bars> grabbed_;  ///< As they were when the mouse went down.
};

}}}}  // namespace ez::detail::ui
