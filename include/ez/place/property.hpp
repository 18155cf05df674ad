// A value behind a getter and a setter.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/place/member_functions.hpp>
#include <ez/place/place.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A value behind a getter and a setter, for wherever a pointer is taken. Two are the same value if they have the
/// same key, or the same object and setter. With neither, they are if their getters and setters are of the same types
/// and capture the same pointers, references and numbers.
template <std::invocable Get, detail::object Set>
struct property {
    /// The type of the value.
    using value_type = std::remove_cvref_t<std::invoke_result_t<Get&>>;

    /// `getter()` gives the value and `setter(value)` writes it.
    constexpr property(Get getter, Set setter) : get(std::move(getter)), set(std::move(setter)) {
        // Taken now, since a copy need not keep the padding between the captures.
        if (!std::is_constant_evaluated() && detail::plain_bytes<Get> && detail::plain_bytes<Set>)
            identity_ = detail::identity_of(get, set);
    }

    /// The same, known by `name`.
    constexpr property(key name, Get getter, Set setter)
        : get(std::move(getter)), set(std::move(setter)), identity_(detail_identity(name)) {}

    /// From member functions: `property(&sprite, &Sprite::getScale, &Sprite::setScale)`. Of overloaded setters it
    /// picks the one that takes the value. The object must outlive the step.
    template <std::same_as<Get> G = Get, std::same_as<Set> S = Set>
    property(typename G::owner* object, typename G::pointer getter, typename S::pointer setter) noexcept
        : property(setter.key_for(object), Get{object, getter}, Set{object, setter}) {}

    /// For the library's own use. It is odd if it comes from a key.
    friend std::uint64_t detail_identity(const property& self) noexcept {
        return self.identity_ != 0 ? self.identity_ : detail::identity_of(self.get, self.set);
    }

    Get get;  ///< Reads the value.
    Set set;  ///< Writes the value.

private:
    std::uint64_t identity_ = 0;
};

/// @cond
// The first picks the const getter among overloads, and the second takes any other.
template <detail::object O, class R, detail::object C>
property(O*, R (C::*)() const, typename detail::setter_beside<O, R (C::*)() const>::pointer)
    -> property<detail::member_getter<O, R (C::*)() const>, detail::setter_beside<O, R (C::*)() const>>;

template <detail::object O, detail::object G>
requires(!requires(G getter) { detail::as_const_getter(getter); })
    property(O*, G, typename detail::setter_beside<O, G>::pointer)
->property<detail::member_getter<O, G>, detail::setter_beside<O, G>>;
/// @endcond

template <class Get, class Set>
struct detail::place_traits<property<Get, Set>> {
    using value_type = typename property<Get, Set>::value_type;

    static bool is_null(const property<Get, Set>& where) noexcept { return is_empty(where.get) || is_empty(where.set); }
    static std::uint64_t address(const property<Get, Set>& where) noexcept {
        return made_up_address(detail_identity(where));
    }
    static value_type read(property<Get, Set>& where) { return where.get(); }

    static void write([[maybe_unused]] property<Get, Set>& where, [[maybe_unused]] const value_type& value) {
        if constexpr (callable<Set, const value_type&>) static_cast<void>(where.set(value));
        else
            static_assert(never<Set>,
                          "ez: a property's setter must take one value of the type that its getter gives: "
                          "property([&] { return x; }, [&](float value) { x = value; }).");
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION
