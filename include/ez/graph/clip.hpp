// Sequences as data, and the names by which they refer to the game's values and callbacks.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/detail/graph/object_parts.hpp>
#include <ez/graph/params.hpp>
#include <map>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Marks an integer, such as the frame of a sprite, that is never blended: the heaviest state sets it.
template <place W>
requires std::integral<value_at<W>>
struct discrete {
    /// Of any place that holds an integer.
    explicit discrete(W integer) : where(std::move(integer)) {}

    W where;  ///< The place.
};

namespace detail {

/// Something that takes `Before`, and then the value of an event as `params`, a number or a text.
template <class F, class... Before>
concept takes_event_value = std::invocable<F&, Before..., const params&> || std::invocable<F&, Before..., double> ||
    std::invocable<F&, Before..., std::string_view>;

template <object F, object... Before>
void call_with_value(F& fn, const params& value, Before... before) {
    if constexpr (std::invocable<F&, Before..., const params&>) fn(before..., value);
    else if constexpr (std::invocable<F&, Before..., double>) call_with_number(fn, value.as_number(), before...);
    else fn(before..., value.as_text());
}

struct bound_callback {
    virtual ~bound_callback() = default;
    virtual bool run(const params& value) = 0;
};

template <object F>
struct bound_function final : bound_callback {
    explicit bound_function(F made) : fn(std::move(made)) {}

    bool run([[maybe_unused]] const params& value) override {
        if constexpr (std::invocable<F&>) return call_for_bool(fn);
        else return call_with_value(fn, value), true;
    }

    F fn;
};

struct binding_list;

/// A value, a callback, an animator or a list; none of them if it was null.
struct binding {
    std::shared_ptr<bound_value> value;
    std::shared_ptr<bound_callback> callback;
    animator* other = nullptr;
    std::shared_ptr<const std::vector<binding_list>> elements{};
};

template <class T>
concept value_place = place<T> &&(bindable<value_at<T>> || stepwise<value_at<T>>);

template <class T>
concept discrete_place = std::same_as<T, discrete<decltype(T::where)>>;

template <class T>
concept many_floats = std::same_as<T, std::span<float>> ||
    (std::is_pointer_v<T>&& requires(T all) { std::span<float>{*all}; });

template <class T>
concept binding_target =
    value_place<T> || discrete_place<T> || many_floats<T> || std::invocable<T&> || takes_event_value<T> || bindable<T>;

template <object T>
constexpr void explain_binding() noexcept {
    static_assert(
        never<T>,
        "ez: bind() takes the address of a value of up to four numbers, a bool, an enum or a string, or else a "
        "callback. Bind each member of a transform by its own name.");
}

template <template <class> class Bound, place W>
std::shared_ptr<bound_value> bind_place(W where) {
    if (place_traits<W>::is_null(where) || !find_value(where)) return {};
    const value_at<W> found = place_traits<W>::read(where);
    return std::make_shared<Bound<to_keep<W>>>(std::move(where), found);
}

template <binding_target T>
binding make_binding(T target) {
    binding made;
    if constexpr (value_place<T>) {
        if constexpr (bindable<value_at<T>>) made.value = bind_place<blended_place>(std::move(target));
        else made.value = bind_place<bound_discrete>(std::move(target));
    } else if constexpr (discrete_place<T>) {
        made.value = bind_place<bound_discrete>(std::move(target.where));
    } else if constexpr (many_floats<T>) {
        if constexpr (!std::is_pointer_v<T>) made.value = std::make_shared<bound_floats>(target);
        else if (target != nullptr) made.value = std::make_shared<bound_floats>(*target);
    } else if constexpr (bindable<T> && !std::invocable<T&>) {
        made.value = std::make_shared<own_value<T, blended_place>>(target);
        made.value->is_copy = true;
    } else if (!is_empty(target)) {
        made.callback = std::make_shared<bound_function<T>>(std::move(target));
    }
    return made;
}

template <class Range>
concept list_of_targets = requires(Range& range) {
    &*std::begin(range);
};

/// A name such as "place.x" or "weights.7", taken apart.
struct part_name {
    std::string_view whole;
    std::uint32_t index = no_index;  ///< None for any other name.
};

struct binding_list {
    std::map<std::string, binding, std::less<>> all;

    binding_list() = default;
    binding_list(const binding_list& other);
    binding_list(binding_list&& other) noexcept;
    binding_list& operator=(const binding_list& other);
    binding_list& operator=(binding_list&& other) noexcept;
    ~binding_list();

    [[nodiscard]] const binding* find(std::string_view name) const noexcept;
    /// Whether a value has this name, or the name is of one of its numbers.
    [[nodiscard]] bool has_value(std::string_view name) const noexcept;

    void put(std::string_view name, binding made);
    /// Each is named "prefix/part", or with no prefix by the part alone.
    void put_parts(std::string_view prefix, const object_parts& parts);
};

}  // namespace detail

/// Maps the names in a clip to places and callbacks. It need not outlive the sequence.
class bindings {
public:
    /// Names a place, a plain value for a step's "$name", an event's `void()`, or a wait's `bool()`.
    /// It replaces an earlier binding of the name.
    template <detail::binding_target T>
    bindings& bind(std::string_view name, T target);

    /// @cond
    template <detail::object T>
    requires(!detail::binding_target<T>) bindings& bind(std::string_view /*name*/, T /*target*/) {
        return detail::explain_binding<T>(), *this;
    }
    /// @endcond

    /// Binds whichever of `position`, `scale`, `rotation`, `color` and `alpha` an object has, as the shortcuts find
    /// them.
    template <detail::held_parts O>
    bindings& bind_parts(O&& object) {
        return bind_parts({}, object);
    }

    /// The same, as "name/position" and so on, for a clip that drives several objects.
    template <detail::held_parts O>
    bindings& bind_parts(std::string_view name, O&& object) {
        detail::with_bound_parts(object, [&](const detail::object_parts& parts) { list_.put_parts(name, parts); });
        return *this;
    }

    /// Names a list for a clip's `stagger`. An element is an object or a pointer to one, whose parts are bound; or
    /// `bindings` of its own; or a value, which the steps within the stagger call by the list's name.
    template <detail::list_of_targets Range>
    bindings& bind_each(std::string_view name, Range& range) {
        std::vector<detail::binding_list> all;
        for (auto& element : range) {
            bindings own;
            if constexpr (std::convertible_to<decltype(element), const bindings&>) own = element;
            else if constexpr (detail::held_parts<decltype(element)>) own.bind_parts(element);
            else if constexpr (place<std::remove_cvref_t<decltype(element)>>) own.bind(name, element);
            else own.bind(name, &element);
            all.push_back(std::move(own.list_));
        }
        list_.put(name, {{}, {}, nullptr, std::make_shared<const std::vector<detail::binding_list>>(std::move(all))});
        return *this;
    }

    /// @{
    /// For the library's own use.
    friend const detail::binding_list& detail_list(const bindings& self) noexcept { return self.list_; }
    friend detail::binding_list& detail_list(bindings& self) noexcept { return self.list_; }
    /// @}

private:
    detail::binding_list list_;
};

/// @cond
// Not inline, so that the binding of a float can be compiled once.
template <detail::binding_target T>
bindings& bindings::bind(std::string_view name, T target) {
    list_.put(name, detail::make_binding(std::move(target)));
    return *this;
}

#if defined(EZ_SEPARATE_COMPILATION)
extern template bindings& bindings::bind(std::string_view name, float* target);
#endif
/// @endcond

// Sequences as data.

/// A sequence as data, played with `sequence::then(clip, bindings)`. It is immutable and cheap to copy.
class clip {
public:
    /// A clip with no steps.
    clip() = default;

    /// @{
    /// Copies share the steps.
    clip(const clip& other);
    clip(clip&& other) noexcept;
    clip& operator=(const clip& other);
    clip& operator=(clip&& other) noexcept;
    ~clip();
    /// @}

    /// Checks a list of steps in the clip format, and makes a clip of it.
    static result<clip> from_steps(const params& steps);

    /// The steps that it was made from.
    [[nodiscard]] params steps() const;
    /// Whether both have the same steps.
    friend bool operator==(const clip& a, const clip& b) { return a.steps() == b.steps(); }

    /// What `then` calls. A step whose name is not bound is reported, and only takes its time.
    void append_to(const sequence& into, const bindings& names) const;

    /// The same, on the parts of an object.
    template <detail::held_parts O>
    void append_to(const sequence& into, O&& object) const {
        const auto* owner = detail::object_of(object);
        if (owner == nullptr) return detail::refuse_null(detail_handle(into), "then(clip)");
        detail::with_bound_parts(object, [&](const detail::object_parts& parts) { append_to_parts(into, parts); });
        detail::add_tag(detail_handle(into), detail::target_key(owner), {}, true);
    }

private:
    void append_to_parts(const sequence& into, const detail::object_parts& parts) const;

    std::shared_ptr<const std::vector<detail::clip_step>> steps_;
    params source_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
