// Macros that engines and platforms define before ez is included.
#pragma once

// Qt and Unreal include the standard library first, as a program that has these macros must.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <coroutine>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define None 0L
#define Status int
#define emit
#define slots
#define signals public
#define forever for (;;)
#define foreach for
#define check(condition) ]
#define verify(condition) ]
#define ensure(condition) ]
#define PI 3.14159F
