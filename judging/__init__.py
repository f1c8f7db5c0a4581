"""Studies, judges, marks and ratings, and the pages on which judges work."""
