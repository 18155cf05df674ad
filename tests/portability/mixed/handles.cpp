// What <ez/fwd.hpp> alone must allow.
#include <ez/fwd.hpp>

struct door {
    ez::sequence swing;
    ez::selection effects;
    ez::scheduler* owner = nullptr;

    void open(ez::scope& scope, const ez::easing& curve, ez::animator& guard);
};

static_assert(std::is_trivially_copyable_v<door>);

bool is_still(const door& one) { return one.swing == ez::sequence{}; }
