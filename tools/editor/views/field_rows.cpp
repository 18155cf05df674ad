#include "field_rows.hpp"

#include "../model/commands.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void typed_texts::show(const std::string& current, receiver done) {
    const ImGuiID id = ImGui::GetID("##text");
    const auto pending = typing_.find(id);
    std::string text = pending != typing_.end() ? pending->second.text : current;
    input_text("##text", text);
    if (text == current) typing_.erase(id);
    else typing_[id] = {std::move(text), std::move(done), ImGui::IsItemActive()};
}

void typed_texts::finish(session& edited, bool all) {
    for (auto one = typing_.begin(); one != typing_.end();) {
        if (std::exchange(one->second.is_active, false) && !all) {
            ++one;
            continue;
        }
        edited.settle(), edited.end_gesture();
        one->second.done(one->second.text);
        edited.settle(), edited.end_gesture();
        one = typing_.erase(one);
    }
}

void field_rows::label(std::string_view text, std::string_view explanation, ImU32 ink) {
    ImGui::AlignTextToFramePadding();
    const float column = ImGui::GetCursorPosX() + min_of(em(9.2F), ImGui::GetContentRegionAvail().x * 0.42F);
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
    hint(explanation);
    ImGui::SameLine();
    ImGui::SetCursorPosX(max_of(ImGui::GetCursorPosX(), column));
}

float field_rows::width_before(int buttons) {
    return max_of(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() * static_cast<float>(buttons), em(2));
}

bool field_rows::drag(double* values, std::size_t count, double low, double high, const char* format, bool is_whole) {
    const float speed = is_whole || abs_of(values[0]) > 20 ? 0.25F : 0.01F;
    const bool changed = with_decimal_comma([&] {
        return ImGui::DragScalarN("##number", ImGuiDataType_Double, values, static_cast<int>(count), speed, &low, &high,
                                  format, ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    });
    for (std::size_t i = 0; changed && i < count && !is_whole && ImGui::IsMouseDragging(0); ++i)
        values[i] = rounded(values[i], 1e4);
    return changed && std::all_of(values, values + count, [](double one) { return is_finite(one); });
}

void field_rows::show_value(const field& holds, const json_path& where, int buttons) {
    const json value = edited_.shown[where];
    const bool has_menu = has_choices(holds);
    ImGui::SetNextItemWidth(width_ = width_before(buttons + (has_menu ? 1 : 0)));
    show_input(holds, where, value);
    EZ_DETAIL_IMGUI_MARK(where.last());
    EZ_DETAIL_IMGUI_MARK(where.text());
    if (holds.key == "time" && ImGui::IsItemDeactivatedAfterEdit()) sort_chosen_key(edited_, where.parent());
    if (!has_menu) return;
    ImGui::SameLine(0, 0);
    if (icon_button("more", icon::down, {})) ImGui::OpenPopup("choices");
    EZ_DETAIL_IMGUI_MARK("more " + where.text());
    if (!begin_popup("choices")) return;
    show_choices(holds, where, value);
    ImGui::EndPopup();
}

void field_rows::show_name(const json_path& where, const std::string& name, typed_texts::receiver done) {
    if (edited_.named == where) ImGui::SetKeyboardFocusHere(), edited_.named = {}, ++namings_;
    // A box that ImGui has seen before would keep its cursor, rather than select its text.
    ImGui::PushID(-namings_);
    texts.show(name, std::move(done));
    ImGui::PopID();
}

void field_rows::show_curve(const json_path& where) {
    result<easing> shape = parse_easing(edited_.shown[where].text("linear"));
    if (!shape) return;
    label("", {});
    if (plot_easing(*shape, min_of(width_before(2), em(9)))) set(where, easing_text(*shape));
}

bool field_rows::has_choices(const field& holds) noexcept {
    switch (holds.holds) {
        case content::ease:
        case content::condition:
        case content::name:
        case content::number_or_name:
        case content::number_or_word:
        case content::numbers:
        case content::value:
        case content::plain: return holds.key != "at" || holds.holds != content::numbers;
        default: return holds.may_be_given;
    }
}

void field_rows::show_input(const field& holds, const json_path& where, const json& value) {
    const bool is_text = value.is(json::type::text);
    switch (holds.holds) {
        case content::flag: return show_flag(where, value.flag(holds.usual != 0));
        case content::whole: return show_number(holds, where, value);
        case content::text:
        case content::name: return show_text(where, value);
        case content::ease: return show_text(where, value.present() ? value : json{params{"linear"}});
        case content::choice: return show_choice(holds, where, value);
        case content::condition: return show_condition(where, value);
        case content::number:
        case content::number_or_name:
        case content::number_or_word: return is_text ? show_text(where, value) : show_number(holds, where, value);
        case content::window:
            return show_numbers(where, value.present() ? numbers_in(value) : numbers{{0, 1}, 2}, 0, 1);
        case content::data: return show_data(where, value);
        default: return show_any_value(holds, where, value);
    }
}

void field_rows::show_flag(const json_path& where, bool value) {
    if (ImGui::Checkbox("##flag", &value)) set(where, value);
}

void field_rows::show_number(const field& holds, const json_path& where, const json& value) {
    const bool is_whole = holds.holds == content::whole || holds.key == "count" || holds.key == "origin";
    const bool is_absent = !value.present() && holds.usual < holds.low;
    double number = value.number(max_of(holds.usual, holds.low));
    // Whole numbers are dragged as fractions, which ImGui would otherwise forget between frames.
    if (is_whole && dragged_id_ == ImGui::GetID("##number")) number = dragged_;
    const bool changed =
        drag(&number, 1, holds.low, holds.high,
             is_absent ? "none" : (is_whole ? "%.0f" : (value.present() ? "%.10g" : "%.6g")), is_whole);
    if (ImGui::IsItemActive()) dragged_id_ = ImGui::GetID("##number"), dragged_ = number;
    else if (dragged_id_ == ImGui::GetID("##number")) dragged_id_ = 0;
    if (changed) set(where, is_whole ? rounded(number, 1) : number);
}

void field_rows::show_numbers(const json_path& where, numbers all, double low, double high) {
    if (all.count == 0 || all.count > 4) return show_data(where, edited_.shown[where]);
    if (!drag(all.part.data(), all.count, low, high, "%.10g", false)) return;
    std::vector<params> parts(all.part.begin(), all.part.begin() + static_cast<std::ptrdiff_t>(all.count));
    set(where, all.count == 1 ? parts[0] : params::list(std::move(parts)));
}

void field_rows::show_degrees(const json_path& where, const quad& rotation) {
    const bool is_as_typed = turned_ == where && edited_.shown[where].to_params() == rotation_of_degrees(degrees_);
    std::array<double, 3> degrees = is_as_typed ? degrees_ : degrees_of(rotation);
    if (drag(degrees.data(), 3, -3600, 3600, "%.6g\xC2\xB0", true)) {
        turned_ = where;
        degrees_ = degrees;
        set(where, rotation_of_degrees(degrees));
    }
    hint("Degrees about x, then y, and then z.");
}

void field_rows::show_text(const json_path& where, const json& value) {
    show_name(where, value.text(), [this, where](const std::string& text) { enter_text(edited_, where, text); });
}

void field_rows::show_condition(const json_path& where, const json& value) {
    if (std::string text = value.text(); input_text("##condition", text, 0, "only on a route")) set(where, text);
}

void field_rows::show_choice(const field& holds, const json_path& where, const json& value) {
    const std::vector<std::string> words = choices_of(holds);
    if (!begin_combo("##choice", as_label(value.text(words[0])).c_str())) return;
    for (const std::string& word : words) {
        if (menu_item(word)) set(where, word);
    }
    ImGui::EndCombo();
}

void field_rows::show_data(const json_path& where, const json& value) {
    texts.show(data_text(value), [this, where](const std::string& text) { set(where, data_from(text)); });
}

void field_rows::show_any_value(const field& holds, const json_path& where, const json& value) {
    const numbers read = numbers_in(value);
    if (value.is(json::type::flag)) return show_flag(where, value.flag());
    if (value.has("text"))
        return texts.show(value["text"].text(),
                          [this, where](const std::string& text) { set(where, text_value(text)); });
    if (std::find(edited_.rotations.begin(), edited_.rotations.end(), where) != edited_.rotations.end())
        return show_degrees(where, read.part);
    if (!value.is(json::type::text)) return show_numbers(where, read, -3e38, 3e38);
    if (read.count == 4 && holds.holds != content::plain) show_swatch(where, read.part);
    show_text(where, value);
}

void field_rows::show_swatch(const json_path& where, const quad& parts) {
    std::array<float, 4> tint{};
    for (std::size_t i = 0; i < 4; ++i) tint[i] = static_cast<float>(parts[i]);
    if (ImGui::ColorEdit4("##swatch", tint.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar))
        set(where, color_text(quad_of(tint)));
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(width_ - ImGui::GetFrameHeight());
}

void field_rows::show_choices(const field& holds, const json_path& where, const json& value) {
    if (holds.holds == content::ease) {
        if (easing shape = parse_easing(value.text("linear")).value_or({}); list_easings(shape))
            set(where, easing_text(shape));
    } else if (holds.holds == content::condition) {
        for (const std::string& name : known_names(edited_, name_kind::variable, where)) {
            if (menu_item(name)) set(where, extended_condition(edited_.shown, value.text(), name));
        }
        note("Such as: speed > 0.1 && !tired");
    } else if (holds.holds == content::number) {
        if (menu_item("a number")) set(where, 0.3);
        if (menu_item("given by the game")) set(where, "$time");
    } else if (holds.holds == content::number_or_name || holds.holds == content::number_or_word ||
               holds.holds == content::name) {
        if (holds.holds != content::name && menu_item("a number")) set(where, max_of(holds.usual, holds.low));
        for (const std::string& word : choices_of(holds)) {
            if (menu_item(word)) set(where, word);
        }
        if (holds.holds == content::number_or_word) return;
        if (const auto name = pick_name(known_names(edited_, holds.names, where), typed_))
            enter_text(edited_, where, *name);
    } else {
        show_types(holds, where);
    }
}

void field_rows::show_types(const field& holds, const json_path& where) {
    const bool is_plain = holds.holds == content::plain;
    const auto offer = [&](const char* name, guessed_type type, std::size_t count) {
        if (menu_item(name)) change_type(edited_.draft, where, type, count);
    };
    offer("a number", guessed_type::numbers, 1);
    if (!is_plain) {
        offer("2 numbers", guessed_type::numbers, 2), offer("3 numbers", guessed_type::numbers, 3);
        offer("4 numbers", guessed_type::numbers, 4), offer("a colour", guessed_type::color, 4);
    }
    if (holds.holds != content::numbers)
        offer("true or false", guessed_type::flag, 1), offer("a text", guessed_type::text, width_of_text);
    const bool is_key_of_step = holds.key == "value" && !enclosing(edited_.shown, where, form::step).empty();
    if ((holds.may_be_given || is_key_of_step) && menu_item("given by the game"))
        set(where, holds.key == "value" ? "$goal" : '$' + where.last());
}

}}}}  // namespace ez::detail::ui
