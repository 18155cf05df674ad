// Names for the game's values and callbacks, so that data can refer to them.
#pragma once

#include <ez/ez.hpp>
#include <ez/graph/fwd.hpp>
#include <ez/graph/numbers.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

/// A type that data can write: one to four numbers.
template <class T>
concept bindable = has_components<T> &&(count_of<T> <= 4);

/// Colours in data run from 0 to 1, and so fill the range of a colour made of bytes.
template <bindable T>
T value_from(T value, const numbers& given) {
    constexpr double scale = kind_of<T>() == value_kind::color && std::same_as<scalar_of<T>, std::uint8_t> ? 255 : 1;
    component_array<T> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = shifted(scalar_of<T>{0}, given.part[i] * scale);
    set_components(value, parts);
    return value;
}

enum class value_verb : std::uint8_t { to, from, by, punch, shake, spring };

/// A step of a clip that writes a value.
struct value_step {
    value_verb verb = value_verb::to;
    numbers value;
    double duration = 0;
    double speed = 0;  ///< In place of the duration, if above 0.
    curve shape;
    spring_params feel;
    std::optional<std::uint32_t> seed;
};

/// A value of the game, whatever its type.
class bound_value {
public:
    virtual ~bound_value() = default;

    /// Whether data of this many numbers can be written to it.
    [[nodiscard]] virtual bool takes(std::size_t count) const noexcept = 0;
    /// Its address, if it is a plain float.
    [[nodiscard]] virtual float* as_float() const noexcept = 0;
    virtual void add_step(const sequence& into, const value_step& what) const = 0;

    /// Of a plain float, the value that it had when it was bound.
    [[nodiscard]] virtual float float_rest() const noexcept = 0;
    /// Blends the value `t` of the way from `a` to `b` into the mix, by `share`.
    virtual void mix(const numbers& a, const numbers& b, float t, float share) = 0;
    /// Writes the mix, blended towards the value that it had when bound by `share`.
    virtual void write_mix(float share) = 0;

    /// A value of the same type that nothing else sees, for a clip to play on.
    [[nodiscard]] virtual std::unique_ptr<bound_value> make_shadow() const = 0;
    virtual void reset_shadow(bound_value& shadow) const = 0;
    virtual void mix_shadow(const bound_value& shadow, float share) = 0;
};

template <place W>
requires bindable<value_at<W>>
class bound_place : public bound_value {
public:
    using T = value_at<W>;

    bound_place(W where, const T& any) : where_(std::move(where)), rest_(any), mixed_(any) {}

    [[nodiscard]] bool takes(std::size_t count) const noexcept final {
        return count == count_of<T> || (kind_of<T>() == value_kind::color && count_of<T> == 3 && count == 4);
    }

    [[nodiscard]] float* as_float() const noexcept final {
        if constexpr (std::same_as<W, float*>) return where_;
        else return nullptr;
    }

    void add_step(const sequence& into, const value_step& what) const final {
        const T value = value_from(rest_, what.value);
        if (what.verb == value_verb::spring) into.spring(where_, value, what.feel);
        else if (what.verb == value_verb::punch) into.punch(where_, size_in(what, value), what.duration);
        else if (what.verb == value_verb::shake)
            what.seed ? into.shake(where_, value, what.duration, *what.seed) : into.shake(where_, value, what.duration);
        else if (what.speed > 0) add_paced(into, what, value, per_second(what.speed));
        else add_paced(into, what, value, what.duration);
    }

    [[nodiscard]] float float_rest() const noexcept final {
        if constexpr (std::same_as<T, float>) return rest_;
        else return 0;
    }

    void mix(const numbers& a, const numbers& b, float t, float share) final {
        mixed_ = ez::lerp(mixed_, ez::lerp(value_from(rest_, a), value_from(rest_, b), t), share);
    }

    void write_mix(float share) final {
        if (find_value(where_)) write_value(where_, ez::lerp(mixed_, rest_, share));
    }

    [[nodiscard]] std::unique_ptr<bound_value> make_shadow() const final;
    void reset_shadow(bound_value& shadow) const final;
    void mix_shadow(const bound_value& shadow, float share) final;

private:
    template <pace D>
    void add_paced(const sequence& into, const value_step& what, const T& value, D duration) const {
        if (what.verb == value_verb::to) into.to(where_, value, duration, what.shape);
        else if (what.verb == value_verb::from) into.from(where_, value, duration, what.shape);
        else into.by(where_, size_in(what, value), duration, what.shape);
    }

    /// The size of an offset on an integer may be negative, though the integer may have no sign.
    static auto size_in([[maybe_unused]] const value_step& what, [[maybe_unused]] const T& value) {
        if constexpr (std::integral<T>) return what.value.part[0];
        else return value;
    }

    W where_;
    T rest_;
    T mixed_;
};

template <bindable T>
struct shadow_value final : bound_place<T*> {
    explicit shadow_value(const T& first) : bound_place<T*>(&value, first), value(first) {}

    T value;
};

template <place W>
requires bindable<value_at<W>> std::unique_ptr<bound_value> bound_place<W>::make_shadow()
const { return std::make_unique<shadow_value<T>>(rest_); }

template <place W>
requires bindable<value_at<W>>
void bound_place<W>::reset_shadow(bound_value& shadow) const { static_cast<shadow_value<T>&>(shadow).value = rest_; }

template <place W>
requires bindable<value_at<W>>
void bound_place<W>::mix_shadow(const bound_value& shadow, float share) {
    mixed_ = ez::lerp(mixed_, static_cast<const shadow_value<T>&>(shadow).value, share);
}

struct bound_callback {
    virtual ~bound_callback() = default;
    virtual bool run() = 0;
};

template <std::invocable F>
struct bound_function final : bound_callback {
    explicit bound_function(F made) : fn(std::move(made)) {}
    bool run() override { return call_for_bool(fn); }

    F fn;
};

/// A value, a callback or an animator; none of them if it was null.
struct binding {
    std::string name;
    std::shared_ptr<bound_value> value;
    std::shared_ptr<bound_callback> callback;
    animator* other = nullptr;
};

template <class T>
concept binding_target = (place<T> && requires { requires bindable<value_at<T>>; }) || std::invocable<T&>;

template <binding_target T>
binding make_binding(std::string_view name, T target) {
    binding made{std::string{name}, {}, {}};
    if constexpr (place<T>) {
        if (place_traits<T>::is_null(target) || !find_value(target)) return made;
        const value_at<T> found = place_traits<T>::read(target);
        made.value = std::make_shared<bound_place<to_keep<T>>>(std::move(target), found);
    } else if (!is_empty(target)) {
        made.callback = std::make_shared<bound_function<T>>(std::move(target));
    }
    return made;
}

struct binding_list {
    std::vector<binding> all;

    binding_list() = default;
    binding_list(const binding_list& other);
    binding_list(binding_list&& other) noexcept;
    binding_list& operator=(const binding_list& other);
    binding_list& operator=(binding_list&& other) noexcept;
    ~binding_list();

    [[nodiscard]] const binding* find(std::string_view name) const noexcept;

    void put(binding made);
};

}  // namespace detail

/// Maps the names in a clip to places and callbacks. It need not outlive the sequence.
class bindings {
public:
    /// Names a value of one to four numbers, an event's `void()`, or a wait's `bool()`.
    /// It replaces an earlier binding of the name.
    template <detail::binding_target T>
    bindings& bind(std::string_view name, T target);

    /// For the library's own use.
    friend const detail::binding_list& detail_list(const bindings& self) noexcept { return self.list_; }

private:
    detail::binding_list list_;
};

/// @cond
// Not inline, so that the binding of a float can be compiled once.
template <detail::binding_target T>
bindings& bindings::bind(std::string_view name, T target) {
    list_.put(detail::make_binding(name, std::move(target)));
    return *this;
}

#if defined(EZ_SEPARATE_COMPILATION)
extern template bindings& bindings::bind(std::string_view name, float* target);
#endif
/// @endcond

}  // namespace ez::inline EZ_DETAIL_VERSION
