// What a `library` has loaded, and from which files.
#pragma once

#include <deque>
#include <ez/detail/graph/animator_extras.hpp>
#include <ez/detail/io/clip_files.hpp>
#include <ez/detail/io/feels_format.hpp>
#include <ez/detail/io/watched_file.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class library_files {
public:
    /// An animator that was attached.
    struct player {
        std::weak_ptr<animator_link> link;
        std::uint64_t attachment;

        /// Null once it has died, or been detached.
        [[nodiscard]] animator* actor() const noexcept {
            const std::shared_ptr alive = link.lock();
            return alive && alive->attachments == attachment ? alive->owner : nullptr;
        }
    };

    /// A clip, a graph, or all the feels.
    struct asset {
        form kind = form::unknown;
        std::vector<watched_file> files{};  ///< Its own, and then the clips that a graph names.
        std::uint64_t loaded_from = 0;      ///< A hash of their texts when it last loaded.
        std::string reported{};             ///< Why it has not loaded since.
        clip steps{};
        graph states{};
        std::vector<player> players{};
        std::size_t next_sweep = 0;  ///< The count of players at which those that are gone are next taken out.
    };

    std::filesystem::path folder;
    controllers types;
    std::function<void(const error&)> on_error{};
    feel_map feels{};                                  ///< Those of the file, or those that an editor is trying.
    std::map<std::string, feel, std::less<>> asked{};  ///< With the game's defaults.

    library_files(std::filesystem::path from, controllers known) : folder(std::move(from)), types(std::move(known)) {
        std::error_code failure;
        // The game may change its working folder later.
        if (auto whole = std::filesystem::absolute(folder.empty() ? "." : folder, failure); !failure)
            folder = std::move(whole);
    }

    /// Loads it the first time.
    asset& find(form kind, std::string_view name) {
        auto& known = by_name_[kind];
        if (const auto found = known.find(name); found != known.end()) return *found->second;
        asset& made = assets_.emplace_back(asset{kind});
        made.files.emplace_back(folder / path_from_utf8(std::string{name} + ".json"));
        known.emplace(name, &made);
        load(made);
        return made;
    }

    feel find_feel(std::string_view name, const feel& usual) {
        find(form::feels, "feels");
        if (const auto known = asked.find(name); known != asked.end()) known->second = usual;
        else asked.emplace(name, usual);
        const auto found = feels.find(name);
        return found != feels.end() ? feel{found->second.duration, found->second.ease.value_or(usual.ease)} : usual;
    }

    void attach(animator& actor, std::string_view name) {
        asset& found = find(form::graph, name);
        // Only each time that the list has doubled, so that attaching a crowd takes time in step with its size.
        if (found.players.size() >= found.next_sweep) {
            std::erase_if(found.players, [](const player& one) { return one.actor() == nullptr; });
            found.next_sweep = 2 * found.players.size() + 16;
        }
        found.players.push_back({link_to(actor), ++link_to(actor)->attachments});
        if (found.loaded_from != 0 && !is_same_graph(actor.graph(), found.states)) actor.reload(found.states);
    }

    bool poll() {
        bool has_loaded = false;
        std::size_t looked_at = 0;
        for (std::size_t left = assets_.size(); left > 0 && looked_at < files_a_poll; --left) {
            asset& next = assets_[next_++ % assets_.size()];
            bool has_changed = false;
            for (watched_file& file : next.files) has_changed = file.has_changed() || has_changed;
            looked_at += next.files.size();
            has_loaded = (has_changed && load(next)) || has_loaded;
        }
        return has_loaded;
    }

private:
    static constexpr std::size_t files_a_poll = 16;

    static std::uint64_t hash_of_files(const asset& one) noexcept {
        std::uint64_t all = 1;
        for (const watched_file& file : one.files) all = scramble(all + file.hash());
        return all;
    }

    /// Gives whether it is now another.
    bool load(asset& one) {
        const std::optional<error> fault = read(one);
        const std::string reported = std::exchange(one.reported, fault ? fault->message : "");
        if (fault && fault->message != reported) tell(*fault);
        // An animator that reloads ends its fade, so a file that has come back as it was must change nothing.
        if (fault || hash_of_files(one) == one.loaded_from) return false;
        one.loaded_from = hash_of_files(one);
        // A callback of an animator may attach another.
        for (const player& next : std::vector{one.players}) {
            if (animator* actor = next.actor()) actor->reload(one.states);
        }
        return true;
    }

    std::optional<error> read(asset& one) {
        const std::filesystem::path file = one.files[0].path();
        const auto keep = [&](auto& into, const auto& make) -> std::optional<error> {
            auto loaded = load_file(file, [&](std::string_view text) { return parse_json(text).and_then(make); });
            if (!loaded) return loaded.error();
            into = std::move(*loaded);
            return std::nullopt;
        };
        if (one.kind == form::clip) return keep(one.steps, read_clip);
        if (one.kind == form::graph) return keep(one.states, [&](const params& data) { return read_graph(one, data); });
        // A game needs no such file until a designer has changed a feel, but it does need its folder.
        std::error_code ignored;
        if (feels.empty() && std::filesystem::is_directory(folder, ignored) && !std::filesystem::exists(file, ignored))
            return std::nullopt;
        return keep(feels, read_feels);
    }

    result<graph> read_graph(asset& one, const params& data) const {
        result<graph_document> source = read_document(data);
        if (!source) return source.error();
        one.files.erase(one.files.begin() + 1, one.files.end());
        const auto watch = [&](const std::filesystem::path& named) { one.files.emplace_back(named); };
        return make_graph_in(one.files[0].path().parent_path(), std::move(*source), types, {}, watch);
    }

    void tell(const error& fault) const {
        if (on_error) std::function{on_error}(fault);
        else report(&detail_state(default_scheduler()), fault.code, "library", fault.message);
    }

    std::deque<asset> assets_;  ///< They stay at their addresses, since a report's handler may ask for more.
    std::map<form, std::map<std::string, asset*, std::less<>>> by_name_;
    std::size_t next_ = 0;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
