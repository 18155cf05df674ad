// The editor's view of what is chosen, with every key of it.
#pragma once

#include "form_view.hpp"
#include "graph_view.hpp"
#include "transition_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class details_view {
public:
    details_view(workspace& files, graph_view& diagram_view) noexcept;
    void show();
    /// Takes what is half typed as it stands.
    void finish_typing() { form_.rows.texts.finish(edited_, true); }

private:
    /// A controller is shown within its state.
    [[nodiscard]] json_path subject() const;
    /// A button for each thing that `where` is in.
    void show_trail(const json_path& where);
    void show_subject(const json_path& where);
    void show_removal(const json_path& where, const char* label);
    void show_graph();
    void show_rest_of_document();
    void show_variables();
    void show_triggers(const json_path& triggers);
    /// Values and events have no declaration, so this is where all their uses are renamed.
    void show_names();
    void show_names_of(name_kind kind);
    void show_name(const json_path& where);
    void show_state(const json_path& where);
    void show_any_state(const json_path& where);
    /// In the order in which they are tried. Only those of one list can change places.
    void show_ways_out(outline::source from);
    /// Its picture stands for its window and its offset, so those rows are among the rarer ones.
    void show_transition(const json_path& where);
    void show_order(const json_path& where);
    void show_verb(const json_path& where);

    session& edited_;
    graph_view& graph_view_;
    form_view form_;
    transition_view bars_;
    json_path subject_before_;
    json_path revealed_before_;
};

}}}}  // namespace ez::detail::ui
