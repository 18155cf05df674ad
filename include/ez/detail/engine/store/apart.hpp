// What a copy of a scheduler's memory cannot stand for: the user's objects that have a destructor. Each lies apart from
// that memory, and lives for as long as the scheduler or a snapshot holds it.
#pragma once

#include <ez/detail/engine/store/links.hpp>
#include <ez/detail/engine/store/pool.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// It is in the list `held` for as long as the scheduler holds it.
struct apart_node : ring {
    void (*destroy)(apart_node&) noexcept = nullptr;
    pool* home = nullptr;
    std::uint32_t snapshots = 0;  ///< How many of those hold it.
};

struct apart_set {
    explicit apart_set(upstream source) noexcept : memory(source, 1024) {}

    /// `Node` derives from `apart_node`, and is made of `args`.
    template <std::derived_from<apart_node> Node, class... Args>
    requires std::constructible_from<Node, Args...> Node& make(ring& list, Args&&... args) {
        Node& made = *memory.make<Node>(static_cast<Args&&>(args)...);
        apart_node& node = made;
        node.destroy = [](apart_node& own) noexcept { own.home->destroy(static_cast<Node*>(&own)); };
        node.home = &memory;
        list.push_back(node);
        return made;
    }

    pool memory;
    ring held;
    ring links;  ///< The same for the links to `animated` values.
};

/// For the scheduler to let go of a node.
inline void release(apart_node& node) noexcept {
    node.unlink();
    if (node.snapshots == 0) node.destroy(node);
}

/// The same for a holder that has counted itself in `snapshots`.
inline void let_go_of(apart_node& node) noexcept {
    if (--node.snapshots == 0 && node.alone()) node.destroy(node);
}

/// Owns a `T` that lies apart. Its own bytes may be saved and put back.
template <object T>
class apart {
public:
    apart(apart_set& set, T&& value) : node_(&set.make<node>(set.held, static_cast<T&&>(value))) {}
    apart(apart&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    apart& operator=(apart&&) = delete;

    ~apart() {
        if (node_ != nullptr) release(*node_);
    }

    [[nodiscard]] T& get() const noexcept { return node_->value; }

    template <class... Args>
    requires callable<T, Args...> EZ_DETAIL_INLINE decltype(auto) operator()(Args&&... args) const {
        return get()(static_cast<Args&&>(args)...);
    }

private:
    struct node : apart_node {
        explicit node(T&& given) : value(static_cast<T&&>(given)) {}

        T value;
    };

    node* node_;
};

/// Putting its old bytes back at the same address gives the old object.
template <class T>
concept rolls_back = std::is_trivially_destructible_v<T>;

/// How a scheduler's memory holds a `T` of the user's.
template <object T>
using held_as = std::conditional_t<rolls_back<T>, T, apart<T>>;

template <object T>
EZ_DETAIL_INLINE T& opened(T& plain) noexcept {
    return plain;
}

template <object T>
EZ_DETAIL_INLINE T& opened(apart<T>& held) noexcept {
    return held.get();
}

apart_set& apart_of(scheduler_state& world) noexcept;

/// Gives what to make a `held_as<T>` from.
template <object T>
EZ_DETAIL_INLINE decltype(auto) to_hold([[maybe_unused]] scheduler_state* world, T& value) {
    if constexpr (rolls_back<T>) return static_cast<T&&>(value);
    else return apart<T>{apart_of(*world), static_cast<T&&>(value)};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
