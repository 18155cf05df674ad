# Fuzzing and coverage. Part of ./dev.

# Each corpus starts from the project's own samples, and grows in build/fuzz.
seed_corpora() {
    mkdir -p build/fuzz/corpus/{easing,color,condition,graph,clip,spacing,gltf,aseprite,scheduler}
    local n=0 text
    while read -r text; do printf %s "$text" >"build/fuzz/corpus/easing/$((n++))"; done < <(cut -s -d'"' -f2 tests/reference/css_easing.inc)
    printf 'elastic.inOut(1, 0.3)' >build/fuzz/corpus/easing/seed
    while read -r text; do printf %s "$text" >"build/fuzz/corpus/easing/$((n++))"; done < <(cut -s -d'"' -f2 tests/reference/spellings.inc)
    while read -r text; do printf %s "$text" >"build/fuzz/corpus/color/$((n++))"; done < <(cut -s -d'"' -f2 tests/reference/css_colors.inc)
    printf '#336699cc' >build/fuzz/corpus/color/seed
    printf "t || !on && (n + 1) * -2 <= 3 / n || s != 'a'" >build/fuzz/corpus/condition/seed
    cp examples/data/zoo*.json tests/json/every_key.json build/fuzz/corpus/graph
    cp examples/data/slime_sheet.json tests/fuzz/*_sheet.json build/fuzz/corpus/aseprite
    cp tests/fuzz/*.gltf build/fuzz/corpus/gltf
    # The same as a .glb, whose lengths are little-endian.
    python3 -c 'import struct, sys; text = sys.stdin.buffer.read()
sys.stdout.buffer.write(struct.pack("<4s3I4s", b"glTF", 2, len(text) + 32, len(text), b"JSON") + text + struct.pack("<I4sI", 4, b"BIN", 0))' \
        <tests/fuzz/every_track.gltf >build/fuzz/corpus/gltf/binary
    cp tests/json/{every_step,more_steps}.json build/fuzz/corpus/clip
    printf '// a\r\n{\r\n\t"a" : [1.0, /* b */ {}], // c\r\n\t"d": {"e": [\n],},\r\n}' >build/fuzz/corpus/spacing/seed
}

task_fuzz() { ## fuzz [SECONDS [TARGET...]]: run each libFuzzer target under sanitizers; 600 s by default
    need nlohmann-json3-dev libmeshoptimizer-dev python3
    need_clang
    seed_corpora
    local seconds=${1:-600} targets=("${@:2}")
    ((${#targets[@]} > 0)) || targets=(scheduler graph clip spacing gltf aseprite condition easing color)
    # Optimising takes two minutes, which a short run does not win back.
    local level=$((seconds >= 60))
    printf '%s\n' parsers scheduler | xargs -P"$jobs" -I{} clang++ -std=c++20 -Iinclude -Itools -O$level -gline-tables-only -DEZ_POISON_POOL -DEZ_CHECK_INVARIANTS -DEZ_DETAIL_STEP_LIMIT=300 \
        -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all tests/fuzz/{}.cpp -DEZ_USE_MESHOPTIMIZER -lmeshoptimizer -o build/fuzz/{}
    cd build/fuzz
    # shellcheck disable=SC2016
    printf '%s\n' "${targets[@]}" | xargs -P"$jobs" -I{} bash -c '
        program=parsers length=8192
        if [[ $0 == scheduler ]]; then program=scheduler length=400; fi
        EZ_FUZZ=$0 ./$program corpus/$0 -seed=1 -entropic_scale_per_exec_time=1 -max_len=$length -max_total_time=$1 -timeout=120 2>$0.log || { tail -n 60 $0.log; exit 1; }
        echo "ok: $0: $(tail -n 1 $0.log)"' {} "$seconds"
}

task_coverage() { ## Line coverage of the headers by the tests
    need "${base_packages[@]}" "${test_packages[@]}" llvm
    need_clang
    configure coverage "-fprofile-instr-generate -fcoverage-mapping" -DCMAKE_CXX_COMPILER=clang++ -DEZ_BUILD_EXAMPLES=OFF
    build coverage
    rm -f build/coverage/*.profraw
    LLVM_PROFILE_FILE=$PWD/build/coverage/%p.profraw run_tests coverage -E mistake >/dev/null
    llvm-profdata merge build/coverage/*.profraw -o build/coverage/all.profdata
    local programs=(build/coverage/tests/test_*) program
    # One report a program, then joined: they hold different instances of the same templates.
    for program in "${programs[@]}"; do
        llvm-cov export -format=lcov -instr-profile=build/coverage/all.profdata "$program" include 2>/dev/null
    done | awk -F'[:,]' '
        /^SF:/ { file = $2; sub(/.*\/include\//, "", file) }
        /^DA:/ { hits[file ":" $2] += $3 }
        END {
            for (line in hits) { ++all; if (hits[line] > 0) ++covered; else print line | "sort -V >build/coverage/uncovered" }
            printf "%d of %d lines, %.1f %%. The others are listed in build/coverage/uncovered.\n", covered, all, 100 * covered / all
        }'
}
