"""A reader for each format of document, and the writers of Word and Markdown."""
