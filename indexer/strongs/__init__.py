"""Tags a translation with Strong's numbers, and keeps the tags for a concordance."""
