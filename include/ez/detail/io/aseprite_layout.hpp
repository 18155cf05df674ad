// Finds the frames of each tag in an Aseprite sheet. A tag counts frames within its own source file, but a sheet may
// hold several files, layers or tags one after another, and may lack the empty frames. Only the frames' names tell.
#pragma once

#include <ez/detail/io/json_text.hpp>
#include <map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Frames that lie side by side, and whose names differ only by a rising number.
struct frame_run {
    std::string stem;  ///< Their name without the number, the layer and the extension.
    std::string layer;
    bool is_usual = false;  ///< The name is as Aseprite makes it by default, whose numbers start at 0.
    std::size_t first = 0;  ///< In the sheet.
    std::vector<std::size_t> numbers{};
    std::size_t last_number = 0;  ///< Of all its layers.

    [[nodiscard]] std::size_t end() const noexcept { return first + numbers.size(); }
    [[nodiscard]] std::size_t base() const noexcept { return is_usual ? 0 : numbers.front(); }
};

struct sheet_tag {
    std::string name;
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t file = 0;  ///< The same for the tags of one source file.
    bool is_placed = false;
    /// Its frames are those of this run whose numbers are `shift` more. With none, they are the sheet's.
    const frame_run* run = nullptr;
    std::ptrdiff_t shift = 0;

    [[nodiscard]] std::size_t count() const noexcept { return to - from + 1; }

    void place(const frame_run* among, std::size_t first) noexcept {
        is_placed = true;
        run = among;
        shift = static_cast<std::ptrdiff_t>(first) - static_cast<std::ptrdiff_t>(from);
    }

    /// Where a frame of its file lies in the sheet, if it is there.
    [[nodiscard]] std::optional<std::size_t> in_sheet(std::size_t frame) const noexcept {
        const std::size_t wanted = frame + static_cast<std::size_t>(shift);
        if (run == nullptr) return wanted;
        const auto found = std::lower_bound(run->numbers.begin(), run->numbers.end(), wanted);
        if (found == run->numbers.end() || *found != wanted) return std::nullopt;
        return run->first + static_cast<std::size_t>(found - run->numbers.begin());
    }
};

/// Which tags that start on the same frame are taken to be of one file.
enum class same_start : std::uint8_t { none, nested, all };

/// Whether a tag may follow another of the same file. Aseprite lists them by their first frame, and then the longest
/// first.
inline bool may_follow(const sheet_tag& before, const sheet_tag& tag, same_start allowed) noexcept {
    if (tag.from != before.from) return tag.from > before.from;
    return tag.to < before.to ? allowed != same_start::none : tag.to == before.to && allowed == same_start::all;
}

constexpr bool is_word_part(char c) noexcept {
    return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) > 127;
}

class sheet_layout {
public:
    /// `layers` are those that the sheet lists, if it does.
    sheet_layout(std::vector<sheet_tag>& tags, const names& layers) : tags_(tags), layers_(layers) {
        for (const sheet_tag& tag : tags) tag_names_.add(tag.name);
    }

    void add_frame(std::string_view name) {
        frame_run next = parse(name.substr(name.size() - min_of<std::size_t>(name.size(), 256)));
        next.first = frame_count_++;
        frame_run* last = runs_.empty() ? nullptr : &runs_.back();
        const bool is_alike = last != nullptr && last->stem == next.stem && last->layer == next.layer;
        if (next.numbers.empty()) next.numbers = {is_alike ? last->numbers.back() + 1 : 0};
        if (is_alike && next.numbers[0] > last->numbers.back()) last->numbers.push_back(next.numbers[0]);
        else runs_.push_back(std::move(next));
    }

    /// Places the tags, or gives false if the names do not tell how.
    bool place_tags() {
        drop_layers();
        return tags_.empty() || place_by_names() || (runs_.size() == 1 ? place_in_one_file() : place_in_files());
    }

    /// Once the tags are placed, they are only those of the first layer.
    [[nodiscard]] const std::vector<frame_run>& runs() const noexcept { return runs_; }
    /// Each that was dropped, once.
    [[nodiscard]] const names& other_layers() const noexcept { return other_layers_; }

private:
    /// By default a name is "title (layer) #tag 7.aseprite". The number is left out of a single frame.
    [[nodiscard]] frame_run parse(std::string_view name) const {
        frame_run out;
        const std::size_t dot = name.rfind('.');
        const std::string_view extension = dot != std::string_view::npos ? name.substr(dot + 1) : "";
        if (!extension.empty() && std::all_of(extension.begin(), extension.end(), is_letter))
            name = name.substr(0, dot);
        out.stem = name;
        take_layer(out);
        const std::size_t end = out.stem.find_last_of("0123456789") + 1;
        std::size_t begin = end > 0 ? out.stem.find_last_not_of("0123456789", end - 1) + 1 : 0;
        const bool is_apart = begin > 0 && end == out.stem.size() && out.stem[begin - 1] == ' ';
        const bool is_source = extension == "aseprite" || extension == "ase";
        // A name such as "hero #attack2" or "enemy2" ends in digits that number no frame.
        const bool is_part_of_tag = !is_apart && end == out.stem.size() && tag_named_in(out.stem) != no_index;
        out.is_usual = is_source && (is_apart || end == 0 || is_part_of_tag);
        if (end == 0 || end - begin > 9 || is_part_of_tag) return out;
        if (!is_apart && end - begin > 1 && tag_named_in(out.stem.substr(0, begin + 1)) != no_index) ++begin;
        out.numbers = {std::stoul(out.stem.substr(begin, end - begin))};
        out.stem.erase(begin, end - begin);
        return out;
    }

    void take_layer(frame_run& run) const {
        const std::size_t open = run.stem.find(" (");
        const std::size_t close = run.stem.rfind(')', run.stem.find(" #"));
        if (open == std::string::npos || close == std::string::npos || close < open) return;
        const std::string layer = run.stem.substr(open + 2, close - open - 2);
        if (layers_.size() > 0 && layers_.find(layer) == no_index) return;
        run.layer = layer;
        run.stem.erase(open, close + 1 - open);
    }

    /// The longest name of a tag that a stem ends with, as whole words; or none.
    [[nodiscard]] std::uint32_t tag_named_in(std::string_view stem) const noexcept {
        for (std::size_t words = 0, at = 0; at < stem.size() && words < 16; ++at) {
            if (at > 0 && is_word_part(stem[at - 1])) continue;
            ++words;
            std::string_view rest = stem.substr(at);
            std::uint32_t found = tag_names_.find(rest);
            for (int marks = 0; found == no_index && marks < 3 && rest.size() > 1 && !is_word_part(rest.back());
                 ++marks)
                rest.remove_suffix(1), found = tag_names_.find(rest);
            if (found != no_index) return found;
        }
        return no_index;
    }

    void drop_layers() {
        std::vector<frame_run> kept;
        for (frame_run& run : runs_) {
            run.last_number = run.numbers.back();
            if (kept.empty() || kept.back().stem != run.stem || kept.back().layer == run.layer) {
                kept.push_back(std::move(run));
                continue;
            }
            kept.back().last_number = max_of(kept.back().last_number, run.last_number);
            other_layers_.add(run.layer);
        }
        runs_ = std::move(kept);
    }

    // Sheets whose frames are named after their tags.

    bool place_by_names() {
        std::vector<std::vector<const frame_run*>> by_name(tag_names_.size());
        bool are_all_named = true;
        for (const frame_run& run : runs_) {
            const std::uint32_t name = tag_named_in(run.stem);
            if (name != no_index) by_name[name].push_back(&run);
            are_all_named = are_all_named && name != no_index;
        }
        std::vector<const frame_run*> own(tags_.size());
        std::vector<std::size_t> used(by_name.size());
        for (std::size_t i = 0, file_begins = 0, reached = 0; i < tags_.size(); ++i) {
            sheet_tag& tag = tags_[i];
            const bool starts_file = i > 0 && !may_follow(tags_[i - 1], tag, same_start::all);
            tag.file = i > 0 ? tags_[i - 1].file + (starts_file ? 1 : 0) : 0;
            if (starts_file) file_begins = reached;
            const std::vector<const frame_run*>& all = by_name[tag_names_.find(tag.name)];
            std::size_t& next = used[tag_names_.find(tag.name)];
            while (next < all.size() && all[next]->first < file_begins) ++next;
            own[i] = next < all.size() ? all[next++] : nullptr;
            if (own[i] != nullptr) reached = max_of(reached, own[i]->first + 1);
            tag.is_placed = false;
            if (own[i] != nullptr && own[i]->numbers.size() == tag.count()) tag.place(nullptr, own[i]->first);
        }
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            if (tags_[i].is_placed || ((are_all_named || own[i] != nullptr) && place_by_overlap(i, own[i]))) continue;
            // Split by its tags, a sheet counts from the start of each, and may lack some of its frames, or all.
            const bool is_split = own[i] != nullptr && own[i]->is_usual && own[i]->stem.find('#') != std::string::npos;
            if (is_split && own[i]->last_number < tags_[i].count()) tags_[i].place(own[i], 0);
            else if (own[i] != nullptr || !are_all_named) return false;
        }
        return std::any_of(tags_.begin(), tags_.end(), [](const sheet_tag& tag) { return tag.is_placed; });
    }

    /// Where tags overlap, a frame is named after only one. So a tag may lie as one of its neighbours does.
    bool place_by_overlap(std::size_t index, const frame_run* own) {
        sheet_tag& tag = tags_[index];
        for (std::size_t i = index - min_of<std::size_t>(index, 32); i < min_of(tags_.size(), index + 32); ++i) {
            const sheet_tag& other = tags_[i];
            if (!other.is_placed || other.run != nullptr || other.file != tag.file || other.to < tag.from ||
                tag.to < other.from)
                continue;
            const std::size_t first = *other.in_sheet(tag.from);
            const bool is_within = first < frame_count_ && tag.count() <= frame_count_ - first;
            if (is_within && (own == nullptr || (own->first >= first && own->end() <= first + tag.count())))
                return tag.place(nullptr, first), true;
        }
        return false;
    }

    // Sheets whose frames are named after their files.

    [[nodiscard]] std::size_t last_tagged() const noexcept {
        std::size_t last = 0;
        for (const sheet_tag& tag : tags_) last = max_of(last, tag.to);
        return last;
    }

    /// As if the sheet were one whole file.
    bool place_in_order(std::size_t count) {
        for (sheet_tag& tag : tags_) tag.file = 0, tag.place(nullptr, tag.from);
        return last_tagged() < count;
    }

    bool place_in_one_file() {
        const frame_run& run = runs_[0];
        const std::size_t count = run.numbers.size();
        const std::size_t tagged = last_tagged();
        const bool has_gaps = run.last_number - run.numbers[0] >= count;
        if (!run.is_usual && tagged < count) return (!has_gaps || tagged + 1 == count) && place_in_order(count);
        if (!run.is_usual && run.numbers[0] > 1 && tagged != run.last_number) return false;
        // From 1, either the names count so, or the first frame was empty. Only a tag on the last frame tells which.
        const bool may_count_from_one = run.numbers[0] == 1 && tagged < run.last_number;
        if (may_count_from_one && tagged + 1 != run.last_number) return false;
        for (sheet_tag& tag : tags_) tag.file = 0, tag.place(&run, tag.from + (may_count_from_one ? 1 : 0));
        // Tags past the last frame are of a sheet that was cut to a range, unless it is known to lack empty frames.
        return tagged <= run.last_number || has_gaps;
    }

    /// For each tag, the run whose stem its name starts with, as `--tagname-format` gives. Empty unless all have one.
    [[nodiscard]] std::vector<std::size_t> files_in_tag_names() const {
        std::map<std::string_view, std::size_t> titles;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            std::string_view title = runs_[i].stem;
            while (!title.empty() && !is_word_part(title.back())) title.remove_suffix(1);
            titles.emplace(title, i);
        }
        std::vector<std::size_t> files;
        for (const sheet_tag& tag : tags_) {
            auto found = titles.end();
            for (std::size_t end = min_of<std::size_t>(tag.name.size(), 256); end > 1 && found == titles.end();) {
                if (!is_word_part(tag.name[--end])) found = titles.find(std::string_view{tag.name}.substr(0, end));
            }
            if (found == titles.end() || !fits(tag, runs_[found->second])) return {};
            files.push_back(found->second);
        }
        return files;
    }

    static bool fits(const sheet_tag& tag, const frame_run& run) noexcept {
        return tag.to + run.base() <= run.last_number;
    }

    /// Gives each tag the first run that it can belong to, or else the last. Empty if some tag has none.
    [[nodiscard]] std::vector<std::size_t> outermost_files(bool earliest, same_start allowed) const {
        std::vector<std::size_t> files(tags_.size());
        const auto mirrored = [&](std::size_t i, std::size_t size) { return earliest ? i : size - 1 - i; };
        for (std::size_t step = 0, passed = 0; step < tags_.size(); ++step) {
            const std::size_t i = mirrored(step, tags_.size());
            const std::size_t later = earliest ? i : i + 1;
            if (step > 0 && !may_follow(tags_[later - 1], tags_[later], allowed)) ++passed;
            while (passed < runs_.size() && !fits(tags_[i], runs_[mirrored(passed, runs_.size())])) ++passed;
            if (passed >= runs_.size()) return {};
            files[i] = mirrored(passed, runs_.size());
        }
        return files;
    }

    [[nodiscard]] bool are_tagged_to_the_end(const std::vector<std::size_t>& files) const {
        std::map<std::size_t, std::size_t> ends;
        for (std::size_t i = 0; i < files.size(); ++i)
            ends[files[i]] = max_of(ends[files[i]], tags_[i].to + runs_[files[i]].base());
        return std::all_of(ends.begin(), ends.end(),
                           [&](const auto& one) { return one.second == runs_[one.first].last_number; });
    }

    bool place_in_files() {
        std::vector<std::size_t> files = files_in_tag_names();
        // Tags that start together are more likely of two files, if each then ends with its file or they are twins.
        for (const same_start allowed : {same_start::none, same_start::nested, same_start::all}) {
            if (!files.empty()) break;
            files = outermost_files(true, allowed);
            const bool is_sure = files == outermost_files(false, allowed);
            if (allowed == same_start::none && !(is_sure && are_tagged_to_the_end(files))) files.clear();
            else if (!is_sure) return false;
        }
        for (std::size_t i = 0; i < files.size(); ++i)
            tags_[i].file = files[i], tags_[i].place(&runs_[files[i]], tags_[i].from + runs_[files[i]].base());
        if (!files.empty()) return true;
        // The names are not of files at all.
        const auto starts_file = [](const sheet_tag& a, const sheet_tag& b) {
            return !may_follow(a, b, same_start::all);
        };
        const auto is_usual = [](const frame_run& run) { return run.is_usual && run.numbers.size() > 1; };
        return std::adjacent_find(tags_.begin(), tags_.end(), starts_file) == tags_.end() &&
               std::none_of(runs_.begin(), runs_.end(), is_usual) && place_in_order(frame_count_);
    }

    std::vector<sheet_tag>& tags_;
    const names& layers_;
    names tag_names_;
    names other_layers_;
    std::vector<frame_run> runs_;
    std::size_t frame_count_ = 0;
};

}}}  // namespace ez::detail
