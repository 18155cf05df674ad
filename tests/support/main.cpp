// For a Catch2 of version 2 that has no library to take `main` from.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
