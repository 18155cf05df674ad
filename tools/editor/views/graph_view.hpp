// The editor's view of a graph: a tab for each layer, and states to choose, move and link.
#pragma once

#include <ez/detail/imgui/graph_canvas.hpp>

#include "../model/session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class graph_view {
public:
    explicit graph_view(session& edited, json& clipboard) noexcept : edited_(edited), clipboard_(clipboard) {}
    /// Has the next state that is clicked become the target of a transition from the chosen one.
    void begin_link() { gesture_ = gesture::link_by_click, link_source_ = chosen_box(); }
    /// Adds a state in a free place of a group or a root.
    void add_state_in(const json_path& group);
    void show();

private:
    enum class gesture : std::uint8_t { idle, press, move, link, link_by_click, select };

    [[nodiscard]] const outline& graph() const noexcept { return edited_.graph; }
    [[nodiscard]] const json_path& root_path() const noexcept { return graph().states[root_].where; }
    [[nodiscard]] json_path path_of_box(std::size_t box) const;
    /// The box that `where` is in; `none` for a root.
    [[nodiscard]] std::size_t box_around(const json_path& where) const;
    [[nodiscard]] std::size_t chosen_box() const { return box_around(edited_.chosen()); }
    /// Brings the diagram up to date, and into view what was chosen elsewhere.
    void follow();
    void seek_choice();
    void show_toolbar();
    /// The state of that name, or else the first whose name holds it.
    void find(const std::string& name);
    void arrange();
    /// Once the file has any position it gets all, so that it looks the same when it is next opened.
    json_path add_state_at(const json_path& group, point at);
    static point on_grid(point at) noexcept { return {std::round(at.x / 10) * 10, std::round(at.y / 10) * 10}; }
    /// The open group at a point, or else the root.
    [[nodiscard]] json_path group_at(point at) const;
    [[nodiscard]] point link_handle(std::size_t box) const;
    [[nodiscard]] std::size_t box_by_link_handle() const;
    void press(std::size_t handle);
    void send_preview(std::size_t box);
    void go_on();
    void begin_move();
    [[nodiscard]] bool is_moving(std::size_t box) const;
    void move();
    /// The group that the moving states would join if they were let go; else `none`.
    [[nodiscard]] std::size_t drop_target() const;
    void end_move();
    void end_link();
    void link(std::size_t target);
    void select_within(const rect& area);
    void copy();
    void paste(point at);
    void take_keys();
    void open_menu();
    void show_menu();
    void group_chosen(std::size_t holder);
    /// What is chosen is marked, and what is neither that nor linked to it is dimmed.
    void draw_diagram();
    void draw(std::size_t handle);

    session& edited_;
    json& clipboard_;
    graph_canvas canvas_;
    std::size_t revision_ = none;
    std::size_t layer_ = none;
    std::size_t root_ = 0;
    json_path seen_choice_;
    std::string typed_;

    gesture gesture_ = gesture::idle;
    point pressed_at_;
    std::size_t link_source_ = none;
    std::vector<std::pair<std::string, point>> moved_;
    point shift_;
    diagram before_move_;
};

}}}}  // namespace ez::detail::ui
