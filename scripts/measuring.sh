# Benchmarks of run time, compile time and code size. Part of ./dev.

task_bench() { ## Print the speed tables; FLAGS, CXX and HEADER_ONLY=OFF choose the build, and --benchmark_filter=REGEX the rows
    need "${base_packages[@]}" libbenchmark-dev libtweeny-dev
    local flags=${FLAGS:--O2} header_only=${HEADER_ONLY:-ON} name
    name="bench-$(basename "${CXX:-c++}")${flags//[ =]/}-$header_only"
    configure "$name" "$flags" -DEZ_BUILD_BENCH=ON -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF -DEZ_TEST_HEADER_ONLY="$header_only"
    build "$name" >&2
    "build/$name/bench/ez_bench" "$@"
}

# count_instructions ROW: prints the row's line of the table, and fails if it is over its budget.
count_instructions() {
    local out=build/budget/${1//[ ,]/_}.callgrind said
    said=$(valgrind -q --tool=callgrind --instr-atstart=no --callgrind-out-file="$out" build/budget/bench/ez_budget "$1") || return 1
    awk -v row="$1" -v budget="${said% *}" -v object_frames="${said#* }" '
        /^totals:/ { count = int($2 / object_frames + 0.5) }
        END {
            verdict = count == 0 ? "  NOT COUNTED" : count > budget ? "  OVER" : ""
            printf "%-30s %6d %6d%s\n", row, count, budget, verdict
            exit verdict != ""
        }' "$out"
}

task_budget() { ## budget [ROW]: count each effect's instructions with Callgrind, and fail if one is over its budget
    need "${base_packages[@]}" libbenchmark-dev libtweeny-dev valgrind
    configure budget "-O2 -DNDEBUG" -DCMAKE_CXX_COMPILER=g++ -DEZ_BUILD_BENCH=ON -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF -DEZ_TEST_HEADER_ONLY=ON
    build budget --target ez_budget >&2
    local all rows status=0
    all=$(build/budget/bench/ez_budget)
    # A whole name wins, since "popup" is a part of many.
    if ! rows=$(grep -xF -- "$*" <<<"$all" || grep -F -- "$*" <<<"$all"); then
        printf 'No row has "%s" in its name. The rows are:\n%s\n' "$*" "$all" >&2
        return 2
    fi
    printf '%-30s %6s %6s\n' "for one object and frame" count budget
    export -f count_instructions
    # shellcheck disable=SC2016
    xargs -d'\n' -P"$jobs" -n1 bash -c 'count_instructions "$0"' <<<"$rows" || status=1
    echo "To see where they go: callgrind_annotate build/budget/$([[ $rows == *$'\n'* ]] && echo ROW || echo "${rows//[ ,]/_}").callgrind"
    return $status
}

# compile_cost NAME FILE FLAGS...: prints the name, the milliseconds of CPU time, and the bytes of code and data.
compile_cost() {
    local TIMEFORMAT='%U %S' seconds
    seconds=$({ time "${CXX:-g++}" -std=c++20 -O2 -Iinclude "${@:3}" -c "$2" -o build/cost/out.o 2>&3; } 3>&2 2>&1)
    echo "$1 $(awk '{ print ($1 + $2) * 1000 }' <<<"$seconds") $(size build/cost/out.o | awk 'NR == 2 { print $4 }')"
}

lambdas_program() {
    echo '#include <ez/sequence.hpp>'
    for ((i = 0; i < $1; ++i)); do echo "void f$i(float* x) { ez::spawn().tween(0.3f, [x](float t) { *x = t * $i; }); }"; done
}

properties_program() {
    echo '#include <ez/sequence.hpp>'
    for ((i = 0; i < $1; ++i)); do
        echo "void f$i(float* x) { ez::spawn().to(ez::property{[x] { return *x; }, [x](float v) { *x = v + $i; }}, 1, 0.3f); }"
    done
}

task_cost() { ## Print the compile time and code size in both modes; CXX chooses the compiler
    need g++ binutils libtweeny-dev nlohmann-json3-dev
    local made=build/cost file
    mkdir -p $made
    readme_example >$made/readme.cpp
    for file in fwd sequence ez; do echo "#include <ez/$file.hpp>" >$made/$file.cpp; done
    for file in 1 101; do
        lambdas_program $file >$made/lambdas$file.cpp
        properties_program $file >$made/properties$file.cpp
    done
    # The best of three rounds, each of which compiles them all.
    for _ in 1 2 3; do
        for file in $made/{readme,fwd,sequence,ez,lambdas1,lambdas101,properties1,properties101}.cpp bench/compiling/{gameplay,loader}.cpp; do
            compile_cost "$(basename "$file" .cpp)" "$file"
            compile_cost "$(basename "$file" .cpp)-apart" "$file" -DEZ_SEPARATE_COMPILATION
        done
        for _ in 1 2; do compile_cost tweeny bench/compiling/tweeny.cpp; done
    done | awk '
        !($1 in ms) || $2 < ms[$1] { ms[$1] = $2; bytes[$1] = $3 }
        function cell(name) { return sprintf("%.2f (%d KB)", ms[name] / ms["tweeny"], bytes[name] / 1024) }
        function row(title, name) { printf "| %s | %s | %s |\n", title, cell(name), cell(name "-apart") }
        function each(name, mode) {
            return sprintf("%.0f ms, %.0f bytes", (ms[name 101 mode] - ms[name 1 mode]) / 100, (bytes[name 101 mode] - bytes[name 1 mode]) / 100)
        }
        END {
            printf "| CPU time at `-O2`, where Tweeny\047s smallest program (%d ms) is 1 | header-only | compiled once |\n|---|--:|--:|\n", ms["tweeny"]
            row("the README\047s example", "readme")
            row("a gameplay file with five effects, on `<ez/sequence.hpp>`", "gameplay")
            row("a file with one lambda tween, on `<ez/sequence.hpp>`", "lambdas1")
            row("a file that loads and saves a graph and a clip", "loader")
            row("`<ez/ez.hpp>` alone", "ez")
            row("`<ez/sequence.hpp>` alone", "sequence")
            row("`<ez/fwd.hpp>` alone", "fwd")
            printf "| each further lambda | %s | %s |\n", each("lambdas", ""), each("lambdas", "-apart")
            printf "| each further property | %s | %s |\n", each("properties", ""), each("properties", "-apart")
        }'
}

task_report() { ## Print the tables of docs/performance.md; takes about ten minutes
    CXX=g++ FLAGS=-O2 task_bench '--benchmark_filter=^growth|^characters|^animate|^snapshot|/(2000|10000)/'
    echo
    task_cost
}
