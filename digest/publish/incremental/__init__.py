"""Renders only what changed.

The site is a list of targets. Each follows some of the things that `archive/changes.py` stamps, and the file cache
keeps its files, packed, until one of those gets a new stamp.
"""
