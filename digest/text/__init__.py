"""Words, sentences, links and LaTeX as they stand in abstracts."""
