"""Themes, topics, their names and trends, and related papers."""
