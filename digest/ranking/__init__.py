"""Which papers suit a reader, and in what order an edition shows them. What decides and what renders both ask."""
