"""The entry point, the Processing provider and the dock panel."""
