#!/usr/bin/env python3
"""Runs the benchmarks, and rewrites the chart and the tables of docs/performance.md.

Usage: report.py [peers] [smith] [backends] [plain] [c]    (all of them by default)
"""

import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/performance.md"
# The peer does more than these jobs ask, or has a faster route, and the chart has the fairer twin.
FLATTERING = ("go-replay", "go-legal", "go-move-then-0")
YARDSTICKS = ("yardstick", "fill", "one-by-one", "liberties_after", "magpie's moves")


def run(*command: str, **settings: str) -> list[list[str]]:
    environment = {name: value for name, value in os.environ.items() if name != "RUSTFLAGS"} | settings
    output = subprocess.run(command, cwd=ROOT, env=environment, check=True, text=True, stdout=subprocess.PIPE)
    return [line.split("\t") for line in output.stdout.splitlines()]


def bench(name: str, **settings: str) -> list[list[str]]:
    return run("cargo", "bench", "-q", "--features", "records", "--bench", name, **settings)


def chart(rows: list[tuple[str, str, float]]) -> None:
    rows = [row for row in rows if row[0] not in FLATTERING and row[1] not in YARDSTICKS]
    one, decade, pitch = 450, 150, 19
    bottom = 34 + pitch * len(rows)
    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{bottom + 26}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="20" font-weight="bold">Times as fast as the baseline on one core, the lower of two builds (log scale)</text>',
    ]
    for tick in (0.2, 0.5, 1, 2, 5, 10, 20, 50, 100):
        x = one + decade * math.log10(tick)
        svg.append(f'<path d="M{x:.0f} 30V{bottom}" stroke="{"#555" if tick == 1 else "#ddd"}"/>')
        svg.append(f'<text x="{x:.0f}" y="{bottom + 16}" text-anchor="middle" fill="#555">{tick}</text>')
    for index, (job, baseline, ratio) in enumerate(rows):
        y, width = 34 + pitch * index, decade * math.log10(ratio)
        color = "#c53030" if ratio < 1 else "#2b6cb0" if job.startswith("go") else "#2f855a"
        svg.append(f'<text x="10" y="{y + 12}">{job}</text><text x="170" y="{y + 12}" fill="#555">{baseline}</text>')
        svg.append(f'<rect x="{one + min(width, 0):.0f}" y="{y}" width="{abs(width):.0f}" height="14" fill="{color}"/>')
        svg.append(f'<text x="{one + max(width, 0) + 6:.0f}" y="{y + 12}">{ratio:.{2 if ratio < 1 else 1}f}</text>')
    (ROOT / "docs/ratios.svg").write_text("\n".join([*svg, "</svg>\n"]))


def table(name: str, header: list[str], rows: list[list[str]], labels: int) -> None:
    rule = ["---"] * labels + ["---:"] * (len(header) - labels)
    lines = "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *rows])
    page, found = re.subn(rf"(?m)^(<!-- {name} -->\n\n)(\|.*\n)*", lambda old: old[1] + lines, PAGE.read_text())
    if found != 1:
        sys.exit(f"{PAGE} has no place for the table {name}")
    PAGE.write_text(page)


def nanoseconds(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def peers() -> None:
    command = ["cargo", "run", "-q", "--release", "--manifest-path", "benches/peers/Cargo.toml", "--target-dir"]
    native = run(*command, "target/peers-native", RUSTFLAGS="-C target-cpu=native")
    unflagged = run(*command, "target/peers-plain", CARGO_PROFILE_RELEASE_LTO="false", CARGO_PROFILE_RELEASE_CODEGEN_UNITS="16")
    pairs = list(zip(native, unflagged, strict=True))
    rows = [[job, base, nanoseconds(float(a)), nanoseconds(float(b)), ratio, other[4]] for (job, base, a, b, ratio), other in pairs]
    table("peers", ["Job", "Baseline", "Our ns", "Its ns", "Ratio", "Without flags"], rows, 2)
    chart([(a[0], a[1], min(float(a[4]), float(b[4]))) for a, b in pairs])


def smith() -> None:
    times = {(query, kind, layout): float(time) for query, kind, layout, time in bench("smith")}
    kinds = ["sparse", "finished", "worst"]
    rows = [
        [query, layout, *(f"{times[query, kind, 'mailbox'] / times[query, kind, layout]:.1f}" for kind in kinds)]
        for query in ("chain", "reach")
        for layout in ("point sets", "row-words")
    ]
    table("smith", ["Query", "Layout", "Sparse", "Finished", "Worst case"], rows, 2)


def backends() -> None:
    kernels: dict[str, dict[str, float]] = {}
    for kernel, backend, time in bench("kernels"):
        kernels.setdefault(kernel, {})[backend] = float(time)
    others = list(next(iter(kernels.values())))[1:]
    cells = [[kernel, *(f"{times['scalar'] / times[name]:.1f}" for name in others)] for kernel, times in kernels.items()]
    half = (len(cells) + 1) // 2
    rows = [left + right for left, right in zip(cells[:half], [*cells[half:], [""] * len(cells[0])])]
    table("backends", ["Kernel", *others] * 2, rows, 2 * len(cells[0]))


def plain() -> None:
    rows = [[call, nanoseconds(float(a)), nanoseconds(float(b)), f"{float(a) / float(b):.2f}"] for call, a, b in bench("plain")]
    table("plain", ["Call", "Plain ns", "In a task ns", "Plain over task"], rows, 1)


def c() -> None:
    with tempfile.TemporaryDirectory() as prefix:
        run("scripts/install-c.sh", prefix)
        libraries = [f"{prefix}/lib/librowbits.a", "-lpthread", "-ldl", "-lm"]
        run("cc", "-O2", "benches/c/timed.c", f"-I{prefix}/include", *libraries, "-o", f"{prefix}/timed")
        table("c", ["Job", "Time from C, over time from Rust"], bench("c_overhead", ROWBITS_TIMED_C=f"{prefix}/timed"), 1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, smith, backends, plain, c)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
