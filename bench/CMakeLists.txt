find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)
find_path(TWEENY_INCLUDE_DIR tweeny/tweeny.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ez_bench ${sources})
target_include_directories(ez_bench SYSTEM PRIVATE ${TWEENY_INCLUDE_DIR})
target_link_libraries(ez_bench PRIVATE ${ez_under_test} benchmark::benchmark Threads::Threads)

# Only ./dev budget builds it, since it needs Valgrind's header.
add_executable(ez_budget EXCLUDE_FROM_ALL budget/main.cpp effects_ez.cpp)
target_link_libraries(ez_budget PRIVATE ${ez_under_test})
