// Sequences as straight code: coroutines that await them.
#pragma once

#include <ez/ez.hpp>
#include <ez/task/await.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_TASKS)
#include <ez/detail/task/await_impl.hpp>
#include <ez/detail/task/host_impl.hpp>
#include <ez/detail/task/task_impl.hpp>
#endif
