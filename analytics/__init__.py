"""From judgements to a results section: agreement, significance, the report."""
