"""Colours that layers, reports and the dock share."""

# Lightness falls evenly along it, so it reads in grey and to colour-blind eyes.
PEOPLE = ("#fcf3b8", "#fdc98a", "#fb9a6a", "#ec6a62", "#c8467a", "#962c80", "#5f1c7a", "#28124f")
# ColorBrewer's Blues, for areas and buildings that are drawn over those.
COUNTED = ("#deebf7", "#c6dbef", "#9ecae1", "#6baed6", "#4292c6", "#2171b5", "#08519c", "#08306b")
EMPTY, UNKNOWN = "#f1f1ee", "#c9ccd1"  # next to nobody, and no count
# Relative errors in percent: each colour is for the errors up to its edge.
ERROR_EDGES = (-50, -30, -10, 10, 30, 50)
ERRORS = ("#2166ac", "#67a9cf", "#d1e5f0", "#f7f7f7", "#fddbc7", "#ef8a62", "#b2182b")
# ColorBrewer's BrBG: loss in brown, growth in green.
CHANGE = ("#8c510a", "#d8b365", "#f6e8c3", "#f5f5f5", "#c7eae5", "#5ab4ac", "#01665e")
ACCENT, MUTED = "#962c80", "#8a8f98"
SEXES = {"female": "#c8467a", "male": "#2f8fd0", "total": "#9575e0"}
