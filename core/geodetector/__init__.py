"""The geographical detector: how much of a target's variance the strata of each factor explain."""
