"""The defaults that the Guangzhou paper sets."""

SAMPLES, MIN_Q, MAX_P = 3000, 0.1, 0.05
DENSITY_CLASSES = (17_000, 60_000)  # people per km²
