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
    arguments = [one for one in (change.old_value, change.new_value) if isinstance(one, griffe.Parameter)]
    print(arguments[0].name if arguments else change.obj.name)
