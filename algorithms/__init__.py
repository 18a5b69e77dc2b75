"""Processing algorithms: read parameters, call the core, write outputs."""
