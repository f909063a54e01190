"""Work on whole drafts: checking quotations, and suggesting passages for each paragraph."""
