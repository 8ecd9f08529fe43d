#!/usr/bin/env python3
"""Times every kernel on each back end of this CPU, and prints a Markdown table of nanoseconds and gains.

Usage: bench_table.py [FILTER] [CRITERION_OPTION...]
Criterion's own results for the last pass stay in target/bench-table/criterion, until the next run.
"""

from __future__ import annotations

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "target/bench-table"
RESULTS = BUILD / "criterion"
# By default `scalar` and `portable` give up speed for a shorter build, which would inflate every gain.
TUNE_ALL = "--cfg rowbits_tune_all"
# Other load slows a shared machine for seconds at a time, so each kernel is timed in passes, minutes apart.
PASSES = 4
BRIEFLY = ["--measurement-time", "0.15"]
CARGO_BENCH = ["cargo", "bench", "--features", "records", "--bench", "kernels", "--target-dir", str(BUILD), "--"]


def output_of(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True, env=os.environ | {"LC_ALL": "C"}).strip()


def cpu() -> str:
    """The maker's name, which a virtual machine may blur, and the compiler's name for the design."""
    if platform.system() == "Linux":
        names = re.findall(r"Model name:\s*(.*)", output_of("lscpu"))
    elif platform.system() == "Darwin":
        names = [output_of("sysctl", "-n", "machdep.cpu.brand_string")]
    else:
        names = [platform.processor()]
    designs = re.findall(r"\(currently ([\w-]+)\)", output_of("rustc", "--print", "target-cpus"))
    return " ".join([*names[:1], *(f"(`{design}`)" for design in designs[:1])])


def compiler() -> str:
    return f"Rust {output_of('rustc', '--version').split()[1]}"


def conditions(backends: list[str]) -> str:
    games = "real" if "ROWBITS_CORPUS" in os.environ else "generated"
    names = ", ".join(f"`{name}`" for name in backends)
    return f"Measured on one core of {cpu()}, on {names}, with {compiler()} and {games} games."


def nanoseconds(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def markdown(header: list[str], rows: list[list[str]], labels: int, note: str) -> str:
    """A table whose columns after the first `labels` are numbers, and a line below it."""
    rule = ["---"] * labels + ["---:"] * (len(header) - labels)
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *rows]) + f"\n{note}\n"


def run_criterion(command: list[str]) -> None:
    shutil.rmtree(RESULTS, ignore_errors=True)
    environment = os.environ | {"RUSTFLAGS": TUNE_ALL, "CRITERION_HOME": str(RESULTS)}
    if subprocess.run(command, cwd=ROOT, env=environment, stdout=sys.stderr).returncode != 0:
        sys.exit("the benchmarks failed")


def fastest_samples() -> dict[str, dict[str, float]]:
    """Nanoseconds by kernel and back end. Other load only ever adds time, so the fastest sample counts."""
    kernels: dict[str, dict[str, float]] = {}
    for path in sorted(RESULTS.glob("*/*/new/sample.json")):
        kernel, backend = path.parts[-4:-2]
        samples = json.loads(path.read_text())
        times = [time / samples["iters"][index] for index, time in enumerate(samples["times"])]
        kernels.setdefault(kernel, {})[backend] = min(times)
    return kernels


def cells(times: dict[str, float], backend: str) -> list[str]:
    """A back end's time and its gain over `scalar`, each blank if it was not measured."""
    if backend not in times:
        return ["", ""]
    return [nanoseconds(times[backend]), f"{times['scalar'] / times[backend]:.1f}" if "scalar" in times else ""]


def table_of_gains(arguments: list[str], program: list[str] = CARGO_BENCH, passes: int = PASSES) -> str:
    kernels: dict[str, dict[str, float]] = {}
    briefly = [] if any("--measurement-time" in word for word in arguments) else BRIEFLY
    for _ in range(passes):
        run_criterion([*program, *briefly, *arguments])
        for kernel, times in fastest_samples().items():
            best = kernels.setdefault(kernel, {})
            best.update({backend: min(time, best.get(backend, time)) for backend, time in times.items()})
    if not kernels:
        sys.exit("no benchmark was timed")
    backends = {backend for times in kernels.values() for backend in times}
    ordered = sorted(backends, key=lambda name: (name != "scalar", name != "portable", name))
    others = [name for name in ordered if name != "scalar"]
    header = ["Kernel", "scalar ns", *(title for name in others for title in (f"{name} ns", "Gain"))]
    rows = [
        [kernel, cells(times, "scalar")[0], *(cell for name in others for cell in cells(times, name))]
        for kernel, times in kernels.items()
    ]
    return markdown(header, rows, 1, conditions(ordered))


if __name__ == "__main__":
    if {"-h", "--help"} & set(sys.argv):
        print(__doc__, end="")
    else:
        print(table_of_gains(sys.argv[1:]), end="")
