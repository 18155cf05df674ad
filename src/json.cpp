// The part of <ez/json.hpp> and <ez/aseprite.hpp> that is compiled once. It needs nlohmann/json, and src/ez.cpp.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif
#define EZ_DETAIL_COMPILES_JSON

#include <ez/aseprite.hpp>
