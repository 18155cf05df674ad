// The bodies of <ez/aseprite.hpp>.
#pragma once

#include <ez/aseprite.hpp>
#include <ez/detail/io/aseprite_layout.hpp>
#include <ez/detail/io/files.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

inline constexpr std::size_t most_sprite_keys = 1'000'000;
inline constexpr std::size_t most_sprite_tags = 65'535;

/// How a tag plays its frames.
struct tag_motion {
    bool is_reversed = false;
    bool bounces = false;
    std::size_t repeats = 0;  ///< 0 for a tag that loops.
};

inline tag_motion read_motion(const reader& tag) {
    static constexpr std::string_view directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const std::string_view name = tag["direction"].text_or("forward");
    const auto direction = static_cast<std::size_t>(std::find(std::begin(directions), std::end(directions), name) -
                                                    std::begin(directions));
    if (direction == std::size(directions))
        tag["direction"].fail_unknown("direction", name, [](suggestion& nearest) {
            for (const std::string_view known : directions) nearest.consider(known);
        });
    // Aseprite writes this number as a text, and leaves it out for a tag that loops.
    const reader repeat = tag["repeat"];
    scanner digits{repeat.value().as_text()};
    const double passes = !repeat.is(params::type::text) ? repeat.number_or(0) : digits.take_number().value_or(-1);
    if (!digits.at_end() || passes < 0 || passes > 65'535 || passes != floor_of(passes))
        repeat.fail("expected a whole number from 0 to 65535.");
    return {direction % 2 == 1, direction >= 2, tag.failed() ? 0 : static_cast<std::size_t>(passes)};
}

/// Lists the frames that a tag shows, as Aseprite plays it: with the repeats and directions of the tags within it.
class tag_player {
public:
    tag_player(const std::vector<sheet_tag>& tags, const std::vector<tag_motion>& motions)
        : tags_(tags), motions_(motions) {
        for (std::size_t i = 0; i < tags.size(); ++i) {
            // A tag that plays straight through changes nothing for the one around it.
            if (!motions[i].is_reversed && !motions[i].bounces && motions[i].repeats < 2) continue;
            by_edge_[0].emplace(edge{tags[i].file, tags[i].from, tags[i].count()}, i);
            by_edge_[1].emplace(edge{tags[i].file, tags[i].to, tags[i].count()}, i);
        }
    }

    /// They are numbered as in the tag's own file.
    std::vector<std::size_t> frames_of(const reader& in) {
        shown_.clear();
        play(in, in.index(), false, 0);
        const tag_motion& own = motions_[in.index()];
        if (own.bounces && own.repeats == 0 && shown_.size() > 1 && shown_.back() == shown_.front()) shown_.pop_back();
        return shown_;
    }

private:
    /// A file, the frame at which a tag is entered, and its length.
    using edge = std::array<std::size_t, 3>;

    void play(const reader& in, std::size_t index, bool is_outer_reversed, std::size_t depth) {
        const sheet_tag& tag = tags_[index];
        const tag_motion& own = motions_[index];
        const bool bounces = own.bounces && tag.count() > 1;
        const std::size_t passes = own.repeats > 0 ? own.repeats : (bounces ? 2 : 1);
        if (depth > deepest_data) in.fail("the tags within it nest more than 64 deep.", errc::too_large);
        for (std::size_t pass = 0; pass < passes && !in.failed(); ++pass) {
            const bool backwards = (own.is_reversed != is_outer_reversed) != (bounces && pass % 2 == 1);
            const std::size_t turn = shown_.size();
            for (std::size_t done = 0; done < tag.count() && !in.failed();) {
                const std::size_t frame = backwards ? tag.to - done : tag.from + done;
                const std::size_t inner = inner_tag(tag, frame, min_of(tag.count() - done, tag.count() - 1), backwards);
                if (inner < tags_.size()) play(in, inner, backwards, depth + 1);
                else show(in, frame);
                done += inner < tags_.size() ? tags_[inner].count() : 1;
            }
            // The frame at which it turns is shown once.
            if (bounces && pass > 0 && !in.failed() && shown_[turn] == shown_[turn - 1])
                shown_.erase(shown_.begin() + static_cast<std::ptrdiff_t>(turn)), ++room_;
        }
    }

    void show(const reader& in, std::size_t frame) {
        if (room_ == 0) return in.fail("the tags show more than 1,000,000 frames in all.", errc::too_large);
        --room_;
        shown_.push_back(frame);
    }

    /// The longest tag of up to `most` frames that is entered at this one; or one past the last.
    [[nodiscard]] std::size_t inner_tag(const sheet_tag& outer, std::size_t frame, std::size_t most,
                                        bool backwards) const {
        const std::map<edge, std::size_t>& all = by_edge_[backwards ? 1 : 0];
        const auto after = all.upper_bound({outer.file, frame, most});
        const bool is_there = after != all.lower_bound({outer.file, frame, 0});
        return is_there ? std::prev(after)->second : tags_.size();
    }

    const std::vector<sheet_tag>& tags_;
    const std::vector<tag_motion>& motions_;
    std::array<std::map<edge, std::size_t>, 2> by_edge_;  ///< Going forwards, and going backwards.
    std::vector<std::size_t> shown_;
    std::size_t room_ = most_sprite_keys;
};

class aseprite_importer {
public:
    explicit aseprite_importer(const reader& in)
        : frames_(in["frames"]), meta_(in["meta"]), list_(meta_["frameTags"]) {}

    animation_set run() {
        read_tags();
        names tag_words;
        names layers;
        for (const sheet_tag& tag : tags_) tag_words.add(words_of(tag.name));
        for (const params& layer : meta_.value()["layers"].items()) layers.add(words_of(layer["name"].as_text()));
        frame_names layout{tag_words, layers};
        read_frames(layout);
        layout.drop_layers();
        if (!frames_.failed() && !place_tags(tags_, layout.runs, tag_words)) refuse_tags();
        if (frames_.failed()) return {};
        note_left_out(layout);
        return animation_set{tags_.empty() ? std::vector{untagged(layout)} : tagged()};
    }

private:
    void read_tags() {
        if (list_.value().items().size() > most_sprite_tags)
            list_.fail("a sheet has 65,535 tags at most.", errc::too_large);
        list_.each_item([&](const reader& tag) {
            tag.expect(params::type::fields, "an object");
            const auto from = static_cast<std::size_t>(tag["from"].whole_number(most_sprite_keys));
            const auto to = static_cast<std::size_t>(tag["to"].whole_number(most_sprite_keys));
            if (to < from) tag["to"].fail("the tag ends before it begins.");
            tags_.push_back({std::string{tag["name"].text_or("")}, from, to});
            motions_.push_back(read_motion(tag));
        });
    }

    void read_frames(frame_names& layout) {
        const auto read_frame = [&](const reader& frame) {
            if (frame.is(params::type::fields) && !frame["duration"].present())
                frame.fail(
                    "it has no \"duration\". A sheet from TexturePacker has none, and so no animations. Export "
                    "the sheet from Aseprite, or give each frame its milliseconds.");
            milliseconds_.push_back(frame["duration"].number(0, 1e9));
            layout.add(frames_.is(params::type::fields) ? frame.key() : frame.value()["filename"].as_text());
        };
        if (frames_.is(params::type::fields)) frames_.each_field(read_frame);
        else frames_.each_item(read_frame);
        if (milliseconds_.empty())
            frames_.fail(
                "expected one frame or more. Export the sheet from Aseprite with its JSON data; one from "
                "TexturePacker has no durations.");
    }

    void refuse_tags() const {
        const std::string cure =
            " Export with Split Tags (--split-tags) and the default names of frames, and with no Ignore Empty or range "
            "of frames.";
        list_.each_item([&](const reader& tag) {
            if (tags_[tag.index()].to >= milliseconds_.size())
                tag["to"].fail("expected a number from 0 to " + std::to_string(milliseconds_.size() - 1) +
                               ", since the names of the frames do not tell which are missing." + cure);
        });
        list_.fail("the names of the frames do not tell which of them each tag means." + cure);
    }

    /// What concerns the whole sheet goes with each of its animations.
    void note_left_out(const frame_names& layout) {
        const auto note = [&](const reader& at, const names& all, const char* what, const char* why) {
            std::string text = what;
            for (std::uint32_t i = 0; i < min_of(all.size(), 16U); ++i)
                text.append(i > 0 ? ", " : "").append(in_quotes(all[i]));
            if (all.size() > 16) text += " and " + std::to_string(all.size() - 16) + " more";
            if (all.size() > 0) left_out_.push_back(fault_at(errc::bad_definition, at.path(), text + why));
        };
        names absent;
        for (const sheet_tag& tag : tags_) {
            if (!tag.is_placed) absent.add(tag.name);
        }
        note(list_, absent,
             "these tags are left out, since the sheet has none of their frames: ", ". To play them, export all tags.");
        note(frames_, layout.other_layers, "only the frames of the first layer are played, and not those of ",
             ". To show them too, export without Split Layers.");
    }

    [[nodiscard]] animation untagged(const frame_names& layout) const {
        std::vector<std::size_t> shown;
        for (const frame_run& run : layout.runs) {
            for (std::size_t i = run.first; i < run.end(); ++i) shown.push_back(i);
        }
        return showing("all", shown, left_out_);
    }

    [[nodiscard]] std::vector<animation> tagged() const {
        std::vector<std::string> called;
        called.reserve(tags_.size());
        for (const sheet_tag& tag : tags_) called.push_back(tag.name);
        called = unique_names(std::move(called), "tag");
        tag_player player{tags_, motions_};
        std::vector<animation> all;
        list_.each_item([&](const reader& in) {
            const sheet_tag& tag = tags_[in.index()];
            if (!tag.is_placed) return;
            const std::vector<std::size_t> wanted = player.frames_of(in);
            std::vector<std::size_t> shown;
            for (const std::size_t frame : wanted) {
                if (const std::optional<std::size_t> found = tag.in_sheet(frame)) shown.push_back(*found);
            }
            std::vector<error> notes = left_out_;
            if (shown.size() < wanted.size())
                notes.push_back(fault_at(errc::bad_definition, in.path(),
                                         "the sheet lacks frames of " + in_quotes(tag.name) +
                                             ", so their time is left out. To keep it, export without Ignore Empty."));
            all.push_back(showing(std::move(called[in.index()]), shown, std::move(notes)));
        });
        return all;
    }

    [[nodiscard]] animation showing(std::string name, const std::vector<std::size_t>& shown,
                                    std::vector<error> notes) const {
        if (shown.empty()) return animation_of(std::move(name), {.left_out = std::move(notes)}, 0);
        animation_keys keys{{{}}, {{"frame", 0, 1, interpolation::step}}, {"frame"}, std::move(notes), true};
        ticks length = 0;
        for (const std::size_t frame : shown) {
            keys.times[0].push_back(seconds_of(length));
            keys.tracks[0].values.push_back(static_cast<float>(frame));
            length += floor_of(milliseconds_[frame] * (ticks_per_second / 1000));
        }
        keys.tracks[0].values.resize(shown.size() + 3);
        return animation_of(std::move(name), std::move(keys), length);
    }

    reader frames_;
    reader meta_;
    reader list_;
    std::vector<sheet_tag> tags_;
    std::vector<tag_motion> motions_;
    std::vector<double> milliseconds_;
    std::vector<error> left_out_;
};

}  // namespace detail

EZ_DETAIL_BODY result<animation_set> load_aseprite(std::string_view json_text) {
    const result<params> data = detail::parse_json(json_text);
    if (!data) {
        error fault = data.error();
        if (fault.message.ends_with(detail::line_break_cure))
            fault.message += " Aseprite writes the user data of a tag or a layer so: take the line break out there.";
        return fault;
    }
    std::optional<error> fault;
    const detail::reader in{*data, fault};
    in.expect(params::type::fields, "an object");
    animation_set found = detail::aseprite_importer{in}.run();
    if (fault) return *fault;
    return found;
}

EZ_DETAIL_BODY result<animation_set> load_aseprite_file(const std::filesystem::path& file) {
    return detail::load_file(file, load_aseprite);
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
