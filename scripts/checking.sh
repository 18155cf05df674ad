# The linter and the strict compilers. Part of ./dev.

# joined FOLDER FILES...: writes one file there that includes all of these, and gives its path.
# Most of a checker's time goes on the headers, which it then reads only once.
joined() {
    local out=$1/${2//\//_} file number=0
    mkdir -p "$1"
    for file in "${@:2}"; do
        [[ $file != examples/entt.cpp && $file != examples/tutorial.cpp ]] || continue
        printf '#define %s entry_%d\n' main $((++number)) LLVMFuzzerTestOneInput $((++number))
        printf '#include <%s>  // NOLINT(bugprone-suspicious-include)\n' "$PWD/$file"
        printf '#undef %s\n' main LLVMFuzzerTestOneInput
    done >"$out"
    echo "$out"
}

task_lint() { ## clang-format and clang-tidy on all code
    need clang-format clang-tidy libbenchmark-dev libtweeny-dev valgrind "${test_packages[@]}" "${engine_packages[@]}"
    local flags
    flags="$(include_flags) $(engine_include_flags)"
    sources include src tests examples bench tools | xargs clang-format --dry-run -Werror
    rm -rf build/lint
    # The recipes are the manual's code, which is not linted.
    mkdir -p build/lint
    awk '/^```/ { inside = /cpp/; count += inside; next } inside; END { print "constexpr std::size_t recipe_count = " count ";" }' \
        docs/recipes.md >build/lint/recipes.inc
    touch build/lint/sdl_loop.inc
    flags+=" -isystem build/lint -DEZ_USE_MESHOPTIMIZER"
    # shellcheck disable=SC2086
    {
        joined build/lint src/*.cpp tools/schemas.cpp
        joined build/lint tests/{timeline,detail}/*.cpp
        joined build/lint tests/engines/{types_3d,types_2d,objects,stand_ins,entt,jolt}.cpp
        joined build/lint tests/{easing,graph,json,gltf}/*.cpp
        joined build/lint tests/{editor,imgui}/*.cpp
        joined build/lint tests/{value,task,place}/*.cpp tests/support/heap.cpp
        joined build/lint bench/*.cpp bench/{budget,compiling}/*.cpp
        joined build/lint tests/{portability,portability/mixed,packaging,compat,mistakes,fuzz,debuggers}/*.cpp
        joined build/lint examples/*.cpp examples/game/main.cpp
        joined build/lint examples/demo/main.cpp tools/editor/main.cpp
        # The rest go alone, but for those that src/editor.cpp includes, and those whose libraries this Clang cannot read.
        sources src tests examples bench tools | grep 'cpp$' | grep -vE 'support/main|tests/coroutines|tools/editor/(model|views|.*editor.cpp)' |
            grep -vxFf <(sed -n "s|.*<$PWD/\(.*\)>.*|\1|p" build/lint/*.cpp)
    } | xargs -P"$jobs" -I{} clang-tidy --quiet --config-file=.clang-tidy {} -- $flags -DEZ_SEPARATE_COMPILATION \
        2> >(grep -v 'warnings\? generated' >&2)
}

# check_syntax COMPILER FLAGS...: compiles each line of the input, which holds a file and any flags of its own.
check_syntax() {
    # shellcheck disable=SC2046
    xargs -P"$jobs" -L1 "$@" $(include_flags) "${strict[@]}" -fsyntax-only -xc++
}

as_includes() { sed 's/^/-include /; s|$| /dev/null|'; }

task_types() { ## Compile each header alone, the bodies and the examples, with strict warnings on GCC and Clang
    need g++ clang "${test_packages[@]}"
    local compiler
    # Between them, the files of src have all the bodies. None may need char8_t.
    for compiler in g++ clang++; do
        {
            echo "$(joined build/types src/*.cpp tools/schemas.cpp) -fno-char8_t"
            joined build/types examples/*.cpp examples/game/main.cpp
            echo "$(joined build/types examples/demo/main.cpp tools/editor/main.cpp) -DEZ_USE_MESHOPTIMIZER"
            printf '%s\n' examples/{tutorial,game/display}.cpp
            echo "$smoke -UEZ_SEPARATE_COMPILATION -fno-exceptions -fno-rtti"
        } | check_syntax $compiler -DEZ_SEPARATE_COMPILATION
    done
    # Those that users include must bring what they need of the standard library too.
    printf '%s\n' include/ez/{*,timeline/view}.hpp | as_includes | check_syntax g++ -DEZ_SEPARATE_COMPILATION
    # The other headers must include what they use of ez. Reading the standard ones anew for each would take minutes.
    mkdir -p build/types
    grep -rhE '^#include <([a-z_]+|nlohmann/json.hpp)>' include | cut -d' ' -f1,2 | sort -u >build/types/standard.hpp
    # shellcheck disable=SC2046
    clang++ $(include_flags) -DEZ_SEPARATE_COMPILATION -fpch-instantiate-templates -xc++-header build/types/standard.hpp -o build/types/standard.pch
    # A header that another includes first is checked with that one.
    sources include | grep -vxFf <(sources include | xargs grep -m1 -h '^#\(if\|include <ez/\)' | sed -n 's|.*<\(ez/.*\)>|include/\1|p') |
        as_includes | check_syntax clang++ -DEZ_SEPARATE_COMPILATION -include-pch build/types/standard.pch
}
