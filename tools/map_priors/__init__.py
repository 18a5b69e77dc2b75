"""The steps of fit_map_priors.py."""
