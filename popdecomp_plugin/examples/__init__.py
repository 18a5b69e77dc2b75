"""The example models in the toolbox."""
