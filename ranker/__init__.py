"""Candidates, features, LambdaMART, and the final reranking."""
