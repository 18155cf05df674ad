#include "attachment.hpp"

#include <ez/detail/io/graph_format.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

sequence timeline_source::start(scheduler& player, bindings names) const {
    for (const std::string& name : events) names.bind(name, [] { return true; });
    const sequence made = player.spawn().keep().pause();
    if (add_to) add_to(made, names);
    return made;
}

void show_time(const sequence& playing, double time) { playing.seek(max_of(time, 1e-8)); }

void attachment::attach(animator& attached) {
    detach();
    link_ = link_to(attached);
    first_ = kept_ = given_ = attached.graph();
    at_first_ = attached.snapshot();
}

void attachment::attach(const bindings& names) {
    detach();
    names_ = names;
}

void attachment::detach() {
    end_showing();
    free_animator();
    if (animator* attached = actor()) {
        notice_reload();
        // A snapshot fits only the graph that it was taken of.
        const auto reload = [&](const graph& wanted) {
            if (!is_same_graph(attached->graph(), wanted)) attached->reload(wanted);
        };
        reload(first_);
        attached->restore(at_first_);
        reload(kept_);
    }
    link_.reset();
    names_.reset();
}

void attachment::leave_document(const json& next, bool is_same_file) {
    end_showing();
    free_animator();
    if (actor() == nullptr) return;
    notice_reload();
    const auto played_part = [](graph_document source) {
        source.editor = {};
        source.schema.clear();
        return write_document(source);
    };
    const result<graph_document> opened = read_document(next.to_params());
    if (!opened || (!is_same_file && !(played_part(*opened) == played_part(kept_.document())))) return detach();
    if (!is_same_graph(given_, kept_)) actor()->reload(given_ = kept_);
}

animator* attachment::actor() const noexcept {
    const std::shared_ptr link = link_.lock();
    return link ? link->owner : nullptr;
}

const binding_list* attachment::bound() const noexcept {
    if (names_) return &detail_list(*names_);
    return actor() != nullptr ? &detail_core(*actor()).bound : nullptr;
}

void attachment::describe(std::vector<value_info>& values) const {
    if (bound() == nullptr) return;
    for (const auto& [name, made] : bound()->all) {
        const bound_value* own = made.value.get();
        if (own == nullptr || !own->is_whole) continue;
        const std::size_t known = find_value_info(values, name);
        // Of what is never blended, only the document can tell a bool from a number.
        if (known != none && own->rule == mix_rule::discrete) continue;
        value_info described{name, guessed_type::numbers, {own->rest, own->count}};
        if (own->is_rotation) described.type = guessed_type::rotation;
        else if (own->is_color && own->count == 4) described.type = guessed_type::color;
        else if (own->rule == mix_rule::discrete)
            described.type = own->count == width_of_text ? guessed_type::text : guessed_type::whole;
        (known != none ? values[known] : values.emplace_back()) = described;
    }
}

void attachment::play(const graph& edited) {
    end_showing();
    notice_reload();
    actor()->reload(given_ = edited);
}

void attachment::set_pace(double pace) const {
    const std::shared_ptr link = link_.lock();
    if (link && std::exchange(link->pace, pace) != pace) wake(detail_core(*link->owner));
}

void attachment::as_designer(const std::function<void()>& change) const {
    const std::shared_ptr link = link_.lock();
    if (!link) return change();
    const animator_core& core = detail_core(*link->owner);
    const variable_values before = core.values;
    std::vector<std::string> held = std::exchange(link->held, {});
    change();
    const variable_table& table = data_of(core).variables;
    for (std::uint32_t i = 0; i < table.known.size(); ++i) {
        const bool is_set = table.types[i] == variable_type::text ? before.text(i) != core.values.text(i)
                                                                  : before.numbers[i] != core.values.numbers[i];
        if (is_set && table.types[i] != variable_type::trigger &&
            std::find(held.begin(), held.end(), table.known[i]) == held.end())
            held.push_back(table.known[i]);
    }
    link->held = std::move(held);
}

std::vector<std::string> attachment::held_variables() const {
    const std::shared_ptr link = link_.lock();
    return link ? link->held : std::vector<std::string>{};
}

void attachment::release_variables() const {
    if (const std::shared_ptr link = link_.lock()) link->held.clear();
}

void attachment::show(const timeline_source& source, double time) {
    if (!is_showing()) {
        end_showing();
        if (bound() == nullptr) return;
        if (actor() != nullptr) bindings_seen_ = detail_core(*actor()).bindings_changed;
        remember(*bound(), &source.values);
        bindings names;
        detail_list(names) = *bound();
        player_ = std::make_unique<scheduler>();
        player_->on_error([this](const error& fault) { report = fault.message; });
        playing_ = source.start(*player_, std::move(names));
    }
    show_time(playing_, time * source.pace);
}

void attachment::end_showing() {
    if (is_showing()) {
        // This puts back all but what a `from` has written ahead.
        playing_.seek(0);
        for (const auto& [value, numbers] : before_) value->write(numbers, nullptr);
    }
    player_.reset();
    before_.clear();
    report.clear();
}

void attachment::free_animator() const {
    set_pace(1);
    release_variables();
}

void attachment::notice_reload() {
    if (!is_same_graph(actor()->graph(), given_)) kept_ = given_ = actor()->graph();
}

/// With no `names`, all of the list.
void attachment::remember(const binding_list& list, const std::vector<std::string>* names) {
    const auto keep = [&](const std::shared_ptr<bound_value>& value) {
        if (quad now{}; value->count != width_of_text && value->read(now)) before_.emplace_back(value, now);
    };
    for (const auto& one : list.all) {
        const binding& made = one.second;
        for (std::size_t i = 0; made.elements && i < made.elements->size(); ++i) remember((*made.elements)[i], nullptr);
        const auto is_it = [&](const std::string& name) {
            return name == one.first || part_name_of(name).whole == one.first;
        };
        if (!made.value || (names != nullptr && std::none_of(names->begin(), names->end(), is_it))) continue;
        if (made.value->is_whole) keep(made.value);
        for (std::size_t i = 0; !made.value->is_whole && i < made.value->count; ++i)
            made.value->with_part(i, [&](const bound_value& part) { keep(part.clone()); });
    }
}

bool attachment::is_showing() const noexcept {
    return player_ && (names_ || (actor() != nullptr && detail_core(*actor()).bindings_changed == bindings_seen_));
}

}}}}  // namespace ez::detail::ui
