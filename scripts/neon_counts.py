#!/usr/bin/env python3
"""Counts each kernel's instructions on NEON, rewrites the table of docs/neon.md, and fails if a count
exceeds its budget in benches/neon_budgets.tsv by more than 3%.

It needs the crate's oldest supported Rust with the target aarch64-unknown-linux-gnu, aarch64-linux-gnu-gcc,
qemu-aarch64, and llvm-objdump and llvm-mca from an LLVM that knows the Neoverse V2. `.ci/run neon` installs them.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path

from bench_table import ROOT, TUNE_ALL, compiler, markdown, output_of
from report import replace_table

PAGE = ROOT / "docs/neon.md"
BUDGETS = ROOT / "benches/neon_budgets.tsv"
MANIFEST = f"""
package = {{ name = "trace", edition = "2024" }}
bin = [{{ name = "trace", path = '{ROOT}/benches/trace.rs' }}]
dependencies = {{ rowbits = {{ path = '{ROOT}' }}, fastrand = "2" }}
features = {{ force-backend = ["rowbits/force-backend"], records = ["rowbits/records"] }}
[workspace]
"""
SLACK = 1.03
MARK = "rowbits_trace_mark"
CORES = {"N1": "neoverse-n1", "V2": "neoverse-v2"}
# llvm-mca is slow, so of a long pass it sees so many stretches of so many instructions, evenly spaced.
STRETCHES, STRETCH = 5, 4_000


# What ran between two marks: the addresses of each block's instructions.
Pass = list[range]


@dataclass
class Cost:
    """Of one operation. The cycles are in the order of CORES."""

    instructions: float
    cycles: list[float]


def build(flags: str = "", features: str = "") -> str:
    """Builds benches/trace.rs as a package of its own. `cargo bench` would first build all the tests' dependencies."""
    package = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "neon-counts").resolve()
    package.mkdir(parents=True, exist_ok=True)
    (package / "Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "Cargo.lock", package)
    command = ["cargo", "build", "-q", "--release", "--target", "aarch64-unknown-linux-gnu", "--features", features]
    command += ["--manifest-path", str(package / "Cargo.toml"), "--message-format", "json-render-diagnostics"]
    settings = {
        # A static program has no loader to trace, and its memcpy is in its own disassembly.
        "RUSTFLAGS": f"-C target-feature=+crt-static {flags}",
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
    }
    messages = subprocess.check_output(command, cwd=ROOT, env=os.environ | settings, text=True).splitlines()
    return str(next(message["executable"] for message in map(json.loads, messages) if message.get("executable")))


def disassemble(binary: str) -> tuple[dict[int, str], int]:
    """Instructions by address, and the mark's address. llvm-mca follows no calls, so they become jumps."""
    text = subprocess.check_output(["llvm-objdump", "-d", "--no-show-raw-insn", binary], text=True)
    code = {}
    for address, instruction in re.findall(r"^ +([0-9a-f]+):\s+(.*)$", text, re.M):
        instruction = re.sub(r"0x[0-9a-f]+ <.*", "here", instruction.split("//")[0])
        code[int(address, 16)] = re.sub(r"^ret$", "br x30", re.sub(r"^bl(r?)\b", r"b\1", instruction))
    return code, int(re.findall(rf"^([0-9a-f]+) <{MARK}>:", text, re.M)[0], 16)


def trace(binary: str, mark: int, environment: dict[str, str]) -> tuple[list[Pass], list[str]]:
    """The passes, and the line that the program printed for each.

    QEMU lists a block's instructions once, when it translates them, and names the block each time it runs.
    """
    # The default CPU would get a memcpy with SVE. The name and the environment decide how the stack is aligned.
    qemu = [shutil.which("qemu-aarch64") or "qemu-aarch64", "-cpu", "neoverse-n1", "-0", "trace"]
    blocks: dict[int, range] = {}
    passes: list[Pass] = []
    is_marked, translated = False, 0
    with tempfile.TemporaryFile("w+") as printed:
        command = [*qemu, "-d", "in_asm,exec,nochain", binary]
        process = subprocess.Popen(command, stdout=printed, stderr=subprocess.PIPE, env=environment)
        assert process.stderr
        for line in process.stderr:
            if line.startswith(b"Trace"):
                address = int(line.split(b"/", 2)[1], 16)
                if translated:
                    blocks[address], translated = range(address, address + 4 * translated, 4), 0
                if address == mark:
                    is_marked = not is_marked
                    passes += [[]] if is_marked else []
                elif is_marked:
                    passes[-1].append(blocks[address])
            elif line.startswith(b"OBJD-T:"):
                # A QEMU without a disassembler prints a block in hexadecimal.
                translated += len(line.split()[1]) // 8
            elif line.startswith(b"0x") and not line.rstrip().endswith(b":"):
                translated += 1
        if process.wait() != 0:
            sys.exit("the traced program failed")
        printed.seek(0)
        return passes, printed.read().splitlines()


def sample(ran: Pass) -> list[int]:
    """The addresses of the instructions that llvm-mca is to see."""
    starts = [len(ran) * stretch // STRETCHES for stretch in range(STRETCHES + 1)]
    parts = (chain.from_iterable(ran[start:end]) for start, end in pairwise(starts))
    return [address for part in parts for address in islice(part, STRETCH)]


def cycles_an_instruction(instructions: list[str], core: str) -> float:
    command = ["llvm-mca", "-mtriple=aarch64", f"-mcpu={core}", "-iterations=1", "-all-views=0", "-summary-view"]
    report = subprocess.check_output(command, input="here:\n" + "\n".join(instructions), text=True)
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0]) / len(instructions)


def measure(binary: str, **environment: str) -> dict[str, Cost]:
    code, mark = disassemble(binary)
    costs = {}
    for ran, line in zip(*trace(binary, mark, environment), strict=True):
        name, operations = line.split()
        each, listing = sum(map(len, ran)) / int(operations), [code[address] for address in sample(ran)]
        costs[name] = Cost(each, [each * cycles_an_instruction(listing, core) for core in CORES.values()])
    return dict(sorted(costs.items()))


def figure(value: float) -> str:
    return f"{value:,.{int(value < 100)}f}"


def write_table(costs: dict[str, Cost]) -> None:
    header = ["Kernel", "Instructions", *(f"Estimated cycles, {core}" for core in CORES)]
    rows = [[name, figure(cost.instructions), *map(figure, cost.cycles)] for name, cost in costs.items()]
    model = re.findall(r"LLVM version (\d+)", output_of("llvm-mca", "--version"))[0]
    note = f"Counted with {compiler()}, and modelled by LLVM {model}."
    replace_table(PAGE, "counts", markdown(header, rows, 1, note))


def over_budget(costs: dict[str, Cost]) -> list[str]:
    budgets = {name: float(budget) for name, budget in map(str.split, BUDGETS.read_text().splitlines())}
    faults = [f"{name} has a budget or a count, but not both" for name in sorted(budgets.keys() ^ costs.keys())]
    for name, cost in costs.items():
        if name in budgets and cost.instructions > SLACK * budgets[name]:
            faults.append(f"{name} takes {figure(cost.instructions)} instructions, for {figure(budgets[name])}")
    return faults


def print_gains() -> None:
    binary = build(TUNE_ALL, "force-backend")
    scalar, neon = (measure(binary, ROWBITS_FORCE_BACKEND=name) for name in ("scalar", "neon"))
    rows = [
        [name, *(f"{slow / fast:.1f}" for slow, fast in zip(scalar[name].cycles, cost.cycles, strict=True))]
        for name, cost in neon.items()
        # These two ignore a forced back end.
        if name not in ("set-shift", "set-dilate")
    ]
    header = ["Kernel", *(f"Estimated gain, {core}" for core in CORES)]
    print(markdown(header, rows, 1, "These are `scalar`'s estimated cycles divided by NEON's."))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--accept", action="store_true", help="make the counts the new budgets")
    parser.add_argument("--gains", action="store_true", help="only print the gains over scalar, after a long build")
    arguments = parser.parse_args()
    pinned = re.findall(r'^rust-version = "(.*)"', Path(ROOT, "Cargo.toml").read_text(), re.M)[0]
    if compiler() != f"Rust {pinned}.0":
        sys.exit(f"the budgets are for Rust {pinned}.0, and this is {compiler()}")
    # An llvm-mca that lacks a model fails here, and not after the build.
    for core in CORES.values():
        cycles_an_instruction(["nop"], core)

    if arguments.gains:
        print_gains()
        return
    costs = measure(build())
    write_table(costs)
    if arguments.accept:
        BUDGETS.write_text("".join(f"{name}\t{cost.instructions:.1f}\n" for name, cost in costs.items()))
    if faults := over_budget(costs):
        sys.exit("\n".join([*faults, "If that is intended, `scripts/neon_counts.py --accept` rewrites the budgets."]))
    print(f"{len(costs)} kernels are within their budgets")


if __name__ == "__main__":
    main()
