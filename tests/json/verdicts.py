"""Checks that the schemas give the verdicts of verdicts.json, as real_files.cpp does for the loader."""
import json
import pathlib
import sys

import jsonschema

here = pathlib.Path(__file__).parent
wrong = []
for case in json.loads((here / "verdicts.json").read_text()):
    kind = "clip" if "clip" in case else "graph"
    schema = json.loads((here / f"../../docs/schemas/{kind}.json").read_text())
    if jsonschema.Draft7Validator(schema).is_valid(case[kind]) != case["valid"]:
        wrong.append(json.dumps(case))
sys.exit("\n".join(wrong) or 0)
