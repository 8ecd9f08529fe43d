#!/usr/bin/env python3
"""Prints a table of x86-64 instructions and modelled cycles an operation, `avx2` beside `avx512`.

It builds benches/trace.rs, traces it under Bochs, and gives each kernel's instructions, in the order
that they ran, to llvm-mca. docs/estimates.md says what it needs.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import bochs

TARGET = "x86_64-unknown-linux-gnu"
MARK = "rowbits_trace_mark"
SAMPLED = 40_000
# By llvm-mca's name, the name in the table.
MODELS = {"znver4": "Zen 4", "icelake-server": "Ice Lake"}
# llvm-mca takes a call for 100 cycles, so calls and returns become jumps.
JUMPS = {r"^(addr32\s+)?callq\s+here": "jmp here", r"^callq": "jmpq", r"^retq$": "jmpq *(%rsp)"}


@dataclass
class Stretch:
    """What ran between two marks: how many instructions, and the addresses of the first ones."""

    count: int = 0
    addresses: list[int] = field(default_factory=list)


class Stepper:
    """Drives the debugger of Bochs, whose clock ticks once an instruction.

    It steps through the start of each stretch, and lets the rest run at full speed.
    """

    def __init__(self, mark: int) -> None:
        self.mark, self.started, self.in_kernel = mark, 0, 0
        self.stretches: list[Stretch] = []
        self.current: Stretch | None = None
        self.is_at_mark = False

    def __call__(self, line: str) -> str:
        if step := re.search(r"\(0\)\.\[\d+\] \[\w+\] \w+:(\w+)", line):
            address = int(step[1], 16)
            if address >> 63:
                self.in_kernel += 1
            elif self.current:
                self.current.addresses.append(address)
        elif "Breakpoint 1" in line:
            self.is_at_mark = True
        elif stop := re.search(r"Next at t=(\d+)", line):
            return self.resume(int(stop[1]))
        return ""

    def resume(self, now: int) -> str:
        is_at_mark, self.is_at_mark = self.is_at_mark, False
        if now == 0:
            return f"lbreak {self.mark:#x}\ncontinue"
        if is_at_mark and not self.current:
            self.current, self.started, self.in_kernel = Stretch(), now, 0
            return f"trace on\nstep {SAMPLED}"
        if is_at_mark and self.current:
            self.current.count = now - self.started - self.in_kernel
            self.stretches.append(self.current)
            self.current = None
        return "trace off\ncontinue"


def build() -> Path:
    """A static program has fixed addresses, and the C library's code in it too."""
    cargo = "cargo rustc -q --release --features records --bench trace --message-format json-render-diagnostics"
    command = f"{cargo} -- -C target-feature=+crt-static -C relocation-model=static"
    messages = subprocess.check_output(command.split(), cwd=Path(__file__).parent).splitlines()
    return next(Path(path) for message in messages if (path := json.loads(message).get("executable")))


def disassemble(binary: Path) -> tuple[dict[int, str], int]:
    """Instructions by address, with every jump made local, and the mark's address."""
    text = subprocess.check_output(["llvm-objdump", "-d", "--no-show-raw-insn", binary], text=True)
    code: dict[int, str] = {}
    for address, line in re.findall(r"^ +([0-9a-f]+):\s+(.*)$", text, re.M):
        instruction = re.sub(r"0x[0-9a-f]+ <.*", "here", line.partition("# ")[0]).strip()
        for pattern, jump in JUMPS.items():
            instruction = re.sub(pattern, jump, instruction)
        code[int(address, 16)] = instruction
    return code, int(re.findall(rf"^([0-9a-f]+) <{MARK}>:", text, re.M)[0], 16)


def trace(binary: Path, only: str, mark: int, kernel: Path) -> list[tuple[str, int, Stretch]]:
    """Each pass's kernel, number of operations and stretch."""
    stepper = Stepper(mark)
    lines: list[str] = []
    # A `rep` instruction would tick once a byte, and llvm-mca does not know how often it repeats.
    tunables = ":".join(f"glibc.cpu.x86_rep_{name}_threshold=0x40000000" for name in ["movsb", "stosb"])
    command = f"GLIBC_TUNABLES={tunables} {shlex.join([str(binary), only, 'avx2', 'avx512'])}"
    if failures := bochs.run(kernel, [binary], [command], 1800, lines.append, stepper):
        sys.exit("\n".join([*lines[-10:], *failures]))
    passes = re.findall(r"^(\S+) avx\d+ (\d+)$", "\n".join(lines), re.M)
    if not passes or len(passes) != len(stepper.stretches):
        sys.exit(f"{len(passes)} kernels ran, and {len(stepper.stretches)} were traced")
    return [(name, int(count), stretch) for (name, count), stretch in zip(passes, stepper.stretches, strict=True)]


def cycles_an_instruction(instructions: list[str], model: str) -> float:
    command = ["llvm-mca", f"-mtriple={TARGET}", f"-mcpu={model}", "-iterations=1", "-all-views=0", "-summary-view"]
    report = subprocess.check_output(command, input="\n".join(["here:", *instructions]), text=True)
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0]) / len(instructions)


def print_table(passes: list[tuple[str, int, Stretch]], code: dict[int, str]) -> None:
    def figures(traced: tuple[str, int, Stretch]) -> tuple[str, list[float]]:
        name, operations, stretch = traced
        instructions = [code[address] for address in stretch.addresses]
        paces = [cycles_an_instruction(instructions, model) for model in MODELS]
        return name, [pace * stretch.count / operations for pace in [1, *paces]]

    rows: dict[str, list[list[float]]] = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, values in pool.map(figures, passes):
            rows.setdefault(name, []).append(values)

    titles = ["Instructions", *(f"{name} cycles" for name in MODELS.values())]
    print("| Kernel |" + "".join(f" {title}, `avx2` | `avx512` | Ratio |" for title in titles))
    print("| --- |" + " ---: |" * 3 * len(titles))
    for name, sides in rows.items():
        cells = [name]
        for before, after in zip(*sides, strict=True):
            cells += [*(f"{value:,.{int(value < 20)}f}" for value in [before, after]), f"{before / after:.2f}"]
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernel", type=Path, help="an x86-64 vmlinuz")
    parser.add_argument("only", nargs="?", default="", help="take only the kernels with this in their name")
    options = parser.parse_args()
    if not options.kernel.is_file():
        parser.error(f"{options.kernel} does not exist")
    binary = build()
    code, mark = disassemble(binary)
    print_table(trace(binary, options.only, mark, options.kernel), code)


if __name__ == "__main__":
    main()
