"""Reads the report of cargo-semver-checks, and prints the name of each item that it finds broken."""

import re
import sys

for failures in re.findall(r"^Failed in:\n((?:  .*\n)+)", sys.stdin.read(), flags=re.MULTILINE):
    for line in failures.splitlines():
        # A line is prose around a path such as `Game::new`, and then the file.
        prose = re.sub(r",? (previously )?in (file )?/.*", "", line)
        field = re.search(r"field (\w+) of", prose)
        path = re.search(r"\w+(?:(?:::?|\.)\w+)+", prose) or re.search(r"\b[A-Z]\w+", prose)
        print(field[1] if field else re.split(r"[:.]+", path[0])[-1] if path else prose.strip())
