# Checks that code and files written for the last release still work. Part of ./dev.

released_commit=5cd814e

# Unpacks what a user of the release could have copied into the folder $1.
unpack_release() {
    [[ ! -d $1 ]] || return 0
    if ! git cat-file -e "$released_commit^{commit}" 2>/dev/null; then
        echo "compat: the released commit $released_commit is not in this checkout." \
            "If this is a shallow clone, run: git fetch --unshallow" >&2
        return 1
    fi
    mkdir -p "$1"
    git archive "$released_commit" README.md docs examples 'tools/*.hpp' tests/docs 'tests/json/*.json' 'tests/support/heap.*' | tar x -C "$1"
}

task_compat() { ## Build the last release's manual code and examples on today's ez, run them, and load its JSON files
    local release=$PWD/build/compat/$released_commit name=compat/$released_commit/build
    unpack_release "$release"
    need "${base_packages[@]}" "${demo_packages[@]}" pkg-config libtinygltf-dev libsfml-dev clang
    # Clang without optimisation is the quickest build.
    cmake -S tests/compat -B build/$name -G Ninja -DRELEASE="$release" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS=-O0 --log-level=WARNING >/dev/null
    build $name
    run_tests $name -E '^docs\.recipes$'
}
