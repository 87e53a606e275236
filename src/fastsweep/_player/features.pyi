FEATURE_NAMES: tuple[str, ...]
GLANCE_COUNT: int
