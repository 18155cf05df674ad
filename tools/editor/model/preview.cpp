#include "preview.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void preview_value::reset() {
    std::visit([&]<class T>(T& own) { own = first<T>(); }, place_ = blank_place());
}

numbers preview_value::now() const {
    const auto read = [&]<class T>(const T& own) -> numbers {
        if constexpr (std::same_as<T, std::string>) return {{}, width_of_text, own};
        else return {quad_of(own), info.rest.count};
    };
    return std::visit(read, place_);
}

void preview_value::add_to_plot() {
    const quad all = now().part;
    if (plot.size() == plot_size) plot.erase(plot.begin());
    plot.push_back({static_cast<float>(all[0]), static_cast<float>(all[1]), static_cast<float>(all[2]),
                    static_cast<float>(all[3])});
}

preview_value::any_place preview_value::blank_place() const {
    switch (info.type) {
        case guessed_type::color: return color{};
        case guessed_type::rotation: return preview_rotation{};
        case guessed_type::text: return std::string{};
        case guessed_type::numbers: break;
        default: return 0;
    }
    if (info.rest.count == 2) return std::array<float, 2>{};
    if (info.rest.count == 3) return std::array<float, 3>{};
    return info.rest.count == 4 ? any_place{std::array<float, 4>{}} : any_place{0.0F};
}

const preview_value* find_preview_value(const preview_values& all, std::string_view name) {
    for (const preview_value& one : all) {
        if (one.info.name == name) return &one;
    }
    return nullptr;
}

void add_imported_values(std::vector<value_info>& all, const graph& played, const std::vector<scene_node>& nodes) {
    const graph_data& data = detail_data(played);
    for (std::uint32_t i = 0; i < data.channels.size(); ++i) {
        const std::string& name = data.channel_names[i];
        if (find_value_info(all, name) != none || find_value_info(all, part_name_of(name).whole) != none) continue;
        value_info& made = all.emplace_back(value_info{name});
        made.rest.count = max_of<std::size_t>(data.channels[i].width, 1);
        if (data.channels[i].is_rotation) made.type = guessed_type::rotation, made.rest.part[3] = 1;
        if (name == "frame") made.type = guessed_type::whole;
    }
    const auto rest_at = [&](const std::string& name, std::span<const float> parts) {
        if (const std::size_t found = find_value_info(all, name); found != none)
            std::copy(parts.begin(), parts.end(), all[found].rest.part.begin());
    };
    for (const scene_node& node : nodes) {
        rest_at(node.name + "/translation", node.translation);
        rest_at(node.name + "/rotation", node.rotation);
        rest_at(node.name + "/scale", node.scale);
        for (std::size_t i = 0; i < node.weights.size(); ++i)
            rest_at(node.name + "/weights." + std::to_string(i), std::span{node.weights}.subspan(i, 1));
    }
}

void graph_preview::follow(const graph& played, const std::vector<value_info>& wanted) {
    const auto is_same = [](const preview_value& a, const value_info& b) { return a.info == b; };
    const graph old = actor ? actor->graph() : graph{};
    if (actor && std::equal(values.begin(), values.end(), wanted.begin(), wanted.end(), is_same)) {
        actor->reload(played);
    } else {
        // A binding cannot be taken back, so other values need another animator.
        const preview_values before = std::exchange(values, {});
        const std::optional<animator> earlier = std::exchange(actor, std::nullopt);
        for (const value_info& one : wanted) values.emplace_back(one);
        start(played);
        if (earlier) take_over(*earlier);
    }
    for (const params::field& variable : played.document().variables) {
        const auto& before = old.document().variables;
        if (std::find(before.begin(), before.end(), variable) == before.end()) set(variable.key, variable.value);
    }
    for (const std::string& name : actor->unbound()) actor->bind(name, [] { return true; });
}

void graph_preview::restart() {
    if (!actor) return;
    const graph played = actor->graph();
    std::vector<value_info> wanted;
    for (const preview_value& one : values) wanted.push_back(one.info);
    actor.reset();
    log.clear();
    follow(played, wanted);
}

void graph_preview::update(float dt) {
    if (!actor) return;
    actor->update(dt);
    for (unplotted_ = min_of(unplotted_ + dt, 1.0F); unplotted_ > 0; unplotted_ -= 1 / 60.0F) {
        for (preview_value& one : values) one.add_to_plot();
    }
}

void graph_preview::start(const graph& played) {
    animator& made = actor.emplace(played);
    made.on_error([this](const error& fault) { note(fault.message); });
    made.on_event([this](std::string_view name, const params& value) {
        note(std::string{name} + (value.kind() != params::type::nothing ? ' ' + write_json(value, 2) : ""));
    });
    for (preview_value& one : values) one.bind_to(made);
}

void graph_preview::take_over(const animator& earlier) {
    const graph_document& source = actor->graph().document();
    for (const params::field& variable : earlier.graph().document().variables) {
        const std::string& name = variable.key;
        if (std::find(source.variables.begin(), source.variables.end(), variable) == source.variables.end()) continue;
        if (variable.value.kind() == params::type::flag) set(name, earlier.flag(name));
        else if (variable.value.kind() == params::type::text) set(name, std::string{earlier.text(name)});
        else set(name, earlier.number(name));
    }
    if (detail_data(actor->graph()).find_state(earlier.current()) != no_index) actor->play(earlier.current());
}

void graph_preview::set(const std::string& name, const params& value) {
    if (value.kind() == params::type::flag) actor->set(name, value.as_flag());
    else if (value.kind() == params::type::text) actor->set(name, value.as_text());
    else actor->set(name, value.as_number());
}

void graph_preview::note(std::string line) {
    log.push_front(std::move(line));
    if (log.size() > 4) log.pop_back();
}

void clip_preview::follow(const json& owner, const std::vector<value_info>& wanted,
                          const std::vector<std::string>& events, double length) {
    scheduler_.all().kill();
    scheduler_.on_error([this](const error& fault) { report = fault.message; });
    report.clear();
    values.clear();
    bindings names;
    for (const std::string& name : events) names.bind(name, [] { return true; });
    for (const value_info& one : wanted) values.emplace_back(one).bind_to(names);
    playing_ = scheduler_.spawn().keep().pause().then(clip::from_steps(steps_of(owner)).value_or({}), names);
    for (std::size_t i = 0; i < preview_value::plot_size; ++i) {
        seek(length * static_cast<double>(i) / (preview_value::plot_size - 1));
        for (preview_value& one : values) one.add_to_plot();
    }
}

params clip_preview::steps_of(const json& owner) {
    if (owner.has("steps")) return owner["steps"].to_params();
    std::vector<params> steps;
    const json tracks = owner["values"];
    for (const json::member& one : tracks.members())
        steps.push_back({{"keys", one.key}, {"value", one.value.to_params()}, {"at", 0}});
    return params::list(std::move(steps));
}

}}}}  // namespace ez::detail::ui
