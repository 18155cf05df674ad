# Checks that code written for the last release still builds and passes. Part of ./dev.

released_commit=78aea5a
compat_exceptions=tests/compat/exceptions.txt

# Unpacks the release into the folder $1, with today's headers in place of its own.
unpack_release() {
    [[ ! -L $1/include ]] || return 0
    if ! git cat-file -e "$released_commit^{commit}" 2>/dev/null; then
        echo "compat: the released commit $released_commit is not in this checkout." \
            "If this is a shallow clone, run: git fetch --unshallow" >&2
        return 1
    fi
    mkdir -p "$1"
    git archive "$released_commit" README.md docs examples tests | tar x -C "$1"
    ln -sr include "$1/include"
}

# Stands in for the release's top CMakeLists.txt, which depends on the layout of the release's headers.
compat_project() {
    cat <<'END'
cmake_minimum_required(VERSION 3.21)
project(ez_compat CXX)
add_library(ez INTERFACE)
add_library(ez::ez ALIAS ez)
target_compile_features(ez INTERFACE cxx_std_20)
target_include_directories(ez INTERFACE include)
set(EZ_BUILD_TESTS ON)
enable_testing()
add_subdirectory(tests)
add_subdirectory(examples)

# Every test includes this header, and parsing it is much of their cost.
target_precompile_headers(test_easing PRIVATE tests/support/test.hpp)
foreach(folder value timeline task graph json imgui)
  target_precompile_headers(test_${folder} REUSE_FROM test_easing)
endforeach()
END
}

excepted_tests() { sed -E '/^(#|$)/d; s/ *\|.*//' $compat_exceptions; }

# Fails unless each exception has a reason and names a test of one of the programs given.
check_exceptions() {
    local program name names status=0
    # Catch2 version 2 exits with the number of tests that it lists.
    names=$(for program in "$@"; do "$program" --list-test-names-only || true; done)
    while read -r name; do
        grep -qxF -- "$name" <<<"$names" && continue
        echo "$compat_exceptions: no released test is named \"$name\"." >&2
        status=1
    done < <(excepted_tests)
    if grep -vE '^(#|$)|\| *[^ ]' $compat_exceptions >&2; then
        echo "$compat_exceptions: the lines above give no reason. Write: the name | the reason" >&2
        status=1
    fi
    return $status
}

task_compat() { ## Build and run the last release's tests, examples and docs code against today's headers
    local source=build/compat/$released_commit name=compat/$released_commit/build
    unpack_release $source
    need "${base_packages[@]}" "${test_packages[@]}" clang
    compat_project | cmp -s - $source/CMakeLists.txt || compat_project >$source/CMakeLists.txt
    # Clang without optimisation is the quickest build.
    cmake -S $source -B build/$name -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS=-O0 --log-level=WARNING >/dev/null
    build $name

    local programs skipped folders status=0
    mapfile -t programs < <(find build/$name/tests -maxdepth 1 -type f -name 'test_*')
    check_exceptions "${programs[@]}"
    mapfile -t skipped < <(excepted_tests | sed 's/[][,*\\]/\\&/g; s/^/~/')
    # CTest cannot pass the exceptions on, so it runs everything but these programs.
    folders=$(IFS='|' && echo "${programs[*]##*/test_}")
    run_tests $name -E "^($folders)\$" || status=1
    printf '%s\n' "${programs[@]}" | LOCPATH=$PWD/build/locales xargs -P"$jobs" -I{} env {} '~[.]' "${skipped[@]}" || status=1
    return $status
}
