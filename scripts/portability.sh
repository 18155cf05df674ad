# Builds and runs ez with other compilers, flags and neighbours. Part of ./dev.

smoke=tests/portability/smoke.cpp

# try_command NAME COMMAND...: runs it in the background, and notes whether it failed.
try_command() {
    while (($(jobs -rp | wc -l) >= jobs)); do wait -n || true; done
    if "${@:2}"; then
        echo "ok: $1"
    else
        echo "FAILED: $1" | tee -a "$failures"
    fi &
}

build_and_run() { "$3" -std=c++20 -Iinclude "${strict[@]}" "${@:4}" -o "build/portability/$1" && $2 "build/portability/$1"; }

# try NAME RUNNER COMPILER ARGUMENTS...: builds with strict warnings and runs, in the background.
try() { try_command "$1" build_and_run "$@"; }

begin_trials() {
    mkdir -p build/portability
    failures=build/portability/${FUNCNAME[1]}.failures
    : >"$failures"
}

end_trials() {
    wait
    [[ ! -s $failures ]]
}

has_avx2() { grep -qw avx2 /proc/cpuinfo 2>/dev/null; }

# count_engine_functions FILE: gives the number of functions of the player and the kernels that a header-only FILE compiles.
count_engine_functions() {
    clang++ -std=c++20 -Iinclude -c "$1" -o build/portability/engine_parts.o &&
        nm -C build/portability/engine_parts.o | awk '/::player::|::weigh_|::write_rows/ { ++count } END { print count + 0 }'
}

only_updating_compiles_engine() { [[ $(count_engine_functions bench/compiling/gameplay.cpp) == 0 && $(count_engine_functions $smoke) -gt 0 ]]; }

task_portability() { ## Strict builds with odd flags, macros, plug-ins and threads
    need g++ libtbb-dev
    need_clang
    begin_trials
    local here=tests/portability
    try gcc-fast-math-no-exceptions env g++ -O2 -ffast-math -fno-exceptions -fno-rtti $smoke
    try clang-fast-math-no-exceptions env clang++ -O2 -ffast-math -fno-exceptions -fno-rtti $smoke
    try macros-no-simd-c++23 env g++ -std=c++2b -DEZ_NO_SIMD -include $here/macros.hpp $smoke
    try onetbb env g++ $here/threads.cpp -ltbb -pthread
    try thread-sanitizer "setarch $(uname -m) -R" g++ -fsanitize=thread $here/threads.cpp -pthread
    try_command "building and killing compile no player" only_updating_compiles_engine
    try unity env clang++ -include $here/plugin.cpp $here/host.cpp
    g++ -std=c++20 -Iinclude -fPIC -shared -fvisibility=hidden $here/plugin.cpp -o build/portability/libplugin.so
    try plug-in env g++ -fvisibility=hidden $here/host.cpp "$PWD/build/portability/libplugin.so"
    if has_avx2; then try avx2 env g++ -O1 -march=haswell $smoke; fi
    end_trials
}

# hash_bits NAME RUNNER COMPILER ARGUMENTS...: writes the hashes of one build to build/portability/NAME.hashes.
hash_bits() {
    local program=build/portability/$1
    "$3" -std=c++20 -Iinclude -Werror "${@:4}" tests/portability/same_bits.cpp -o "$program" && $2 "$program" >"$program.hashes"
}

# The C library's functions whose last bit varies, and its fused multiply-add.
calls_no_inexact_function() { ! nm -u "$1" | grep -E ' (a?(sin|cos|tan)h?|sincos|atan2|exp(2|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fma)[fl]?(@|$)'; }

# A fused instruction seldom changes a float that is written, so equal hashes alone would not find it.
fuses_nothing() { objdump -d "$1" >"$1.s" && ! grep -E 'vfn?m(add|sub)' "$1.s"; }

task_bits() { ## bits [all]: check that different builds write the same bits; with all, on other processors too
    need g++
    need_clang
    begin_trials
    rm -f build/portability/bits-*
    local fusing=() name
    if has_avx2; then fusing=(-march=haswell); fi
    try_command gcc-O2-fma hash_bits bits-gcc-O2-fma env g++ -O2 "${fusing[@]}"
    try_command clang-O0-fma hash_bits bits-clang-O0-fma env clang++ -O0 "${fusing[@]}"
    try_command clang-O0-one-lane hash_bits bits-reference env clang++ -O0 -DEZ_NO_SIMD
    if [[ ${1:-} == all ]]; then
        need g++-aarch64-linux-gnu qemu-user emscripten
        try_command gcc-O0 hash_bits bits-gcc-O0 env g++ -O0
        try_command gcc-O2 hash_bits bits-gcc-O2 env g++ -O2
        try_command gcc-O1-fma-sixteen-lanes hash_bits bits-gcc-sixteen env g++ -O1 "${fusing[@]}" -DEZ_DETAIL_LANES=16 -Wno-psabi
        try_command clang-O2 hash_bits bits-clang-O2 env clang++ -O2
        try_command clang-O2-fma hash_bits bits-clang-O2-fma env clang++ -O2 "${fusing[@]}"
        try_command aarch64-gcc-O2 hash_bits bits-aarch64-gcc qemu-aarch64 aarch64-linux-gnu-g++ -O2 -static
        try_command aarch64-clang-O0 hash_bits bits-aarch64-clang qemu-aarch64 clang++ --target=aarch64-linux-gnu -static
        try_command webassembly hash_bits bits-web.js "node --no-experimental-fetch" em++ -O1 -msimd128 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME
    fi
    wait
    try_command "no inexact function is called" calls_no_inexact_function build/portability/bits-reference
    for name in gcc-O2-fma clang-O0-fma; do try_command "$name fuses nothing" fuses_nothing "build/portability/bits-$name"; done
    for name in build/portability/bits-*.hashes; do
        [[ $name == *reference* ]] || try_command "${name##*/} are the same" diff build/portability/bits-reference.hashes "$name"
    done
    end_trials
}

task_matrix() { ## The slow platforms: libc++, AArch64, MinGW, Emscripten, Qt, X11 and AVX-512
    need libc++-dev libc++abi-dev g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64 emscripten qtbase5-dev libx11-dev pkg-config
    need_clang
    begin_trials
    export WINEDEBUG=-all WINEPREFIX=$PWD/build/wine
    try libc++ env clang++ -stdlib=libc++ $smoke
    try libc++-c++23 env clang++ -std=c++2b -O2 -stdlib=libc++ $smoke
    try aarch64-neon qemu-aarch64 aarch64-linux-gnu-g++ -O2 -static $smoke
    try mingw.exe wine x86_64-w64-mingw32-g++-posix -O2 -static -include windows.h $smoke
    try emscripten.js "node --no-experimental-fetch" em++ -O1 -msimd128 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME $smoke
    try qt-x11 env g++ -fPIC $(pkg-config --cflags Qt5Core | sed 's/-I/-isystem/g') -include QObject -include X11/Xlib.h $smoke -lQt5Core
    local runner=true
    if grep -qw avx512f /proc/cpuinfo; then runner=env; fi
    try "avx512-gcc-run-by-$runner" $runner g++ -O2 -march=skylake-avx512 $smoke
    try "avx512-clang-run-by-$runner" $runner clang++ -O2 -march=skylake-avx512 $smoke
    if has_avx2; then try sixteen-lanes-on-avx2 env g++ -O1 -march=haswell -DEZ_DETAIL_LANES=16 -Wno-psabi $smoke; fi
    end_trials
}

task_newest() { ## The whole suite with conda-forge's newest GCC, Catch2, glm, Dear ImGui and EnTT, as C++23; and its Clang and Emscripten
    need cmake ninja-build
    local prefix compiler web
    # The package of its Dear ImGui asks for Vulkan's headers.
    prefix=$(conda_environment newest gxx_linux-64 clangxx catch2 entt glm imgui libvulkan-headers fontconfig nlohmann_json)
    web=$(conda_environment web emscripten)
    compiler=$(echo "$prefix"/bin/*-conda-linux-gnu-g++)
    begin_trials
    try newest-gcc env "$compiler" -O2 $smoke
    try newest-clang env "$prefix/bin/clang++" -O2 $smoke
    PATH=$web/bin:$PATH try newest-emscripten.js node em++ -O1 -msimd128 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME $smoke
    try entt env "$compiler" -isystem "$prefix/include" examples/entt.cpp
    end_trials
    configure newest "" -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_STANDARD=23 -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_IGNORE_PREFIX_PATH=/usr
    build newest
    run_tests newest
}
