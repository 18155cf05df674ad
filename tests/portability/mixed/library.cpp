// A shared library that spawns on the default scheduler.
#include <ez/sequence.hpp>

void library_animate(float* value) { ez::spawn().to(value, 8, 1); }
