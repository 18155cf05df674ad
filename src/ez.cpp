// The part of ez that is compiled once. Define EZ_SEPARATE_COMPILATION for every file that includes ez.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif
#define EZ_DETAIL_COMPILES_CORE
#define EZ_DETAIL_COMPILES_GRAPHS
#define EZ_DETAIL_COMPILES_TASKS

#include <ez/graph.hpp>
#include <ez/timeline/view.hpp>

#if __has_include(<coroutine>)
#include <ez/task.hpp>
#endif
