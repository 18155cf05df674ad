// The bodies of `animator`.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/graph/saving.hpp>
#include <ez/detail/graph/stepper.hpp>
#include <ez/graph/animator.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

inline std::function<void(std::string_view)> ignoring_name(std::function<void()> fn) {
    if (!fn) return {};
    return [inner = std::move(fn)](std::string_view /*name*/) { inner(); };
}

/// The number of a layer; or none, and a report.
inline std::uint32_t find_layer(const animator_core& core, std::string_view call, std::string_view name) {
    const std::vector<graph_document::layer_entry>& layers = data_of(core).source.layers;
    suggestion nearest{name};
    for (std::uint32_t i = 0; i < layers.size(); ++i) {
        if (layers[i].name == name) return i + 1;
    }
    for (const auto& layer : layers) nearest.consider(layer.name);
    report(core, errc::unknown_name, call_with(call, name), no_such("layer", name, nearest));
    return no_index;
}

inline float time_in_layer(const animator_core& core, std::uint32_t index) noexcept {
    const layer_state& layer = core.layer(index);
    return layer.states.empty() ? 0 : seconds_of(phase_at(layer.states.back(), core.now));
}

inline std::vector<std::string_view> route_in_layer(const animator_core& core, std::uint32_t index) {
    std::vector<std::string_view> ahead;
    const graph_data& data = data_of(core);
    const std::uint32_t goal = core.layer(index).goal;
    const std::uint32_t first =
        goal != no_index ? first_hop(data, current_node(core, index).index, goal, core.values) : no_index;
    if (first == no_index) return ahead;
    std::uint32_t hop = departure_finder{core, index}.soonest_hop(first).edge;
    with_routes(data, goal, &core.values, [&](const route_search& search) {
        for (; hop != no_index; hop = search.hop(data.edges[hop].entry))
            ahead.push_back(data.states[data.edges[hop].entry].name);
    });
    return ahead;
}

}  // namespace detail

EZ_DETAIL_BODY animator::animator(const ez::graph& played, animator_options options) {
    game_object = options.object;
    seed = options.seed;
    detail::reloader{*this, played}.run();
}

EZ_DETAIL_BODY animator::animator(animator&& other) noexcept : animator_core(std::move(other)) { follow_move(); }

EZ_DETAIL_BODY animator& animator::operator=(animator&& other) noexcept {
    if (this == &other) return *this;
    close();
    animator_core::operator=(std::move(other));
    follow_move();
    return *this;
}

EZ_DETAIL_BODY animator::~animator() { close(); }

EZ_DETAIL_BODY animator& animator::bind(std::string_view name, animator* other) { return put(name, {{}, {}, other}); }

EZ_DETAIL_BODY void animator::set(std::string_view name, detail::name_argument value) {
    const std::uint32_t index = detail::find_variable(*this, "set", name, variable_type::text);
    if (index == detail::no_index || values.text(index) == value.text || detail::is_held(*this, index)) return;
    values.texts[static_cast<std::size_t>(values.numbers[index])] = value.text;
    detail::disturb(*this);
}

EZ_DETAIL_BODY void animator::fire(std::string_view trigger) {
    const std::uint32_t index = detail::find_variable(*this, "fire", trigger, variable_type::trigger);
    const auto& expiries = detail::data_of(*this).expiries;
    for (std::size_t i = 0; i < expiries.size(); ++i) {
        if (expiries[i].first == index) more->deadlines[i] = now + expiries[i].second;
    }
    store(index, 1);
}

EZ_DETAIL_BODY void animator::unfire(std::string_view trigger) {
    store(detail::find_variable(*this, "unfire", trigger, variable_type::trigger), 0);
}

EZ_DETAIL_BODY double animator::number(std::string_view name) const {
    return load(detail::find_variable(*this, "number", name, variable_type::number));
}

EZ_DETAIL_BODY bool animator::flag(std::string_view name) const {
    return load(detail::find_variable(*this, "flag", name, variable_type::flag)) != 0;
}

EZ_DETAIL_BODY bool animator::fired(std::string_view name) const {
    return load(detail::find_variable(*this, "fired", name, variable_type::trigger)) != 0;
}

EZ_DETAIL_BODY std::string_view animator::text(std::string_view name) const {
    const std::uint32_t index = detail::find_variable(*this, "text", name, variable_type::text);
    return index != detail::no_index ? std::string_view{values.text(index)} : std::string_view{};
}

EZ_DETAIL_BODY bool animator::go(std::string_view state) {
    const std::uint32_t wanted = detail::find_state(*this, "go", state);
    if (wanted == detail::no_index) return false;
    const detail::graph_data& data = detail::data_of(*this);
    const std::uint32_t index = data.states[wanted].layer;
    detail::layer_state& own = layer(index);
    const std::uint32_t here = detail::current_node(*this, index).index;
    const bool there = data.states[wanted].contains(here);
    const std::uint32_t hop = there ? detail::no_index : detail::first_hop(data, here, wanted, values);
    if (!there && hop == detail::no_index) return false;
    if (wanted == own.goal) return true;
    detail::end_route(*this, index, detail::pending_reach::fate::lost);
    own.goal = there && own.fade_length == 0 ? detail::no_index : wanted;
    own.next_hop = hop;
    own.may_interrupt = true;
    own.replan = false;
    own.rests_until = -1;
    detail::wake(*this);
    return true;
}

EZ_DETAIL_BODY sequence animator::reach(std::string_view state) { return reach(state, default_scheduler()); }

EZ_DETAIL_BODY sequence animator::reach(std::string_view state, scheduler& owner) {
    using fate = detail::pending_reach::fate;
    const bool has_route = go(state);
    auto& reaches = detail::extras_of(*this).reaches;
    const auto unused =
        std::find_if(reaches.begin(), reaches.end(), [](const auto& one) { return one.use_count() == 1; });
    const std::shared_ptr awaited =
        unused != reaches.end() ? *unused : reaches.emplace_back(std::make_shared<detail::pending_reach>());
    const std::uint32_t index =
        has_route ? detail::data_of(*this).states[detail::data_of(*this).find_state(state)].layer : 0;
    *awaited = {!has_route ? fate::lost : (layer(index).goal == detail::no_index ? fate::arrived : fate::waiting),
                index, this};
    const auto skip = [awaited] {
        if (awaited->state != fate::waiting) return;
        animator& self = *awaited->owner;
        const std::string_view goal = detail::data_of(self).states[self.layer(awaited->layer).goal].name;
        detail::end_route(self, awaited->layer, fate::arrived);
        self.play(goal);
    };
    return owner.spawn(detail::spawn_site{})
        .bind([awaited] { return awaited->state != fate::lost; })
        .wait([awaited] { return awaited->state == fate::arrived; })
        .call(skip)
        .on_complete(skip)
        .on_kill([awaited] {
            if (awaited->state == fate::waiting) awaited->owner->give_up(awaited->layer);
        });
}

EZ_DETAIL_BODY bool animator::play(std::string_view state, play_options options) {
    const bool valid = detail::is_finite(options.at) && detail::is_finite(options.fade) && options.at >= 0 &&
                       options.at <= 1 && options.fade >= 0;
    if (!valid) {
        detail::report(
            *this, errc::bad_value, "play(" + detail::in_quotes(state) + ")",
            "its options are out of range, so it starts at 0 with no fade. .at runs from 0 to 1, and .fade from 0 up.");
        options = {};
    }
    const std::uint32_t wanted = detail::find_state(*this, "play", state);
    if (wanted == detail::no_index) return false;
    give_up(detail::data_of(*this).states[wanted].layer);
    detail::extras_of(*this).jumps.push_back(
        {wanted, options.at, detail::duration_ticks(detail::min_of(options.fade, 1e9))});
    if (updating) return true;
    const detail::raised mark{updating};
    detail::make_jumps(*this);
    if (change_waits) apply_change();
    return true;
}

EZ_DETAIL_BODY animator& animator::group(const time_group& clock) {
    if (detail_clock(clock).world() == nullptr)
        detail::report(*this, errc::bad_group, "group()",
                       "the time group was moved from, or its scheduler is gone, so the animator does not join it. "
                       "Make a new group.");
    else detail::extras_of(*this).clock.join(detail_clock(clock));
    detail::wake(*this);
    return *this;
}

EZ_DETAIL_BODY void animator::stop() noexcept {
    for (std::uint32_t i = 0; i < layer_count(); ++i) give_up(i);
}

EZ_DETAIL_BODY bool animator::arrived() const noexcept {
    return base.goal == detail::no_index && std::all_of(upper.begin(), upper.end(), [](const detail::layer_state& one) {
               return one.goal == detail::no_index;
           });
}

EZ_DETAIL_BODY std::string_view animator::current() const noexcept { return detail::current_node(*this, 0).name; }

EZ_DETAIL_BODY std::string_view animator::current(std::string_view layer_name) const {
    const std::uint32_t index = detail::find_layer(*this, "current", layer_name);
    return index != detail::no_index ? detail::current_node(*this, index).name : std::string_view{};
}

EZ_DETAIL_BODY void animator::reserve(std::size_t count) {
    if (updating) return;
    // A state is entered before those that it replaces are dropped.
    count = detail::min_of<std::size_t>(count, 256) + 1;
    const detail::graph_data& data = detail::data_of(*this);
    const auto is_group = [](const detail::state_node& node) { return node.is_group() && !node.is_root(); };
    const auto groups = static_cast<std::size_t>(std::count_if(data.states.begin(), data.states.end(), is_group));
    const std::size_t gaps = data.has_inertia || has_turns ? channels.size() : 0;
    for (std::uint32_t i = 0; i < layer_count(); ++i)
        layer(i).states.reserve(count), layer(i).groups.reserve(groups), layer(i).gaps.all.reserve(gaps);
    for (detail::mixer_channel& channel : channels)
        channel.ways.reserve(channel.turns() ? 4 * count * layer_count() : 0);
    detail::animator_extras& extras = detail::extras_of(*this);
    if (data.most_clip_steps > 0) detail::clip_store_of(*this).memory.reserve(detail::bytes_of_clips(data, count));
    extras.jumps.reserve(count);
    extras.probes.reserve(3 * gaps);
    extras.held.reserve(4 * channels.size());
    extras.present.reserve(channels.size());
    extras.large_mix.reserve(channels.size() * (2 + 2 * groups));
    for (std::size_t i = 0; i < extras.drivers.size(); ++i) {
        std::vector<detail::spare_driver>& copies = extras.drivers[i];
        while (!copies.empty() && copies.size() < count) copies.push_back({data.states[i].plan.make()});
    }
}

EZ_DETAIL_BODY float animator::time() const noexcept { return detail::time_in_layer(*this, 0); }

EZ_DETAIL_BODY float animator::time(std::string_view layer_name) const {
    const std::uint32_t index = detail::find_layer(*this, "time", layer_name);
    return index != detail::no_index ? detail::time_in_layer(*this, index) : 0;
}

EZ_DETAIL_BODY float animator::weight(std::string_view state) const {
    const std::uint32_t index = detail::find_state(*this, "weight", state);
    return index != detail::no_index ? detail::weight_within(*this, detail::data_of(*this).states[index]) : 0;
}

EZ_DETAIL_BODY std::vector<std::string_view> animator::route() const { return detail::route_in_layer(*this, 0); }

EZ_DETAIL_BODY std::vector<std::string_view> animator::route(std::string_view layer_name) const {
    const std::uint32_t index = detail::find_layer(*this, "route", layer_name);
    return index != detail::no_index ? detail::route_in_layer(*this, index) : std::vector<std::string_view>{};
}

EZ_DETAIL_BODY std::vector<std::string> animator::unbound() const {
    const detail::graph_data& data = detail::data_of(*this);
    std::vector<std::string> all;
    for (std::uint32_t i = 0; i < data.channels.size(); ++i) {
        const std::string& name = data.channel_names[i];
        if (data.roots.find(name) != detail::no_index || bound.has_value(name)) continue;
        // The weights of one node are one name.
        const std::string_view whole = detail::part_name_of(name).whole;
        const std::string_view listed = whole.ends_with("/weights") ? whole : std::string_view{name};
        if (all.empty() || all.back() != listed) all.emplace_back(listed);
    }
    for (std::uint32_t i = 0; i < data.other_bindings.size(); ++i) {
        if (bound.find(data.other_bindings[i]) == nullptr) all.push_back(data.other_bindings[i]);
    }
    return all;
}

EZ_DETAIL_BODY animator_snapshot animator::snapshot() const {
    animator_snapshot saved;
    saved.data_ = std::make_shared<const detail::snapshot_data>(detail::save_animator(*this));
    return saved;
}

EZ_DETAIL_BODY bool animator::restore(const animator_snapshot& saved) {
    const ez::graph& played = more && more->next_graph ? *more->next_graph : definition;
    if (!saved.data_ ||
        (!detail::is_same_graph(saved.data_->definition, played) && !(saved.data_->definition == played))) {
        detail::report(
            *this, errc::bad_value, "restore()",
            "the snapshot is empty or of another graph, so nothing changes. Take it from an animator of this graph.");
        return false;
    }
    detail::extras_of(*this).next_snapshot = saved.data_;
    change_waits = true;
    if (updating) return true;
    const detail::raised mark{updating};
    apply_change();
    return true;
}

EZ_DETAIL_BODY bool animator::reload(const ez::graph& next) {
    detail::extras_of(*this).next_graph = next;
    more->next_snapshot.reset();
    change_waits = true;
    if (updating) return true;
    const detail::raised mark{updating};
    apply_change();
    return true;
}

EZ_DETAIL_BODY bool animator::reload(const result<ez::graph>& loaded) {
    if (!loaded) detail::report(*this, loaded.error().code, "reload()", loaded.error().message);
    return loaded && reload(*loaded);
}

EZ_DETAIL_BODY animator& animator::on_enter(std::function<void(std::string_view)> fn) {
    return listen(true, std::nullopt, std::move(fn));
}

EZ_DETAIL_BODY animator& animator::on_enter(std::string_view state, std::function<void()> fn) {
    return listen(true, state, detail::ignoring_name(std::move(fn)));
}

EZ_DETAIL_BODY animator& animator::on_exit(std::function<void(std::string_view)> fn) {
    return listen(false, std::nullopt, std::move(fn));
}

EZ_DETAIL_BODY animator& animator::on_exit(std::string_view state, std::function<void()> fn) {
    return listen(false, state, detail::ignoring_name(std::move(fn)));
}

EZ_DETAIL_BODY void animator::on_error(std::function<void(const error&)> fn) {
    detail::extras_of(*this).on_error =
        fn ? std::make_shared<std::function<void(const error&)>>(std::move(fn)) : nullptr;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void animator::advance(detail::ticks elapsed) {
    if (updating) return refuse_update();
    const detail::raised mark{updating};
    held_until = -1;
    ++updates;
    if (more) {
        for (detail::root_state& root : more->roots) root.moved = {};
        more->replaced.clear();
        elapsed = more->clock.scaled(elapsed);
        if (more->link && elapsed >= 0)
            elapsed = more->link->pace > 0 ? detail::scaled_frame(elapsed, more->link->pace) : -1;
        if (elapsed < 0) return;
    }
    if (now > 0x1p50) detail::rebase_clock(*this);
    if (now + elapsed < quiet_until) detail::move_clock(*this, now + elapsed);
    else detail::stepper{*this}.advance(now + elapsed);
    detail::show_values(*this);
    if (change_waits) apply_change();
}

EZ_DETAIL_BODY void animator::write_more_held() const noexcept {
    for (const detail::held_float& held : more->held) *held.address = held.value;
}

EZ_DETAIL_BODY void animator::follow_move() noexcept {
    for (std::size_t i = 0; more && i < more->reaches.size(); ++i) more->reaches[i]->owner = this;
    if (more && more->link) more->link->owner = this;
}

EZ_DETAIL_BODY void animator::give_up(std::uint32_t layer_index) noexcept {
    detail::end_route(*this, layer_index, detail::pending_reach::fate::lost);
    detail::disturb(*this);
}

EZ_DETAIL_BODY detail::quad animator::root_change(std::string_view name, std::size_t count, bool is_quaternion) const {
    const detail::names& roots = detail::data_of(*this).roots;
    const std::uint32_t index = name.empty() ? 0 : roots.find(name);
    const detail::root_state root = index < roots.size() ? more->roots[index] : detail::root_state{};
    const detail::quad none = is_quaternion ? detail::no_rotation : detail::quad{};
    if (index == detail::no_index)
        detail::report(*this, errc::unknown_name, detail::call_with("moved", name), roots.unknown("root motion", name));
    if (root.is_rotation ? count == 4 : !is_quaternion)
        return root.is_rotation ? detail::unit_rotation(root.moved) : root.moved;
    if (root.moved != detail::quad{})
        detail::report(*this, errc::bad_value, detail::call_with("moved", name),
                       root.is_rotation ? "it is a rotation, so ask for a quaternion."
                                        : "it is no rotation, so ask for a number or a vector.");
    return none;
}

EZ_DETAIL_BODY animator& animator::listen_to_events(std::function<void(std::string_view, const params&)> fn) {
    if (fn) detail::extras_of(*this).event_listeners.push_back(std::move(fn));
    else
        detail::report(*this, errc::null_argument, "on_event()",
                       "it was given an empty callable, so it is left out. Check the argument.");
    return *this;
}

EZ_DETAIL_BODY void animator::set_number(std::string_view name, double value) {
    store(detail::find_variable(*this, "set", name, variable_type::number), value);
}

EZ_DETAIL_BODY void animator::set_flag(std::string_view name, bool value) {
    store(detail::find_variable(*this, "set", name, variable_type::flag), value ? 1 : 0);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void animator::refuse_number(std::string_view name) const {
    detail::report(*this, errc::bad_value, "set(" + detail::in_quotes(name) + ")",
                   "the value is NaN or infinite, so nothing changes. Check how it was computed.");
}

EZ_DETAIL_BODY void animator::close() noexcept {
    updating = true;
    held_until = -1;
    detail::leave_all(*this, [](const detail::state_node& /*node*/) { return false; });
    for (std::uint32_t i = 0; i < layer_count(); ++i) detail::end_route(*this, i, detail::pending_reach::fate::lost);
    more.reset();
}

EZ_DETAIL_BODY double animator::load(std::uint32_t index) const noexcept {
    return index != detail::no_index ? values.numbers[index] : 0;
}

EZ_DETAIL_BODY void animator::store(std::uint32_t index, double value) noexcept {
    if (index == detail::no_index || values.numbers[index] == value || detail::is_held(*this, index)) return;
    values.numbers[index] = value;
    detail::disturb(*this);
}

EZ_DETAIL_BODY animator& animator::put(std::string_view name, const detail::binding& made) {
    if (!made.value && !made.callback && made.other == nullptr) {
        detail::report(*this, errc::null_argument, "bind(" + detail::in_quotes(name) + ")",
                       "it was given a null pointer or an empty callable, so nothing changes. Check the argument.");
        return *this;
    }
    detail::add_binding(*this, name, made);
    return *this;
}

// A listener for an unknown state is reported but kept, since a reload may bring that state.
EZ_DETAIL_BODY animator& animator::listen(bool entry, std::optional<std::string_view> state,
                                          std::function<void(std::string_view)> fn) {
    if (state) static_cast<void>(detail::find_state(*this, entry ? "on_enter" : "on_exit", *state));
    if (fn)
        detail::extras_of(*this).listeners.push_back(
            {entry, state ? std::optional{std::string{*state}} : std::nullopt, std::move(fn)});
    else
        detail::report(*this, errc::null_argument, entry ? "on_enter()" : "on_exit()",
                       "it was given an empty callable, so it is left out. Check the argument.");
    return *this;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void animator::refuse_update() const {
    if (updating)
        detail::report(*this, errc::nested_update, "animator::update()",
                       "called from one of its own callbacks, so it does nothing. Call it once a frame.");
    else
        detail::report(
            *this, errc::bad_dt, "animator::update()",
            "dt is negative, NaN or infinite, so this update does nothing. Pass the seconds since the last frame.");
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void animator::apply_change() {
    change_waits = false;
    held_until = -1;
    // It stays meanwhile, so that a `restore` from a callback is checked against it.
    if (const std::optional<ez::graph> next = more->next_graph) {
        detail::reloader{*this, *next}.run();
        if (!detail::is_same_graph(*more->next_graph, *next)) return;
        more->next_graph.reset();
    }
    if (const auto saved = std::exchange(more->next_snapshot, nullptr)) detail::restore_animator(*this, *saved);
}

#if defined(EZ_SEPARATE_COMPILATION)
template animator& animator::bind(std::string_view name, float* target);
#endif

}}  // namespace ez
EZ_DETAIL_END_EXACT
