"""Finds cross-references in any text, scores them against known ones, and keeps what reviewers decide."""
