"""The colours that the pictures of a view share."""

COVERED, OPEN, HIT, INK = "#94a3b8", "#e2e8f0", "#ef4444", "#111827"
NUMBER_COLOURS = (
    "#1d4ed8", "#15803d", "#dc2626", "#4c1d95", "#9a3412", "#0e7490", "#111827", "#6b7280",
)  # fmt: skip
