// The part of ez that is compiled once. Define EZ_SEPARATE_COMPILATION for every file that includes ez.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif
#define EZ_DETAIL_COMPILES_BODIES

#include <ez/detail/graph/bodies.hpp>
#include <ez/detail/sequence/view_impl.hpp>
#include <ez/ez_impl.hpp>

#if __has_include(<coroutine>)
#include <ez/detail/task/bodies.hpp>
#endif
