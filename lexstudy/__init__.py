"""Settings, URLs, serving and backup, and the few things every app shares."""

__version__ = "0.1.0"
