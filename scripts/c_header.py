#!/usr/bin/env python3
"""Writes include/rowbits.h: cbindgen's declarations, in one section for each module of src/capi, under an index.

cbindgen puts all constants first, then all types, then all functions. Here each follows the order of its source file,
and a section's title is the first sentence of its module's comment. The last section is src/capi/inline.h.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = ROOT / "include/rowbits.h"

# The modules in the order of reading. A pattern takes those that are named nowhere.
PARTS = {
    "Basics": "status common *",
    "Go": "go/types go/position go/sets go/lists go/queries go/rules go/game go/branch go/scores go/* "
    "go/playouts go/priors go/tracked go/weighted go/direct",
    "Othello": "othello/types othello/board othello/boards othello/direct othello/patterns othello/*",
    "Networks": "go/planes go/katago go/logits othello/planes othello/logits outputs go/batch othello/batch",
    "Tree search": "search/options search/root search/* go/search othello/search",
    "Self-play": "search/self_play search/episode go/self_play othello/self_play",
}

NAME = r"\b(?:rowbits|ROWBITS)_\w+"
CALL = re.compile(r'((?:///.*\n)+)#\[unsafe\(export_name.*\npub unsafe extern "C" fn (\w+)((?:.*\n)*?}\n)')
OPEN = '#ifdef __cplusplus\nextern "C" {\n#endif // __cplusplus'
CLOSE = '#ifdef __cplusplus\n}  // extern "C"'


def code_of(declaration: str) -> str:
    return re.sub(r"/\*.*?\*/", "", declaration, flags=re.DOTALL)


def declared_by(declaration: str) -> str:
    """The name of the constant, type or function."""
    for pattern in (rf"#define ({NAME})", rf"\(\*({NAME})\)", rf"({NAME})\(", rf"({NAME});\s*$"):
        if match := re.search(pattern, code_of(declaration)):
            return match[1]
    raise SystemExit(f"no name in this declaration:\n{declaration}")


def modules_of(sources: Path, part: str) -> Iterator[Path]:
    named = {sources / f"{module}.rs" for modules in PARTS.values() for module in modules.split()}
    for module in PARTS[part].split():
        if "*" in module:
            yield from sorted(set(sources.glob(f"{module}.rs")) - named)
        else:
            yield sources / f"{module}.rs"


def title_of(module: Path, part: str) -> str:
    comment = " ".join(re.findall(r"^//! (.*)", module.read_text("utf-8"), flags=re.MULTILINE))
    title = re.split(r"\.(?: |$)", comment)[0]
    game = module.parent.name.capitalize()
    return f"{title} ({game})" if game in PARTS and game != part and game not in title else title


def banner(heading: str) -> str:
    return f"/* {'=' * 97}\n * {heading}\n * {'=' * 94} */"


def take(name: str, waiting: dict[str, str]) -> Iterator[str]:
    """The declaration, unless it is out already, after those that it needs."""
    if declaration := waiting.pop(name, None):
        for needed in re.findall(NAME, code_of(declaration)):
            yield from take(needed, waiting)
        yield declaration


def with_each_games_calls(folder: Path) -> Path:
    """A copy of src/capi where each game has the functions of `each_game/` under its own names.

    cbindgen expands no macros. The functions of a file go into the game's file of that name, and Othello's have a
    comment that points to Go's.
    """
    sources = Path(shutil.copytree(ROOT / "src/capi", folder / "capi"))
    for game in "go", "othello":
        modules = (sources / game / "mod.rs").read_text("utf-8").split("// What the files of")[0]
        for shared in sorted(sources.glob("each_game/*.rs")):
            calls = "\n".join(renamed(call, game) for call in CALL.finditer(shared.read_text("utf-8")))
            own = sources / game / shared.name
            head, mark, rest = re.split(r"(\n(?:///.*\n)+#\[unsafe)", own.read_text("utf-8"), maxsplit=1)
            own.write_text(f"{head}\n{calls}{mark}{rest}", "utf-8")
        (sources / game / "mod.rs").write_text(modules, "utf-8")
    return sources


def renamed(call: re.Match[str], game: str) -> str:
    comment, name, rest = call.groups()
    if game != "go":
        comment = f"/// `rowbits_go_{name}` for Othello.\n" + "".join(re.findall(r"/// cbindgen:.*\n", comment))
    rest = rest.replace("rowbits_any_", f"rowbits_{game}_")
    return f'{comment}#[unsafe(no_mangle)]\npub unsafe extern "C" fn rowbits_{game}_{name}{rest}'


def header_of(sources: Path) -> str:
    command = ["cbindgen", "--quiet", "--config", "cbindgen.toml", str(sources / "mod.rs")]
    flat = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    flat = re.sub(r"/\*\*\n *\* (.{1,110})\n *\*/", r"/** \1 */", flat)
    contract, rest = flat.split("\n\n", 1)
    opening, rest = re.split(r"\n\n(?=// After )", rest, maxsplit=1)
    body, ending = rest.replace(f"{OPEN}\n\n", "").split(f"\n\n{CLOSE}")

    waiting: dict[str, str] = {}
    by_hand: dict[str, str] = {}
    for block in body.split("\n\n"):
        if match := re.match(r"// After (\w+):\n", block):
            by_hand[match[1]] = block[match.end() :]
        else:
            name = declared_by(block)
            waiting[name] = f"{block}\n\n{by_hand[name]}" if name in by_hand else block

    index = ["/*", " * Index. Search for a section's number, with its brackets."]
    blocks: list[str] = []
    for part_number, part in enumerate(PARTS, 1):
        index += [" *", f" * {part}"]
        section_number = 0
        for module in modules_of(sources, part):
            names = re.findall(rf"\b(?:const|fn|struct|type) ({NAME})", module.read_text("utf-8"))
            if declarations := [declaration for name in names for declaration in take(name, waiting)]:
                section_number += 1
                heading = f"[{part_number}.{section_number}] {title_of(module, part)}"
                index.append(f" *   {heading}")
                blocks += [banner(heading), *declarations]
    heading = f"[{len(PARTS) + 1}] Direct calls that inline"
    index += [" *", f" * {heading}"]
    blocks += [banner(heading), (ROOT / "src/capi/inline.h").read_text("utf-8").rstrip()]
    if waiting:
        raise SystemExit(f"no module of PARTS in {Path(__file__).name} defines {', '.join(waiting)}")
    return "\n\n".join([contract, "\n".join([*index, " */"]), opening, OPEN, *blocks, CLOSE + ending])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the header is out of date")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        header = header_of(with_each_games_calls(Path(folder)))
    if not arguments.check:
        HEADER.write_text(header, "utf-8")
    elif HEADER.read_text("utf-8") != header:
        raise SystemExit("include/rowbits.h is out of date: run scripts/c_header.py")


if __name__ == "__main__":
    main()
