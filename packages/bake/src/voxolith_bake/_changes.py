"""Why a file that was baked again has other voxels than before."""

from ._manifest import Record


def why_changed(old: Record | None, new: Record) -> str | None:
    """Compare the records of one file, and give the reason if its voxels differ."""
    if old is None or old.get("voxel_digest") in (None, new["voxel_digest"]):
        return None
    generator, was, now = new["generator"], old.get("generator_version"), new["generator_version"]
    if old.get("generator") == generator and was != now:
        return f"{generator} was {was} and is now {now}. For the old voxels, pin that whole release and bake again."
    if old.get("code") != new["code"]:
        return "the values, the height or the species changed."
    if "solid" not in old:  # a manifest may be from before this key
        return "solid or a library changed."
    if old["solid"] != new["solid"]:
        return "solid changed."
    return "the share code is the same, so the generator's code or a library changed."
