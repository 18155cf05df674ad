# Checks what can be checked of the Windows builds without Windows. Part of ./dev.

# try_stand_in NAME LANES HEADER FLAGS...: checks the vectors and the inlining, and plays a little of everything.
try_stand_in() {
    local stand_ins=tests/portability/windows
    local flags=(-fms-extensions -ffp-contract=off -I"$stand_ins" -include "$stand_ins/$3" "${@:4}")
    try "$1-lanes" env clang++ "${flags[@]}" -DEXPECTED_LANES="$2" tests/portability/lanes.cpp
    try "$1-smoke" env clang++ "${flags[@]}" $smoke
}

task_windows() { ## Run the code for MSVC and clang-cl, with Clang as a stand-in for them
    if [[ $(uname -m) != x86_64 ]]; then
        echo "skipped: the stand-ins need an x86-64 processor"
        return
    fi
    need g++
    need_clang
    begin_trials
    local here=tests/portability
    try gcc-sse2-lanes env g++ -ffp-contract=off -DEXPECTED_LANES=4 $here/lanes.cpp
    try_stand_in clang-cl-stand-in 4 as_clang_cl.hpp
    try_stand_in msvc-stand-in-sse2 4 as_msvc.hpp
    if has_avx2; then
        try gcc-avx2-lanes env g++ -ffp-contract=off -mavx2 -DEXPECTED_LANES=8 $here/lanes.cpp
        try_stand_in msvc-stand-in-avx2 8 as_msvc.hpp -mavx2
    else
        echo "skipped: this processor has no AVX2"
    fi
    end_trials
}

task_mingw() { ## Build the largest files for Windows at -O0, with only the flags that ez::ez brings
    need cmake ninja-build g++-mingw-w64-x86-64-posix nlohmann-json3-dev
    # The rest of the system's headers are not for Windows.
    mkdir -p build/mingw/json && ln -sfn /usr/include/nlohmann build/mingw/json/nlohmann
    cmake -S tests/packaging/mingw -B build/mingw -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
        -DCMAKE_CXX_FLAGS=-O0 -DJSON_INCLUDE="$PWD/build/mingw/json" >/dev/null
    build mingw >&2
    echo "ok: MinGW at -O0"
}

task_workflow() { ## Check the GitHub Actions workflow with actionlint and ShellCheck; this does not run it
    local prefix
    prefix=$(conda_environment workflow actionlint shellcheck)
    "$prefix/bin/actionlint" -shellcheck "$prefix/bin/shellcheck" .github/workflows/*.yml
    echo "ok: workflow"
}
