"""Fine-tunes the default encoder on a corpus, so that a paragraph lies near the verses that it cites."""
