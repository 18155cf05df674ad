// Plays a graph for one character.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/graph/animator_core.hpp>
#include <functional>
#include <optional>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The settings of an `animator`.
struct animator_options {
    std::uint64_t seed = 0;  ///< For `random` controllers.
    void* object = nullptr;  ///< What `context::object` gives.
};

/// The settings of `animator::play`.
struct play_options {
    double at = 0;    ///< The part of the state's length to start at, from 0 to 1.
    double fade = 0;  ///< In seconds.
};

/// Where an animator was, for `animator::restore`. It is cheap to copy.
class animator_snapshot {
private:
    friend class animator;

    std::shared_ptr<const detail::snapshot_data> data_;
};

/// Game code says where to be; the animator finds the way through its graph, and blends.
/// Its callbacks and controllers may call anything on it but `update`, and must not destroy or move it.
class animator : private detail::animator_core {
public:
    /// Starts at the graph's initial state, which it enters in the first update.
    explicit animator(const ez::graph& played, animator_options options = {});

    /// Takes over `other`, which may then only be assigned to or destroyed.
    animator(animator&& other) noexcept;

    /// Exits its own states, and takes over `other`.
    animator& operator=(animator&& other) noexcept;

    /// Exits its controllers. The callbacks of `on_exit` do not run.
    ~animator();

    /// Names a value for controllers to drive, a callback for an event or a clip's wait, or another animator
    /// for `graph` controllers. A value returns to what it is now when no state drives it.
    template <detail::binding_target T>
    animator& bind(std::string_view name, T target);

    /// @cond
    template <detail::object T>
    requires(!detail::binding_target<T> && !std::convertible_to<T, animator*>) animator& bind(std::string_view /*name*/,
                                                                                              T /*target*/) {
        return detail::explain_binding<T>(), *this;
    }
    /// @endcond

    /// The same, for another animator, which must stay at its address.
    animator& bind(std::string_view name, animator* other);

    /// @{
    /// Sets a variable. An unknown name, another type or NaN is reported, and changes nothing.
    template <detail::number T>
    void set(std::string_view name, T value) {
        if (detail::is_finite(value)) set_number(name, static_cast<double>(value));
        else refuse_number(name);
    }

    template <std::same_as<bool> B>
    void set(std::string_view name, B value) {
        set_flag(name, value);
    }

    void set(std::string_view name, detail::name_argument value);
    /// @}

    /// Sets a trigger, which stays set until it starts a transition or expires.
    void fire(std::string_view trigger);
    /// Clears a trigger that has not been used.
    void unfire(std::string_view trigger);

    /// @{
    /// Reads a variable or a trigger. An unknown name is reported, and gives zero, false or no text.
    [[nodiscard]] double number(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const;
    [[nodiscard]] bool fired(std::string_view name) const;

    [[nodiscard]] std::string_view text(std::string_view name) const;
    /// @}

    /// Sets off for a state or a group in the next update, by the cheapest route whose conditions hold.
    /// With no such route it gives false and changes nothing. If the route closes on the way, the animator
    /// waits for one to open.
    bool go(std::string_view state);

    /// `go` as a sequence, which completes once the state has faded in, and is killed if there is no route or it is
    /// lost. Killing it gives up the route, and completing it goes there at once.
    sequence reach(std::string_view state);
    /// The same, on a scheduler of your own.
    sequence reach(std::string_view state, scheduler& owner);

    /// Goes to a state now, with no route, and fires nothing that it skips. Gives false if there is no such state.
    bool play(std::string_view state, play_options options = {});

    /// Gives up the routes of all layers. A fade that has begun plays on.
    void stop() noexcept;

    /// Takes memory now for `count` states that play or fade at once in a layer, so that no update has to. Call it
    /// after `bind`, and again after `reload`. It does nothing from within a callback.
    void reserve(std::size_t count);

    /// Joins a time group, whose speed, pause and hit-stops then apply to the `dt` of each `update`. While that is
    /// paused, an update does nothing. Join, and destroy the animator, on the scheduler's thread.
    animator& group(const time_group& clock);

    /// Plays `dt` of time. A negative, NaN or infinite `dt` is reported, and does nothing.
    template <time_span D>
    EZ_DETAIL_INLINE_ENTRY void update(D dt) {
        const detail::given_time given{dt};
        const detail::ticks elapsed = detail::frame_ticks(given);
        if (!given.valid() || !detail::is_finite(given.seconds)) return refuse_update();
        if (now + elapsed >= held_until) return advance(elapsed);
        // No code of the game may run from here: this may be compiled without exceptions, and so cannot guard it.
        now += elapsed;
        if (first_held.address != nullptr) *first_held.address = first_held.value;
        if (has_more_held) write_more_held();
    }

    /// The state that is playing or being faded in, by its full name.
    [[nodiscard]] std::string_view current() const noexcept;

    /// The same in a layer.
    [[nodiscard]] std::string_view current(std::string_view layer_name) const;

    /// The time in the current state, as `context::time` gives it.
    [[nodiscard]] float time() const noexcept;
    /// The same in a layer.
    [[nodiscard]] float time(std::string_view layer_name) const;

    /// The weight of a state, or of all within a group.
    [[nodiscard]] float weight(std::string_view state) const;

    /// The states that are still to be entered on the way to the goal, in order.
    [[nodiscard]] std::vector<std::string_view> route() const;
    /// The same in a layer.
    [[nodiscard]] std::vector<std::string_view> route(std::string_view layer_name) const;

    /// The change in the last update of one value of the graph's root motion: a number, a vector or a rotation. With no
    /// name, it is the first. An unknown name is reported, and gives no change.
    template <detail::bindable T>
    [[nodiscard]] T moved(std::string_view name = {}) const {
        return detail::value_from(T{}, root_change(name, detail::count_of<T>, detail::quaternion<T>));
    }

    /// The names in the graph that nothing is bound to.
    [[nodiscard]] std::vector<std::string> unbound() const;

    /// Where it is now, with its variables, fades, routes and random choices.
    [[nodiscard]] animator_snapshot snapshot() const;
    /// Goes on from a snapshot of an animator of the same graph, with no `on_enter` or `on_exit`. Any other is
    /// reported, and gives false. From a callback, it takes effect after the update.
    bool restore(const animator_snapshot& saved);

    /// Whether the last `go` of each layer has reached its goal and faded in fully, or was given up.
    [[nodiscard]] bool arrived() const noexcept;
    /// The graph that it plays.
    [[nodiscard]] const ez::graph& graph() const noexcept { return definition; }

    /// Plays another graph from now on. It keeps its bindings, and its variables, goal, state and time
    /// where they still exist; a fade ends at once. From a callback, it takes effect after the update.
    bool reload(const ez::graph& next);

    /// The same for what a loader gave. A failure is reported, gives false, and changes nothing.
    bool reload(const result<ez::graph>& loaded);

    /// @{
    /// Runs `fn(name)` when any state or group starts to fade in, or `fn()` when one does.
    animator& on_enter(std::function<void(std::string_view)> fn);
    animator& on_enter(std::string_view state, std::function<void()> fn);
    /// @}

    /// @{
    /// Runs `fn(name)` when any state or group has faded out, or `fn()` when one has.
    animator& on_exit(std::function<void(std::string_view)> fn);
    animator& on_exit(std::string_view state, std::function<void()> fn);
    /// @}

    /// Runs `fn(name, value)` for each event of a state or a clip. It may take the value as `params`, a number or a
    /// text.
    template <detail::takes_event_value<std::string_view> F>
    animator& on_event(F fn) {
        if (detail::is_empty(fn)) return listen_to_events({});
        return listen_to_events(
            [held = std::make_shared<F>(std::move(fn))](std::string_view name, const params& value) {
                detail::call_with_value(*held, value, name);
            });
    }

    /// Sends its reports to `fn` instead of the default scheduler's handler.
    void on_error(std::function<void(const error&)> fn);

    /// @{
    /// For the library's own use.
    friend const detail::animator_core& detail_core(const animator& self) noexcept { return self; }
    friend detail::animator_core& detail_core(animator& self) noexcept { return self; }
    /// @}

private:
    friend class context;

    void advance(detail::ticks elapsed);
    void write_more_held() const noexcept;
    void follow_move() noexcept;
    void give_up(std::uint32_t layer_index) noexcept;
    [[nodiscard]] detail::quad root_change(std::string_view name, std::size_t count, bool is_quaternion) const;
    animator& listen_to_events(std::function<void(std::string_view, const params&)> fn);
    void set_number(std::string_view name, double value);
    void set_flag(std::string_view name, bool value);
    void refuse_number(std::string_view name) const;
    void close() noexcept;
    [[nodiscard]] double load(std::uint32_t index) const noexcept;
    void store(std::uint32_t index, double value) noexcept;
    animator& put(std::string_view name, const detail::binding& made);
    animator& listen(bool entry, std::optional<std::string_view> state, std::function<void(std::string_view)> fn);
    void refuse_update() const;
    void apply_change();
};

/// @cond
// Not inline, so that the binding of a float can be compiled once.
template <detail::binding_target T>
animator& animator::bind(std::string_view name, T target) {
    return put(name, detail::make_binding(std::move(target)));
}

#if defined(EZ_SEPARATE_COMPILATION)
extern template animator& animator::bind(std::string_view name, float* target);
#endif
/// @endcond

}}  // namespace ez
EZ_DETAIL_END_EXACT
