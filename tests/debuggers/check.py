"""Run by GDB on handles.cpp. GDB also works out the expressions of the natvis file, as a stand-in for Visual Studio."""

import pathlib
import re
import xml.etree.ElementTree

import gdb

DEBUGGERS = pathlib.Path(__file__).parents[2] / "debuggers"
NATVIS = xml.etree.ElementTree.parse(DEBUGGERS / "ez.natvis").find("{*}Type")
INTRINSICS = {one.get("Name"): one.get("Expression") for one in NATVIS.findall("{*}Intrinsic")}


def evaluate(expression, name):
    while call := re.search(r"\b(" + "|".join(INTRINSICS) + r")\(\)", expression):
        expression = expression.replace(call[0], f"({INTRINSICS[call[1]]})")
    expression = re.sub(r"\bhandle_\b", name + ".handle_", expression)
    # `skip` is the one with a parameter. The innermost call goes first.
    while (start := expression.rfind("skip(")) >= 0:
        end = start + 5
        while expression.count("(", start, end) != expression.count(")", start, end):
            end += 1
        gdb.set_convenience_variable("t", gdb.parse_and_eval(expression[start + 4 : end]))
        gdb.set_convenience_variable(f"result{start}", gdb.parse_and_eval(re.sub(r"\bt\b", "$t", INTRINSICS["skip"])))
        expression = f"{expression[:start]}$result{start}{expression[end:]}"
    return gdb.parse_and_eval(expression)


def natvis_text(name, view=None):
    def shown(match):
        expression, _, form = match[1].partition(",")
        if form == "view(id)":
            return natvis_text(name, "id")
        value = evaluate(expression, name)
        if form.startswith("["):
            return '"' + value.string(length=int(evaluate(form[1 : form.rindex("]")], name))) + '"'
        return f"{float(value):g}"

    for line in NATVIS.findall("{*}DisplayString"):
        if line.get("IncludeView") == view and evaluate(line.get("Condition", "1"), name):
            return re.sub(r"{(.*?)}", shown, line.text)
    return None


gdb.execute(f"source {DEBUGGERS / 'ez_printers.py'}")
gdb.execute("break look_here")
gdb.execute("run")
gdb.execute("up")
assert gdb.parse_and_eval("empty").type.unqualified().tag == NATVIS.get("Name"), "the natvis file has another version"
for variable, in_gdb, in_natvis in [
    ("empty", "dead", "dead"),
    ("killed", "dead", "dead"),
    ("orphan", "dead", "dead"),
    ("door", r'"door" at 0.75 s, playing, spawned at .*handles.cpp:12', '"door" at 0.75 s, playing'),
    ("menu", "#-7 at 1 s, paused, spawned .*", "#-7 at 1 s, paused"),
    ("back", "at 2.5 s, playing, reversed, spawned .*", "no id at 2.5 s, playing, reversed"),
    ("done", "at 0.5 s, completed, kept, spawned .*", "no id at 0.5 s, completed"),
    ("inner", '"inner" at 2.5 s, playing, nested, spawned .*', '"inner", nested'),
    ("early", "at 0.25 s, .*nested, spawned .*", "no id, nested"),
    ("mirrored", "at 0.25 s, playing, nested, spawned .*", "no id, nested"),
    ("late", "at 0 s, playing, nested, spawned .*", "no id, nested"),
    ("fast", "at 3 s, playing, unscaled, spawned .*", "no id at 3 s, playing"),
]:
    printed = str(gdb.parse_and_eval(variable))
    assert re.fullmatch("ez::sequence " + in_gdb, printed), f"{variable}: {printed}"
    assert natvis_text(variable) == in_natvis, f"{variable}: {natvis_text(variable)}"
print("All handles were shown rightly.")
