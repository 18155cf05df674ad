// Finds the frames of each tag in an Aseprite sheet. A tag counts frames within its own source file, but a sheet may
// hold several files, layers or tags one after another, and may lack the empty frames. Only the frames' names tell.
#pragma once

#include <ez/detail/io/aseprite_names.hpp>
#include <map>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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

/// The number that the frames' names count from.
inline std::size_t first_number(const std::vector<frame_run>& runs) noexcept {
    std::size_t least = no_index;
    for (const frame_run& run : runs) {
        if (run.is_usual) return 0;
        // The digits in the name of a single frame may be its file's.
        if (run.numbers.size() > 1 || runs.size() == 1) least = min_of(least, run.numbers[0]);
    }
    return least != no_index ? least : 0;
}

/// Places the tags of a sheet whose frames are named after them.
class tags_by_name {
public:
    tags_by_name(std::vector<sheet_tag>& tags, const std::vector<frame_run>& runs, const names& tag_words)
        : tags_(tags), runs_(runs), own_(tags.size()) {
        // The name of a frame may have a title before that of its tag, and the name of a tag one before that of its
        // frames.
        for (const frame_run& run : runs) {
            if (is_split_ && !run.is_split) continue;
            const std::string_view tag = known_ending(run.stem, tag_words);
            const std::uint32_t kind = kinds_.add(tag.empty() ? run.stem : tag);
            namesakes_.resize(kinds_.size());
            namesakes_[kind].runs.push_back(&run);
        }
        for (const sheet_tag& tag : tags) {
            const std::string words = words_of(tag.name);
            const std::string_view ending = known_ending(words, kinds_);
            kind_of_.push_back(ending.empty() ? no_index : kinds_.find(ending));
            if (!ending.empty() && namesakes_[kind_of_.back()].tags++ == 0)
                named_runs_ += namesakes_[kind_of_.back()].runs.size();
        }
    }

    /// Else the names may be those of files, which happen to be called as some tags are.
    [[nodiscard]] bool is_sure() const noexcept {
        return is_split_ || (!runs_[0].is_usual && named_runs_ > 1 && 2 * named_runs_ >= runs_.size());
    }

    bool place() {
        const bool are_all_named = named_runs_ == runs_.size();
        if (named_runs_ == 0 || (runs_[0].is_usual && !is_split_ && !are_all_named) || !find_runs()) return false;
        const bool may_lack_frames = is_split_ || (!runs_[0].is_usual && (named_runs_ > 1 || runs_.size() == 1));
        const bool may_lack_tags = is_split_ || (!runs_[0].is_usual && are_all_named);
        const bool is_one_file = are_all_named && tags_.back().file == 0 && (!is_split_ || runs_.size() == 1);
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            if (tags_[i].is_placed || ((own_[i] != nullptr ? !is_split_ : is_one_file) && place_by_overlap(i)))
                continue;
            if (own_[i] != nullptr ? !may_lack_frames || !place_by_numbers(tags_[i], *own_[i]) : !may_lack_tags)
                return false;
        }
        // Only the default names tell surely that two runs are of one file.
        names files;
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            const sheet_tag& tag = tags_[i];
            const bool has_title = own_[i] != nullptr && own_[i]->is_split;
            const std::string file =
                has_title ? std::to_string(tag.file) + ' ' + own_[i]->title
                          : std::to_string(tag.file) + '+' + std::to_string(tag.run != nullptr ? ~i : *tag.in_sheet(0));
            tags_[i].file = files.add(file);
        }
        return true;
    }

private:
    /// The runs and the tags that share a name.
    struct namesakes {
        std::vector<const frame_run*> runs;
        std::size_t tags = 0;
        std::size_t next = 0;
    };

    /// Both come in the same order. A tag whose run has all its frames is placed.
    bool find_runs() {
        for (std::size_t i = 0, file_begins = 0, reached = 0; i < tags_.size(); ++i) {
            sheet_tag& tag = tags_[i];
            const bool starts_file = i > 0 && !may_follow(tags_[i - 1], tag, same_start::all);
            tag.file = i > 0 ? tags_[i - 1].file + (starts_file ? 1 : 0) : 0;
            if (starts_file) file_begins = reached;
            if (kind_of_[i] == no_index) continue;
            namesakes& all = namesakes_[kind_of_[i]];
            while (all.next < all.runs.size() && all.runs[all.next]->first < file_begins) ++all.next;
            if (all.next == all.runs.size()) return false;
            own_[i] = all.runs[all.next++];
            reached = max_of(reached, own_[i]->first + 1);
            if (own_[i]->numbers.size() == tag.count()) tag.place(nullptr, own_[i]->first);
        }
        return true;
    }

    /// Where tags overlap, a frame is named after only one. So a tag may lie as one of its neighbours does.
    bool place_by_overlap(std::size_t index) {
        sheet_tag& tag = tags_[index];
        const frame_run* own = own_[index];
        for (std::size_t i = index - min_of<std::size_t>(index, 32); i < min_of(tags_.size(), index + 32); ++i) {
            const sheet_tag& other = tags_[i];
            if (!other.is_placed || other.run != nullptr || other.file != tag.file || other.to < tag.from ||
                tag.to < other.from)
                continue;
            const std::size_t first = *other.in_sheet(tag.from);
            const bool is_within = first < runs_.back().end() && tag.count() <= runs_.back().end() - first;
            if (is_within && (own == nullptr || (own->first >= first && own->end() <= first + tag.count())))
                return tag.place(nullptr, first), true;
        }
        return false;
    }

    /// For a run that lacks frames. Its numbers count from the start of its tag or of its file.
    bool place_by_numbers(sheet_tag& tag, const frame_run& run) const {
        const bool fits_tag = run.numbers[0] >= base_ && run.last_number < base_ + tag.count();
        const bool fits_file =
            !run.is_split && tag.from > 0 && run.numbers[0] >= base_ + tag.from && run.last_number <= base_ + tag.to;
        tag.place(&run, base_ + (fits_file ? tag.from : 0));
        return fits_tag != fits_file;
    }

    std::vector<sheet_tag>& tags_;
    const std::vector<frame_run>& runs_;
    std::size_t base_ = first_number(runs_);
    bool is_split_ = std::any_of(runs_.begin(), runs_.end(), [](const frame_run& run) { return run.is_split; });
    names kinds_;
    std::vector<namesakes> namesakes_;    ///< By kind.
    std::vector<std::uint32_t> kind_of_;  ///< By tag.
    std::vector<const frame_run*> own_;   ///< By tag.
    std::size_t named_runs_ = 0;
};

/// Places the tags of a sheet in which each run of frames is a whole file.
class tags_by_file {
public:
    tags_by_file(std::vector<sheet_tag>& tags, const std::vector<frame_run>& runs) noexcept
        : tags_(tags), runs_(runs) {}

    bool place() {
        if (place_one_in_each()) return true;
        std::vector<std::size_t> files = runs_.size() == 1 ? only_file() : files_in_tag_names();
        // Tags that start together are more likely of two files, if each then ends with its file or they are twins.
        for (const same_start allowed : {same_start::none, same_start::nested, same_start::all}) {
            if (!files.empty() || runs_.size() == 1) break;
            files = outermost_files(true, allowed);
            const bool is_sure = files == outermost_files(false, allowed) &&
                                 (files.empty() || !has_gaps_ || last_tagged(files).size() == runs_.size());
            if (allowed == same_start::none && !(is_sure && are_tagged_to_the_end(files))) files.clear();
            else if (!is_sure) return false;
        }
        for (std::size_t i = 0; i < files.size(); ++i)
            tags_[i].file = files[i], tags_[i].place(&runs_[files[i]], tags_[i].from + base_of(runs_[files[i]]));
        return !files.empty() || place_in_order();
    }

private:
    [[nodiscard]] std::size_t base_of(const frame_run& run) const noexcept {
        return run.is_usual || run.numbers.size() > 1 ? base_ : run.numbers[0];
    }
    [[nodiscard]] bool fits(const sheet_tag& tag, const frame_run& run) const noexcept {
        return tag.to + base_of(run) <= run.last_number;
    }

    /// By file, of those that have tags.
    [[nodiscard]] std::map<std::size_t, std::size_t> last_tagged(const std::vector<std::size_t>& files) const {
        std::map<std::size_t, std::size_t> ends;
        for (std::size_t i = 0; i < files.size(); ++i)
            ends[files[i]] = max_of(ends[files[i]], tags_[i].to + base_of(runs_[files[i]]));
        return ends;
    }

    [[nodiscard]] bool are_tagged_to_the_end(const std::vector<std::size_t>& files) const {
        const std::map<std::size_t, std::size_t> ends = last_tagged(files);
        return std::all_of(ends.begin(), ends.end(),
                           [&](const auto& one) { return one.second == runs_[one.first].last_number; });
    }

    [[nodiscard]] std::vector<std::size_t> only_file() const {
        std::vector<std::size_t> files(tags_.size());
        const std::size_t tagged = last_tagged(files)[0];
        // Tags past the last frame may be of a sheet that was cut to a range. And among gaps, a first number above 0
        // may be after one too.
        if (has_gaps_ && base_ > 0 ? tagged != runs_[0].last_number : tagged > runs_[0].last_number) files.clear();
        return files;
    }

    /// For each tag, the run whose words its name starts with, as `--tagname-format` gives. Empty unless all have one.
    [[nodiscard]] std::vector<std::size_t> files_in_tag_names() const {
        std::map<std::string_view, std::size_t> titles;
        for (std::size_t i = 0; i < runs_.size(); ++i) titles.emplace(runs_[i].stem, i);
        std::vector<std::size_t> files;
        for (const sheet_tag& tag : tags_) {
            std::string title = words_of(tag.name);
            do title.resize(without_last_word(title).size());
            while (!title.empty() && !titles.contains(title));
            if (title.empty() || !fits(tag, runs_[titles[title]])) return {};
            files.push_back(titles[title]);
        }
        return files;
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

    /// Where each run is as long as one tag, they are whole files or were split by their tags.
    bool place_one_in_each() {
        const auto is_whole = [](const sheet_tag& tag, const frame_run& run) {
            return tag.count() == run.numbers.size() && !run.has_gaps() && (tag.from == 0 || !run.is_usual);
        };
        if (runs_.size() < 2 || !std::equal(tags_.begin(), tags_.end(), runs_.begin(), runs_.end(), is_whole))
            return false;
        for (std::size_t i = 0; i < tags_.size(); ++i) tags_[i].file = i, tags_[i].place(nullptr, runs_[i].first);
        return true;
    }

    /// For frames that each have a name of their own, which tells nothing.
    bool place_in_order() {
        const bool are_numbered = std::any_of(
            runs_.begin(), runs_.end(), [](const frame_run& run) { return run.numbers.size() > 1 || run.is_usual; });
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            if (are_numbered || tags_[i].to >= runs_.size() ||
                (i > 0 && !may_follow(tags_[i - 1], tags_[i], same_start::all)))
                return false;
            tags_[i].file = 0, tags_[i].place(nullptr, tags_[i].from);
        }
        return true;
    }

    std::vector<sheet_tag>& tags_;
    const std::vector<frame_run>& runs_;
    std::size_t base_ = first_number(runs_);
    bool has_gaps_ = std::any_of(runs_.begin(), runs_.end(), [](const frame_run& run) { return run.has_gaps(); });
};

/// Gives false if the names do not tell where the tags lie.
inline bool place_tags(std::vector<sheet_tag>& tags, const std::vector<frame_run>& runs, const names& tag_words) {
    if (tags.empty()) return true;
    tags_by_name by_name{tags, runs, tag_words};
    return by_name.place() || (!by_name.is_sure() && tags_by_file{tags, runs}.place());
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
