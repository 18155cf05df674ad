#include "field_edits.hpp"

#include "forms.hpp"
#include "json_text.hpp"
#include "new_items.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// Whether leaving the key out means the same.
bool is_usual(const field& holds, const params& value) {
    if (holds.is_required) return false;
    switch (holds.holds) {
        case content::flag: return value == params{holds.usual != 0};
        case content::choice: return value == params{choices_of(holds)[0]};
        case content::window: return value == params::list({0, 1});
        case content::ease: return value == params{"linear"} || value == params{""};
        case content::numbers:
        case content::data: return false;
        default: return value == params{holds.usual} || value == params{""};
    }
}

}  // namespace

std::vector<std::string> choices_of(const field& holds) {
    const std::vector<std::string_view> words = holds.listed_choices();
    return {words.begin(), words.end()};
}

bool takes_offset(const json& step) { return step["with"].flag() || step["at"].is(json::type::text); }

void fit_neighbours(json& document, const json_path& where) {
    const json_path holder = where.parent();
    const std::string key = where.last();
    const bool is_there = document[where].present();
    const auto excludes = [&](std::string_view own, std::string_view other) {
        if (key == own && is_there) document.take(holder / other);
    };
    if (form_at(document, holder) == form::step) {
        const auto one_of = [&](std::initializer_list<std::string_view> rivals) {
            for (const std::string_view own : rivals) {
                for (const std::string_view other : rivals) {
                    if (other != own) excludes(own, other);
                }
            }
        };
        one_of({"speed", "duration"});
        one_of({"each", "total"});
        one_of({"with", "at", "overlap"});
        if (!takes_offset(document[holder])) document.take(holder / "offset");
        if (key == "total" && !is_there && !document[holder].has("each")) set_field(document, holder / "each", 0.05);
        if (key == "speed" && !is_there && !document[holder].has("duration"))
            set_field(document, holder / "duration", 0.3);
    } else if (form_at(document, holder) == form::controller && document[holder]["type"].text() == "clip") {
        if (document[holder]["steps"].size() == 0) excludes("file", "steps");
        if (!document[holder].has("file") && !document[holder].has("steps"))
            set_field(document, holder / "steps", params::list({}));
    }
    if (key == "variables" || holder.last() == "variables")
        fit_points(document, enclosing(document, where, form::controller));
}

void edit_field(json& document, const json_path& where, const params& value) {
    if (!is_usual(field_at(document, where), value)) set_field(document, where, value);
    else if (where.keys[0] == "editor") remove_field(document, where);
    else document.take(where);
    fit_neighbours(document, where);
}

params data_from(const std::string& text) {
    return parse_json("[" + text + "]")
        .transform([&](const params& list) { return list.items().size() == 1 ? list.items()[0] : params{text}; })
        .value_or(params{text});
}

std::string data_text(const json& value) {
    if (!value.present()) return {};
    if (value.is(json::type::text) && data_from(value.text()) == params{value.text()}) return value.text();
    std::string text = write_json(value.to_params(), 2);
    for (std::size_t at = text.find('\n'); at != none; at = text.find('\n', at))
        text.replace(at, text.find_first_not_of(' ', at + 1) - at, " ");
    return text;
}

std::vector<json_path> samples_of(const json& document, const name_use& use) {
    const json_path own = use.written == name_use::way::key ? use.where : use.where.parent() / "value";
    const json value = document[own];
    std::vector<json_path> all;
    if (use.kind != name_kind::value || use.written == name_use::way::given) return all;
    const bool has_keys = value[0].has("value");
    if (value.present() && !has_keys) all.push_back(own);
    for (std::size_t i = 0; has_keys && i < value.size(); ++i) all.push_back(own / i / "value");
    const json_path step = use.where.parent();
    if (use.written != name_use::way::text || form_at(document, step) != form::step) return all;
    for (const char* key : {"start", "rise"}) {
        if (document[step].has(key)) all.push_back(step / key);
    }
    for (std::size_t i = 0; i < document[step]["points"].size(); ++i) all.push_back(step / "points" / i);
    return all;
}

void change_type(json& document, const json_path& where, guessed_type type, std::size_t count) {
    const auto convert = [&](const json_path& at) {
        numbers value = numbers_in(document[at]);
        if (value.count == 1 && count <= 4) value.part.fill(value.part[0]);
        if (type == guessed_type::color && value.count != 4) value.part = {1, 1, 1, 1};
        value.count = count;
        const bool is_plain = field_at(document, at).holds == content::plain;
        document.set(at,
                     is_plain && type == guessed_type::text ? params{document[at].text()} : written_value(type, value));
    };
    const std::vector<name_use> uses = name_uses(document);
    const auto owns = [&](const name_use& use) {
        const std::vector<json_path> samples = samples_of(document, use);
        return std::find(samples.begin(), samples.end(), where) != samples.end();
    };
    const auto owner = std::find_if(uses.begin(), uses.end(), owns);
    for (const name_use& use : uses) {
        if (owner == uses.end() || use.name != owner->name) continue;
        for (const json_path& at : samples_of(document, use)) {
            if (!is_given(document[at])) convert(at);
        }
    }
    convert(where);
}

std::string extended_condition(const json& document, const std::string& condition, const std::string& name) {
    const json first = document["variables"][name];
    const std::size_t last = condition.find_last_not_of(' ');
    if (last != none && std::string_view{"<>=+-*/"}.find(condition[last]) != none) return condition + name;
    const bool needs_and = last != none && std::string_view{"&|!("}.find(condition[last]) == none;
    const std::string test =
        first.is(json::type::number) ? " > 0" : (first.is(json::type::text) ? " == '" + first.text() + "'" : "");
    return condition + (needs_and ? " && " : "") + name + test;
}

}}}}  // namespace ez::detail::ui
