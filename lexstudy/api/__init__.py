"""The REST API. Each endpoint checks the shape of a request and calls one use case."""
