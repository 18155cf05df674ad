// A value behind a getter and a setter.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/place/key.hpp>
#include <ez/place/place.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <object O, object Pointer>
struct member_getter {
    using owner = O;
    using pointer = Pointer;

    decltype(auto) operator()() const { return (target->*function)(); }
    explicit operator bool() const noexcept { return target != nullptr && function != nullptr; }

    O* target;
    Pointer function;
};

class undefined_class;

/// A member function of an `O` that takes a `V`. As the type of an argument, it picks that among overloads.
template <object O, object V>
class setter_match {
public:
    template <class R, object C>
    setter_match(R (C::*function)(const V&)) noexcept : setter_match(function, chosen{}) {}

    template <class R, object C>
    setter_match(R (C::*function)(V)) noexcept : setter_match(function, chosen{}) {}

    template <class R, object C, class A>
    requires std::convertible_to<const V&, A> setter_match(R (C::*function)(A))
    noexcept : setter_match(function, chosen{}) {}

    /// Any other, such as a const one.
    template <class F, object C>
    requires requires(O& target, F C::*function, const V& value) { (target.*function)(value); }
    setter_match(F C::*function) noexcept : setter_match(function, chosen{}) {}

    void call(O* target, const V& value) const { type_->call(target, bytes_, value); }
    explicit operator bool() const noexcept { return type_ != nullptr; }

    /// The same for an object and for its base class.
    [[nodiscard]] key key_for(O* target) const noexcept {
        return key{type_ != nullptr ? type_->identity(target, bytes_) : 0};
    }

protected:
    setter_match() noexcept = default;

private:
    struct chosen {};

    struct function_type {
        void (*call)(O*, const char*, const V&);
        std::uint64_t (*identity)(O*, const char*) noexcept;
    };

    template <class F, object C>
    static F C::*function_in(const char* bytes) noexcept {
        F C::*function;
        std::memcpy(&function, bytes, sizeof function);
        return function;
    }

    template <class F, object C>
    setter_match(F C::*function, chosen /*tag*/) noexcept {
        static constexpr function_type type{[](O* target, const char* bytes, const V& value) {
                                                static_cast<void>((target->*function_in<F, C>(bytes))(value));
                                            },
                                            [](O* target, const char* bytes) noexcept {
                                                return mix_in_bytes(scramble(key_of(static_cast<const C*>(target))),
                                                                    function_in<F, C>(bytes));
                                            }};
        std::memcpy(bytes_, &function, sizeof function);
        if (function != nullptr) type_ = &type;
    }

    const function_type* type_ = nullptr;
    char bytes_[sizeof(void(undefined_class::*)())] = {};  ///< No pointer to a member is larger.
};

/// The same, with one message for a function that does not match.
template <object O, object V>
struct setter_argument : setter_match<O, V> {
    using setter_match<O, V>::setter_match;

    template <object F>
    requires(!std::convertible_to<F, setter_match<O, V>>) setter_argument(F /*other*/)
    noexcept {
        static_assert(never<F>,
                      "ez: a property's setter must take one value of the type that its getter gives. Convert in "
                      "lambdas: property(ez::key{&object, \"name\"}, get, set).");
    }
};

template <object O, object V>
struct member_setter {
    using pointer = setter_argument<O, V>;

    void operator()(const V& value) const { function.call(target, value); }
    explicit operator bool() const noexcept { return static_cast<bool>(function); }

    O* target;
    pointer function;
};

template <class R, object C>
void as_const_getter(R (C::*)() const);

template <object O, object Pointer>
using setter_beside = member_setter<O, std::remove_cvref_t<decltype((std::declval<O&>().*std::declval<Pointer>())())>>;

}}}  // namespace ez::detail

namespace ez { inline namespace EZ_DETAIL_VERSION {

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

}}  // namespace ez
EZ_DETAIL_END_EXACT
