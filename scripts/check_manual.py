#!/usr/bin/env python3
"""Checks README.md and the pages of docs/.

    check_manual.py links           every link leads to a file, and to a heading that it has
    check_manual.py python          runs the Python programs, with the installed package
    check_manual.py built FOLDER    runs the Rust, C, C++ and console programs. FOLDER is where
                                    `cargo build --all-features --lib --bins` has built, such as target/debug

A page's Python blocks are one program. A block of Rust, C or C++ is a program if it defines `main`. A `text` block
after the word "prints:" is what the block before it must print. In a `console` block, each command follows a `$`, and
must print the lines below it. Programs run in an empty folder with a copy of examples/.
"""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
OUTPUT = re.compile(r"[^`]*prints:\n\n```text\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    page: Path
    line: int
    language: str
    code: str
    output: str | None

    def check_output(self, printed: str) -> None:
        lines = [line.rstrip() for line in printed.splitlines()]
        if self.output is not None and lines != self.output.splitlines():
            sys.exit(f"{self.page}:{self.line}: the page shows\n{self.output}\nbut the program prints\n{printed}")


def blocks(*languages: str) -> Iterator[Block]:
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for found in BLOCK.finditer(text):
            if found[1] in languages:
                output = OUTPUT.match(text, found.end())
                line = text.count("\n", 0, found.start()) + 1
                yield Block(page, line, found[1], found[2], output[1] if output else None)


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """Each heading's name in a link, as GitHub makes it."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links() -> int:
    count, broken = 0, []
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            count += 1
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append(f"{page}: {link} leads nowhere")
    if broken:
        sys.exit("\n".join(broken))
    return count


def check_python() -> int:
    variables: dict[Path, dict[str, object]] = {}
    programs = list(blocks("python"))
    for block in programs:
        # The blank lines give a traceback the page's own line numbers.
        code = compile("\n" * block.line + block.code, block.page, "exec")
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, variables.setdefault(block.page, {"__name__": "__main__"}))
        block.check_output(printed.getvalue())
    return len(programs)


def run(block: Block, *command: str, source: str = "") -> str:
    result = subprocess.run(command, input=source, encoding="utf-8", stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(f"{block.page}:{block.line}: {command[0]} failed")
    return result.stdout


def check_built(folder: Path) -> int:
    rustc = ["rustc", "-", "--edition=2024", f"--extern=rowbits={folder}/librowbits.rlib", f"-L{folder}/deps"]
    # Wrapping the Rust library gives a C library without compiling the crate again.
    wrap = [*rustc, "--crate-type=staticlib", "-o", "librowbits.a"]
    subprocess.run(wrap, input=b"extern crate rowbits;", check=True)
    c = ["-", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include", "-L.", "-lrowbits", "-lpthread", "-ldl", "-lm"]
    compilers = {
        "rust": [*rustc, "-Dwarnings"],
        "c": ["cc", "-std=c99", "-xc", *c],
        "cpp": ["c++", "-std=c++17", "-xc++", *c],
    }
    programs = [block for block in blocks(*compilers) if " main(" in block.code]
    for block in programs:
        run(block, *compilers[block.language], "-o", "program", source=block.code)
        block.check_output(run(block, "./program"))

    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
    sessions = list(blocks("console"))
    for block in sessions:
        for exchange in re.split(r"^\$ ", block.code, flags=re.MULTILINE)[1:]:
            command, _, output = exchange.partition("\n")
            block._replace(output=output).check_output(run(block, "bash", "-o", "pipefail", "-c", command))
    return len(programs) + len(sessions)


def main() -> None:
    arguments, start = sys.argv[1:], Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "examples", Path(scratch, "examples"))
        os.chdir(scratch)
        match arguments:
            case ["links"]:
                count = check_links()
            case ["python"]:
                count = check_python()
            case ["built", folder]:
                count = check_built(start / folder)
            case _:
                sys.exit(__doc__)
    if count == 0:
        sys.exit("the manual has nothing of that kind")
    print(f"{arguments[0]}: {count} passed")


if __name__ == "__main__":
    main()
