// Lays the editor's views out in a window, with its toolbar and its list of problems.
#pragma once

#include "details_view.hpp"
#include "dialogs.hpp"
#include "preview_view.hpp"
#include "timeline_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class editor_window {
public:
    workspace files;

    explicit editor_window(editor_options options) : files(std::move(options)), last_shown_(edited().shown) {}
    /// For anything that saves or leaves the document: it first takes what is half typed.
    workspace& typed_files();
    /// Gives whether the document has changed since the last call.
    bool show();

private:
    /// They last as long as one document is open.
    struct views {
        std::size_t number;
        graph_view graph;
        details_view details;
        timeline_view timeline;
        preview_view preview;

        explicit views(editor_window& window)
            : number(window.files.sessions),
              graph(window.edited(), window.copied_states_),
              details(window.files, graph),
              timeline(window.edited(), window.copied_items_),
              preview(window.edited()) {}
    };

    [[nodiscard]] session& edited() const noexcept { return files.now(); }

    template <std::invocable F>
    void pane(const char* name, const rect& area, F show_contents) {
        if (area.size().x < 4 || area.size().y < 4) return;
        ImGui::SetCursorScreenPos(im(area.low));
        ImGui::BeginChild(name, im(area.size()), false, no_scrolling);
        show_contents();
        ImGui::EndChild();
        edited().settle();
    }

    /// Cuts a strip of `size` ems from a side of `area`, with a bar between that drags the size.
    static rect cut(rect& area, point side, float& size, float largest_part);
    void show_columns();
    /// A graph that has just been started has no states, and that is no fault of the designer's.
    [[nodiscard]] std::span<const problem> listed_problems() const;
    [[nodiscard]] rect cut_problems(rect& area) const;
    void show_toolbar();
    void show_problems();
    void show_problem(const problem& found, int number);
    void take_keys();

    std::optional<views> views_;
    json last_shown_;
    dialogs dialogs_;
    std::function<void()> command_;
    json copied_states_;
    std::vector<copied_item> copied_items_;
    std::optional<bool> shows_preview_;
    bool shows_timeline_ = true;
    float toolbar_height_ = 30;
    float details_width_ = 25;
    float preview_width_ = 15;
    float timeline_height_ = 15;
    float clip_height_ = 24;
};

}}}}  // namespace ez::detail::ui
