"""The fields that a comparison's tables always have, with their types. The panel knows a table by them."""

ERROR_CLASS_FIELDS = ("re_under", "re_within", "re_over")

RANKING = {"model": str, **dict.fromkeys(["misplaced", "by_area", *ERROR_CLASS_FIELDS], float), "failure": str}
RANKING_TEXTS = {"settings": str}  # its other fields are numbers
DENSITIES = ("density", "cv_density")
PREDICTIONS = {"zone": str, "model": str, **dict.fromkeys(["census", "sum", "merged", *DENSITIES], float)}
COEFFICIENTS = {"model": str, "zone_class": str, "factor": str, "coefficient": float, "importance": float}
