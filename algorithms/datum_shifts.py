"""The datum shifts with which QGIS draws the layers, so that they line up for us as they do on the screen."""

from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsCoordinateTransformContext

from ..core.geometry.datum_shifts import DatumShifts, Operation


def shifts_of(project: QgsCoordinateTransformContext) -> DatumShifts:
    """The project's own choice for a pair of CRSs, and else QGIS's default."""

    def choose(source: str, target: str) -> Operation | None:
        pair = QgsCoordinateReferenceSystem.fromWkt(source), QgsCoordinateReferenceSystem.fromWkt(target)
        if pipeline := project.calculateCoordinateOperation(*pair):
            return Operation(pipeline, project.mustReverseCoordinateOperation(*pair))
        transform = QgsCoordinateTransform(*pair, project)
        if not transform.isValid() or transform.isShortCircuited():
            return None
        pipeline = transform.instantiatedCoordinateOperationDetails().proj
        return Operation(pipeline) if pipeline else None

    return DatumShifts(choose)
