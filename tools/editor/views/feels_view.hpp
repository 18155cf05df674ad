// A row for each feel, with a slider for its duration and a choice of easings.
#pragma once

#include "../model/session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// As a file holds it. An easing that has no text, such as a function, is left out.
params written_feel(const feel& given);

class feels_view {
public:
    explicit feels_view(session& edited) noexcept : edited_(edited) {}
    void show();

private:
    /// `usual` is the game's default, if it has asked for this feel.
    void show_row(const std::string& name, const json& usual);
    /// Each gives the new value, if the designer has changed it.
    std::optional<double> show_duration(const std::string& name, double seconds);
    static std::optional<easing> show_easing(const std::string& name, const json& text);

    session& edited_;
    std::string typed_;
    double longest_ = 1;  ///< Of the slider that is held.
};

}}}}  // namespace ez::detail::ui
