#include "preview.hpp"

#include <set>

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

constexpr std::size_t preview_elements = 5;
constexpr float frame_time = 1 / 60.0F;

/// The values that steps drive, by the list of the stagger that they are in.
void find_staggered(const json& steps, const std::string& list, std::map<std::string, std::set<std::string>>& found) {
    for (const json::member& one : steps.members()) {
        const variety* type = variety_of(form::step, one.value);
        if (type != nullptr && drives_value(*type)) {
            const std::string name = one.value[type->name].text();
            found[list].insert({name, std::string{part_name_of(name).whole}});
        }
        find_staggered(one.value["steps"], one.value["stagger"].text(list), found);
    }
}

}  // namespace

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

void preview_value::copy_from(bound_value& other) {
    quad all{};
    if (other.count != info.rest.count || !other.read(all)) return;
    const auto write = [&]<class T>([[maybe_unused]] T& own) {
        if constexpr (!std::same_as<T, std::string>) own = value_from(own, all);
    };
    std::visit(write, place_);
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

void add_imported_values(std::vector<value_info>& all, const graph& played, const std::vector<animation>& animations,
                         const std::vector<scene_node>& nodes) {
    std::set<std::string, std::less<>> known;
    for (const value_info& one : all) known.insert(one.name);
    const auto add = [&](const std::string& name, std::size_t width, bool is_rotation) {
        if (known.contains(part_name_of(name).whole) || !known.insert(name).second) return;
        value_info& made = all.emplace_back(value_info{name});
        made.rest.count = max_of<std::size_t>(width, 1);
        if (is_rotation) made.type = guessed_type::rotation, made.rest.part[3] = 1;
        if (name == "frame") made.type = guessed_type::whole;
    };
    const graph_data& data = detail_data(played);
    for (std::uint32_t i = 0; i < data.channels.size(); ++i)
        add(data.channel_names[i], data.channels[i].width, data.channels[i].is_rotation);
    for (const animation& one : animations) {
        for (const animation_track& track : detail_data(one)->keys->tracks)
            add(track.name, track.width, track.is_rotation);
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

std::string element_prefix(const std::string& list, std::size_t index) {
    return list + ' ' + std::to_string(index + 1) + '/';
}

bindings bind_preview(preview_values& values, const std::vector<value_info>& wanted, const json& steps) {
    std::map<std::string, std::set<std::string>> driven;
    find_staggered(steps, "", driven);
    const std::set<std::string> outside = std::move(driven[""]);
    driven.erase("");
    bindings names;
    for (const value_info& one : wanted) {
        const auto has_it = [&](const auto& list) { return list.second.contains(one.name); };
        if (outside.contains(one.name) || std::none_of(driven.begin(), driven.end(), has_it))
            values.emplace_back(one).bind_to(names);
    }
    for (const auto& [list, inside] : driven) {
        std::array<bindings, preview_elements> elements;
        for (std::size_t i = 0; i < elements.size(); ++i) {
            for (const value_info& one : wanted) {
                if (!inside.contains(one.name)) continue;
                values.emplace_back(one).bind_to(elements[i]);
                values.back().info.name.insert(0, element_prefix(list, i));
            }
        }
        names.bind_each(list, elements);
    }
    return names;
}

animator* graph_preview::actor() noexcept {
    if (!own_) return nullptr;
    return game_.actor() != nullptr ? game_.actor() : &*own_;
}

void graph_preview::follow(const graph& played, const std::vector<value_info>& wanted) {
    const auto is_same = [](const preview_value& a, const value_info& b) { return a.info == b; };
    const graph old = own_ ? own_->graph() : graph{};
    if (own_ && std::equal(values.begin(), values.end(), wanted.begin(), wanted.end(), is_same)) {
        own_->reload(played);
    } else {
        // A binding cannot be taken back, so other values need another animator.
        const preview_values before = std::exchange(values, {});
        const std::optional<animator> earlier = std::exchange(own_, std::nullopt);
        for (const value_info& one : wanted) values.emplace_back(one);
        start(played);
        if (earlier) take_over(*earlier);
    }
    for (const params::field& variable : played.document().variables) {
        const auto& before = old.document().variables;
        if (std::find(before.begin(), before.end(), variable) == before.end()) set(variable.key, variable.value);
    }
    for (const std::string& name : own_->unbound()) own_->bind(name, [] { return true; });
}

void graph_preview::restart() {
    if (!own_) return;
    const graph played = own_->graph();
    std::vector<value_info> wanted;
    for (const preview_value& one : values) wanted.push_back(one.info);
    own_.reset();
    log.clear();
    frames_.clear();
    follow(played, wanted);
    if (game_.actor() == nullptr) return;
    const graph_data& data = detail_data(game_.actor()->graph());
    for (const layer_node& layer : data.layers) game_.actor()->play(data.states[data.states[layer.root].entry].name);
}

void graph_preview::update(float dt) {
    if (!own_) return;
    if (game_.actor() != nullptr) {
        const binding_list& bound = *game_.bound();
        for (preview_value& one : values) {
            const binding* found = bound.find(one.info.name);
            if (found != nullptr && found->value) one.copy_from(*found->value);
        }
    } else if (dt > 0) {
        own_->update(dt);
    }
    if (dt > 0) remember_frame();
    for (unplotted_ = min_of(unplotted_ + dt, 1.0F); unplotted_ > 0; unplotted_ -= frame_time) {
        for (preview_value& one : values) one.add_to_plot();
    }
}

void graph_preview::step(bool forwards) {
    is_paused = true;
    if (!own_) return;
    remember_frame();
    const ticks now = detail_core(*actor()).now;
    if (forwards) {
        if (frames_.back().first != now) frames_.emplace_back(now, actor()->snapshot());
        game_.set_pace(1);
        if (game_.actor() != nullptr) game_.actor()->update(frame_time);
        game_.set_pace(0);
        return update(frame_time);
    }
    if (frames_.back().first == now && frames_.size() > 1) frames_.pop_back();
    actor()->restore(frames_.back().second);
}

void graph_preview::remember_frame() {
    const animator& played = *actor();
    const ticks now = detail_core(played).now;
    if (!is_same_graph(remembered_, played.graph())) frames_.clear();
    remembered_ = played.graph();
    while (!frames_.empty() && frames_.back().first > now) frames_.pop_back();
    if (frames_.empty() || now - frames_.back().first > ticks_per_second / 75)
        frames_.emplace_back(now, played.snapshot());
    if (frames_.size() > 750) frames_.pop_front();
}

void graph_preview::start(const graph& played) {
    animator& made = own_.emplace(played);
    made.on_error([this](const error& fault) { note(fault.message); });
    made.on_event([this](std::string_view name, const params& value) {
        note(std::string{name} + (value.kind() != params::type::nothing ? ' ' + write_json(value, 2) : ""));
    });
    for (preview_value& one : values) one.bind_to(made);
}

void graph_preview::take_over(const animator& earlier) {
    const graph_document& source = own_->graph().document();
    for (const params::field& variable : earlier.graph().document().variables) {
        const std::string& name = variable.key;
        if (std::find(source.variables.begin(), source.variables.end(), variable) == source.variables.end()) continue;
        if (variable.value.kind() == params::type::flag) set(name, earlier.flag(name));
        else if (variable.value.kind() == params::type::text) set(name, std::string{earlier.text(name)});
        else set(name, earlier.number(name));
    }
    if (detail_data(own_->graph()).find_state(earlier.current()) != no_index) own_->play(earlier.current());
}

void graph_preview::set(const std::string& name, const params& value) {
    if (value.kind() == params::type::flag) own_->set(name, value.as_flag());
    else if (value.kind() == params::type::text) own_->set(name, value.as_text());
    else own_->set(name, value.as_number());
}

void graph_preview::note(std::string line) {
    log.push_front(std::move(line));
    if (log.size() > 4) log.pop_back();
}

void clip_preview::follow(const timeline_source& source, const json& steps, const std::vector<value_info>& wanted,
                          double length) {
    scheduler_.all().kill();
    scheduler_.on_error([this](const error& fault) { report = fault.message; });
    report.clear();
    values.clear();
    pace_ = source.pace;
    playing_ = source.start(scheduler_, bind_preview(values, wanted, steps));
    for (std::size_t i = 0; i < preview_value::plot_size; ++i) {
        seek(length * static_cast<double>(i) / (preview_value::plot_size - 1));
        for (preview_value& one : values) one.add_to_plot();
    }
}

}}}}  // namespace ez::detail::ui
