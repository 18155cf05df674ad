// Sequences as straight code: coroutines that await them.
#pragma once

#include <ez/ez.hpp>
#include <ez/task/await.hpp>

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/detail/task/bodies.hpp>
#endif
