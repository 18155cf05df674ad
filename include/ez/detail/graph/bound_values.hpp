// The game's values, of whatever type, as data and the mixer see them.
#pragma once

#include <ez/detail/graph/animation_data.hpp>
#include <ez/ez.hpp>
#include <memory>
#include <optional>
#include <span>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A type that data can write: one to four numbers.
template <class T>
concept bindable = has_components<T> &&(count_of<T> <= 4);

/// A type that has no values between two others.
template <class T>
concept stepwise = std::same_as<T, bool> || std::is_enum_v<T> || std::same_as<T, std::string>;

/// `value` gives whatever else the type holds.
template <bindable T>
T value_from(T value, const quad& given) {
    component_array<T> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = shifted(scalar_of<T>{0}, given[i] * data_scale<T>);
    set_components(value, parts);
    return value;
}

template <class T>
requires bindable<T> || stepwise<T> quad quad_of([[maybe_unused]] const T& value) {
    quad all{};
    if constexpr (bindable<T>) {
        const component_array<T> parts = components_of(value);
        for (std::size_t i = 0; i < parts.size(); ++i) all[i] = static_cast<double>(parts[i]) / data_scale<T>;
    } else if constexpr (std::is_enum_v<T>) {
        all[0] = static_cast<double>(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::same_as<T, bool>) {
        all[0] = value ? 1 : 0;
    } else {
        all[0] = -1;  // No text of a table, but the one that it was bound with.
    }
    return all;
}

enum class value_verb : std::uint8_t { to, from, by, punch, shake, spring, set, track };

/// A step of a clip or a track of an animation, which writes a value.
struct value_step {
    value_verb verb = value_verb::to;
    numbers value;
    double duration = 0;
    double speed = 0;  ///< In place of the duration, if above 0.
    curve shape;
    spring_params feel;
    std::optional<std::uint32_t> seed;
    std::shared_ptr<const animation_data> source;
    const animation_track* track = nullptr;
};

/// A track as a motion. `convert` makes a value of its numbers.
template <callable<const quad&> F>
struct track_motion {
    std::shared_ptr<const animation_data> source;
    const animation_track* track;
    F convert;

    [[nodiscard]] float duration() const noexcept { return seconds_of(source->length); }
    [[nodiscard]] std::invoke_result_t<const F&, const quad&> at(float time) const {
        return convert(source->sample(*track, duration_ticks(time)));
    }
};

enum class mix_rule : std::uint8_t { linear, rotation, by_type, discrete };

inline constexpr const char* drives_a_copy =
    "it is bound to a copy of a value, so driving it shows nothing. Pass the variable's address.";

class bound_value {
public:
    virtual ~bound_value() = default;

    /// Whether data of this many numbers can be written to it. With 0, the data does not say.
    [[nodiscard]] bool takes(std::size_t width) const noexcept {
        return is_whole && (width == 0 || width == count || (is_color && count == 3 && width == 4));
    }

    /// The address of a number, if that is a plain float.
    [[nodiscard]] virtual float* float_at(std::size_t /*index*/) const noexcept { return nullptr; }
    /// Gives false if a lookup finds nothing.
    virtual bool read(quad& /*into*/) { return false; }
    /// `text` is null for the text that it was bound with.
    virtual void write(const quad& /*value*/, const std::string* /*text*/) {}
    /// Blends as its type does.
    [[nodiscard]] virtual quad blend(const quad& a, const quad& /*b*/, float /*t*/) const { return a; }
    /// Gives false if its type cannot take that step.
    [[nodiscard]] virtual bool add_step(const sequence& /*into*/, const value_step& /*what*/) const { return false; }
    /// A value of its type that nothing else sees, for a clip to play on.
    [[nodiscard]] virtual std::shared_ptr<bound_value> make_copy() const { return {}; }

    quad rest{};  ///< What it was when it was bound.
    std::size_t count = 1;
    double circle = 0;  ///< Of an angle: a whole turn in its unit.
    mix_rule rule = mix_rule::linear;
    bool is_color = false;
    bool is_rotation = false;
    bool is_copy = false;  ///< The game gave a value and not its place, so it cannot see what is written.
    bool is_whole = true;  ///< Else only its numbers can be driven, one by one.
};

template <place W>
requires bindable<value_at<W>>
class bound_place : public bound_value {
public:
    using T = value_at<W>;

    bound_place(W where, const T& found) : where_(std::move(where)), like_(found) {
        rest = quad_of(found);
        count = count_of<T>;
        is_color = any_color<T>;
        is_rotation = quaternion<T>;
        circle = circle_of<T>;
        if constexpr (quaternion<T> && !has_traits<T>) rule = mix_rule::rotation;
        else if constexpr (!std::floating_point<scalar_of<T>> || !blends_linearly<T>()) rule = mix_rule::by_type;
    }

    [[nodiscard]] float* float_at([[maybe_unused]] std::size_t index) const noexcept final {
        if constexpr (!std::same_as<W, T*> || !few_floats<T>) return nullptr;
        else if constexpr (gives_members<form_of<T>, T>) return form_of<T>::members(*where_)[index];
        else return number_address(where_, index);
    }

    bool read(quad& into) final {
        if (!find_value(where_)) return false;
        into = quad_of<T>(place_traits<W>::read(where_));
        return true;
    }

    void write(const quad& value, const std::string* /*text*/) final {
        if (find_value(where_)) write_value(where_, value_from(like_, value));
    }

    [[nodiscard]] quad blend(const quad& a, const quad& b, float t) const final {
        return quad_of<T>(ez::lerp(value_from(like_, a), value_from(like_, b), t));
    }

    [[nodiscard]] bool add_step(const sequence& into, const value_step& what) const final {
        const T value = value_from(like_, what.value.part);
        if (what.verb == value_verb::track) into.tween(track_motion<maker>{what.source, what.track, {like_}}, where_);
        else if (what.verb == value_verb::spring) into.spring(where_, value, what.feel);
        else if (what.verb == value_verb::punch) into.punch(where_, size_in(what, value), what.duration);
        else if (what.verb == value_verb::shake)
            what.seed ? into.shake(where_, value, what.duration, *what.seed) : into.shake(where_, value, what.duration);
        else if (what.speed > 0) add_paced(into, what, value, per_second(what.speed));
        else add_paced(into, what, value, what.duration);
        return true;
    }

    [[nodiscard]] std::shared_ptr<bound_value> make_copy() const final;

private:
    struct maker {
        T like;

        T operator()(const quad& value) const { return value_from(like, value); }
    };

    /// A `set` is a `to` that takes no time.
    template <pace D>
    void add_paced(const sequence& into, const value_step& what, const T& value, D duration) const {
        if (what.verb == value_verb::from) into.from(where_, value, duration, what.shape);
        else if (what.verb == value_verb::by) into.by(where_, size_in(what, value), duration, what.shape);
        else into.to(where_, value, duration, what.shape);
    }

    /// The size of an offset on an integer may be negative, though the integer may have no sign.
    static auto size_in([[maybe_unused]] const value_step& what, [[maybe_unused]] const T& value) {
        if constexpr (std::integral<T>) return what.value.part[0];
        else return value;
    }

    W where_;
    T like_;
};

/// A bound value with a place of its own.
template <object T, template <class> class Bound>
struct own_value final : Bound<T*> {
    explicit own_value(const T& first) : Bound<T*>(&value, first), value(first) {}

    T value;
};

template <class W>
using blended_place = bound_place<W>;

template <place W>
requires bindable<value_at<W>> std::shared_ptr<bound_value> bound_place<W>::make_copy()
const { return std::make_shared<own_value<T, blended_place>>(like_); }

template <class W>
class bound_discrete : public bound_value {
public:
    using T = value_at<W>;

    bound_discrete(W where, const T& found) : where_(std::move(where)), first_(found) {
        rest = quad_of(found);
        count = is_text ? width_of_text : 1;
        rule = mix_rule::discrete;
    }

    bool read(quad& into) final {
        if (!find_value(where_)) return false;
        if constexpr (is_text) into = rest;
        else into = quad_of<T>(place_traits<W>::read(where_));
        return true;
    }

    void write([[maybe_unused]] const quad& value, [[maybe_unused]] const std::string* text) final {
        if (!find_value(where_)) return;
        if constexpr (is_text) place_traits<W>::write(where_, text != nullptr ? *text : first_);
        else place_traits<W>::write(where_, maker{}(value));
    }

    /// A `to` sets it when its time is up.
    [[nodiscard]] bool add_step(const sequence& into, const value_step& what) const final {
        if constexpr (!is_text) {
            if (what.verb == value_verb::track)
                return into.tween(track_motion<maker>{what.source, what.track, {}}, where_), true;
        }
        if (what.verb != value_verb::set && (what.verb != value_verb::to || what.speed > 0)) return false;
        into.loop(1).delay(what.duration);
        if constexpr (is_text) into.set(where_, what.value.text);
        else into.set(where_, maker{}(what.value.part));
        into.end_loop();
        return true;
    }

    [[nodiscard]] std::shared_ptr<bound_value> make_copy() const final {
        return std::make_shared<own_value<double, bound_discrete>>(rest[0]);
    }

private:
    static constexpr bool is_text = std::same_as<T, std::string>;

    struct maker {
        T operator()(const quad& value) const requires(!is_text) {
            if constexpr (std::same_as<T, bool>) return value[0] != 0;
            else if constexpr (std::is_enum_v<T>) return static_cast<T>(shifted(std::int64_t{0}, value[0]));
            else return shifted(T{0}, value[0]);
        }
    };

    W where_;
    T first_;
};

/// Any number of floats, such as morph weights.
class bound_floats final : public bound_value {
public:
    explicit bound_floats(std::span<float> all) : first(all.begin(), all.end()), all_(all) {
        count = all.size();
        is_whole = false;
    }

    [[nodiscard]] float* float_at(std::size_t index) const noexcept override { return &all_[index]; }

    std::vector<float> first;  ///< What they were when they were bound.

private:
    std::span<float> all_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
