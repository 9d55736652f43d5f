"""Scripts that make the docs' figures and the app's assets. They are not installed."""
