# Tries the files of debuggers/ in GDB. Part of ./dev.

task_debuggers() { ## Look at handles in GDB, built by both compilers, header-only and compiled once
    need g++ clang gdb
    local at=build/debuggers program=tests/debuggers/handles.cpp name
    mkdir -p $at
    g++ -std=c++20 -g -Iinclude $program -o $at/gcc
    clang++ -std=c++20 -g -Iinclude -DEZ_SEPARATE_COMPILATION $program src/ez.cpp -o $at/clang
    for name in gcc clang; do
        gdb -batch -nx -iex 'set debuginfod enabled off' -x tests/debuggers/check.py $at/$name >$at/$name.log 2>&1 || true
        grep 'shown rightly' $at/$name.log || { cat $at/$name.log && return 1; }
    done
}
