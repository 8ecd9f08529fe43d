#!/usr/bin/env python3
"""Turns the benchmarks' output into the chart and tables of the docs.

Usage: report.py chart <docs/peers.tsv >docs/ratios.svg
       report.py peers <docs/peers.tsv
       report.py smith CRITERION_DIR
       report.py backends CRITERION_DIR
"""

import json
import math
import sys
from pathlib import Path

SIDE_JOBS = ("-plain", "-table", "-public-", "-leaves-", "-then-")
YARDSTICKS = ("yardstick", "fill", "one-by-one")


def peer_rows() -> list[list[str]]:
    return [line.rstrip("\n").split("\t") for line in sys.stdin]


def chart() -> None:
    rows = [row for row in peer_rows() if not any(part in row[0] for part in SIDE_JOBS) and row[1] not in YARDSTICKS]
    left, decade, pitch = 290, 190, 22
    bottom = 34 + pitch * len(rows)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{bottom + 26}" font-family="sans-serif" font-size="13">')
    print('<rect width="100%" height="100%" fill="white"/>')
    print('<text x="10" y="20" font-weight="bold">Times as fast as the baseline, on one AVX2 core (log scale)</text>')
    for tick in (1, 2, 5, 10, 20, 50, 100):
        x = left + decade * math.log10(tick)
        print(f'<path d="M{x:.0f} 30V{bottom}" stroke="#ddd"/>')
        print(f'<text x="{x:.0f}" y="{bottom + 16}" text-anchor="middle" fill="#555">{tick}</text>')
    for index, (job, baseline, _, _, ratio) in enumerate(rows):
        y, width = 34 + pitch * index, decade * math.log10(float(ratio))
        color = "#2b6cb0" if job.startswith("go") else "#2f855a"
        print(f'<text x="10" y="{y + 13}">{job}</text><text x="160" y="{y + 13}" fill="#555">{baseline}</text>')
        print(f'<rect x="{left + min(width, 0):.0f}" y="{y}" width="{abs(width):.0f}" height="16" fill="{color}"/>')
        print(f'<text x="{left + max(width, 0) + 6:.0f}" y="{y + 13}">{float(ratio):.1f}</text>')
    print("</svg>")


def table(header: list[str], rows: list[list[str]], labels: int) -> None:
    rule = ["---"] * labels + ["---:"] * (len(header) - labels)
    for row in [header, rule, *rows]:
        print("|", " | ".join(row), "|")


def nanoseconds(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def peers() -> None:
    rows = [[job, base, nanoseconds(float(a)), nanoseconds(float(b)), ratio] for job, base, a, b, ratio in peer_rows()]
    table(["Job", "Baseline", "Our ns", "Its ns", "Ratio"], rows, 2)


def criterion_times(folder: str) -> dict[str, float]:
    """Each benchmark's fastest sample in any saved baseline: other load only ever adds time."""
    times: dict[str, float] = {}
    for path in sorted(Path(folder).glob("**/benchmark.json"), key=lambda path: path.stat().st_mtime):
        name = json.loads(path.read_text())["full_id"]
        samples = json.loads(path.with_name("sample.json").read_text())
        fastest = min(time / count for time, count in zip(samples["times"], samples["iters"], strict=True))
        times[name] = min(times.get(name, fastest), fastest)
    return times


def smith(folder: str) -> None:
    times = criterion_times(folder)
    kinds = ["sparse", "mid", "finished", "worst"]
    layouts = [name.split("/")[3] for name in times if name.startswith("smith/chain/mid/")]
    rows = []
    for query in ("chain", "reach"):
        for layout in sorted(layouts, key=lambda layout: "mrp".index(layout[0])):
            pairs = [(times[f"smith/{query}/{kind}/{layout}"], times[f"smith/{query}/{kind}/mailbox"]) for kind in kinds]
            cells = [f"{ours:,.0f} ns" if layout == "mailbox" else f"{theirs / ours:.1f}x" for ours, theirs in pairs]
            rows.append([query, layout, *cells])
    table(["Query", "Board", "Sparse", "Mid-game", "Finished", "Worst case"], rows, 2)


def backends(folder: str) -> None:
    kernels: dict[str, dict[str, float]] = {}
    for name, time in criterion_times(folder).items():
        if not name.startswith("smith/"):
            kernel, backend = name.split("/")
            kernels.setdefault(kernel, {})[backend] = time
    others = list(next(iter(kernels.values())))[1:]
    rows = [
        [kernel, nanoseconds(times["scalar"]), *(f"{times['scalar'] / times[name]:.1f}x" for name in others)]
        for kernel, times in kernels.items()
    ]
    table(["Kernel", "scalar ns", *others], rows, 1)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["chart"]:
            chart()
        case ["peers"]:
            peers()
        case ["smith", folder]:
            smith(folder)
        case ["backends", folder]:
            backends(folder)
        case _:
            sys.exit(__doc__)
