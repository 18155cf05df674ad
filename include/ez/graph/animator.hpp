// Plays a graph for one character.
#pragma once

#include <ez/core/raised.hpp>
#include <ez/graph/stepper.hpp>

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
    explicit animator(const ez::graph& played, animator_options options = {}) {
        game_object = options.object;
        seed = options.seed;
        layers.reserve(2);
        detail::change_graph(*this, played);
    }

    /// Takes over `other`, which may then only be assigned to or destroyed.
    animator(animator&& other) noexcept : animator_core(std::move(other)) {}

    /// Exits its own states, and takes over `other`.
    animator& operator=(animator&& other) noexcept {
        if (this == &other) return *this;
        close();
        animator_core::operator=(std::move(other));
        return *this;
    }

    /// Exits its controllers. The callbacks of `on_exit` do not run.
    ~animator() { close(); }

    /// Names a value for controllers to drive, a callback for a clip's event or wait, or another animator
    /// for `graph` controllers. A value returns to what it is now when no state drives it.
    template <detail::binding_target T>
    animator& bind(std::string_view name, T target) {
        return put(detail::make_binding(name, std::move(target)));
    }

    /// The same, for another animator, which must stay at its address.
    animator& bind(std::string_view name, animator* other) { return put({std::string{name}, {}, {}, other}); }

    /// @{
    /// Sets a variable. An unknown name, another type or NaN is reported, and changes nothing.
    template <detail::number T>
    void set(std::string_view name, T value) {
        if (detail::is_finite(value))
            store(find_variable("set", name, variable_type::number), static_cast<double>(value));
        else
            report(errc::bad_value, "set(" + detail::in_quotes(name) + ")",
                   "the value is NaN or infinite, so nothing changes. Check how it was computed.");
    }

    template <std::same_as<bool> B>
    void set(std::string_view name, B value) {
        store(find_variable("set", name, variable_type::flag), value ? 1 : 0);
    }

    void set(std::string_view name, detail::name_argument value) {
        const std::uint32_t index = find_variable("set", name, variable_type::text);
        if (index == detail::no_index || values.text(index) == value.text) return;
        values.texts[static_cast<std::size_t>(values.numbers[index])] = value.text;
        disturb();
    }
    /// @}

    /// Sets a trigger, which stays set until it starts a transition.
    void fire(std::string_view trigger) { store(find_variable("fire", trigger, variable_type::trigger), 1); }
    /// Clears a trigger that has not been used.
    void unfire(std::string_view trigger) { store(find_variable("unfire", trigger, variable_type::trigger), 0); }

    /// @{
    /// Reads a variable or a trigger. An unknown name is reported, and gives zero, false or no text.
    [[nodiscard]] double number(std::string_view name) const {
        return load(find_variable("number", name, variable_type::number));
    }
    [[nodiscard]] bool flag(std::string_view name) const {
        return load(find_variable("flag", name, variable_type::flag)) != 0;
    }
    [[nodiscard]] bool fired(std::string_view name) const {
        return load(find_variable("fired", name, variable_type::trigger)) != 0;
    }

    [[nodiscard]] std::string_view text(std::string_view name) const {
        const std::uint32_t index = find_variable("text", name, variable_type::text);
        return index != detail::no_index ? std::string_view{values.text(index)} : std::string_view{};
    }
    /// @}

    /// Sets off for a state or a group in the next update, by the cheapest route whose conditions hold.
    /// With no such route it gives false and changes nothing. If the route closes on the way, the animator
    /// waits for one to open.
    bool go(std::string_view state) {
        const std::uint32_t wanted = find_state("go", state);
        if (wanted == detail::no_index) return false;
        const std::uint32_t here = current_node().index;
        const bool there = data().states[wanted].contains(here);
        const std::uint32_t hop = there ? detail::no_index : detail::first_hop(data(), here, wanted, values);
        if (!there && hop == detail::no_index) return false;
        if (wanted == goal) return true;
        goal = there && fade == nullptr ? detail::no_index : wanted;
        next_hop = hop;
        may_interrupt = true;
        replan = false;
        quiet_until = -1;
        return true;
    }

    /// Gives up the route. A fade that has begun plays on.
    void stop() noexcept {
        goal = detail::no_index;
        disturb();
    }

    /// Plays `dt` of time. A negative, NaN or infinite `dt` is reported, and does nothing.
    template <time_span D>
    EZ_DETAIL_INLINE void update(D dt) {
        const detail::given_time given{dt};
        const detail::ticks elapsed = detail::frame_ticks(given);
        if (updating || !given.valid() || !detail::is_finite(given.seconds)) return refuse_update();
        if (still == nullptr || now + elapsed >= detail::min_of(quiet_until, 0x1p50)) return advance(elapsed);
        const detail::raised mark{updating};
        now += elapsed;
        for (const auto& [index, value] : still->all) channels[index].hold(value);
        if (reload_waits) apply_reload();
    }

    /// The state that is playing or being faded in, by its full name.
    [[nodiscard]] std::string_view current() const noexcept { return current_node().name; }

    /// The time in the current state, as `context::time` gives it.
    [[nodiscard]] float time() const noexcept {
        return layers.empty() ? 0
                              : detail::seconds_of(current_node().phase(now - layers[animator_core::current].entered));
    }

    /// The weight of a state, or of all within a group.
    [[nodiscard]] float weight(std::string_view state) const {
        const std::uint32_t index = find_state("weight", state);
        return index != detail::no_index ? weight_within(data().states[index]) : 0;
    }

    /// The states that are still to be entered on the way to the goal, in order.
    [[nodiscard]] std::vector<std::string_view> route() const {
        std::vector<std::string_view> ahead;
        if (goal == detail::no_index) return ahead;
        detail::route_search& search = detail::route_search::of_this_thread();
        search.solve(data(), goal, &values);
        for (std::uint32_t hop = search.hop(current_node().index); hop != detail::no_index;
             hop = search.hop(data().edges[hop].entry))
            ahead.push_back(data().states[data().edges[hop].entry].name);
        return ahead;
    }

    /// Whether the last `go` has reached its goal and faded in fully, or was stopped.
    [[nodiscard]] bool arrived() const noexcept { return goal == detail::no_index; }
    /// The graph that it plays.
    [[nodiscard]] const ez::graph& graph() const noexcept { return definition; }

    /// Plays another graph from now on. It keeps its bindings, and its variables, goal, state and time
    /// where they still exist; a fade ends at once. From a callback, it takes effect after the update.
    bool reload(const ez::graph& next) {
        extras().next_graph = next;
        reload_waits = true;
        if (updating) return true;
        const detail::raised mark{updating};
        apply_reload();
        return true;
    }

    /// The same for what a loader gave. A failure is reported, gives false, and changes nothing.
    bool reload(const result<ez::graph>& loaded) {
        if (!loaded) report(loaded.error().code, "reload()", loaded.error().message);
        return loaded && reload(*loaded);
    }

    /// @{
    /// Runs `fn(name)` when any state or group starts to fade in, or `fn()` when one does.
    animator& on_enter(std::function<void(std::string_view)> fn) { return listen(true, std::nullopt, std::move(fn)); }
    animator& on_enter(std::string_view state, std::function<void()> fn) {
        return listen(true, state, ignoring_name(std::move(fn)));
    }
    /// @}

    /// @{
    /// Runs `fn(name)` when any state or group has faded out, or `fn()` when one has.
    animator& on_exit(std::function<void(std::string_view)> fn) { return listen(false, std::nullopt, std::move(fn)); }
    animator& on_exit(std::string_view state, std::function<void()> fn) {
        return listen(false, state, ignoring_name(std::move(fn)));
    }
    /// @}

    /// Sends its reports to `fn` instead of the default scheduler's handler.
    void on_error(std::function<void(const error&)> fn) {
        extras().on_error = fn ? std::make_shared<std::function<void(const error&)>>(std::move(fn)) : nullptr;
    }

private:
    friend class context;

    EZ_DETAIL_NOINLINE void advance(detail::ticks elapsed) {
        const detail::raised mark{updating};
        still = nullptr;
        if (now > 0x1p50) detail::rebase_clock(*this);
        if (now + elapsed < quiet_until) now += elapsed;
        else detail::stepper{*this}.advance(now + elapsed);
        detail::play_layers(*this);
        if (reload_waits) apply_reload();
    }

    void close() noexcept {
        updating = true;
        leave_all([](const detail::state_node& /*node*/) { return false; });
        more.reset();
    }

    [[nodiscard]] double load(std::uint32_t index) const noexcept {
        return index != detail::no_index ? values.numbers[index] : 0;
    }

    void store(std::uint32_t index, double value) noexcept {
        if (index != detail::no_index && std::exchange(values.numbers[index], value) != value) disturb();
    }

    animator& put(detail::binding made) {
        if (!made.value && !made.callback && made.other == nullptr) {
            report(errc::null_argument, "bind(" + detail::in_quotes(made.name) + ")",
                   "it was given a null pointer or an empty callable, so nothing changes. Check the argument.");
            return *this;
        }
        const std::uint32_t index = data().channels.find(made.name);
        bound.put(std::move(made));
        if (index != detail::no_index) attach_channel(index);
        return *this;
    }

    static std::function<void(std::string_view)> ignoring_name(std::function<void()> fn) {
        if (!fn) return {};
        return [inner = std::move(fn)](std::string_view /*name*/) { inner(); };
    }

    /// A listener for an unknown state is reported but kept, since a reload may bring that state.
    animator& listen(bool entry, std::optional<std::string_view> state, std::function<void(std::string_view)> fn) {
        if (state) static_cast<void>(find_state(entry ? "on_enter" : "on_exit", *state));
        if (fn)
            extras().listeners.push_back(
                {entry, state ? std::optional{std::string{*state}} : std::nullopt, std::move(fn)});
        else
            report(errc::null_argument, entry ? "on_enter()" : "on_exit()",
                   "it was given an empty callable, so it is left out. Check the argument.");
        return *this;
    }

    EZ_DETAIL_COLD void refuse_update() const {
        if (updating)
            report(errc::nested_update, "animator::update()",
                   "called from one of its own callbacks, so it does nothing. Call it once a frame.");
        else
            report(
                errc::bad_dt, "animator::update()",
                "dt is negative, NaN or infinite, so this update does nothing. Pass the seconds since the last frame.");
    }

    EZ_DETAIL_COLD void apply_reload() {
        reload_waits = false;
        detail::change_graph(*this, *std::exchange(more->next_graph, std::nullopt));
    }
};

/// @cond
inline animator& context::owner() const noexcept { return static_cast<animator&>(*owner_); }
inline double context::number(std::string_view name) const { return owner().number(name); }
inline bool context::flag(std::string_view name) const { return owner().flag(name); }
inline std::string_view context::text(std::string_view name) const { return owner().text(name); }
inline std::string_view context::state() const noexcept { return node_->name; }
inline float context::time() const noexcept { return detail::seconds_of(node_->phase(elapsed_)); }
inline float context::progress() const noexcept { return detail::progress_of(node_->phase(elapsed_), node_->length); }
inline void* context::raw_object() const noexcept { return owner_->game_object; }
/// @endcond

}  // namespace ez::inline EZ_DETAIL_VERSION
