// Lays the editor's views out in a window, with its toolbar.
#pragma once

#include "details_view.hpp"
#include "dialogs.hpp"
#include "feels_view.hpp"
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
        feels_view feels;

        explicit views(editor_window& window)
            : number(window.files.sessions),
              graph(window.edited(), window.copied_states_),
              details(window.files, graph),
              timeline(window.edited(), window.copied_items_),
              preview(window.files),
              feels(window.edited()) {}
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
    void show_details();
    /// After Enter in the details, the keys go back to the graph or the timeline, whichever had them.
    void share_keys(bool is_timeline);
    void show_toolbar();
    void take_keys();

    std::optional<views> views_;
    json last_shown_;
    dialogs dialogs_;
    std::function<void()> command_;
    json copied_states_;
    std::vector<copied_item> copied_items_;
    std::optional<bool> shows_preview_;
    bool shows_timeline_ = true;
    bool gives_keys_back_ = false;
    bool timeline_had_keys_ = false;
    float problems_height_ = 5;
    float toolbar_height_ = 30;
    float details_width_ = 26;
    float preview_width_ = 19;
    float timeline_height_ = 14;
    float clip_height_ = 22;
};

}}}}  // namespace ez::detail::ui
