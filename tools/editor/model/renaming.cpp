#include "renaming.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// The words of a condition, outside its texts in quotes.
std::vector<std::string_view> words_in(std::string_view condition) {
    std::vector<std::string_view> words;
    for (scanner in{condition}; !in.at_end();) {
        const char next = in.peek();
        if (in.take_number()) continue;
        if (is_word_letter(next)) words.push_back(in.take_while(is_word_letter));
        else in.take({&next, 1});
        if (next == '\'' || next == '"') in.take_while([&](char c) { return c != next; }), in.take({&next, 1});
    }
    return words;
}

/// A value that shows the type of what a step, a list of keys or a pose's entry drives.
json sample_in(const json& values) {
    if (!values[0].has("value")) return is_given(values) ? json{} : values;
    for (const json::member& key : values.members()) {
        if (!is_given(key.value["value"])) return key.value["value"];
    }
    return {};
}

std::string with_word_replaced(const std::string& condition, std::string_view old, const std::string& fresh) {
    std::string out = condition;
    const std::vector<std::string_view> words = words_in(condition);
    for (std::size_t i = words.size(); i-- > 0;) {
        if (words[i] == old)
            out.replace(static_cast<std::size_t>(words[i].data() - condition.data()), old.size(), fresh);
    }
    return out;
}

/// A layer that let a value through by a pattern still does so under its new name.
void keep_in_masks(json& document, const std::string& old, const std::string& fresh) {
    for (std::size_t i = 0; i < document["layers"].size(); ++i) {
        const json_path where = json_path{{"layers"}} / i / "mask";
        const json mask = document[where];
        const auto is_in_mask = [&](const std::string& name) {
            return std::any_of(mask.members().begin(), mask.members().end(),
                               [&](const json::member& one) { return lets_through(one.value.text(), name); });
        };
        if (is_in_mask(old) && !is_in_mask(fresh)) document.insert(where, {{}, json{params{fresh}}});
    }
}

}  // namespace

bool is_variable_name(std::string_view name) {
    const std::vector<std::string_view> words = words_in(name);
    return words.size() == 1 && words[0] == name && name != "true" && name != "false";
}

bool is_given(const json& value) { return value.text().size() > 1 && value.text().starts_with('$'); }

std::vector<name_use> name_uses(const json& document, const json_path& within) {
    using way = name_use::way;
    std::vector<name_use> uses;
    json step;
    json_path step_path;
    visit_fields(document, within, [&](const field& holds, const json_path& where, const json& value) {
        for (std::size_t i = 0; i < value.size() && holds.is_map && holds.keys != name_kind::nameless; ++i)
            uses.push_back({holds.keys, way::key, where / value.key_at(i), value.key_at(i), sample_in(value[i])});
        if (holds.inner == form::step && !holds.is_list) step = value, step_path = where;
        if (!value.is(json::type::text)) return;
        const bool is_in_step = step.present() && where.starts_with(step_path);
        const std::string text = value.text();
        if (holds.key == "mask" && text.find('*') != none) return;
        if (holds.names != name_kind::nameless) {
            uses.push_back({holds.names, way::text, where, text,
                            is_in_step ? sample_in(step.has("along") ? step["points"][0] : step["value"]) : json{}});
        } else if (holds.holds == content::condition) {
            for (const std::string_view word : words_in(text))
                uses.push_back({name_kind::variable, way::condition, where, std::string{word}});
        } else if (is_in_step && is_given(value) && holds.holds != content::data) {
            const bool is_variable = document["variables"].has(text.substr(1));
            uses.push_back({is_variable ? name_kind::variable : name_kind::value, way::given, where, text.substr(1)});
        }
    });
    return uses;
}

std::vector<std::string> trigger_names(const json& document) {
    const json triggers = document["triggers"];
    std::vector<std::string> names;
    for (const json::member& one : triggers.members())
        names.push_back(triggers.is(json::type::list) ? one.value.text() : one.key);
    return names;
}

bool is_declared(const json& document, const std::string& name) {
    const std::vector<std::string> triggers = trigger_names(document);
    return document["variables"].has(name) || std::find(triggers.begin(), triggers.end(), name) != triggers.end();
}

std::vector<std::string> names_of_kind(const std::vector<name_use>& uses, name_kind kind) {
    std::vector<std::string> names;
    for (const name_use& use : uses) {
        if (use.kind == kind && std::find(names.begin(), names.end(), use.name) == names.end())
            names.push_back(use.name);
    }
    return names;
}

bool rename_uses(json& document, name_kind kind, const std::string& old, const std::string& fresh,
                 const json_path& within) {
    const std::vector<name_use> uses = name_uses(document, within);
    const auto is_taken = [&](const name_use& use) { return use.kind == kind && use.name == fresh; };
    if (kind == name_kind::variable ? !is_variable_name(fresh) || is_declared(document, fresh)
                                    : fresh.empty() || std::any_of(uses.begin(), uses.end(), is_taken))
        return false;
    json edited = document;
    // Deepest first, because a key is on the path of the uses within its value.
    std::vector<const name_use*> order;
    for (const name_use& use : uses) {
        const bool is_part = kind == name_kind::value && part_name_of(use.name).whole == old;
        if (use.kind == kind && (use.name == old || is_part)) order.push_back(&use);
    }
    std::stable_sort(order.begin(), order.end(),
                     [](const name_use* a, const name_use* b) { return a->where.size() > b->where.size(); });
    for (const name_use* use : order) {
        const std::string name = fresh + use->name.substr(old.size());
        if (use->written == name_use::way::condition)
            edited.set(use->where, with_word_replaced(edited[use->where].text(), old, fresh));
        else if (use->written != name_use::way::key)
            edited.set(use->where, use->written == name_use::way::given ? '$' + name : name);
        else if (!edited.rename(use->where, name)) return false;
    }
    if (kind == name_kind::value) keep_in_masks(edited, old, fresh);
    document = std::move(edited);
    return true;
}

json_path clip_around(const json& document, const json_path& where) {
    return enclosing(document, where, form::controller);
}

std::array<std::pair<const char*, params>, 4> variable_kinds() {
    return {{{"number", 0}, {"bool", false}, {"text", ""}, {"trigger", params{}}}};
}

json_path add_variable(json& document, const std::string& stem, const params& first) {
    const std::string name = unused_name(stem, [&](const std::string& one) { return is_declared(document, one); });
    if (first.kind() != params::type::nothing) return add_entry(document, {{"variables"}}, {name, json{first}});
    if (!document["triggers"].is(json::type::fields)) return add_item(document, {{"triggers"}}, params{name});
    return add_entry(document, {{"triggers"}}, {name, json{params::object({})}});
}

void set_expiry(json& document, const std::string& name, double seconds) {
    const json_path triggers{{"triggers"}};
    if (const json list = document[triggers]; list.is(json::type::list)) {
        if (seconds == 0) return;
        std::vector<json::member> members{list.members().begin(), list.members().end()};
        for (json::member& one : members) one.key = one.value.text(), one.value = json{params::object({})};
        document.open(triggers).open_members(json::type::fields) = std::move(members);
    }
    if (seconds == 0) document.take(triggers / name / "expires");
    else document.set(triggers / name / "expires", seconds);
}

}}}}  // namespace ez::detail::ui
