"""Making a native model finer. `_plan` is the way in."""
