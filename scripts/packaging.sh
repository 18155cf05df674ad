# Builds the README's example outside the checkout, in each way of getting ez. Part of ./dev.

task_package() { ## Make the archive and the single header in build/package, and try every way to get ez
    need "${base_packages[@]}" pkg-config git
    local repo=$PWD out=$PWD/build/package
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    configure package "" -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF
    cmake --install "$out" --prefix "$scratch/installed" >/dev/null
    build package --target package >/dev/null
    cmake -DOUTPUT="$out/single/ez/ez.hpp" -P cmake/single_header.cmake
    readme_example >"$scratch/main.cpp"
    cd "$scratch"
    tar xf "$out"/ez-*.tar.gz

    check_game() { [[ $("$2") == "scale 1, score 1500" ]] && echo "ok: $1"; }
    with_cmake() {
        cmake -S "$repo/tests/packaging/consumer" -B "$1" -G Ninja -DMAIN="$scratch/main.cpp" -DWAY="$2" -DFROM="$3" "${@:4}" >/dev/null
        cmake --build "$1" >/dev/null
        check_game "$1" "$1/game"
    }
    with_flags() {
        c++ -std=c++20 "${@:2}" main.cpp -o "$1"
        check_game "$1" "./$1"
    }
    with_cmake install find_package "$scratch/installed"
    with_cmake archive find_package "$scratch"/ez-*/
    with_cmake add_subdirectory subdirectory "$repo"
    with_cmake FetchContent fetch "$repo" -DCOMMIT="$(git -C "$repo" rev-parse HEAD)"
    with_flags pkg-config $(PKG_CONFIG_PATH=installed/share/pkgconfig pkg-config --cflags ez)
    with_flags single-header -I"$out/single"
}
