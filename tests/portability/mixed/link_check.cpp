// The least that has the check on exceptions in it.
#include <ez/detail/core/link_check.hpp>

#if defined(MAIN)
int main() {}
#endif
