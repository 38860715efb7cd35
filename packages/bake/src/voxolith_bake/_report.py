"""What a bake tells its caller."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Report:
    """What a bake did. Files go by their names in the folder, in the kit's order."""

    manifest: Path
    """Where the manifest is."""
    overview: list[Path] = field(default_factory=list)
    """Where the sheets of the overview are."""
    baked: list[str] = field(default_factory=list)
    """The files that were made."""
    up_to_date: list[str] = field(default_factory=list)
    """The files that needed no work."""
    failed: dict[str, str] = field(default_factory=dict)
    """The files that could not be made, each with the reason."""
    changed: dict[str, str] = field(default_factory=dict)
    """The baked files whose voxels are not those of the file that they replaced, each with the reason."""
    left_over: list[str] = field(default_factory=list)
    """The files that an earlier bake made, and that the kit no longer asks for. They are never deleted."""
