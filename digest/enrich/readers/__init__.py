"""Ranks each edition for the readers of `digest.toml`."""
