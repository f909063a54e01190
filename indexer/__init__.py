"""Analysis, encoders, weighted contexts, views, and the library on disk."""
