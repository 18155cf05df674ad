# Links files that were built in different ways into one program. Part of ./dev.

# object NAME COMPILER ARGUMENTS...: compiles build/portability/NAME.o, in the background.
object() { try_command "$1.o" "${@:2}" -std=c++20 -Iinclude "${strict[@]}" -c -o "build/portability/$1.o"; }

link_objects() {
    local files=("${@:2}")
    files=("${files[@]/#/build/portability/}")
    # shellcheck disable=SC2086
    ${linker:-g++} "${files[@]/%/.o}" -o "build/portability/$1"
}

link_and_run() { link_objects "$@" && "build/portability/$1"; }

# link_fails NAME TEXT OBJECTS...
link_fails() { ! link_objects "$1" "${@:3}" 2>"build/portability/$1.log" && grep -q "$2" "build/portability/$1.log"; }

# in_both_orders CHECK NAME ARGUMENTS... FIRST SECOND: the linker keeps the first copy of an inline function.
in_both_orders() {
    try_command "$2" "$@"
    try_command "$2, the other way round" "$1" "$2-swapped" "${@:3:$#-4}" "${@:$#}" "${@:$#-1:1}"
}

refuses_and_says() { link_and_run "$1" "${@:3}" 2>&1 | grep -q "$2"; }

# includes_none FILE HEADERS: with the bodies compiled apart, FILE reads no header that matches the pattern.
includes_none() {
    local headers
    headers=$(g++ -std=c++20 -Iinclude -DEZ_SEPARATE_COMPILATION -M "$1") && ! grep -E "/($2)( |$)" <<<"$headers"
}

# The ways to compile and to link that the check on exceptions is tried with.
link_ways=("g++" "g++ -fuse-ld=gold" "g++ -O2 -flto" "clang++ -fuse-ld=lld -ffunction-sections -Wl,--gc-sections"
    "clang++ -O2 -flto -fuse-ld=lld" "clang++ -O2 -flto=thin -fuse-ld=lld")

compile_link_checks() {
    local i check=(-w tests/portability/mixed/link_check.cpp)
    # shellcheck disable=SC2086
    for i in "${!link_ways[@]}"; do
        object "main$i" ${link_ways[i]} "${check[@]}" -DMAIN
        object "on$i" ${link_ways[i]} "${check[@]}"
        object "off$i" ${link_ways[i]} "${check[@]}" -fno-exceptions
    done
}

# Files that agree must link, also with one that is not optimised at link time.
try_link_checks() {
    local i linker
    for i in "${!link_ways[@]}"; do
        linker=${link_ways[i]}
        in_both_orders link_and_run "agreeing-${linker// /}" "on$i" "main$i" on0
        in_both_orders link_fails "differing-${linker// /}" "$1" "main$i" "off$i"
    done
}

# The library and the program each hold the engine, and the library calls its own functions.
shares_default_scheduler() {
    local at=$PWD/build/portability
    g++ -shared -Wl,-Bsymbolic-functions "$at"/{library,engine-for-libraries}.o -o "$at/liblibrary.so"
    g++ "$at"/{library-host,engine-for-libraries}.o "$at/liblibrary.so" -o "$at/library-host" && "$at/library-host"
}

warns_of_missing_body() {
    local said
    said=$(g++ -std=c++20 -Iinclude -fsyntax-only -include ez/fwd.hpp -xc++ - <<<'void f(ez::sequence s) { s.kill(); }' 2>&1)
    [[ $said == *"used but never defined"* ]]
}

task_mixing() { ## Mix exceptions, RTTI, vector widths, versions and both ways of compiling in one program
    need g++ clang lld
    begin_trials
    local here=tests/portability apart=-DEZ_SEPARATE_COMPILATION other=build/portability/other_version
    mkdir -p $other/ez/core
    sed 's/^#define EZ_VERSION_PATCH .*/#define EZ_VERSION_PATCH 99/' include/ez/core/config.hpp >$other/ez/core/config.hpp
    object ez clang++ -fno-rtti src/ez.cpp
    object ez-without-exceptions clang++ -fno-exceptions src/ez.cpp
    object with g++ $here/mixed/with_exceptions.cpp
    object without g++ -fno-exceptions $here/mixed/without_exceptions.cpp
    object with-apart clang++ $apart $here/mixed/with_exceptions.cpp
    object without-apart clang++ $apart -fno-exceptions $here/mixed/without_exceptions.cpp
    object host g++ $here/host.cpp
    object host-apart clang++ $apart $here/host.cpp
    object without-sites clang++ $apart -DNDEBUG $here/mixed/without_sites.cpp
    object with-sites clang++ $apart $here/mixed/with_sites.cpp
    object one-lane g++ -DEZ_NO_SIMD $here/plugin.cpp
    object eight-lanes g++ "$(has_avx2 && echo -march=haswell || echo -DEZ_DETAIL_LANES=4)" $here/plugin.cpp
    object version-host clang++ $here/mixed/version_host.cpp
    object version-host-typed clang++ -DNAME_THE_TYPE $here/mixed/version_host.cpp
    object other-version clang++ -I$other $here/mixed/other_version.cpp
    object handles g++ $here/mixed/handles.cpp
    object engine-for-libraries clang++ -fPIC $apart -DEZ_DETAIL_COMPILES_CORE -xc++ include/ez/sequence.hpp \
        -Wno-pragma-once-outside-header
    object library clang++ -fPIC $apart $here/mixed/library.cpp
    object library-host clang++ $apart $here/mixed/library_host.cpp
    compile_link_checks
    end_trials

    local why=ez_must_be_compiled_with_exceptions_if_any_file_is
    in_both_orders link_fails exceptions-header-only $why with without
    in_both_orders link_fails exceptions-but-not-in-the-engine $why without-apart with-apart ez-without-exceptions
    try_link_checks $why
    in_both_orders link_and_run sites ez with-sites without-sites
    try_command "one default scheduler among shared libraries" shares_default_scheduler
    try_command "a call with only <ez/fwd.hpp>" warns_of_missing_body
    in_both_orders link_and_run exceptions-compiled ez with-apart without-apart
    in_both_orders link_and_run one-lane host one-lane
    in_both_orders link_and_run eight-lanes host eight-lanes
    in_both_orders link_and_run eight-lanes-header-only-beside-compiled host-apart ez eight-lanes
    try_command "another version, by its name" link_fails typed 'plugin_share(ez::v[0-9_]*::scheduler' version-host-typed other-version
    try_command "another version, through C" refuses_and_says untyped "another version" version-host other-version
    try_command "<ez/sequence.hpp> is light" includes_none bench/compiling/gameplay.cpp 'string|cmath|vector|scheduler_state.hpp'
    try_command "<ez/fwd.hpp> is lighter" includes_none $here/mixed/handles.cpp 'string|cmath|vector|owner_builder.hpp'
    end_trials
}
