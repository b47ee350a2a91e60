"""Groups new papers into lasting themes. `assign.assign_themes` is the way in."""
