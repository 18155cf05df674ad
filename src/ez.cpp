// The part of ez that is compiled once. Define EZ_SEPARATE_COMPILATION for every file that includes ez.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif
#define EZ_DETAIL_COMPILES_BODIES

#include <ez/ez_impl.hpp>
#include <ez/graph/graph_impl.hpp>
#include <ez/timeline/view_impl.hpp>

#if __has_include(<coroutine>)
#include <ez/task/task_impl.hpp>
#endif
