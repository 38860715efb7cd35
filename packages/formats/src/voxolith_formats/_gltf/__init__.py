"""glTF files, for any engine."""
