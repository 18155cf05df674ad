// Catch2 version 2 has no library to take `main` from.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
