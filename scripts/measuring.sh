# Benchmarks of run time, compile time and code size. Part of ./dev.

task_bench() { ## Print the speed table; FLAGS and CXX choose the build
    need "${base_packages[@]}" libbenchmark-dev libtweeny-dev
    local flags=${FLAGS:--O2} name
    name="bench-$(basename "${CXX:-c++}")${flags//[ =]/}"
    configure "$name" "$flags" -DEZ_BUILD_BENCH=ON -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF
    build "$name" >&2
    "build/$name/bench/ez_bench" "$@"
}

# Prints the fastest of three compilations in milliseconds, and the bytes of code and data.
compile_cost() {
    local best=999999 began
    for _ in 1 2 3; do
        began=$(date +%s%N)
        g++ -std=c++20 -Iinclude "$1" -c "$2" -o build/cost/out.o
        began=$((($(date +%s%N) - began) / 1000000))
        ((began >= best)) || best=$began
    done
    echo "$best $(size build/cost/out.o | awk 'NR == 2 { print $4 }')"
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
        for name in include readme tweeny one many; do compile_cost $level build/cost/$name.cpp; done | paste -s |
            awk -v level=$level '{ printf "| `%s` | %d ms | %d ms, %d KB | %d ms, %d KB | %d ms, %d KB | %.0f ms, %.0f bytes |\n", level, $1, $7, $8 / 1024, $3, $4 / 1024, $5, $6 / 1024, ($9 - $7) / 200, ($10 - $8) / 200 }'
    done
}

task_report() { ## Print every figure of docs/performance.md; takes about ten minutes
    need clang
    mkdir -p build/report
    CXX=g++ FLAGS=-O2 task_bench >build/report/1
    local only='--benchmark_filter=.'
    CXX=g++ FLAGS="-O3 -march=native" task_bench "$only" >build/report/2
    CXX=clang++ FLAGS=-O2 task_bench "$only" >build/report/3
    CXX=clang++ FLAGS="-O3 -march=native" task_bench "$only" >build/report/4
    CXX=g++ FLAGS=-O0 task_bench '--benchmark_filter=^(floats|lambdas)/10000/' >build/report/5
    echo '| workload | count | goal | GCC `-O2` | GCC `-O3` native | Clang `-O2` | Clang `-O3` native | GCC `-O0` |'
    echo '|---|---|---|---|---|---|---|---|'
    awk -F' *[|] *' '
        function shown(ratio) { sub(/x/, "", ratio); return ratio == "" ? "-" : ratio }
        FNR == 1 { ++build }
        NF == 9 && FNR > 2 {
            row = $2 " | " $3
            if (build == 1) { order[++rows] = row; goal[row] = $8 }
            cell[row, build] = shown($5) " / " shown($6) " / " shown($7)
        }
        END {
            for (r = 1; r <= rows; ++r) {
                printf "| %s | %s |", order[r], goal[order[r]]
                for (b = 1; b <= build; ++b) printf " %s |", cell[order[r], b]
                print ""
            }
        }' build/report/{1..5}
    sed -n '/^$/,$p' build/report/1
    echo
    task_cost
}
