#!/usr/bin/env python3
"""Runs the benchmarks, and rewrites the tables and the chart of docs/performance.md, and the README's figures.

Usage: report.py [--build-only | --no-build] [--once] [PART...]

The parts are peers, smith, backends, plain, own-kernels, c, search, train, solver, python and first-build: all of them by default.
Building first lets you measure later, when the machine is quiet. --once runs on little data, to try this script.
`solver` needs ROWBITS_CORPUS. `python` times the package that this Python has installed, with its group `bench`.
Most tables name their own jobs, so to publish another, add its row to the page.
"""

import json
import math
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench_table import ROOT, TUNE_ALL, compiler, conditions, cpu, markdown, nanoseconds, table_of_gains

PAGE, README = ROOT / "docs/performance.md", ROOT / "README.md"
BUILD = ROOT / "target/report"
PROGRAMS = BUILD / "programs"
ONCE = ["--once"] if "--once" in sys.argv else []
# These baselines do other work than the job, and only give it a scale.
YARDSTICKS = ("yardstick", "fill", "magpie's moves")
INLINE_OTHELLO = ["-DROWBITS_INLINE_OTHELLO", "-march=native", "-fno-tree-slp-vectorize"]
HEADLINES = {
    "go-legal-table": "Find all legal moves of a 19x19 Go position",
    "go-playout-19": "Play a move of one random 19x19 Go game",
    "go-batch-9": "Play a move of random 9x9 Go games, 1,024 at once",
    "othello-playouts": "Play a move of random Othello games, 256 at once",
}


def run(*command: str | Path, **settings: str) -> list[list[str]]:
    environment = {name: value for name, value in os.environ.items() if name != "RUSTFLAGS"} | settings
    output = subprocess.run(command, cwd=ROOT, env=environment, check=True, text=True, stdout=subprocess.PIPE)
    return [line.split("\t") for line in output.stdout.splitlines()]


def cargo_build(name: str, *arguments: str, **settings: str) -> None:
    """Makes a release build, and copies its programs to PROGRAMS/name, where no later build changes them."""
    command = ["cargo", "build", "--release", "--message-format=json-render-diagnostics", "--target-dir", BUILD / name]
    (PROGRAMS / name).mkdir(parents=True, exist_ok=True)
    for line, *_ in run(*command, *arguments, **settings):
        if (made := json.loads(line)).get("executable"):
            shutil.copy(made["executable"], PROGRAMS / name / made["target"]["name"])


def build(parts: list[str]) -> None:
    benches = [f"--bench={name}" for name in ("smith", "plain", "own_kernel", "c_overhead", "search", "train")]
    cargo_build("default", "--features=cli,train", "--bins", *benches)
    if "peers" in parts:
        manifest = "--manifest-path=benches/peers/Cargo.toml"
        cargo_build("native", manifest, RUSTFLAGS="-C target-cpu=native")
        cargo_build("unflagged", manifest, CARGO_PROFILE_RELEASE_LTO="false", CARGO_PROFILE_RELEASE_CODEGEN_UNITS="16")
    if "backends" in parts:
        cargo_build("tuned", "--features=records", "--bench=kernels", RUSTFLAGS=TUNE_ALL)
    if "c" in parts:
        prefix = BUILD / "prefix"
        run("scripts/install-c.sh", prefix, CARGO_TARGET_DIR=str(BUILD / "c"))
        libraries = [f"{prefix}/lib/librowbits.a", "-lpthread", "-ldl", "-lm"]
        for name, flags in {"timed-c": [], "timed-c-inlined": INLINE_OTHELLO}.items():
            run("cc", "-O2", *flags, "benches/c/timed.c", f"-I{prefix}/include", *libraries, "-o", PROGRAMS / name)


def bench(name: str, *arguments: str, **settings: str) -> list[list[str]]:
    return run(PROGRAMS / "default" / name, *arguments, *ONCE, **settings)


def chart(rows: list[tuple[str, str, float]]) -> None:
    panels = {
        "Against code that does the same job": [row for row in rows if row[1] not in YARDSTICKS],
        "Jobs without a rival here, against other work for scale": [row for row in rows if row[1] in YARDSTICKS],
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
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="880" height="{y + 4}" font-family="sans-serif" font-size="13">'
    (ROOT / "docs/ratios.svg").write_text("\n".join([start, '<rect width="100%" height="100%" fill="white"/>', *svg, "</svg>\n"]))


def replace_table(page: Path, name: str, text: str) -> None:
    """Replaces the table after the comment `name`, and the line below it that says how it was made."""
    pattern = rf"(?m)^(<!-- {name} -->\n\n)(\|.*\n)+\n.+\n"
    changed, found = re.subn(pattern, lambda old: old[1] + text, page.read_text())
    if found != 1:
        sys.exit(f"{page} has no place for the table {name}")
    page.write_text(changed)


def detected() -> str:
    return json.loads(run(PROGRAMS / "default/rowbits", "--json", "info")[0][0])["backend"]


def table(name: str, header: list[str], rows: list[list[str]], labels: int, page: Path = PAGE, note: str = "") -> None:
    replace_table(page, name, markdown(header, rows, labels, note or conditions([detected()])))


def lines_of(name: str) -> list[list[str]]:
    """The cells of the table after the comment `name`: its header, its rule, and then its rows."""
    lines = PAGE.read_text().split(f"<!-- {name} -->\n\n")[1].split("\n\n")[0].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def jobs_of(name: str) -> list[str]:
    return [re.search(r"[\w-]+", row[0])[0] for row in lines_of(name)[2:]]


def fill(name: str, results: dict[str, list[str]], note: str = "") -> None:
    """Replaces the last cells of each row by its job's results, and keeps the words before them."""
    header, rule, *rows = lines_of(name)
    rows = [row[: -len(results[job])] + results[job] for row, job in zip(rows, jobs_of(name))]
    table(name, header, rows, rule.count("---"), note=note)


def peers() -> None:
    jobs = jobs_of("peers") + jobs_of("scales")
    native, unflagged = (
        {job: rest for job, *rest in run(PROGRAMS / name / "rowbits-peers", "--only=" + ",".join(jobs), *ONCE)}
        for name in ("native", "unflagged")
    )
    results = {job: [base, nanoseconds(float(ours)), ratio, unflagged[job][3]] for job, (base, ours, _, ratio) in native.items()}
    fill("peers", results)
    fill("scales", results)
    lower = {job: min(native[job], unflagged[job], key=lambda row: float(row[3])) for job in jobs}
    chart([(job, base, float(ratio)) for job, (base, _, _, ratio) in lower.items()])
    rows = []
    for job, words in HEADLINES.items():
        base, ours, _, ratio = lower[job]
        rows.append([words, f"`{base.removesuffix('+table')}`", nanoseconds(float(ours)), f"{float(ratio):.1f}"])
    table("headlines", ["Job", "Against the Rust library", "Our time (ns)", "Speed-up"], rows, 2, README)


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
    kernels = jobs_of("backends")[: 1 if ONCE else None]
    program = [str(PROGRAMS / "tuned/kernels"), "--bench"]
    replace_table(PAGE, "backends", table_of_gains([f"^({'|'.join(kernels)})/"], program, 1 if ONCE else 4))


def plain() -> None:
    fill("plain", {call: [nanoseconds(float(a)), nanoseconds(float(b)), f"{float(a) / float(b):.2f}"] for call, a, b, *_ in bench("plain")})


def own_kernels() -> None:
    ways = ["task on avx2, run-time size", f"task on {detected()}, run-time size", "no task, run-time size"]
    results = {}
    for job in jobs_of("own-kernels"):
        lines = {way: (ns, ratio) for _, way, ns, ratio in bench("own_kernel", job)}
        if "hand-written AVX2" not in lines:
            return print("own-kernels needs AVX2, so its table stays as it is", file=sys.stderr)
        results[job] = [nanoseconds(float(lines["hand-written AVX2"][0])), *(lines[way][1] for way in ways)]
    fill("own-kernels", results, conditions([detected()]).replace("real games", "random boards"))


def c() -> None:
    ratios = bench("c_overhead", ROWBITS_TIMED_C=str(PROGRAMS / "timed-c"))
    inlined = dict(bench("c_overhead", "othello", ROWBITS_TIMED_C=str(PROGRAMS / "timed-c-inlined")))
    table("c", lines_of("c")[0], [[job, ratio, inlined.get(job, "")] for job, ratio in ratios], 1)


def search() -> None:
    def ratio(job: str, change: str) -> str:
        (_, _, changed, unchanged), *_ = bench("search", f"{job}/{change}")
        return f"{float(changed) / float(unchanged):.2f}"

    jobs = lines_of("search")[0][1:]
    results = {change: [ratio(job, change) for job in jobs] for change in jobs_of("search")}
    fill("search", results, conditions([detected()]).replace("one core of ", ""))


def train() -> None:
    figures = {name: f"{float(figure):,.0f}" for name, figure in bench("train")}
    note = conditions([detected()]).replace("real games", "generated games")
    fill("train", {job: [figures[f"{job}/{what}"] for what in ("add", "sample", "records", "bytes")] for job in jobs_of("train")}, note)


def solver() -> None:
    if "ROWBITS_CORPUS" not in os.environ:
        sys.exit("the solver's problems are in ROWBITS_CORPUS")
    problems = Path(os.environ["ROWBITS_CORPUS"], "othello/fforum-40-59.obf").read_text().splitlines()
    rows = []
    for number, problem in enumerate(problems[: 1 if ONCE else 10], 40):
        command = [PROGRAMS / "default/rowbits", "--json", "othello", "solve", "--threads"]
        one, two = (json.loads(subprocess.check_output([*command, threads], input=problem, text=True)) for threads in "12")
        if not one["value"] == two["value"] == int(re.search(r":([-+]?\d+)", problem)[1]):
            sys.exit(f"problem {number} has another value than the published one")
        figures = [f"{one['nodes'] / 1e6:.0f}", f"{one['seconds']:.2f}", f"{one['seconds'] / two['seconds']:.2f}"]
        rows.append([str(number), str(problem[:64].count("-")), *figures])
    table("solver", lines_of("solver")[0], rows, 0, note=f"Measured on {cpu()}, on `{detected()}`, with {compiler()}.")


def python() -> None:
    results = {}
    # Each job's fastest baseline comes first.
    for job, base, ours, _, ratio in run(sys.executable, "python/benches/peers.py", *ONCE):
        results.setdefault(job, [base, nanoseconds(float(ours)), ratio])
    # JAX would give mctx every core.
    one_core = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
    lines = run(*one_core, sys.executable, "python/benches/search.py", "go-search-9", "mctx", *ONCE)
    times = {job: float(ns) for job, ns in lines}
    results["go-search-9"] = ["mctx on Pgx", nanoseconds(times["go-search-9"]), f"{times['mctx-search-9'] / times['go-search-9']:.2f}"]
    fill("python", results, conditions([detected()]).replace("one core of ", "").replace(" with ", f" with Python {platform.python_version()}, "))


def first_build() -> None:
    """The README's first command in an empty folder, without the downloads."""
    run("cargo", "fetch", "--locked")
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        what = ["-p", "cfg-if"] if ONCE else ["--features", "cli"]
        run("cargo", "build", "-q", "--release", *what, "--target-dir", folder, CARGO_BUILD_JOBS="2")
        seconds = 5 * math.ceil((time.perf_counter() - start) / 5)
    sentence = (
        f"The first build takes about {seconds} seconds on two cores of {cpu()}, since each kernel is compiled for several instruction sets."
    )
    changed, found = re.subn(r"(<!-- first-build -->\n\n).+", lambda old: old[1] + sentence, README.read_text())
    if found != 1:
        sys.exit(f"{README} has no place for the first build")
    README.write_text(changed)


if __name__ == "__main__":
    known = {part.__name__.replace("_", "-"): part for part in (peers, smith, backends, plain, own_kernels, c, search, train, solver, python, first_build)}
    parts = [word for word in sys.argv[1:] if word not in ("--build-only", "--no-build", "--once")] or list(known)
    if not set(parts) <= set(known):
        sys.exit(__doc__)
    if "--no-build" not in sys.argv:
        build(parts)
    if "--build-only" not in sys.argv:
        for name in parts:
            known[name]()
