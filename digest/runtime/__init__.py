"""What the machine lends every stage: cores, a terminal, and the files that ship with Digest."""
