// Plays a graph or a clip with no game, on values of its own.
#pragma once

#include <deque>
#include <ez/detail/io/json_text.hpp>
#include <ez/graph.hpp>

#include "attachment.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct preview_rotation {
    float x, y, z, w;

    /// It marks the type as a quaternion.
    [[nodiscard]] preview_rotation conjugate() const noexcept { return {-x, -y, -z, w}; }
};

/// A value with a place of the right type for the library to write.
class preview_value {
public:
    static constexpr std::size_t plot_size = 180;

    value_info info;
    std::vector<std::array<float, 4>> plot;  ///< Oldest first.

    explicit preview_value(value_info described) : info(std::move(described)) { reset(); }
    void reset();

    template <class Target>
    requires std::same_as<Target, animator> || std::same_as<Target, bindings>
    void bind_to(Target& target) {
        const auto bind = [&]<class T>(T& own) {
            if constexpr (std::same_as<T, int>) target.bind(info.name, discrete{&own});
            else target.bind(info.name, &own);
        };
        std::visit(bind, place_);
    }

    [[nodiscard]] numbers now() const;
    /// Shows what a value of the game is.
    void copy_from(bound_value& other);
    void add_to_plot();

private:
    using any_place = std::variant<float, std::array<float, 2>, std::array<float, 3>, std::array<float, 4>, color,
                                   preview_rotation, int, std::string>;

    [[nodiscard]] any_place blank_place() const;

    template <object T>
    [[nodiscard]] T first() const {
        if constexpr (std::same_as<T, std::string>) return info.rest.text;
        else return value_from(T{}, info.rest.part);
    }

    any_place place_;
};

/// They stay at their addresses.
using preview_values = std::deque<preview_value>;

const preview_value* find_preview_value(const preview_values& all, std::string_view name);

/// Adds what imported animations and a graph's clip files drive. A joint rests where its file has it.
void add_imported_values(std::vector<value_info>& all, const graph& played, const std::vector<animation>& animations,
                         const std::vector<scene_node>& nodes);

/// What the values of an element of a stagger's list start with.
std::string element_prefix(const std::string& list, std::size_t index);

/// Adds `wanted` to `values`, and binds them. Each list that `steps` stagger over gets five elements.
bindings bind_preview(preview_values& values, const std::vector<value_info>& wanted, const json& steps);

/// An animator that goes on through each edit of its graph: the game's if one is attached, and else its own.
class graph_preview {
public:
    preview_values values;
    std::deque<std::string> log;  ///< The last events and reports, newest first.
    bool is_paused = false;

    explicit graph_preview(attachment& game) noexcept : game_(game) {}
    graph_preview(const graph_preview&) = delete;
    graph_preview& operator=(const graph_preview&) = delete;

    /// Null if there is nothing to play.
    [[nodiscard]] animator* actor() noexcept;
    void follow(const graph& played, const std::vector<value_info>& wanted);
    void stop() { own_.reset(); }
    void restart();
    /// The game updates its own animator, which is then only watched.
    void update(float dt);
    /// Pauses, and goes a frame on, or back through the last ten seconds.
    void step(bool forwards);

private:
    void start(const graph& played);
    void take_over(const animator& earlier);
    void set(const std::string& name, const params& value);
    void note(std::string line);
    void remember_frame();

    attachment& game_;
    std::optional<animator> own_;
    float unplotted_ = 0;
    graph remembered_;
    std::deque<std::pair<ticks, animator_snapshot>> frames_;
};

/// One timeline by itself, at any time.
class clip_preview {
public:
    preview_values values;
    std::string report;  ///< Why a step does not play, if one does not.

    /// `steps` are those that `source` plays, if it has any. The plots cover `length` seconds.
    void follow(const timeline_source& source, const json& steps, const std::vector<value_info>& wanted, double length);
    void seek(double time) { show_time(playing_, time * pace_); }

private:
    scheduler scheduler_;
    sequence playing_;
    double pace_ = 1;
};

}}}}  // namespace ez::detail::ui
