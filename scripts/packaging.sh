# Builds the README's example outside the checkout, in each way of getting ez. Part of ./dev.

# Goes to a folder of its own, with the example in it.
begin_outside() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    readme_example >"$scratch/main.cpp"
    cd "$scratch"
}

check_game() { [[ $("$2") == "scale 1, score 1500" ]] && echo "ok: $1"; }

# with_cmake NAME WAY FROM [CMAKE ARGUMENTS]. Configuring fails unless both targets exist.
with_cmake() {
    cmake -S "$repo/tests/packaging/consumer" -B "$1" -G Ninja -DMAIN="$scratch/main.cpp" -DWAY="$2" -DFROM="$3" "${@:4}" >/dev/null
    cmake --build "$1" >/dev/null
    check_game "$1" "$1/game"
}

# Builds on ez::compiled in a project that with_cmake has set up.
also_compiled() {
    cmake --build "$1" -j"$jobs" --target game_compiled "${@:2}" >/dev/null
    check_game "$1, compiled" "$1/game_compiled"
}

# The same for ez::editor. The project needs -DADAPTERS=ON.
also_editor() {
    cmake --build "$1" -j"$jobs" --target with_editor >/dev/null
    "$1/with_editor"
    echo "ok: $1, editor"
}

with_flags() {
    ${CXX:-c++} -std=c++20 "${@:2}" main.cpp -o "$1"
    check_game "$1" "./$1"
}

task_package() { ## Make the archive and the single header in build/package, pin the vcpkg port, and try every way to get ez
    need "${base_packages[@]}" pkg-config git clang nlohmann-json3-dev libimgui-dev libstb-dev
    cmake -P packaging/vcpkg/pin.cmake
    local repo=$PWD out=$PWD/build/package
    configure package "" -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF
    build package --target package >/dev/null
    cmake -DOUTPUT="$out/single/ez/ez.hpp" -P cmake/single_header.cmake
    begin_outside
    cmake --install "$out" --prefix "$scratch/installed" >/dev/null
    tar xf "$out"/ez-*.tar.gz

    # It is the quicker compiler.
    export CXX=${CXX:-clang++}
    with_cmake install find_package "$scratch/installed" -DADAPTERS=ON
    also_compiled install loader
    install/loader
    also_editor install
    with_cmake archive find_package "$scratch"/ez-*/
    with_cmake add_subdirectory subdirectory "$repo" -DEZ_COMPILE_ADAPTERS=OFF
    also_compiled add_subdirectory
    with_cmake FetchContent fetch "$repo" -DCOMMIT="$(git -C "$repo" rev-parse HEAD)"
    export PKG_CONFIG_PATH=installed/share/pkgconfig
    with_flags pkg-config-compiled $(pkg-config --cflags ez) -DEZ_SEPARATE_COMPILATION "$(pkg-config --variable=sourcedir ez)/ez.cpp"
    with_flags single-header -I"$out/single"
    with_flags single-header-compiled -I"$out/single" -DEZ_SEPARATE_COMPILATION "$out/single/ez/ez.cpp"
}

# says_missing PACKAGE PROGRAM: without that package, building the program must fail and name it.
says_missing() {
    cmake -S "$repo" -B "without-$1" -G Ninja -DEZ_BUILD_TESTS=OFF "-DCMAKE_DISABLE_FIND_PACKAGE_$1=ON" >/dev/null
    if cmake --build "without-$1" --target "$2" >said; then return 1; fi
    grep -q "^$2 needs .*: $1\." said
    echo "ok: $2 names $1"
}

# uses FOLDER TARGET TEXT: the commands that build the target must have that text.
uses() { ninja -C "$1" -t commands "$2" >commands && grep -q -- "$3" commands && echo "ok: $2 has $3"; }

task_dependencies() { ## Configure with libraries that are missing, or installed in other ways than Debian's
    need "${base_packages[@]}" "${test_packages[@]}"
    local repo=$PWD
    begin_outside
    says_missing SFML game
    says_missing Fontconfig ez-editor
    says_missing glm demo
    # As its makers give it, Dear ImGui is a folder of sources. As vcpkg gives it, tinygltf is a header and no more.
    mkdir -p made/imgui made/include
    touch made/imgui/imgui{.h,.cpp,_draw.cpp,_tables.cpp,_widgets.cpp}
    cp /usr/include/tiny_gltf.h made/include
    cmake -S "$repo" -B others -G Ninja -DCMAKE_PREFIX_PATH="$scratch/made" -DTINYGLTF_LIBRARY=OFF >/dev/null
    uses others demo made/imgui/imgui_widgets.cpp
    uses others ez-editor SDL2main
    uses others test_gltf made/include
    printf '#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n#include <ez/gltf.hpp>\n%s\n' \
        'bool plays(const tinygltf::Model& model) { return ez::animations_of(model).has_value(); }' >implementation.cpp
    g++ -std=c++20 -fsyntax-only -DEZ_SEPARATE_COMPILATION -I"$repo/include" -I/usr/include/stb implementation.cpp
    echo "ok: tinygltf's implementation before ez"
}

# Installs the port of the checkout $1 in the folder $2, with a binary cache that lasts for this task.
vcpkg_install() {
    "$tools/bin/vcpkg" install ez --overlay-ports="$1/packaging/vcpkg" --x-install-root="$2" \
        --binarysource="clear;files,$scratch/vcpkg-cache,readwrite" >vcpkg.log 2>&1
}

# The cache must give nothing old for a checkout that has changed, and take nothing new under the old key.
check_vcpkg_cache() {
    mkdir changed
    cp -r "$repo"/{CMakeLists.txt,LICENSE,cmake,debuggers,docs,include,packaging,src,tools} changed
    echo '// changed' >>changed/include/ez/ez.hpp
    cmake -P changed/packaging/vcpkg/pin.cmake
    vcpkg_install "$scratch/changed" after-change || { cat vcpkg.log && return 1; }
    cmp changed/include/ez/ez.hpp after-change/*-*/include/ez/ez.hpp
    echo '// changed, and not pinned' >>changed/include/ez/ez.hpp
    rm -r vcpkg-cache
    if vcpkg_install "$scratch/changed" unpinned || ! grep -q pin.cmake vcpkg.log; then
        echo "FAILED: vcpkg took sources that its port is not pinned to" && return 1
    fi
    echo "ok: vcpkg's cache"
}

task_managers() { ## Get ez through Conan and vcpkg, both from conda-forge, and build the README's example
    need "${base_packages[@]}" pkg-config curl zip unzip nlohmann-json3-dev libimgui-dev libstb-dev
    local repo=$PWD tools
    tools=$(conda_environment managers conan vcpkg)
    cmake -P packaging/vcpkg/pin.cmake
    begin_outside
    export CONAN_HOME=$scratch/conan-home VCPKG_ROOT=$tools/share/vcpkg VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1
    {
        "$tools/bin/conan" profile detect
        "$tools/bin/conan" create "$repo/packaging" --no-remote -s compiler.cppstd=20
        "$tools/bin/conan" install --requires "ez/[*]" --no-remote -s compiler.cppstd=20 -g CMakeDeps -of from-conan
    } >conan.log 2>&1 || { cat conan.log && return 1; }
    with_cmake Conan find_package "$scratch/from-conan" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=20 -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DADAPTERS=ON
    also_compiled Conan
    also_editor Conan
    vcpkg_install "$repo" from-vcpkg || { cat vcpkg.log && return 1; }
    with_cmake vcpkg find_package "$scratch"/from-vcpkg/*-*/ -DADAPTERS=ON
    also_compiled vcpkg
    also_editor vcpkg
    check_vcpkg_cache
}
