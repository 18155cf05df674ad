"""Checks that includes run only downwards, in the order of the table of layers in docs/architecture.md,
and that no compiler may fuse the arithmetic of a header."""
import graphlib
import pathlib
import re
import sys

root = pathlib.Path(__file__).parent.parent
section = (root / "docs/architecture.md").read_text(encoding="utf-8").split("## Layers")[1].split("\n## ")[0]
layers = [re.findall(r"`(.*?)`", row.split("|")[1]) for row in section.splitlines() if row.startswith("| `")]
level_of = {folder: level for level, folders in enumerate(layers) for folder in folders}


def level(header: str) -> int:
    """That of the header itself, or else of the nearest folder around it."""
    path = pathlib.PurePosixPath(header)
    known = [str(part) for part in (path, *path.parents) if str(part) in level_of]
    return level_of[known[0]] if known else sys.exit(f"{header} is in no layer of docs/architecture.md.")


def included_by(text: str) -> list[str]:
    return re.findall(r"^#include <ez/(.*)>", text, re.M)


headers = root / "include/ez"
texts = {file.relative_to(headers).as_posix(): file.read_text(encoding="utf-8") for file in headers.rglob("*.hpp")}
wrong = [f"{header} includes {other}, which is above it."
         for header, text in texts.items() for other in included_by(text) if level(other) > level(header)]
for file in (root / "tools/editor/model").iterdir():
    if re.search(r"^#include .*(imgui\.h>|/views/|detail/imgui/)", file.read_text(encoding="utf-8"), re.M):
        wrong.append(f"{file.name} of the editor's model includes what draws.")
for header, text in texts.items():
    outside = re.sub(r"^EZ_DETAIL_BEGIN_EXACT\n.*?^EZ_DETAIL_END_EXACT\n", "", text, flags=re.M | re.S)
    if "\nnamespace ez" in outside and not re.search("imgui|diagram|link_check", header):
        wrong.append(f"{header} has code that is not between EZ_DETAIL_BEGIN_EXACT and EZ_DETAIL_END_EXACT.")
try:
    # The bodies that a header lists at its end may include that header.
    graphlib.TopologicalSorter({header: included_by(text.split("defined(EZ_DETAIL_COMPILES_")[0])
                                for header, text in texts.items()}).prepare()
except graphlib.CycleError as cycle:
    wrong.append("These include each other: " + ", ".join(cycle.args[1]))
sys.exit("\n".join(wrong) or 0)
