// Tweeny's smallest program. Its header needs <cstdint> first.
#include <cstdint>

#include <tweeny/tweeny.h>

int main() { return tweeny::from(0).to(9).during(9).step(1); }
