"""Fails if today's package, with its stubs, lacks a public name or argument of a release's.

Usage: python_breaks.py RELEASED_FOLDER TODAYS_FOLDER
"""

import sys

import griffe

released, today = (
    griffe.load("rowbits", search_paths=[folder], allow_inspection=False, resolve_aliases=True)
    for folder in sys.argv[1:]
)
breaks = [change.explain() for change in griffe.find_breaking_changes(released, today)]
sys.exit("\n".join(breaks) or None)
