"""The canon, references, and readers of Bibles and of documents. Knows nothing of search."""
