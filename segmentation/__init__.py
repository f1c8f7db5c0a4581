"""Topic segmenters, their metrics, and the benchmark that compares them."""
