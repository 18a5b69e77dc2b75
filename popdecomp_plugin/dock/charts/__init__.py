"""Drawing with pyqtgraph, whatever the subject."""
