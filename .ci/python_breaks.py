"""Prints each public name or argument of a release's package, with its stubs, that has gone or changed today.

Usage: python_breaks.py RELEASED_FOLDER TODAYS_FOLDER
"""

import sys

import griffe

released, today = (
    griffe.load("rowbits", search_paths=[folder], allow_inspection=False, resolve_aliases=True)
    for folder in sys.argv[1:]
)
for change in griffe.find_breaking_changes(released, today):
    print(change.old_value.name if isinstance(change.old_value, griffe.Parameter) else change.obj.name)
