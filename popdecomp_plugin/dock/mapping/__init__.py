"""The Map page: making a map from the project's layers, and counting the people in a shape."""
