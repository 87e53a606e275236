"""A view as text and as SVG."""
