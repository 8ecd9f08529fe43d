#!/usr/bin/env python3
"""Runs the benchmarks, and rewrites the chart and the tables of docs/performance.md, docs/search.md and README.md.

Usage: report.py [peers] [smith] [backends] [plain] [search] [c]    (all of them by default)
"""

import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from bench_table import ROOT, conditions, markdown, nanoseconds, table_of_gains

PAGE = ROOT / "docs/performance.md"
# The peer does more than these jobs ask, or has a faster route, and the chart has the fairer twin.
FLATTERING = ("go-replay", "go-legal", "go-move-then-0")
# These baselines do other work than the job, and only give it a scale.
YARDSTICKS = ("yardstick", "fill", "magpie's moves")
HEADLINES = {
    "go-legal-table": "Find all legal moves of a 19x19 Go position",
    "go-playout-19": "Play a move of one random 19x19 Go game",
    "go-batch-9": "Play a move of random 9x9 Go games, 1,024 at once",
    "othello-playouts": "Play a move of random Othello games, 256 at once",
}


def run(*command: str, **settings: str) -> list[list[str]]:
    environment = {name: value for name, value in os.environ.items() if name != "RUSTFLAGS"} | settings
    output = subprocess.run(command, cwd=ROOT, env=environment, check=True, text=True, stdout=subprocess.PIPE)
    return [line.split("\t") for line in output.stdout.splitlines()]


def bench(name: str, **settings: str) -> list[list[str]]:
    return run("cargo", "bench", "-q", "--features", "records,search", "--bench", name, **settings)


def chart(rows: list[tuple[str, str, float]]) -> None:
    hidden = [row for row in rows if row[0] in FLATTERING and row[2] >= 1]
    shown = [row for row in rows if row not in hidden]
    panels = {
        "Against code that does the same job": [row for row in shown if row[1] not in YARDSTICKS],
        "Jobs without a rival here, against other work for scale": [row for row in shown if row[1] in YARDSTICKS],
    }
    one, decade, pitch, y = 450, 150, 19, 30
    svg = ['<text x="10" y="20" font-weight="bold">Times as fast as the baseline on one core: the lower of two builds, on a log scale. Red is slower.</text>']
    for title, bars in panels.items():
        svg.append(f'<text x="10" y="{y + 16}" font-style="italic">{title}</text>')
        y += 28
        bottom = y + pitch * len(bars)
        for tick in (0.2, 0.5, 1, 2, 5, 10, 20, 50, 100):
            x = one + decade * math.log10(tick)
            svg.append(f'<path d="M{x:.0f} {y - 4}V{bottom}" stroke="{"#555" if tick == 1 else "#ddd"}"/>')
            svg.append(f'<text x="{x:.0f}" y="{bottom + 16}" text-anchor="middle" fill="#555">{tick}</text>')
        for job, baseline, ratio in bars:
            width = decade * math.log10(ratio)
            color = "#c53030" if ratio < 1 else "#718096" if baseline in YARDSTICKS else "#2b6cb0" if job.startswith("go") else "#2f855a"
            svg.append(f'<text x="10" y="{y + 12}">{job}</text><text x="180" y="{y + 12}" fill="#555">{baseline}</text>')
            svg.append(f'<rect x="{one + min(width, 0):.0f}" y="{y}" width="{abs(width):.0f}" height="14" fill="{color}"/>')
            svg.append(f'<text x="{one + max(width, 0) + 6:.0f}" y="{y + 12}">{ratio:.{2 if ratio < 1 else 1}f}</text>')
            y += pitch
        y += 24
    names = ", ".join(row[0] for row in hidden) or "none"
    svg.append(f'<text x="10" y="{y + 16}" fill="#555">Every loss is shown. Wins left out for a fairer twin: {names}.</text>')
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{y + 28}" font-family="sans-serif" font-size="13">'
    (ROOT / "docs/ratios.svg").write_text("\n".join([start, '<rect width="100%" height="100%" fill="white"/>', *svg, "</svg>\n"]))


def replace_table(page: Path, name: str, text: str) -> None:
    """Replaces the table after the comment `name`, and the line below it that says how it was made."""
    pattern = rf"(?m)^(<!-- {name} -->\n\n)(\|.*\n)+\n.+\n"
    changed, found = re.subn(pattern, lambda old: old[1] + text, page.read_text())
    if found != 1:
        sys.exit(f"{page} has no place for the table {name}")
    page.write_text(changed)


def table(name: str, header: list[str], rows: list[list[str]], labels: int, page: Path = PAGE) -> None:
    info = run("cargo", "run", "-q", "--features", "cli", "--", "info")
    detected = [line.removeprefix("Back end: ") for line, *_ in info if line.startswith("Back end: ")]
    replace_table(page, name, markdown(header, rows, labels, conditions(detected)))


def peers() -> None:
    command = ["cargo", "run", "-q", "--release", "--manifest-path", "benches/peers/Cargo.toml", "--target-dir"]
    native = run(*command, "target/peers-native", RUSTFLAGS="-C target-cpu=native")
    unflagged = run(*command, "target/peers-plain", CARGO_PROFILE_RELEASE_LTO="false", CARGO_PROFILE_RELEASE_CODEGEN_UNITS="16")
    pairs = list(zip(native, unflagged, strict=True))
    rows = [[job, base, nanoseconds(float(a)), nanoseconds(float(b)), ratio, other[4]] for (job, base, a, b, ratio), other in pairs]
    table("peers", ["Job", "Baseline", "Our ns", "Its ns", "Ratio", "Without flags"], rows, 2)
    lower = [min(pair, key=lambda row: float(row[4])) for pair in pairs]
    chart([(job, base, float(ratio)) for job, base, _, _, ratio in lower])
    headlines(lower)


def headlines(results: list[list[str]]) -> None:
    by_job = {job: rest for job, *rest in results}
    rows = []
    for job, words in HEADLINES.items():
        base, ours, _, ratio = by_job[job]
        rows.append([words, f"`{base.removesuffix('+table')}`", nanoseconds(float(ours)), f"{float(ratio):.1f}"])
    table("headlines", ["Job", "Against the Rust library", "Our time (ns)", "Speed-up"], rows, 2, ROOT / "README.md")


def smith() -> None:
    times = {(query, kind, layout): float(time) for query, kind, layout, time in bench("smith")}
    kinds = ["sparse", "finished", "worst"]
    rows = [
        [query, kind, nanoseconds(times[query, kind, "mailbox"])]
        + [
            cell
            for layout in ("point sets", "row-words")
            for cell in (nanoseconds(times[query, kind, layout]), f"{times[query, kind, 'mailbox'] / times[query, kind, layout]:.1f}")
        ]
        for query in ("chain", "reach")
        for kind in kinds
    ]
    table("smith", ["Query", "Board", "Mailbox ns", "Point sets ns", "Gain", "Row-words ns", "Gain"], rows, 2)


def backends() -> None:
    replace_table(PAGE, "backends", table_of_gains([]))


def plain() -> None:
    rows = [[call, nanoseconds(float(a)), nanoseconds(float(b)), f"{float(a) / float(b):.2f}"] for call, a, b in bench("plain")]
    table("plain", ["Call", "Plain ns", "In a task ns", "Plain over task"], rows, 1)


def search() -> None:
    ratios = {(job, change): float(changed) / float(plain) for job, change, changed, plain in bench("search")}
    jobs, changes = (list(dict.fromkeys(names)) for names in zip(*ratios, strict=True))
    rows = [[change.replace("-", " ").capitalize(), *(f"{ratios[job, change]:.2f}" for job in jobs)] for change in changes]
    table("search", ["Change", *jobs], rows, 1, ROOT / "docs/search.md")


def c() -> None:
    with tempfile.TemporaryDirectory() as prefix:
        run("scripts/install-c.sh", prefix)
        libraries = [f"{prefix}/lib/librowbits.a", "-lpthread", "-ldl", "-lm"]
        run("cc", "-O2", "benches/c/timed.c", f"-I{prefix}/include", *libraries, "-o", f"{prefix}/timed")
        table("c", ["Job", "Time from C, over time from Rust"], bench("c_overhead", ROWBITS_TIMED_C=f"{prefix}/timed"), 1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, smith, backends, plain, search, c)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
