"""A report for people: its sentences, tables and figures, and the download that holds them."""
