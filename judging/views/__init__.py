"""The judges' pages. The secret in the link is the only credential: there is no session."""
