#include "problems.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// Takes a message of the loader apart. Its path may end in a key that the document lacks.
problem locate_problem(const json& document, const error& fault, bool is_error) {
    problem made{is_error};
    const std::string message = (fault.message.starts_with('[') ? "" : ".") + fault.message;
    std::string_view rest = message;
    for (json at = document; at.present() && !rest.starts_with(':');) {
        json next;
        for (std::size_t i = 0; i < at.size() && !next.present(); ++i) {
            const std::string step = at.is(json::type::list) ? '[' + at.key_at(i) + ']' : path_step(at.key_at(i));
            if (!rest.starts_with(step) || rest.find_first_of(".[:", step.size()) != step.size()) continue;
            rest.remove_prefix(step.size());
            made.where.keys.push_back(at.key_at(i));
            next = at[i];
        }
        at = next;
    }
    const std::size_t colon = min_of(rest.find(": "), rest.size());
    if (const std::string_view key = rest.substr(0, colon); key.starts_with('.') && key.find_first_of(" .[", 1) == none)
        made.where.keys.emplace_back(key.substr(1));
    made.text = rest.substr(min_of(colon + 2, rest.size()));
    made.place = fault.message.substr(0, fault.message.size() - min_of(made.text.size() + 2, fault.message.size()));
    return made;
}

}  // namespace

std::string missing_name(const problem& found, std::string_view what) {
    const std::string start = std::string{"no "}.append(what).append(" \"");
    if (!found.text.starts_with(start)) return {};
    return found.text.substr(start.size(), found.text.find('"', start.size()) - start.size());
}

document_checker::document_checker(json document, const controllers& types, const std::filesystem::path& folder)
    : document_(std::move(document)), types_(types), folder_(folder) {}

checked_document document_checker::run() {
    const std::size_t most_errors = document_["states"].size() > 200 ? 3 : 20;
    checked_document found;
    while (const std::optional<error> fault = load(found)) {
        const problem next = locate_problem(document_, *fault, true);
        // What was set aside may have been all that drove the value.
        const bool may_follow = !found.problems.empty() && !missing_name(next, "driven value").empty();
        if (!may_follow) found.problems.push_back(next);
        if (found.problems.size() == most_errors || !set_aside(next)) break;
    }
    if (!found.playable) return found;
    for (const error& warning : (check)(*found.playable)) {
        if (problem next = locate_problem(document_, warning, false); !may_be_false(next))
            found.problems.push_back(std::move(next));
    }
    return found;
}

bool document_checker::may_be_false(const problem& warning) const {
    const auto mentions = [&](std::string_view words) { return warning.text.find(words) != none; };
    const json_path own_state = enclosing(document_, warning.where, form::state);
    const bool is_of_transition = !enclosing(document_, warning.where, form::transition).empty();
    return std::any_of(removed_.begin(), removed_.end(), [&](const auto& gone) {
        const auto& [where, old] = gone;
        const bool is_controller = form_at(document_, where) == form::controller;
        if (warning.where.starts_with(where)) return true;
        if (warning.where.last() == "mask") return is_controller;
        if (warning.where.last() == "triggers") {
            const std::size_t name = warning.text.find('"') + 1;
            return write_json(old.to_params(), 0)
                       .find(warning.text.substr(name, warning.text.find('"', name) - name)) != none;
        }
        if (where.last() == "when" || where.last() == "window") return is_of_transition && mentions("automatic");
        const bool may_give_length =
            is_controller || where.last() == "length" || field_at(document_, where).key.empty();
        return may_give_length && mentions("length") &&
               (is_of_transition || enclosing(document_, where, form::state) == own_state);
    });
}

std::optional<error> document_checker::load(checked_document& into) const {
    if (form_of_document(document_) == form::feels) {
        const result<feel_map> made = read_feels(document_.to_params());
        return made ? std::nullopt : std::optional{made.error()};
    }
    if (form_of_document(document_) == form::clip) {
        const result<clip> made = read_clip(document_.to_params());
        return made ? std::nullopt : std::optional{made.error()};
    }
    result<graph_document> source = read_document(document_.to_params());
    if (!source) return source.error();
    const result<graph> made = make_graph_in(folder_, std::move(*source), types_);
    if (!made) return made.error();
    into.playable = *made;
    return std::nullopt;
}

bool document_checker::set_aside(const problem& found) {
    if (const std::string key = missing_name(found, "key"); !key.empty())
        return removed_.emplace_back(found.where / key, document_.take(found.where / key).value).second.present();
    for (json_path where = found.where; !where.empty(); where = where.parent()) {
        const json old = document_[where];
        const field holds = field_at(document_, where);
        const bool is_optional = !holds.is_required && !holds.is_list && !holds.is_map && where.size() > 1;
        const bool is_in_item =
            !enclosing(document_, where, form::controller).empty() || !enclosing(document_, where, form::step).empty();
        if (const params harmless = stand_in(where); harmless.kind() != params::type::nothing)
            document_.set(where, harmless);
        else if ((is_optional && !is_in_item) || where.last() == "initial" || where.last() == "root_motion")
            document_.take(where);
        if (document_[where].is_same(old)) continue;
        removed_.emplace_back(where, old);
        return true;
    }
    return false;
}

params document_checker::stand_in(const json_path& where) const {
    const form kind = form_at(document_, where);
    if (kind == form::controller) return {{"type", "pose"}, {"values", params::object({})}};
    if (kind == form::step) return {{"delay", 0}};
    if (kind == form::event) return {{"at", 0}, {"name", "event"}};
    const outline graph = outline_of(kind == form::transition ? document_ : json{});
    const std::size_t root = graph.states[graph.owner(where)].root;
    if (graph.states[root].children.empty()) return {};
    const std::string state = graph.states[root + 1].where.last();
    return {{"from", state}, {"to", state}};
}

}}}}  // namespace ez::detail::ui
