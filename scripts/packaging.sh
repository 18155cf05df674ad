# Builds the README's example outside the checkout, in each way of getting ez. Part of ./dev.

# Goes to a folder of its own, with the example in it.
begin_outside() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    readme_example >"$scratch/main.cpp"
    cd "$scratch"
}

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

task_package() { ## Make the archive and the single header in build/package, and try every way to get ez
    need "${base_packages[@]}" pkg-config git
    local repo=$PWD out=$PWD/build/package
    configure package "" -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF
    build package --target package >/dev/null
    cmake -DOUTPUT="$out/single/ez/ez.hpp" -P cmake/single_header.cmake
    begin_outside
    cmake --install "$out" --prefix "$scratch/installed" >/dev/null
    tar xf "$out"/ez-*.tar.gz

    with_cmake install find_package "$scratch/installed"
    with_cmake archive find_package "$scratch"/ez-*/
    with_cmake add_subdirectory subdirectory "$repo"
    with_cmake FetchContent fetch "$repo" -DCOMMIT="$(git -C "$repo" rev-parse HEAD)"
    with_flags pkg-config $(PKG_CONFIG_PATH=installed/share/pkgconfig pkg-config --cflags ez)
    with_flags single-header -I"$out/single"
}

task_managers() { ## Get ez through Conan and vcpkg, both from conda-forge, and build the README's example
    need "${base_packages[@]}" pkg-config curl zip unzip
    local repo=$PWD tools
    tools=$(conda_environment managers conan vcpkg)
    begin_outside
    export CONAN_HOME=$scratch/conan-home VCPKG_ROOT=$tools/share/vcpkg VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1
    {
        "$tools/bin/conan" profile detect
        "$tools/bin/conan" create "$repo/packaging" --no-remote -s compiler.cppstd=20
        "$tools/bin/conan" install --requires "ez/[*]" --no-remote -s compiler.cppstd=20 -g CMakeDeps -of from-conan
    } >conan.log 2>&1 || { cat conan.log && return 1; }
    with_cmake Conan find_package "$scratch/from-conan" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=20
    "$tools/bin/vcpkg" install ez --overlay-ports="$repo/packaging/vcpkg" --x-install-root=from-vcpkg --binarysource=clear >vcpkg.log 2>&1 ||
        { cat vcpkg.log && return 1; }
    with_cmake vcpkg find_package "$scratch"/from-vcpkg/*-*/
}
