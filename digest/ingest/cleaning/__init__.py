"""Keeps what is a paper, and of a paper the authors' words."""
