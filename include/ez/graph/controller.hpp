// What makes a state do something.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/core/time.hpp>
#include <ez/graph/animation.hpp>
#include <functional>
#include <memory>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// Things in the order in which their names were first given.
template <object T>
class named_list {
public:
    [[nodiscard]] const std::vector<T>& all() const noexcept { return all_; }

    [[nodiscard]] const T* find(std::string_view name) const noexcept {
        const auto found = places_.find(name);
        return found != places_.end() ? &all_[found->second] : nullptr;
    }

    void put(std::string name, T item) {
        const std::size_t place = places_.try_emplace(std::move(name), all_.size()).first->second;
        if (place < all_.size()) all_[place] = std::move(item);
        else all_.push_back(std::move(item));
    }

private:
    std::vector<T> all_;
    std::map<std::string, std::size_t, std::less<>> places_;
};

}  // namespace detail

/// What a controller may see and do. It is valid only during the call that it is passed to.
class context {
public:
    /// For the library's own use.
    context(const detail::state_moment& at, detail::own_driver& wrapper) noexcept : at_(&at), wrapper_(&wrapper) {}

    /// @{
    /// A variable of the animator. An unknown name is reported, and gives zero, false or no text.
    [[nodiscard]] double number(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const;
    [[nodiscard]] std::string_view text(std::string_view name) const;
    /// @}

    /// The state's full name.
    [[nodiscard]] std::string_view state() const noexcept;
    /// Seconds into the state's length: it wraps if the state loops, and else stops at the end.
    /// In a state with no length it runs on.
    [[nodiscard]] float time() const noexcept;
    /// `time()` as a part of the length; 1 in a state with no length.
    [[nodiscard]] float progress() const noexcept;
    /// Seconds of the state's time through all its laps, at its speed.
    [[nodiscard]] float elapsed() const noexcept;
    /// The animator, to set variables or to send elsewhere.
    [[nodiscard]] animator& owner() const noexcept;

    /// The game's object from the animator's options, which must be a `T`; or null.
    template <detail::object T>
    [[nodiscard]] T* object() const noexcept {
        return static_cast<T*>(raw_object());
    }

    /// @{
    /// In `update`, mixes a value into the bound value of that name, by the controller's weight. A name that is not
    /// bound is skipped. NaN, or a value of another size, is reported.
    template <class T>
    requires detail::bindable<T> || std::same_as<T, bool> || std::is_enum_v<T>
    void write(std::string_view name, const T& value) {
        if constexpr (detail::bindable<T>) write_numbers(name, detail::quad_of(value), detail::count_of<T>);
        else write_numbers(name, detail::quad_of(value), 1);
    }

    void write(std::string_view name, std::string_view text);
    /// @}

private:
    [[nodiscard]] void* raw_object() const noexcept;
    void write_numbers(std::string_view name, const detail::quad& value, std::size_t count);

    const detail::state_moment* at_;
    detail::own_driver* wrapper_;
};

/// Plays a state. Each animator has its own instances, and every `enter` gets one `exit`.
class controller {
public:
    /// Each animator destroys its own instances.
    virtual ~controller() = default;

    /// The state starts to fade in.
    virtual void enter(context& /*state*/) {}
    /// Once an update, with a `dt` at the state's speed. A state that fades out within an update gets its last `dt`
    /// with a weight of 0.
    virtual void update(context& /*state*/, float /*dt*/, float /*weight*/) {}
    /// The state has faded out, or the animator is being destroyed or reloaded.
    virtual void exit(context& /*state*/) {}
    /// While this is true, no transition leaves the state.
    [[nodiscard]] virtual bool holds(const context& /*state*/) const { return false; }
    /// The seconds that it takes, for an automatic length or a synced blend; 0 for none. It is asked before `enter`.
    [[nodiscard]] virtual float length() const { return 0; }
};

/// The types of controller that a graph may name: the built-in ones, and those added here.
class controllers {
public:
    /// Makes an instance from the settings in the graph. Null is a controller that does nothing.
    using factory = std::function<std::unique_ptr<controller>(const params&)>;

    /// Only the built-in types.
    controllers() = default;

    /// @{
    /// A copy has its own list of types.
    controllers(const controllers& other);
    controllers(controllers&& other) noexcept;
    controllers& operator=(const controllers& other);
    controllers& operator=(controllers&& other) noexcept;
    ~controllers();
    /// @}

    /// Adds a type, or replaces one, a built-in one too.
    controllers& add(const std::string& type, factory make);

    /// Lets `animation` controllers name an animation. It replaces an earlier one of that name.
    controllers& add(const animation& one);
    /// The same for all of a set.
    controllers& add(const animation_set& all);
    /// Lets `clip` controllers name a clip as their "file". `load_graph_file` reads those that are not added.
    controllers& add_clip(const std::string& file, const clip& steps);

    /// The animations that were added.
    [[nodiscard]] const std::vector<animation>& animations() const noexcept { return animations_.all(); }
    /// The steps of the clips that were added, by name.
    [[nodiscard]] const std::vector<params::field>& clips() const noexcept { return clips_.all(); }

    /// The types that were added.
    [[nodiscard]] const std::vector<std::pair<std::string, factory>>& added() const noexcept { return added_.all(); }

private:
    friend struct detail::controller_loader;

    detail::named_list<std::pair<std::string, factory>> added_;
    detail::named_list<animation> animations_;
    detail::named_list<params::field> clips_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
