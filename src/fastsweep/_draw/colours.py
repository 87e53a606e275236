"""The colours that the pictures of a view share."""

COVERED, OPEN, HIT, INK = "#94a3b8", "#e2e8f0", "#ef4444", "#111827"
NUMBER_COLOURS = (
    "#1d4ed8", "#15803d", "#dc2626", "#4c1d95", "#9a3412", "#0e7490", "#111827", "#6b7280",
)  # fmt: skip

# What the solver says of a cell.
SAFE, MINED, CITED = "#4ade80", "#fca5a5", "#fde047"
BEST, FORCED = "#2563eb", "#9333ea"
RISK_COLOURS = ("#fef9c3", "#fdba74", "#f87171", "#b91c1c")  # from the least to the most
