#!/usr/bin/env python3
"""Runs shell commands on an emulated CPU with AVX-512, in one boot of Linux under Bochs.

It passes their output on, and fails if any of them fails, hangs or does not run. They start in
this folder, without this environment, and see only BusyBox and the copied files. .ci/setup lists
the Debian packages that it needs, and fetches a kernel.
"""

import argparse
import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path

# Linux hangs on these features as Bochs has them, or turns AVX off.
BROKEN = "fsrm,xsaves,xsavec,pku,aperfmperf,tsc_deadline_timer"
LINUX = f"console=ttyS0,115200 loglevel=3 nokaslr mitigations=off cryptomgr.notests panic=-1 clearcpuid={BROKEN}"
ISOLINUX = f"default linux\nlabel linux\nkernel /kernel\nappend initrd=/files {LINUX}\n"
BOCHSRC = """cpu: model=tigerlake, ips=100000000
memory: guest=1024, host=1024
clock: sync=none
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
panic: action=fatal
log: log
"""
STATUS = "bochs.py: exit status "


def copy(path: Path, root: Path) -> None:
    """Copies a file or a folder, and its programs' shared libraries, to the same places under `root`."""
    files = [file for file in [path, *path.rglob("*")] if file.is_file()]
    programs = [file for file in files if os.access(file, os.X_OK)]
    libraries = subprocess.run(["ldd", *programs], capture_output=True, text=True).stdout
    for file in {*map(os.path.abspath, files), *re.findall(r"^\t(?:\S+ => )?(/.*) \(0x", libraries, re.M)}:
        place = root / file.lstrip("/")
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, place)


def make_disc(folder: Path, kernel: Path, files: Sequence[Path], commands: Sequence[str]) -> None:
    root, disc = folder / "root", folder / "disc"
    for empty in [disc, *(root / name for name in ["bin", "dev", "proc", "tmp", os.getcwd().lstrip("/")])]:
        empty.mkdir(parents=True, exist_ok=True)
    for path in [Path("/bin/busybox"), *files]:
        copy(path, root)
    init = [
        "#!/bin/busybox sh",
        "/bin/busybox --install -s /bin",
        "export PATH=/bin",
        "mount -t proc proc /proc; mount -t devtmpfs dev /dev",
        f"cd {shlex.quote(os.getcwd())}",
        # Through a pipe, so that programs do not draw for a terminal.
        *(f'(sh -ec {shlex.quote(command)}; echo "{STATUS}$?") </dev/null 2>&1 | cat' for command in commands),
        # Only a sleeping init keeps Linux up until the last line has left the serial port.
        "sleep 1; poweroff -f\n",
    ]
    (root / "init").write_text("\n".join(init))
    (root / "init").chmod(0o755)
    names = b"\0".join(bytes(path.relative_to(root)) for path in sorted(root.rglob("*"))) + b"\0"
    with (disc / "files").open("wb") as archive:
        subprocess.run(["cpio", "-o0", "--quiet", "-H", "newc"], input=names, stdout=archive, cwd=root, check=True)
    shutil.copy(kernel, disc / "kernel")
    shutil.copy("/usr/lib/ISOLINUX/isolinux.bin", disc)
    shutil.copy("/usr/lib/syslinux/modules/bios/ldlinux.c32", disc)
    (disc / "isolinux.cfg").write_text(ISOLINUX)
    bootable = ["-b", "isolinux.bin", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table"]
    xorriso = ["xorriso", "-as", "mkisofs", "-o", "boot.iso", *bootable, "disc"]
    subprocess.run(xorriso, cwd=folder, capture_output=True, check=True)


def drain(screen: str) -> None:
    """Bochs stalls when nothing reads the terminal that shows its screen."""
    with contextlib.suppress(OSError), open(os.open(screen, os.O_RDONLY | os.O_NOCTTY), "rb", 0) as terminal:
        while terminal.read(4096):
            pass


def converse(bochs: "subprocess.Popen[str]") -> None:
    """Finds the screen, and gets past the prompt of the debugger that Debian's Bochs starts in."""
    assert bochs.stdin and bochs.stdout
    for line in bochs.stdout:
        if screen := re.search(r"/dev/pts/\d+", line):
            threading.Thread(target=drain, args=[screen[0]], daemon=True).start()
        if "Next at t=0" in line:
            os.write(bochs.stdin.fileno(), b"continue\n")


def run(kernel: Path, files: Sequence[Path], commands: Sequence[str], timeout: float) -> list[str]:
    """Prints the commands' output, and returns what went wrong."""
    statuses: list[int] = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_disc(folder, kernel, files, commands)
        (folder / "bochsrc").write_text(BOCHSRC)
        (folder / "serial").touch()
        (folder / "log").touch()
        bochs = subprocess.Popen(
            ["bochs-bin", "-q", "-f", "bochsrc"],
            cwd=folder,
            env={**os.environ, "TERM": "vt100"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        talk = threading.Thread(target=converse, args=[bochs], daemon=True)
        talk.start()
        deadline, rest, is_running = time.monotonic() + timeout, b"", True
        try:
            with (folder / "serial").open("rb") as serial:
                while is_running and len(statuses) < len(commands):
                    time.sleep(0.2)
                    is_running = talk.is_alive() and time.monotonic() < deadline
                    *lines, rest = (rest + serial.read()).split(b"\r\n")
                    for line in lines:
                        text, ended, status = line.decode(errors="replace").partition(STATUS)
                        if text or not ended:
                            print(text, flush=True)
                        if ended:
                            statuses.append(int(status))
            was_stopped = talk.is_alive()
        finally:
            # No gentler signal stops it.
            bochs.kill()
            bochs.wait()
        failures = [f"exit status {code}: {line}" for code, line in zip(statuses, commands, strict=False) if code]
        if unfinished := commands[len(statuses) :]:
            print(rest.decode(errors="replace"), flush=True)
            log = (folder / "log").read_text(errors="replace").splitlines()
            failures += [f"timed out after {timeout:g} s"] if was_stopped else ["Bochs stopped early:", *log[-10:]]
            failures += [f"did not finish: {command}" for command in unfinished]
        return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernel", type=Path, required=True, help="an x86-64 vmlinuz")
    parser.add_argument("--copy", type=Path, action="append", default=[], help="a program, file or folder to take")
    parser.add_argument("--timeout", type=float, default=900, help="seconds for the whole run (default 900)")
    parser.add_argument("commands", nargs="+", metavar="COMMAND")
    options = parser.parse_args()
    for path in [options.kernel, *options.copy]:
        if not path.exists():
            parser.error(f"{path} does not exist")
    failures = run(options.kernel, options.copy, options.commands, options.timeout)
    if failures:
        sys.exit("\n".join(f"bochs.py: {failure}" for failure in failures))


if __name__ == "__main__":
    main()
