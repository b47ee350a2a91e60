"""Measurements, each beside its baseline in the same run. docs/measurements.md has the commands and results."""
