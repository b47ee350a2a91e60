"""Tells new papers from repeats and revisions. `sorter.Sorter` is the way in."""
