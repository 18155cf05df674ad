// Animations that were made in other programs.
#pragma once

#include <ez/graph/clip.hpp>
#include <span>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Keyed values from a glTF or an Aseprite file. It is immutable, and its copies and all who play it share the keys.
/// Play it with `sequence::then(animation, bindings)`, or in a graph by `controllers::add`.
class animation {
public:
    /// An animation that drives nothing.
    animation();
    /// For the library's own use.
    explicit animation(std::shared_ptr<const detail::animation_data> data) noexcept;
    /// A move is a copy, so that no animation is ever unusable.
    animation(const animation& other) noexcept;
    /// Shares the keys of `other`.
    animation& operator=(const animation& other) noexcept;
    /// The keys go with the last that shares them.
    ~animation();

    /// Its name, which no other of its set has.
    [[nodiscard]] const std::string& name() const noexcept;
    /// Its length in seconds.
    [[nodiscard]] float duration() const noexcept;
    /// The names of the values that it drives.
    [[nodiscard]] const std::vector<std::string>& values() const noexcept;

    /// What its file has for it that it does not play, each with its place in the file and the cause.
    [[nodiscard]] const std::vector<error>& left_out() const noexcept;
    /// The time of its first key in seconds. Until then nothing moves.
    [[nodiscard]] float first_key() const noexcept;

    /// A copy with another name.
    [[nodiscard]] animation renamed(std::string name) const;

    /// The part between two times, which starts at 0 and has the same name. A `to` past the end means the end. Any
    /// other time that it does not have is reported, and counts as the nearest that it has.
    template <time_span From, time_span To>
    [[nodiscard]] animation range(From from, To to) const {
        return part_between(from, to);
    }

    /// What `then` calls. Values that are not bound are skipped; if none is, that is reported.
    void append_to(const sequence& into, const bindings& names) const;

    /// For the library's own use.
    friend const std::shared_ptr<const detail::animation_data>& detail_data(const animation& self) noexcept {
        return self.data_;
    }

private:
    [[nodiscard]] animation part_between(detail::given_time from, detail::given_time to) const;

    std::shared_ptr<const detail::animation_data> data_;
};

namespace detail {

/// As an importer makes one.
inline animation animation_of(std::string name, animation_keys keys, ticks length) {
    return animation{std::make_shared<animation_data>(
        animation_data{std::move(name), std::make_shared<animation_keys>(std::move(keys)), length})};
}

}  // namespace detail

/// A node of an imported scene, such as a joint, as it is when nothing drives it.
struct scene_node {
    std::string name;                           ///< As it stands in the names of its values.
    int parent = -1;                            ///< Its place among the nodes, or -1 for a root.
    std::array<float, 3> translation{};         ///< Within its parent.
    std::array<float, 4> rotation{0, 0, 0, 1};  ///< As x, y, z and w.
    std::array<float, 3> scale{1, 1, 1};        ///< Along its own axes.
    std::vector<float> weights{};               ///< One for each morph target of its mesh.
};

/// The animations of one file.
class animation_set {
public:
    /// An empty set.
    animation_set() = default;
    /// These animations and nodes.
    explicit animation_set(std::vector<animation> all, std::vector<scene_node> nodes = {}) noexcept
        : all_(std::move(all)), nodes_(std::move(nodes)) {}

    /// The animation of this name, or null.
    [[nodiscard]] const animation* find(std::string_view name) const noexcept;

    /// @{
    /// The animations, in the file's order.
    [[nodiscard]] const animation* begin() const noexcept { return all_.data(); }
    [[nodiscard]] const animation* end() const noexcept { return all_.data() + all_.size(); }
    [[nodiscard]] std::size_t size() const noexcept { return all_.size(); }
    /// @}

    /// The nodes of a glTF file, in its order.
    [[nodiscard]] const std::vector<scene_node>& nodes() const noexcept { return nodes_; }

    /// What the file has for its animations that they do not play. `check` lists that too.
    [[nodiscard]] std::vector<error> left_out() const;

private:
    std::vector<animation> all_;
    std::vector<scene_node> nodes_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
