"""From bytes to papers: where dumps come from, how they are read, and which records are new."""
