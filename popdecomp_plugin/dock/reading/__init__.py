"""From a result's layers to rows in memory."""
