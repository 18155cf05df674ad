// Plays a graph for one character.
#pragma once

#include <ez/core/result.hpp>
#include <ez/graph/animator_core.hpp>
#include <functional>
#include <optional>

namespace ez::inline EZ_DETAIL_VERSION {

/// The settings of an `animator`.
struct animator_options {
    std::uint64_t seed = 0;  ///< For `random` controllers.
    void* object = nullptr;  ///< What `context::object` gives.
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

    /// Names a value for controllers to drive, a callback for a clip's event or wait, or another animator
    /// for `graph` controllers. A value returns to what it is now when no state drives it.
    template <detail::binding_target T>
    animator& bind(std::string_view name, T target);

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

    /// Sets a trigger, which stays set until it starts a transition.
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

    /// Gives up the route. A fade that has begun plays on.
    void stop() noexcept;

    /// Plays `dt` of time. A negative, NaN or infinite `dt` is reported, and does nothing.
    template <time_span D>
    EZ_DETAIL_INLINE void update(D dt) {
        const detail::given_time given{dt};
        const detail::ticks elapsed = detail::frame_ticks(given);
        if (updating || !given.valid() || !detail::is_finite(given.seconds)) return refuse_update();
        if (still == nullptr || now + elapsed >= detail::min_of(quiet_until, 0x1p50)) return advance(elapsed);
        now += elapsed;
        // No code of the game may run from here: this may be compiled without exceptions, and so cannot guard it.
        for (const auto& [index, value] : still->all) {
            if (!channels[index].try_hold(value)) return hold_pose();
        }
        if (reload_waits) hold_pose();
    }

    /// The state that is playing or being faded in, by its full name.
    [[nodiscard]] std::string_view current() const noexcept;

    /// The time in the current state, as `context::time` gives it.
    [[nodiscard]] float time() const noexcept;

    /// The weight of a state, or of all within a group.
    [[nodiscard]] float weight(std::string_view state) const;

    /// The states that are still to be entered on the way to the goal, in order.
    [[nodiscard]] std::vector<std::string_view> route() const;

    /// Whether the last `go` has reached its goal and faded in fully, or was stopped.
    [[nodiscard]] bool arrived() const noexcept { return goal == detail::no_index; }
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

    /// Sends its reports to `fn` instead of the default scheduler's handler.
    void on_error(std::function<void(const error&)> fn);

private:
    friend class context;

    void advance(detail::ticks elapsed);
    void hold_pose();
    void set_number(std::string_view name, double value);
    void set_flag(std::string_view name, bool value);
    void refuse_number(std::string_view name) const;
    void close() noexcept;
    [[nodiscard]] double load(std::uint32_t index) const noexcept;
    void store(std::uint32_t index, double value) noexcept;
    animator& put(detail::binding made);
    animator& listen(bool entry, std::optional<std::string_view> state, std::function<void(std::string_view)> fn);
    void refuse_update() const;
    void apply_reload();
};

/// @cond
// Not inline, so that the binding of a float can be compiled once.
template <detail::binding_target T>
animator& animator::bind(std::string_view name, T target) {
    return put(detail::make_binding(name, std::move(target)));
}

#if defined(EZ_SEPARATE_COMPILATION)
extern template animator& animator::bind(std::string_view name, float* target);
#endif
/// @endcond

}  // namespace ez::inline EZ_DETAIL_VERSION
