"""Shows an ez::sequence in GDB by its ids, time and state. It only reads memory, so it works on a core dump too."""

import re

import gdb

TICKS_PER_SECOND = 737_280_000
FLAGS = ("reversed", "kept", "persistent")


class SequencePrinter:
    """Prints a handle."""

    def __init__(self, value: gdb.Value, namespace: str) -> None:
        self._handle = value["handle_"]
        self._detail = namespace + "detail::"

    def to_string(self) -> str:
        """The one line that GDB shows."""
        try:
            return "ez::sequence " + self._describe()
        except gdb.MemoryError:
            return "ez::sequence <not initialised>"
        except gdb.error:
            return "ez::sequence <the engine has no debug information>"

    def _describe(self) -> str:
        home = self._handle["home"]
        if not home or self._handle["generation"] < self._first_generation(home) or not home["world"]:
            return "dead"
        world = home["world"].dereference()
        state = self._find(world["handles"])
        if state is None:
            return "dead"
        root, time = self._playhead(world, state)
        words = ["completed" if state["completed"] else "paused" if root["paused"] else "playing"]
        if state["parent"]:
            words += ["nested"]
        else:
            words += [flag for flag in FLAGS if state[flag]] + (["unscaled"] if int(state["clock"]) % 2 else [])
        text = " ".join(self._ids(state) + [f"at {time / TICKS_PER_SECOND:.4g} s, " + ", ".join(words)])
        if state["site"]:
            site = self._item(world["sites"]["entries_"], int(state["site"]) - 1)
            text += f", spawned at {site['file'].string()}:{site['line']}"
        return text

    @staticmethod
    def _first_generation(home: gdb.Value) -> int:
        return int(home["first_generation"].address.cast(gdb.lookup_type("unsigned int").pointer()).dereference())

    @staticmethod
    def _item(buffer: gdb.Value, index: int) -> gdb.Value:
        return buffer["data_"].cast(buffer.type.strip_typedefs().template_argument(0).pointer())[index]

    def _as(self, name: str, pointer: gdb.Value) -> gdb.Value:
        return pointer.cast(gdb.lookup_type(self._detail + name).pointer()).dereference()

    def _find(self, table: gdb.Value) -> "gdb.Value | None":
        slot = int(self._handle["slot"])
        item = self._item(table["items_"], slot) if slot < table["items_"]["size_"] else None
        return item.dereference() if item and item["generation"] == self._handle["generation"] else None

    def _playhead(self, world: gdb.Value, state: gdb.Value) -> "tuple[gdb.Value, float]":
        """The sequence that plays `state`, and the ticks of `state`. Within an update, they may be a frame ahead."""
        compounds = []
        compound = self._as("compound", state.address)
        while compound["parent"]:
            compounds.append(compound)
            compound = compound["parent"].dereference()
        root = self._as("sequence_state", compound.address)
        time = float(root["time"])
        if not any(root[flag] for flag in ("paused", "completed", "held", "driven")):
            now = self._item(world["clocks"]["clocks_"], int(root["clock"]))["now"]
            time += max(0.0, float(now - root["synced"])) * float(root["speed"]) * (-1 if root["reversed"] else 1)
        for compound in reversed(compounds):
            time = self._time_within(compound, time)
        return root, max(0.0, min(time, float(state["reach"])) if compounds and self._is_laid_out(state) else time)

    def _time_within(self, compound: gdb.Value, outer: float) -> float:
        time = outer - float(compound["start"])
        if not str(compound["kind"]).endswith("loop"):
            return time * float(compound["speed"])
        loop = self._as("loop_step", compound.address)
        time -= float(loop["offset"])
        return float(loop["pass_length"]) - time if loop["mirrored"] else time

    @staticmethod
    def _is_laid_out(compound: gdb.Value) -> bool:
        return bool(compound["touched"]) and not compound["cursor"] and not compound["blocking"]

    @staticmethod
    def _ids(state: gdb.Value) -> "list[str]":
        ids: list[str] = []
        tag = state["side"]["tags"] if state["side"] else None
        while tag:
            name, text = tag["list"]["name"], tag["list"]["text"]
            if str(name["kind"]).endswith("text"):
                ids.insert(0, '"' + text["data"].string("utf-8", "replace", int(text["size"])) + '"')
            elif str(name["kind"]).endswith("number"):
                ids.insert(0, "#" + str(name["value"].cast(gdb.lookup_type("long long"))))
            tag = tag["sibling"]
        return ids


def find_printer(value: gdb.Value) -> "SequencePrinter | None":
    """Picks the printer for a handle of any version of ez."""
    match = re.fullmatch(r"(ez::v\w+::)sequence", value.type.strip_typedefs().tag or "")
    return SequencePrinter(value, match[1]) if match else None


gdb.pretty_printers.append(find_printer)
