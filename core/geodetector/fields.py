"""The fields that the detectors' tables always have, with their types. The panel knows a table by them."""

FACTORS = {"factor": str, "q": float, "p": float}
PAIR = {"factor_a": str, "factor_b": str}
INTERACTIONS = PAIR | {"q": float, "kind": str, "q_a": float, "q_b": float}
