"""A daily research digest that runs by itself. Its interface is the `digest` command; every module is internal."""

__version__ = "0.1.0"
