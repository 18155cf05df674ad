// The bodies of `animator`.
#pragma once

#include <ez/core/raised.hpp>
#include <ez/graph/animator.hpp>
#include <ez/graph/stepper.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

inline std::function<void(std::string_view)> ignoring_name(std::function<void()> fn) {
    if (!fn) return {};
    return [inner = std::move(fn)](std::string_view /*name*/) { inner(); };
}

}  // namespace detail

EZ_DETAIL_BODY animator::animator(const ez::graph& played, animator_options options) {
    game_object = options.object;
    seed = options.seed;
    layers.reserve(2);
    detail::change_graph(*this, played);
}

EZ_DETAIL_BODY animator::animator(animator&& other) noexcept : animator_core(std::move(other)) {}

EZ_DETAIL_BODY animator& animator::operator=(animator&& other) noexcept {
    if (this == &other) return *this;
    close();
    animator_core::operator=(std::move(other));
    return *this;
}

EZ_DETAIL_BODY animator::~animator() { close(); }

EZ_DETAIL_BODY animator& animator::bind(std::string_view name, animator* other) {
    return put({std::string{name}, {}, {}, other});
}

EZ_DETAIL_BODY void animator::set(std::string_view name, detail::name_argument value) {
    const std::uint32_t index = detail::find_variable(*this, "set", name, variable_type::text);
    if (index == detail::no_index || values.text(index) == value.text) return;
    values.texts[static_cast<std::size_t>(values.numbers[index])] = value.text;
    detail::disturb(*this);
}

EZ_DETAIL_BODY void animator::fire(std::string_view trigger) {
    store(detail::find_variable(*this, "fire", trigger, variable_type::trigger), 1);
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
    const std::uint32_t here = detail::current_node(*this).index;
    const bool there = detail::data_of(*this).states[wanted].contains(here);
    const std::uint32_t hop =
        there ? detail::no_index : detail::first_hop(detail::data_of(*this), here, wanted, values);
    if (!there && hop == detail::no_index) return false;
    if (wanted == goal) return true;
    goal = there && fade == nullptr ? detail::no_index : wanted;
    next_hop = hop;
    may_interrupt = true;
    replan = false;
    quiet_until = -1;
    return true;
}

EZ_DETAIL_BODY void animator::stop() noexcept {
    goal = detail::no_index;
    detail::disturb(*this);
}

EZ_DETAIL_BODY std::string_view animator::current() const noexcept { return detail::current_node(*this).name; }

EZ_DETAIL_BODY float animator::time() const noexcept {
    return layers.empty()
               ? 0
               : detail::seconds_of(detail::current_node(*this).phase(now - layers[animator_core::current].entered));
}

EZ_DETAIL_BODY float animator::weight(std::string_view state) const {
    const std::uint32_t index = detail::find_state(*this, "weight", state);
    return index != detail::no_index ? detail::weight_within(*this, detail::data_of(*this).states[index]) : 0;
}

EZ_DETAIL_BODY std::vector<std::string_view> animator::route() const {
    std::vector<std::string_view> ahead;
    if (goal == detail::no_index) return ahead;
    detail::route_search& search = detail::route_search::of_this_thread();
    search.solve(detail::data_of(*this), goal, &values);
    for (std::uint32_t hop = search.hop(detail::current_node(*this).index); hop != detail::no_index;
         hop = search.hop(detail::data_of(*this).edges[hop].entry))
        ahead.push_back(detail::data_of(*this).states[detail::data_of(*this).edges[hop].entry].name);
    return ahead;
}

EZ_DETAIL_BODY bool animator::reload(const ez::graph& next) {
    detail::extras_of(*this).next_graph = next;
    reload_waits = true;
    if (updating) return true;
    const detail::raised mark{updating};
    apply_reload();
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
    const detail::raised mark{updating};
    still = nullptr;
    if (now > 0x1p50) detail::rebase_clock(*this);
    if (now + elapsed < quiet_until) now += elapsed;
    else detail::stepper{*this}.advance(now + elapsed);
    detail::play_layers(*this);
    if (reload_waits) apply_reload();
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void animator::hold_pose() {
    const detail::raised mark{updating};
    for (const auto& [index, value] : still->all) channels[index].hold(value);
    if (reload_waits) apply_reload();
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
    detail::leave_all(*this, [](const detail::state_node& /*node*/) { return false; });
    more.reset();
}

EZ_DETAIL_BODY double animator::load(std::uint32_t index) const noexcept {
    return index != detail::no_index ? values.numbers[index] : 0;
}

EZ_DETAIL_BODY void animator::store(std::uint32_t index, double value) noexcept {
    if (index != detail::no_index && std::exchange(values.numbers[index], value) != value) detail::disturb(*this);
}

EZ_DETAIL_BODY animator& animator::put(detail::binding made) {
    if (!made.value && !made.callback && made.other == nullptr) {
        detail::report(*this, errc::null_argument, "bind(" + detail::in_quotes(made.name) + ")",
                       "it was given a null pointer or an empty callable, so nothing changes. Check the argument.");
        return *this;
    }
    const std::uint32_t index = detail::data_of(*this).channels.find(made.name);
    bound.put(std::move(made));
    if (index != detail::no_index) detail::attach_channel(*this, index);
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

EZ_DETAIL_COLD EZ_DETAIL_BODY void animator::apply_reload() {
    reload_waits = false;
    detail::change_graph(*this, *std::exchange(more->next_graph, std::nullopt));
}

#if defined(EZ_SEPARATE_COMPILATION)
template animator& animator::bind(std::string_view name, float* target);
#endif

}  // namespace ez::inline EZ_DETAIL_VERSION
