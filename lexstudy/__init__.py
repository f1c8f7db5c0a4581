"""Settings, URLs, serving and backup, and the few things every app shares."""
