"""Similarity between nearby units, for the segmenters that work on a matrix."""
