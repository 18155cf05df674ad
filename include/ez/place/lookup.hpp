// A value whose address is asked for anew each time, such as a component of an ECS.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/place/key.hpp>
#include <ez/place/place.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A place that calls `find()` for its address before each use. Null ends the sequence, as a binding does.
/// Lookups and properties with the same key are the same value. With a shake or a punch on it, `find` is also called
/// from the destructor of a `scope` and from `clear_scene`, so what it captures must outlive those.
template <detail::object Find>
class lookup {
public:
    /// `find` gives a pointer to the value, or null once that is gone.
    lookup(key name, Find find) : find_(std::move(find)), name_(name) {
        static_assert(gives_pointer,
                      "ez: a lookup's function takes nothing and gives a pointer, which is null once the value is "
                      "gone: [&] { return registry.try_get<position>(entity); }.");
    }

private:
    friend struct detail::place_traits<lookup>;

    static constexpr bool gives_pointer = requires(Find & find) {
        requires std::is_pointer_v<std::remove_cvref_t<decltype(find())>>;
        requires detail::object<std::remove_reference_t<decltype(*find())>>;
    };

    /// After the mistake it still has a likely type, so that no other error follows.
    static auto* any_address(Find& find) {
        if constexpr (gives_pointer) return find();
        else if constexpr (requires { typename std::remove_cvref_t<decltype(find())>::element_type; })
            return find().get();
        else if constexpr (requires { requires detail::object<std::remove_cvref_t<decltype(find())>>; })
            return static_cast<std::remove_cvref_t<decltype(find())>*>(nullptr);
        else return static_cast<float*>(nullptr);
    }

    EZ_DETAIL_NO_UNIQUE_ADDRESS Find find_;
    key name_;
    const void* found_ = nullptr;
};

template <detail::object Find>
struct detail::place_traits<lookup<Find>> {
    using given = std::remove_pointer_t<decltype(lookup<Find>::any_address(std::declval<Find&>()))>;
    using inner = place_traits<std::remove_const_t<given>*>;
    using value_type = typename inner::value_type;

    static bool is_null(const lookup<Find>& where) noexcept { return is_empty(where.find_); }
    static std::uint64_t address(const lookup<Find>& where) noexcept {
        return made_up_address(detail_identity(where.name_));
    }
    static bool find(lookup<Find>& where) { return (where.found_ = lookup<Find>::any_address(where.find_)) != nullptr; }
    static value_type read(const lookup<Find>& where) { return inner::read(static_cast<const given*>(where.found_)); }

    static void write(const lookup<Find>& where, const value_type& value) {
        static_assert(!std::is_const_v<given>,
                      "ez: this lookup gives a pointer to const, so it can only be followed. To write, give a pointer "
                      "that is not const.");
        inner::write(static_cast<std::remove_const_t<given>*>(const_cast<void*>(where.found_)), value);
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION
