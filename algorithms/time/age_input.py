"""The table by age and sex that `forecastages` takes."""

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.text import tr
from ..parameters import TABLE, advanced, field, layer
from .series_input import filter_parameter, series_fields, sum_parameter


def age_parameters() -> list[Parameter]:
    table = tr(
        "People by region, year and age, and by sex if you have it. A statistics office's file can be given as it "
        "is, with ages down the side or across the top."
    )
    age = tr("Single years or groups, such as 0-4 and 85+. Unset: the field that holds ages, or else the headings.")
    sex = tr("Male and female. Unset: found in a field, the headings or the sheets' names; a table need not have it.")
    return [
        layer("INPUT", tr("Population by age"), table, TABLE, required=True),
        *series_fields("INPUT"),
        field("AGE_FIELD", tr("Age field"), age, "INPUT"),
        field("SEX_FIELD", tr("Sex field"), sex, "INPUT"),
        *advanced(filter_parameter(), sum_parameter()),
    ]
