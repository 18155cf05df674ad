// The part of ez that is compiled once. Define EZ_SEPARATE_COMPILATION for every file that includes ez.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif

#include <ez/detail/engine_impl.hpp>
