"""Compiles mistakes.cpp with the compiler given, and its CMake id. Each of its calls must give one error, which has the words of its comment."""
import collections
import pathlib
import re
import subprocess
import sys

source = pathlib.Path(__file__).with_name("mistakes.cpp")
wanted = collections.Counter(re.findall(r";  // (.+)", source.read_text()))
tests = source.resolve().parent.parent
command = [sys.argv[1], "-std=c++20", "-fsyntax-only", "-DEZ_SEPARATE_COMPILATION", "-DMISTAKES", f"-I{tests}", f"-I{tests.parent}/include"]
if "Clang" in sys.argv[2]:
    command.append("-ferror-limit=0")
output = subprocess.run([*command, source], capture_output=True, text=True, check=False).stderr
errors = [line for line in output.splitlines() if "error: " in line]
found = collections.Counter(next((cure for cure in wanted if cure in line), line) for line in errors)
if not wanted or found != wanted:
    sys.exit(f"Missing: {dict(wanted - found)}\nNot expected: {dict(found - wanted)}")
