"""Prints each name of a release's C and C++ headers that today's lack, or declare in another way.

Usage: c_breaks.py RELEASED_FOLDER TODAYS_FOLDER
"""

import re
import sys
from pathlib import Path


def code(path: Path) -> str:
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", path.read_text("utf-8"), flags=re.DOTALL)


def promises(folder: Path) -> set[tuple[str, str]]:
    """Each name, with something that a program may rely on."""
    c, found = code(folder / "rowbits.h"), set()
    for name, value in re.findall(r"^#define (ROWBITS_(?!VERSION)\w+)(.*)", c, flags=re.MULTILINE):
        found.add((name, value))
    for result, name, arguments in re.findall(r"(\w+[ *]+)(rowbits_(?!private)\w+)\(([^()]*)\);", c):
        types = [re.sub(r"\w+$", "", " ".join(one.split())) for one in arguments.split(",")]
        found.add((name, result + ",".join(types)))
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", c, flags=re.DOTALL):
        # A field keeps its type and its place. Reserved ones are there to be given up.
        fields = [" ".join(field.split()) for field in body.split(";")[:-1]]
        found.update((name, f"{place} {field}") for place, field in enumerate(fields) if "reserved" not in field)
    for name in re.findall(r"^    [\w:<>, ]+ [&*]?(\w+)\(.*\{", code(folder / "rowbits.hpp"), flags=re.MULTILINE):
        found.add((name, "C++"))
    return found


released, today = (promises(Path(folder)) for folder in sys.argv[1:])
for name, _ in released - today:
    print(name)
