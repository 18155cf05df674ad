"""Prints include/ez/detail/value/grapheme_table.hpp from a folder of the Unicode Character Database."""

import re
import sys
from pathlib import Path

FOLDER = Path(sys.argv[1])
# In the order of the enum.
CLASSES = {
    "Other": "other", "CR": "cr", "LF": "lf", "Control": "control", "Extend": "extend", "ZWJ": "joiner",
    "ZWNJ": "non_joiner", "Linker": "linker", "SpacingMark": "spacing_mark", "Prepend": "prepend",
    "Regional_Indicator": "regional", "L": "l", "V": "v", "T": "t", "LV": "lv", "LVT": "lvt",
    "Extended_Pictographic": "pictograph", "Consonant": "consonant",
}
CONJUNCT_SCRIPTS = {"Bengali", "Devanagari", "Gujarati", "Malayalam", "Oriya", "Telugu"}


def entries(name: str) -> list[tuple[int, str]]:
    """Each code point that a file lists, with its value."""
    lines = re.findall(r"^([0-9A-F]+)(?:\.\.([0-9A-F]+))? *; *(\w+)", (FOLDER / name).read_text(), re.M)
    return [(code, value) for first, last, value in lines for code in range(int(first, 16), int(last or first, 16) + 1)]


classes = {code: value for code, value in entries("emoji/emoji-data.txt") if value == "Extended_Pictographic"}
# The header tells the two kinds of Hangul syllable apart by arithmetic.
classes |= {code: "LVT" if value == "LV" else value for code, value in entries("auxiliary/GraphemeBreakProperty.txt")}
classes[0x200C] = "ZWNJ"
scripts = dict(entries("Scripts.txt"))
for code, value in entries("IndicSyllabicCategory.txt"):
    if scripts.get(code) in CONJUNCT_SCRIPTS and value in ("Consonant", "Virama"):
        classes[code] = "Linker" if value == "Virama" else value

numbers = [list(CLASSES).index(classes.get(code, "Other")) for code in range(0x110000)]
runs = [f"{code << 8 | number:#x}" for code, number in enumerate(numbers) if code == 0 or number != numbers[code - 1]]
version = re.search(r"-([0-9.]+)\.txt", (FOLDER / "Scripts.txt").read_text())[1]
rows = ",\n    ".join(", ".join(runs[i : i + 10]) for i in range(0, len(runs), 10))

print(f"""// The class of each code point for finding grapheme clusters. `./dev graphemes` makes this file from version {version}
// of the Unicode Character Database, which is © Unicode, Inc. and under https://www.unicode.org/license.txt.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez {{ inline namespace EZ_DETAIL_VERSION {{ namespace detail {{

enum class grapheme_class : std::uint8_t {{ {", ".join(CLASSES.values())} }};

/// The first code point of each run, and in the last byte its class. All Hangul syllables count as `lvt`.
// clang-format off
inline constexpr std::uint32_t grapheme_runs[] = {{
    {rows}}};
// clang-format on

}}}}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT""")
