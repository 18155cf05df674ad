// Plays a graph or a clip with no game, on values of its own.
#pragma once

#include <deque>
#include <ez/detail/io/json_text.hpp>
#include <ez/graph.hpp>

#include "values.hpp"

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

/// Adds what a graph's imported animations drive. A joint rests where its file has it.
void add_imported_values(std::vector<value_info>& all, const graph& played, const std::vector<scene_node>& nodes);

/// An animator that goes on through each edit of its graph.
class graph_preview {
public:
    preview_values values;
    std::optional<animator> actor;
    std::deque<std::string> log;  ///< The last events and reports, newest first.
    bool is_paused = false;

    graph_preview() = default;
    graph_preview(const graph_preview&) = delete;
    graph_preview& operator=(const graph_preview&) = delete;

    void follow(const graph& played, const std::vector<value_info>& wanted);
    void restart();
    void update(float dt);

private:
    void start(const graph& played);
    void take_over(const animator& earlier);
    void set(const std::string& name, const params& value);
    void note(std::string line);

    float unplotted_ = 0;
};

/// One timeline by itself, at any time.
class clip_preview {
public:
    preview_values values;
    std::string report;  ///< Why a step does not play, if one does not.

    /// `owner` has steps, or is a `keyframes` controller. The plots cover `length` seconds.
    void follow(const json& owner, const std::vector<value_info>& wanted, const std::vector<std::string>& events,
                double length);
    void seek(double time) { playing_.seek(time); }

private:
    static params steps_of(const json& owner);

    scheduler scheduler_;
    sequence playing_;
};

}}}}  // namespace ez::detail::ui
