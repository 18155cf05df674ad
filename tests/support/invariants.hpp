// Fails the test if the parts of a scheduler no longer fit together.
#pragma once

#include <ez/detail/engine/validate.hpp>
#include <ez/ez.hpp>
#include <stdexcept>

inline void check_invariants(const ez::scheduler& scheduler) {
    if (const char* broken = ez::detail::validate(detail_state_if_any(scheduler)))
        throw std::logic_error{std::string{"a broken invariant: "} + broken};
}
