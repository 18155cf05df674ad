// Takes the names of an Aseprite sheet's frames apart. By default one is "title (layer) #tag 7.aseprite", with no
// number if it is the only frame. Users choose other formats too.
#pragma once

#include <ez/detail/io/json_text.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The words of a name with a space between them, so that "hero_run" and "hero #run" are the same. Only the last 16
/// count.
inline std::string words_of(std::string_view name) {
    std::string words;
    std::size_t count = 0;
    for (std::size_t i = name.size(); i > 0 && words.size() < 256 && count < 16; --i) {
        const char c = name[i - 1];
        if (is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) > 127) words += c;
        else if (!words.empty() && words.back() != ' ') words += ' ', ++count;
    }
    if (words.ends_with(' ')) words.pop_back();
    return {words.rbegin(), words.rend()};
}

constexpr std::string_view without_last_word(std::string_view words) noexcept {
    const std::size_t space = words.rfind(' ');
    return space != std::string_view::npos ? words.substr(0, space) : "";
}

/// The most words at the end of `words` that are among `known`; empty if none are.
inline std::string_view known_ending(std::string_view words, const names& known) noexcept {
    while (!words.empty() && known.find(words) == no_index)
        words.remove_prefix(min_of(words.find(' '), words.size() - 1) + 1);
    return words;
}

/// Frames that lie side by side, and whose names differ only by a rising number.
struct frame_run {
    std::string stem;       ///< The words of their name, without the number, the layer and the extension.
    std::string layer{};    ///< If the sheet is split by layers.
    bool is_usual = false;  ///< The name has the default format, whose numbers start at 0.
    bool is_split = false;  ///< That format, with a tag.
    std::string title{};    ///< If it is split.
    std::size_t first = 0;  ///< In the sheet.
    std::vector<std::size_t> numbers{};
    std::size_t last_number = 0;  ///< Of all its layers.

    [[nodiscard]] std::size_t end() const noexcept { return first + numbers.size(); }
    [[nodiscard]] bool has_gaps() const noexcept { return last_number - (is_usual ? 0 : numbers[0]) >= numbers.size(); }
};

class frame_names {
public:
    /// Both are as `words_of` gives them. A sheet need not list its layers.
    frame_names(const names& tags, const names& layers) noexcept : tags_(tags), layers_(layers) {}

    void add(std::string_view name) {
        frame_run next = parse(name.substr(name.size() - min_of<std::size_t>(name.size(), 256)));
        next.first = runs.empty() ? 0 : runs.back().end();
        const bool is_alike = !runs.empty() && runs.back().stem == next.stem && runs.back().layer == next.layer;
        if (next.numbers.empty()) next.numbers = {is_alike ? runs.back().numbers.back() + 1 : 0};
        if (is_alike && next.numbers[0] > runs.back().numbers.back()) runs.back().numbers.push_back(next.numbers[0]);
        else runs.push_back(std::move(next));
    }

    /// Once all are added, keeps only the runs of the first layer.
    void drop_layers() {
        if (std::all_of(runs.begin(), runs.end(),
                        [&](const frame_run& run) { return !run.is_usual && listed_layer(run).layer != run.layer; })) {
            for (frame_run& run : runs) run = listed_layer(run);
        }
        std::vector<frame_run> kept;
        for (frame_run& run : runs) {
            run.last_number = run.numbers.back();
            if (kept.empty() || kept.back().stem != run.stem || kept.back().layer == run.layer) {
                kept.push_back(std::move(run));
                continue;
            }
            kept.back().last_number = max_of(kept.back().last_number, run.last_number);
            other_layers.add(run.layer);
        }
        runs = std::move(kept);
    }

    std::vector<frame_run> runs;
    names other_layers;  ///< Those that were dropped.

private:
    [[nodiscard]] frame_run parse(std::string_view name) const {
        const std::size_t dot = min_of(name.rfind('.'), name.size());
        const std::string_view extension = name.substr(min_of(dot + 1, name.size()));
        frame_run out{
            std::string{std::all_of(extension.begin(), extension.end(), is_letter) ? name.substr(0, dot) : name}};
        take_layer(out);
        const std::string& text = out.stem;
        const std::size_t end = text.find_last_of("0123456789") + 1;
        const std::size_t digits = end > 0 ? text.find_last_not_of("0123456789", end - 1) + 1 : 0;
        const std::size_t begin = end == text.size() ? number_begins(text, digits) : digits;
        const bool is_last = end == text.size() && begin > 0 && text[begin - 1] == ' ';
        out.is_usual =
            (extension == "aseprite" || extension == "ase") && (is_last || begin == end || end < text.size());
        out.is_split = out.is_usual && text.find(" #") != std::string::npos;
        if (out.is_split) out.title = text.substr(0, text.find(" #"));
        if (begin < end && end - begin < 10 && (is_last || !out.is_usual)) {
            out.numbers = {std::stoul(text.substr(begin, end - begin))};
            out.stem.erase(begin, end - begin);
        }
        out.stem = words_of(text);
        return out;
    }

    /// The digits at the end may start with those of a tag, such as "attack2".
    [[nodiscard]] std::size_t number_begins(std::string_view text, std::size_t digits) const {
        const auto ends_tag = [&](std::size_t at) {
            return !known_ending(words_of(text.substr(0, at)), tags_).empty();
        };
        if (digits > 0 && text[digits - 1] == ' ' && ends_tag(digits)) return digits;
        if (ends_tag(text.size())) return text.size();
        return digits + 1 < text.size() && ends_tag(digits + 1) ? digits + 1 : digits;
    }

    void take_layer(frame_run& run) const {
        const std::size_t open = run.stem.find(" (");
        const std::size_t close = run.stem.rfind(')', run.stem.find(" #"));
        if (open == std::string::npos || close == std::string::npos || close < open) return;
        const std::string layer = run.stem.substr(open + 2, close - open - 2);
        if (layers_.size() > 0 && layers_.find(words_of(layer)) == no_index) return;
        run.layer = layer;
        run.stem.erase(open, close + 1 - open);
    }

    /// In another format, a layer is known only by the sheet's list.
    [[nodiscard]] frame_run listed_layer(frame_run run) const {
        for (std::string_view start = run.stem; !start.empty() && layers_.size() > 0;
             start = without_last_word(start)) {
            const std::string_view layer = known_ending(start, layers_);
            if (layer.empty()) continue;
            run.layer = layer;
            run.stem = words_of(run.stem.erase(start.size() - layer.size(), layer.size()));
            break;
        }
        return run;
    }

    const names& tags_;
    const names& layers_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
