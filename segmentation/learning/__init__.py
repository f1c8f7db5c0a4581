"""The model behind `trained`: its features, its weights and its decoder."""
