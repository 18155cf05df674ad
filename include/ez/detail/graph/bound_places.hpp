// A `bound_value` for each kind of place: those that blend, those that never do, and rows of floats.
#pragma once

#include <ez/detail/graph/bound_value.hpp>
#include <span>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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

/// The place of one number of a value that has no address. It has few instances, which a `component` would not.
template <number S, bool MayVanish>
struct bound_number {
    std::shared_ptr<bound_value> whole;
    std::size_t index;
    std::uint64_t address;
    double unit;
};

template <number S, bool MayVanish>
struct place_traits<bound_number<S, MayVanish>> {
    using self = bound_number<S, MayVanish>;
    using value_type = S;
    static constexpr bool is_direct = false;

    static bool is_null(const self& /*where*/) noexcept { return false; }
    static std::uint64_t address(const self& where) noexcept { return where.address; }
    static bool find(self& where) requires MayVanish {
        quad all{};
        return where.whole->read(all);
    }
    static S read(self& where) {
        quad all = where.whole->rest;
        where.whole->read(all);
        return shifted(S{0}, all[where.index] * where.unit);
    }
    static void write(self& where, S part) {
        quad all{};
        if (!where.whole->read(all)) return;
        all[where.index] = static_cast<double>(part) / where.unit;
        where.whole->write(all, nullptr);
    }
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
        if constexpr (std::same_as<W, T*> && few_floats<T>) return number_address(where_, stored_index<T>(index));
        else return nullptr;
    }

    bool read(quad& into) final {
        if (!find_value(where_)) return false;
        into = as_data(place_traits<W>::read(where_));
        return true;
    }

    void write(const quad& value, const std::string* /*text*/) final {
        if (find_value(where_)) write_value(where_, typed(value));
    }

    [[nodiscard]] quad blend(const quad& a, const quad& b, float t) const final {
        return as_data(ez::lerp(typed(a), typed(b), t));
    }

    [[nodiscard]] bool add_step(const sequence& into, const value_step& what) const final {
        // One number is no colour to go to.
        if (translucent<T> && what.fills() && !what.adds()) return false;
        switch (what.verb) {
            case value_verb::track: into.tween(track_motion<maker>{what.source, what.track, {like_}}, where_); break;
            case value_verb::along: return add_along(into, what);
            case value_verb::jump: return add_jump(into, what);
            case value_verb::punch:
                detail::add_punch(detail_handle(into), where_, size_in(what.value), what.duration,
                                  what.settings->punch);
                break;
            case value_verb::shake: add_shake(into, what); break;
            case value_verb::spring: add_spring(into, what); break;
            case value_verb::fling: add_fling(into, what); break;
            default:
                if (what.verb == value_verb::from_to && what.second.count != 1 && !takes(what.second.count))
                    return false;
                if (what.speed > 0) add_paced(into, what, per_second(what.speed * unit));
                else add_paced(into, what, what.duration);
        }
        return true;
    }

    [[nodiscard]] std::shared_ptr<bound_value> make_copy() const final;
    [[nodiscard]] std::shared_ptr<bound_value> clone() const final { return std::make_shared<bound_place>(*this); }

    void with_part([[maybe_unused]] std::size_t index, function_ref<const bound_value&> fn) const final {
        if constexpr (count_of<T> == 1) {
            fn(*this);
        } else {
            bound_place<decltype(place_of_number(0))> part{place_of_number(index), components_of(like_)[index]};
            part.count_in(data_scale<T>);
            part.rule = mix_rule::linear;
            fn(part);
        }
    }

private:
    /// Reduced motion knows any other type by itself, so that needs no second instance of the step.
    static constexpr travel travel_of_part = number<T> ? travel::always : travel::by_type;

    struct maker {
        T like;

        T operator()(const quad& value) const { return value_from(like, value); }
    };

    [[nodiscard]] T typed(quad value) const {
        if constexpr (std::integral<T>) value[0] *= unit;
        return value_from(like_, value);
    }

    [[nodiscard]] quad as_data(const T& value) const {
        quad all = quad_of<T>(value);
        if constexpr (std::integral<T>) all[0] /= unit;
        return all;
    }

    /// One number stands for each of a vector's, and leaves the alpha of a colour out.
    [[nodiscard]] static quad filled(const numbers& given) noexcept {
        const double each = given.part[0];
        return given.count == 1 ? quad{each, each, each, translucent<T> ? 0 : each} : given.part;
    }

    [[nodiscard]] T value_in(const numbers& given) const { return typed(filled(given)); }

    /// The size of an offset on integers may be negative, though they may have no sign.
    [[nodiscard]] auto size_in(const numbers& given) const {
        if constexpr (std::integral<scalar_of<T>>) {
            signed_size<T> size{};
            for (std::size_t i = 0; i < size.numbers.size(); ++i)
                size.numbers[stored_index<T>(i)] =
                    static_cast<double>(shifted(std::int64_t{0}, filled(given)[i] * unit * data_scale<T>));
            return size;
        } else {
            return value_in(given);
        }
    }

    [[nodiscard]] per_component in_own_units(per_component given) const noexcept {
        for (double& part : given.numbers) part *= unit * data_scale<T>;
        return given;
    }

    [[nodiscard]] auto place_of_number(std::size_t index) const {
        using S = scalar_of<T>;
        const std::size_t stored = stored_index<T>(index);
        if constexpr (flat<T> && std::same_as<W, T*>) {
            return number_address(where_, stored);
        } else if constexpr (flat<T> && std::same_as<W, tracked_pointer<T>>) {
            if (where_.get() == nullptr) return tracked_pointer<S>{nullptr};
            return tracked_pointer<S>{where_, number_address(where_.get(), stored)};
        } else {
            return bound_number<S, may_vanish<W>>{clone(), index, place_traits<W>::address(where_) + stored * sizeof(S),
                                                  data_scale<T>};
        }
    }

    /// A `set` is a `to` that takes no time.
    template <pace D>
    void add_paced(const sequence& into, const value_step& what, D duration) const {
        const T value = value_in(what.value);
        if (what.verb == value_verb::from) into.from(where_, value, duration, what.shape);
        else if (what.verb == value_verb::by)
            detail::add_by(detail_handle(into), where_, size_in(what.value), duration, what.shape);
        else if (what.verb == value_verb::from_to)
            into.from_to(where_, value_in(what.second), value, duration, what.shape);
        else if (travels)
            detail::add_to<travel_of_part>(detail_handle(into), "to()", where_, value, duration, what.shape);
        else into.to(where_, value, duration, what.shape);
    }

    void add_shake(const sequence& into, const value_step& what) const {
        shake_options options = what.settings->shake;
        if (what.seed) options.seed = *what.seed;
        detail::add_shake(detail_handle(into), where_, size_in(what.value), what.duration, options);
    }

    void add_spring(const sequence& into, const value_step& what) const {
        const velocity first{in_own_units(components_in(what.second))};
        detail::add_spring(detail_handle(into), "spring()", where_, value_in(what.value), what.settings->spring,
                           what.second.count > 0 ? &first : nullptr);
    }

    void add_fling(const sequence& into, const value_step& what) const {
        fling_options options = what.settings->fling;
        for (per_component* bound : {&options.min, &options.max, &options.snap}) *bound = in_own_units(*bound);
        into.fling(where_, in_own_units(components_in(what.value)), options);
    }

    [[nodiscard]] bool add_jump([[maybe_unused]] const sequence& into, [[maybe_unused]] const value_step& what) const {
        if constexpr (!quaternion<T>) {
            if (!takes(what.second.count) && !(what.fills() && what.second.count == 1)) return false;
            detail::add_jump(detail_handle(into), where_, value_in(what.value), size_in(what.second), what.duration,
                             what.settings->hops);
        }
        return !quaternion<T>;
    }

    [[nodiscard]] bool add_along([[maybe_unused]] const sequence& into, [[maybe_unused]] const value_step& what) const {
        if constexpr (std::default_initializable<T>) {
            std::vector<T> points;
            points.reserve(what.settings->points.size());
            // Only its shape counts, so it may be moved to where numbers with no sign can hold it.
            quad lowest{};
            for (const quad& point : what.settings->points) {
                for (std::size_t i = 0; i < lowest.size() && std::is_unsigned_v<scalar_of<T>>; ++i)
                    lowest[i] = min_of(lowest[i], point[i]);
            }
            for (const quad& point : what.settings->points)
                points.push_back(value_in({add_scaled(point, lowest, -1), what.value.count}));
            const path<T> open{what.settings->path, points};
            into.along(where_, (what.settings->is_closed ? open.closed() : open).over(what.duration, what.shape));
        }
        return std::default_initializable<T>;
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
const {
    auto copy = std::make_shared<own_value<T, blended_place>>(like_);
    copy->count_in(unit);
    return copy;
}

// Every vector of floats needs this for its numbers.
#if defined(EZ_SEPARATE_COMPILATION)
extern template class bound_place<float*>;
#endif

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
    explicit bound_floats(std::span<float> all) : first_(all.begin(), all.end()), all_(all) {
        count = all.size();
        is_whole = false;
    }

    [[nodiscard]] float* float_at(std::size_t index) const noexcept override { return &all_[index]; }

    void with_part(std::size_t index, function_ref<const bound_value&> fn) const override {
        fn(bound_place<float*>{&all_[index], first_[index]});
    }

private:
    std::vector<float> first_;  ///< What they were when they were bound.
    std::span<float> all_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
