// Is compiled with NDEBUG.
#include <ez/sequence.hpp>

ez::sequence spawn_in_release_build(ez::scope& scope) { return scope.spawn().delay(1); }
