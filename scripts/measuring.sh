# Benchmarks of run time, compile time and code size. Part of ./dev.

task_bench() { ## Print the speed tables; FLAGS and CXX choose the build, and --benchmark_filter=REGEX the rows
    need "${base_packages[@]}" libbenchmark-dev libtweeny-dev
    local flags=${FLAGS:--O2} name
    name="bench-$(basename "${CXX:-c++}")${flags//[ =]/}"
    configure "$name" "$flags" -DEZ_BUILD_BENCH=ON -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF
    build "$name" >&2
    "build/$name/bench/ez_bench" "$@"
}

# Prints the name of a file, the milliseconds that it takes to compile, and the bytes of code and data.
compile_cost() {
    local began
    began=$(date +%s%N)
    g++ -std=c++20 -Iinclude "$1" -c "build/cost/$2.cpp" -o build/cost/out.o
    echo "$2 $((($(date +%s%N) - began) / 1000000)) $(size build/cost/out.o | awk 'NR == 2 { print $4 }')"
}

lambdas_program() {
    echo '#include <ez/ez.hpp>'
    for ((i = 0; i < $1; ++i)); do echo "void f$i(float* x) { ez::spawn().tween(0.3f, [x](float t) { *x = t * $i; }); }"; done
}

task_cost() { ## Print the compile time and code size
    need g++ binutils libtweeny-dev
    mkdir -p build/cost
    echo '#include <ez/ez.hpp>' >build/cost/include.cpp
    readme_example >build/cost/readme.cpp
    printf '#include <cstdint>\n#include <tweeny/tweeny.h>\nint main() { return tweeny::from(0).to(9).during(9).step(1); }\n' >build/cost/tweeny.cpp
    lambdas_program 1 >build/cost/one.cpp
    lambdas_program 201 >build/cost/many.cpp
    echo "| GCC | the include alone | a file that only spawns | the README's example | Tweeny's smallest program | each of 200 more lambdas |"
    echo "|---|---|---|---|---|---|"
    local level name
    for level in -O0 -O2; do
        # The best of three rounds, each of which compiles them all.
        for _ in 1 2 3; do
            for name in include one readme tweeny many; do compile_cost $level $name; done
        done | awk -v level=$level '
            !($1 in ms) || $2 < ms[$1] { ms[$1] = $2; bytes[$1] = $3 }
            function cell(name) { return sprintf("%d ms, %d KB", ms[name], bytes[name] / 1024) }
            END {
                printf "| `%s` | %d ms | %s | %s | %s | ", level, ms["include"], cell("one"), cell("readme"), cell("tweeny")
                printf "%.0f ms, %.0f bytes |\n", (ms["many"] - ms["one"]) / 200, (bytes["many"] - bytes["one"]) / 200
            }'
    done
}

task_report() { ## Print every figure of docs/performance.md; takes about six minutes
    need clang
    printf '### GCC `-O2`\n\n'
    CXX=g++ FLAGS=-O2 task_bench
    printf '\n### Clang `-O2`\n\n'
    # The largest sizes take most of the time, and say more about memory than about the compiler.
    CXX=clang++ FLAGS=-O2 task_bench '--benchmark_filter=-^growth|/(200000|1000000)/'
    printf '\n### Compiling\n\n'
    task_cost
}
