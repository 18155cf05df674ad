// A stand-in for clang-cl: included first, it gives Clang on any system the macros that it has on Windows.
// The layouts and the standard library stay those of the system.
#pragma once

// The system's headers need the true macros, so all that ez and these programs use come first.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <concepts>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <initializer_list>
#include <limits>
#include <list>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#undef __GNUC__
#define _MSC_VER 1944
#define _M_X64 100
