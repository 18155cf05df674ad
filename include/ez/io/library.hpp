// A folder of clips, graphs and feels that a game keeps up with while it runs.
#pragma once

#include <ez/graph.hpp>
#include <filesystem>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {
class library_files;
}

/// Gives the clips, graphs and feels in a folder by name, and follows changes to their files.
/// A file that fails to load is reported once, and the last good one stays. Use it on one thread.
class library {
public:
    /// `types` has the game's own controllers and animations, for the graphs.
    explicit library(std::filesystem::path folder, controllers types = {});
    /// Takes over `other`, which may then only be assigned to or destroyed.
    library(library&& other) noexcept;
    /// Takes over `other`.
    library& operator=(library&& other) noexcept;
    /// Its animators go on with the graphs that they have.
    ~library();

    /// @{
    /// What the file `name.json` holds, which is read the first time. It is empty until the file has loaded once.
    [[nodiscard]] ez::clip clip(std::string_view name);
    [[nodiscard]] ez::graph graph(std::string_view name);
    /// @}

    /// The feel of this name in `feels.json`, or else `usual`.
    [[nodiscard]] ez::feel feel(std::string_view name, const ez::feel& usual);

    /// Has an animator play the graph `name`, now and after each change. It may move or die meanwhile.
    void attach(animator& actor, std::string_view name);
    /// Leaves an animator with the graph that it has.
    void detach(animator& actor);

    /// Reads the files that have changed, and gives whether any loaded. Call it once a frame: each call looks at the
    /// dates of the next 16 files.
    bool poll();

    /// Sends its reports to `fn` instead of the default scheduler's handler.
    void on_error(std::function<void(const error&)> fn);

    /// For the library's own use.
    friend detail::library_files& detail_files(library& self) noexcept { return *self.files_; }

private:
    std::unique_ptr<detail::library_files> files_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
