// One open document, with its history, its selection, and all that is worked out from it.
#pragma once

#include "forms.hpp"
#include "history.hpp"
#include "imports.hpp"
#include "preview.hpp"
#include "timeline_edits.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Views read `shown` and change `draft`. Then `settle` makes a step of undo of that, and brings the rest up to date.
class session {
public:
    json shown;
    json draft;
    std::vector<json_path> selection;
    json_path revealed;  ///< What the details view should open and scroll to.
    json_path named;     ///< What is new, and waits for its name to be typed.
    std::string status;  ///< One line for the designer.
    std::size_t revision = 0;
    std::size_t analyses = 0;  ///< It does not count edits of positions.

    std::shared_ptr<attachment> game;
    std::vector<params::field> asked_feels;  ///< Those that a game has asked its library for, with its defaults.

    outline graph;
    imports imported;
    checked_document checked;
    std::vector<name_use> uses;
    std::vector<value_info> values;
    std::vector<json_path> rotations;  ///< The values in the document that are quaternions.
    graph_preview running{*game};

    std::optional<timeline> open_timeline;  ///< That of the selection.
    clip_preview scrubbed;
    double playhead = 0;
    double speed = 1;           ///< Of the playhead and of the graph.
    bool is_scrubbing = false;  ///< The preview shows the timeline alone, and not the graph.
    bool is_playing = false;    ///< The playhead moves.

    session(json_text first, const editor_options& options, std::filesystem::path folder,
            std::shared_ptr<attachment> attached = std::make_shared<attachment>());
    [[nodiscard]] form kind() const { return form_of_document(shown); }
    [[nodiscard]] bool is_clip() const { return kind() == form::clip; }
    /// The document without its faulty parts.
    [[nodiscard]] const json& playable() const noexcept { return playable_; }
    [[nodiscard]] const history& versions() const noexcept { return history_; }
    [[nodiscard]] const std::filesystem::path& folder() const noexcept { return folder_; }
    [[nodiscard]] json_path chosen() const { return selection.empty() ? json_path{} : selection.back(); }
    [[nodiscard]] bool is_chosen(const json_path& where) const;
    [[nodiscard]] const std::string& text();
    void choose(json_path where) { selection = {std::move(where)}; }
    void choose_and_name(const json_path& where) { choose(named = where); }
    /// With `toggles`, it joins or leaves the others of its kind that are chosen.
    void choose(const json_path& where, bool toggles);
    /// Chooses items of the open timeline, or with none that timeline itself.
    void choose_items(std::vector<json_path> items);
    void scrub_to(double time) { playhead = time, is_scrubbing = true, is_playing = false; }
    /// Pauses the timeline or the graph, whichever is shown, and goes a frame on or back.
    void step(bool forwards);
    /// Has the preview go to a state by its route, or jump there if it has none.
    void send_preview(const std::string& state);
    /// Chooses what has a timeline, and opens that.
    void open(const json_path& owner) { choose(opened_ = owner), followed_revision_ = none; }
    /// Chooses the state, transition, step or key that `where` is in, and has the details view show `where`.
    void reveal(const json_path& where);
    void settle();
    void end_gesture() noexcept { history_.end_gesture(); }
    /// Takes another text, as one step that can be undone.
    void replace(json_text next);
    void undo();
    void redo();
    /// For when the files that it names, or what is attached, have changed.
    void check_again() { ++revision, analyse(); }
    void move_to(std::filesystem::path folder);
    [[nodiscard]] timeline_editor edit_timeline() { return {draft, *open_timeline, values}; }
    /// The seconds that the timeline's view and plots cover.
    [[nodiscard]] double timeline_length() const;
    /// The time in the open timeline, if the preview of the graph is in its state.
    [[nodiscard]] std::optional<double> time_in_graph();
    /// In seconds; 0 if it has none, or that is not known.
    [[nodiscard]] double length_of_state(std::size_t state) const;
    void update(float dt);
    /// What a new key on `name` should hold: its value at `time` in the timeline.
    [[nodiscard]] params value_at(const std::string& name, double time);

private:
    /// Without the positions, which change nothing that is played.
    [[nodiscard]] static bool plays_the_same(const json& a, const json& b);
    void show_present();
    /// Shows another version of the history, and chooses what differs in it.
    void show_change(std::vector<json_path> chosen_then);
    void analyse();
    void find_rotations();
    void give_graph_to_game();
    /// The timeline that the selection is in, or else the one that was open in its state, or else that state's first.
    [[nodiscard]] std::optional<json_path> timeline_for_selection() const;
    void follow_selection();

    history history_;
    const editor_options& options_;
    std::filesystem::path folder_;
    std::string text_;
    json playable_;
    timeline_source source_;
    json_path opened_;
    json_path followed_;
    std::size_t followed_revision_ = none;
    float rest_ = 0;
};

}}}}  // namespace ez::detail::ui
