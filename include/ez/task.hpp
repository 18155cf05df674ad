// Sequences as straight code: coroutines that await them.
#pragma once

#include <ez/ez.hpp>
#include <ez/task/await.hpp>
