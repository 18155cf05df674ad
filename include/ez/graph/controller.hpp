// What makes a state do something.
#pragma once

#include <ez/core/callable.hpp>
#include <ez/core/time.hpp>
#include <ez/graph/fwd.hpp>
#include <ez/graph/params.hpp>
#include <functional>
#include <memory>

namespace ez::inline EZ_DETAIL_VERSION {

/// What a controller may see and do. It is valid only during the call that it is passed to.
class context {
public:
    /// For the library's own use.
    context(detail::animator_core& owner, const detail::state_node& node, detail::ticks elapsed) noexcept
        : owner_(&owner), node_(&node), elapsed_(elapsed) {}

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
    /// Seconds since the state was entered.
    [[nodiscard]] float elapsed() const noexcept { return detail::seconds_of(elapsed_); }
    /// The animator, to set variables or to send elsewhere.
    [[nodiscard]] animator& owner() const noexcept;

    /// The game's object from the animator's options, which must be a `T`; or null.
    template <detail::object T>
    [[nodiscard]] T* object() const noexcept {
        return static_cast<T*>(raw_object());
    }

    /// For the library's own use.
    friend detail::animator_core& detail_core(const context& self) noexcept { return *self.owner_; }

private:
    [[nodiscard]] void* raw_object() const noexcept;

    detail::animator_core* owner_;
    const detail::state_node* node_;
    detail::ticks elapsed_;
};

/// Plays a state. Each animator has its own instances, and every `enter` gets one `exit`.
class controller {
public:
    virtual ~controller() = default;

    /// The state starts to fade in.
    virtual void enter(context& /*state*/) {}
    /// Once an update. A state that fades out within an update gets its last `dt` with a weight of 0.
    virtual void update(context& /*state*/, float /*dt*/, float /*weight*/) {}
    /// The state has faded out, or the animator is being destroyed or reloaded.
    virtual void exit(context& /*state*/) {}
    /// While this is true, no transition leaves the state.
    [[nodiscard]] virtual bool holds(const context& /*state*/) const { return false; }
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
    controllers& add(std::string type, factory make);

    /// The types that were added.
    [[nodiscard]] const std::vector<std::pair<std::string, factory>>& added() const noexcept { return added_; }

private:
    std::vector<std::pair<std::string, factory>> added_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
