"""Turns Doxygen's XML of the public headers into the Markdown pages of the reference."""
import itertools
import pathlib
import re
import xml.etree.ElementTree as xml

from placeholders import CONSTANTS, PLACEHOLDERS

# The title of each page, and the folders and headers whose names go on it.
PAGES = {
    "Sequences and schedulers": ("sequence", "step", "timeline", "sequence.hpp"),
    "Places": ("place",),
    "Values": ("value", "glm.hpp"),
    "Interfaces": ("feel", "immediate", "immediate.hpp"),
    "Easing": ("easing",),
    "Tasks": ("task", "task.hpp"),
    "Graphs and clips": ("graph",),
    "Files": ("io", "json.hpp", "aseprite.hpp", "gltf.hpp"),
    "Panels and the editor": ("imgui",),
    "Errors and time": ("core",),
}

# All other folders come with <ez/ez.hpp>.
OWN_HEADERS = ("task", "immediate", "graph", "glm", "json", "aseprite", "gltf", "imgui")


def text_of(node: xml.Element | None) -> str:
    """The text of a piece of code, spaced as in the headers."""
    text = " ".join("".join(node.itertext()).split()) if node is not None else ""
    return re.sub(r" (?=[&*]+($|[ ,)>.]))", "", text.replace("< ", "<").replace(" >", ">"))


def prose_of(node: xml.Element) -> str:
    """A doc comment as Markdown."""
    def marked(part: xml.Element) -> str:
        text = (part.text or "") + "".join(marked(inner) + (inner.tail or "") for inner in part)
        return f"`{text}`" if part.tag == "computeroutput" else text

    parts = node.findall("briefdescription") + node.findall("detaileddescription")
    return " ".join(" ".join(map(marked, parts)).split())


def parameter_of(node: xml.Element) -> str:
    text = " ".join(filter(None, [text_of(node.find("type")), text_of(node.find("declname"))]))
    default = text_of(node.find("defval"))
    return text + text_of(node.find("array")) + (f" = {default}" if default else "")


def template_of(node: xml.Element) -> str:
    listed = node.find("templateparamlist")
    return "" if listed is None else f"template <{', '.join(map(parameter_of, listed))}>\n"


def declaration_of(member: xml.Element) -> str:
    name, kind, type_name = text_of(member.find("name")), member.get("kind"), text_of(member.find("type"))
    if kind == "enum":
        lines = [f"    {text_of(one.find('name'))},  // {prose_of(one)}" for one in member.findall("enumvalue")]
        return "\n".join([f"enum class {name} {{", *(line.removesuffix("  // ") for line in lines), "};"])
    if kind == "typedef":
        return f"{template_of(member)}using {name} = {type_name};"
    front = "".join(word + " " for word in ("static", "explicit") if member.get(word) == "yes")
    front += "virtual " if member.get("virt", "non-virtual") != "non-virtual" else ""
    if kind == "variable":
        first = text_of(member.find("initializer"))
        shown = "" if first in ("", "{}") or len(first) > 40 else " " * first.startswith("=") + first
        return f"{template_of(member)}{front}{type_name} {name}{text_of(member.find('argsstring'))}{shown};"
    parameters = [parameter_of(one) for one in member.findall("param") if "spawn_site" not in parameter_of(one)]
    back = " const" * (member.get("const") == "yes") + {"lvalue": "&", "rvalue": "&&"}.get(member.get("refqual"), "")
    back += " noexcept" * (member.get("noexcept") == "yes")
    back += " = delete" if text_of(member.find("argsstring")).endswith("=delete") else ""
    return template_of(member) + " ".join(f"{front}{type_name} {name}({', '.join(parameters)}){back};".split())


def code_block(code: str) -> str:
    for pattern, shown, _ in PLACEHOLDERS:
        code = re.sub(rf"detail::({pattern})(?!\w)", shown, code)
    for name, value in CONSTANTS.items():
        code = code.replace("detail::" + name, value)
    if "detail" in code.lower():
        raise SystemExit(f"This shows an internal name. Add it to placeholders.py:\n{code}")
    return f"```cpp\n{code}\n```\n\n"


def is_public(node: xml.Element) -> bool:
    return node.get("prot", "public") == "public" and "library's own use" not in prose_of(node)


def entries_of(members: list[xml.Element], level: str, prefix: str) -> str:
    """One section for each name, or for the neighbours that share a comment, in the order of the headers."""
    def place(member: xml.Element) -> tuple[str, int]:
        return member.find("location").get("file"), int(member.find("location").get("line"))

    text = last_title = ""
    for prose, group in itertools.groupby(sorted(filter(is_public, members), key=place), prose_of):
        group = list(group)
        title = ", ".join(dict.fromkeys(f"`{prefix}::{text_of(one.find('name'))}`" for one in group))
        text += f"{level} {title}\n\n" if title != last_title else ""
        include = include_of(group[0]) if level == "##" else ""
        text += code_block(include + "\n".join(map(declaration_of, group))) + prose + "\n\n"
        last_title = title
    return text


def include_of(node: xml.Element) -> str:
    """The line that includes the documented header."""
    part = pathlib.PurePath(node.find("location").get("file")).parts[1].removesuffix(".hpp")
    if node.find("location").get("file").endswith("timeline/view.hpp"):
        return "#include <ez/timeline/view.hpp>\n"
    part = "json" if part == "io" else part
    return f"#include <ez/{part if part in OWN_HEADERS else 'ez'}.hpp>\n"


def section_of(compound: xml.Element) -> str:
    """A class or a concept."""
    name = text_of(compound.find("compoundname"))
    own = name.removeprefix("ez::")
    bases = ", ".join(text_of(one) for one in compound.findall("basecompoundref") if one.get("prot") == "public")
    head = code_block(
        f"{include_of(compound)}{template_of(compound)}{compound.get('kind')} {own}{' : ' + bases if bases else ''};")
    members = entries_of(list(compound.iter("memberdef")), "###", own.split("<")[0])
    return f"## `{name}`\n\n{head}{prose_of(compound)}\n\n{members}"


def page_of(node: xml.Element) -> str:
    header = pathlib.PurePath(node.find("location").get("file")).parts[1]
    return next(title for title, headers in PAGES.items() if header in headers)


def write_reference(source: pathlib.Path, folder: pathlib.Path) -> list[str]:
    """Gives the names of the pages."""
    pages = {title: f"# {title}\n\nNames such as `Number` and `Text` are [placeholders](placeholders.md).\n\n"
             for title in PAGES}
    for kind in ("class", "struct", "concept", "namespace"):
        for file in sorted(source.glob(kind + "ez*.xml")):
            compound = xml.parse(file).find("compounddef")
            if kind == "namespace":
                for title in PAGES:
                    members = [one for one in compound.iter("memberdef") if page_of(one) == title]
                    pages[title] += entries_of(members, "##", text_of(compound.find("compoundname")))
            elif is_public(compound):
                pages[page_of(compound)] += section_of(compound)
    pages["Placeholders"] = (
        "# Placeholders\n\nThese names stand for types and concepts that a program never has to spell.\n\n"
        "| name | stands for |\n|---|---|\n" + "".join(f"| `{name}` | {text} |\n" for _, name, text in sorted(
            PLACEHOLDERS, key=lambda row: row[1])))
    folder.mkdir()
    names = [title.split()[0].lower() for title in pages]
    for name, text in zip(names, pages.values()):
        (folder / f"{name}.md").write_text(text)
    return names
