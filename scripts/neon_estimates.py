#!/usr/bin/env python3
"""Rewrites the table of docs/neon.md: instructions and modelled cycles an operation, scalar beside NEON.

It traces benches/trace.rs under QEMU, and gives each kernel's instructions, in the order that they
ran, to llvm-mca. The model has no cache misses and no mispredictions.

Usage: neon_estimates.py
It needs Rust for aarch64-unknown-linux-gnu, aarch64-linux-gnu-gcc, qemu-aarch64, llvm-objdump, and an
llvm-mca that knows the Neoverse V2.
"""

import json
import os
import re
import subprocess
import sys
import tempfile

from bench_table import ROOT, TUNE_ALL, compiler, markdown, output_of
from report import replace_table

MODELLED = 40_000
MARK = "rowbits_trace_mark"


def build() -> str:
    command = ["cargo", "bench", "--no-run", "--target", "aarch64-unknown-linux-gnu", "--bench", "trace"]
    command += ["--target-dir", "target/neon-estimates", "--message-format", "json-render-diagnostics"]
    settings = {"RUSTFLAGS": TUNE_ALL, "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc"}
    messages = subprocess.check_output(command, cwd=ROOT, env=os.environ | settings, text=True).splitlines()
    return next(message["executable"] for message in map(json.loads, messages) if message.get("executable"))


def disassemble(binary: str) -> tuple[dict[int, str], int]:
    """Instructions by address, with every jump made local, and the mark's address."""
    text = subprocess.check_output(["llvm-objdump", "-d", "--no-show-raw-insn", binary], text=True)
    code: dict[int, str] = {}
    for address, instruction in re.findall(r"^ +([0-9a-f]+):\s+(.*)$", text, re.M):
        instruction = re.sub(r"0x[0-9a-f]+ <.*", "here", instruction.split("//")[0])
        code[int(address, 16)] = re.sub(r"^ret$", "br x30", re.sub(r"^bl(r?)\b", r"b\1", instruction))
    return code, int(re.findall(rf"^([0-9a-f]+) <{MARK}>:", text, re.M)[0], 16)


def trace(binary: str, mark: int) -> tuple[list[tuple[int, list[int]]], list[str]]:
    """For each marked stretch its length and first addresses, and the program's own lines."""
    usage = subprocess.run(["qemu-aarch64", "-h"], capture_output=True, text=True).stdout
    one_by_one = "-one-insn-per-tb" if "one-insn-per-tb" in usage else "-singlestep"
    command = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", one_by_one, "-d", "nochain,exec", binary]
    stretches: list[tuple[int, list[int]]] = []
    with tempfile.TemporaryFile("w+") as names:
        qemu = subprocess.Popen(command, stdout=names, stderr=subprocess.PIPE)
        assert qemu.stderr
        base, count, inside = None, 0, False
        addresses: list[int] = []
        for line in qemu.stderr:
            if line.endswith(f"{MARK}\n".encode()):
                address = int(line.split(b"/")[1], 16)
                base = address - mark if base is None else base
                if address - base == mark:
                    if inside:
                        stretches.append((count, addresses))
                    count, addresses, inside = 0, [], not inside
            elif inside and base is not None:
                count += 1
                if count <= MODELLED:
                    addresses.append(int(line.split(b"/")[1], 16) - base)
        if qemu.wait() != 0:
            sys.exit("the traced program failed")
        names.seek(0)
        return stretches, names.read().splitlines()


def cycles_an_instruction(instructions: list[str]) -> float:
    options = ["-mtriple=aarch64", "-mcpu=neoverse-v2", "-iterations=1", "-all-views=0", "-summary-view"]
    report = subprocess.run(
        ["llvm-mca", *options], input="here:\n" + "\n".join(instructions), stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0]) / len(instructions)


def main() -> None:
    if len(sys.argv) != 1:
        sys.exit(__doc__)
    # An llvm-mca that lacks the model fails here, and not after the long trace.
    cycles_an_instruction(["nop"])
    binary = build()
    code, mark = disassemble(binary)
    stretches, names = trace(binary, mark)
    rows: dict[str, list[tuple[float, float]]] = {}
    for (count, addresses), line in zip(stretches, names, strict=True):
        name, _, operations = line.split()
        instructions = count / int(operations)
        pace = cycles_an_instruction([code[address] for address in addresses if address in code])
        rows.setdefault(name, []).append((instructions, instructions * pace))
    cells = []
    for name, (scalar, neon) in sorted(rows.items()):
        figures = (scalar[0], neon[0], scalar[1], neon[1])
        cells.append([name, *(f"{value:,.{int(value < 20)}f}" for value in figures), f"{scalar[1] / neon[1]:.1f}"])
    header = ["Kernel", "Instructions, scalar", "NEON", "Estimated cycles, scalar", "NEON", "Estimated gain"]
    model = re.findall(r"LLVM version (\d+)", output_of("llvm-mca", "--version"))[0]
    note = f"Estimated with {compiler()} and LLVM {model}'s model."
    replace_table(ROOT / "docs/neon.md", "estimates", markdown(header, cells, 1, note))


if __name__ == "__main__":
    main()
