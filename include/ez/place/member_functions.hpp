// The getter and the setter of a property that is made from member functions.
#pragma once

#include <ez/place/key.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
